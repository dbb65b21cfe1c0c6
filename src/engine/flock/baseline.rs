//! The same rules done the ordinary way: one fish at a time, on one thread, with no cap on neighbours.
//! It is what the fast step is checked and timed against.

use glam::{UVec3, Vec3};

use super::bounds::Bounds;
use super::columns::State;
use super::school::School;
use super::senses::{softened_square, Senses};
use super::steering::Steering;
use super::{usable_seconds, Fish, Flock, Surroundings};

/// How a [`Baseline`] finds neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// A grid of cells as wide as a fish sees, each with a list of its fish.
    Grid,
    /// Every fish looks at every other.
    AllPairs,
}

/// A plain scalar copy of a [`Flock`].
#[derive(Clone, Debug)]
pub struct Baseline {
    search: Search,
    schools: Vec<PlainSchool>,
    next: Vec<Vec<State<f32>>>,
    pairs: usize,
}

#[derive(Clone, Debug)]
struct PlainSchool {
    school: School,
    fish: Vec<State<f32>>,
    grid: PlainGrid,
}

impl Baseline {
    /// The fish of `flock`, as they are now.
    pub fn new(flock: &Flock, search: Search) -> Self {
        let mut baseline = Self { search, schools: Vec::new(), next: Vec::new(), pairs: 0 };
        baseline.restore(flock);
        baseline
    }

    /// Takes on the state of `flock`, and keeps the memory that earlier steps have grown.
    pub fn restore(&mut self, flock: &Flock) {
        let mut grids = std::mem::take(&mut self.schools).into_iter().map(|school| school.grid);
        self.schools.extend(flock.schools.iter().zip(&flock.fish).map(|(sorted, fish)| PlainSchool {
            school: sorted.school.clone(),
            fish: fish.iter().collect(),
            grid: grids.next().unwrap_or_default(),
        }));
        self.next.resize(self.schools.len(), Vec::new());
    }

    /// As [`Flock::step`].
    pub fn step(&mut self, seconds: f32, surroundings: &Surroundings) {
        let Some(seconds) = usable_seconds(seconds) else { return };
        for (index, PlainSchool { school, fish, grid }) in self.schools.iter_mut().enumerate() {
            school.follow(surroundings.guides.get(index), surroundings, seconds);
            grid.fill(fish, if self.search == Search::Grid { school.manners.sight } else { f32::INFINITY });
            school.watch(surroundings.threats, &grid.bounds);
        }
        self.pairs = 0;
        for (own, next) in self.schools.iter().zip(&mut self.next) {
            let steering = Steering { school: &own.school, surroundings, seconds };
            let others: Vec<_> = (self.schools.iter().filter(|&other| !std::ptr::eq(other, own)))
                .map(|other| (other, own.school.wariness_of(&other.school)))
                .filter(|(other, wariness)| other.grid.bounds.is_near(&own.grid.bounds, wariness.range))
                .collect();
            next.clear();
            for mut fish in own.fish.iter().copied() {
                let mut senses = Senses::new(0.0);
                own.visit(fish.position.into(), own.school.manners.sight, |offset, mate| {
                    let offset = offset.into();
                    let weight =
                        senses.add_mate(&own.school.manners, offset, softened_square(offset), mate.velocity.into());
                    senses.hear(weight, mate.alarm);
                    self.pairs += 1;
                });
                for (other, wariness) in &others {
                    other.visit(fish.position.into(), wariness.range, |offset, _| {
                        senses.add_stranger(wariness, offset.into());
                    });
                }
                steering.advance(&mut fish, &senses);
                next.push(fish);
            }
        }
        for (school, next) in self.schools.iter_mut().zip(&mut self.next) {
            std::mem::swap(&mut school.fish, next);
        }
    }

    /// As [`Flock::fish`], but in an order that stepping does not change.
    pub fn fish(&self, school: usize) -> impl Iterator<Item = Fish> + '_ {
        self.schools[school].fish.iter().map(|&state| state.into())
    }

    /// How many others of its school a fish had in sight during the last step, on average.
    pub fn mean_neighbours(&self) -> f64 {
        let fish: usize = self.schools.iter().map(|school| school.fish.len()).sum();
        self.pairs.saturating_sub(fish) as f64 / fish.max(1) as f64
    }
}

impl PlainSchool {
    /// Calls `found` with the offset and state of each fish within `reach` of `point`.
    #[inline]
    fn visit(&self, point: Vec3, reach: f32, mut found: impl FnMut(Vec3, &State<f32>)) {
        if !self.grid.bounds.is_near(&Bounds::point(point), reach) {
            return;
        }
        let (low, high) = (self.grid.cell(point - reach), self.grid.cell(point + reach));
        for z in low.z..high.z + 1 {
            for y in low.y..high.y + 1 {
                for x in low.x..high.x + 1 {
                    for &index in &self.grid.cells[self.grid.index(UVec3::new(x, y, z))] {
                        let other = &self.fish[index as usize];
                        let offset = Vec3::from(other.position) - point;
                        if offset.length_squared() < reach * reach {
                            found(offset, other);
                        }
                    }
                }
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
struct PlainGrid {
    bounds: Bounds,
    cells_per_metre: f32,
    size: UVec3,
    cells: Vec<Vec<u32>>,
}

impl PlainGrid {
    /// An infinite `side` makes one cell that holds every fish.
    fn fill(&mut self, fish: &[State<f32>], side: f32) {
        let mut positions = fish.iter().map(|fish| Vec3::from(fish.position));
        let first = Bounds::point(positions.next().unwrap_or_default());
        self.bounds = positions.fold(first, Bounds::including);
        let side = self.bounds.cube_side(side, 4 * fish.len() + 1);
        (self.cells_per_metre, self.size) = (1.0 / side, self.bounds.cubes(side));
        self.cells.iter_mut().for_each(Vec::clear);
        self.cells.resize(self.cells.len().max(self.size.element_product() as usize), Vec::new());
        for (index, fish) in fish.iter().enumerate() {
            let cell = self.index(self.cell(fish.position.into()));
            self.cells[cell].push(index as u32);
        }
    }

    #[inline]
    fn cell(&self, point: Vec3) -> UVec3 {
        ((point - self.bounds.low) * self.cells_per_metre).as_uvec3().min(self.size - 1)
    }

    #[inline]
    fn index(&self, cell: UVec3) -> usize {
        ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize
    }
}
