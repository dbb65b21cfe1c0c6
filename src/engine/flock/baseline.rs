//! The reference boids step: the same rules, one fish at a time, on one thread, with no cap on neighbours. The SIMD
//! step is checked and timed against it.

use glam::{UVec3, Vec3};

use super::aabb::Aabb;
use super::boids::{softened_distance_squared, NeighbourSums};
use super::school::SchoolParams;
use super::soa::FishState;
use super::steering::Steering;
use super::{clamp_step, Fish, Flock, FlockEnvironment};

/// How a [`BaselineFlock`] finds neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeighbourSearch {
    /// A uniform grid of cells as wide as a fish sees, each with a list of its fish.
    Grid,
    /// Brute force: every fish is tested against every other.
    AllPairs,
}

/// A scalar copy of a [`Flock`], stored as an array of structs.
#[derive(Clone, Debug)]
pub struct BaselineFlock {
    search: NeighbourSearch,
    schools: Vec<BaselineSchool>,
    next: Vec<Vec<FishState<f32>>>,
    pairs: usize,
}

#[derive(Clone, Debug)]
struct BaselineSchool {
    params: SchoolParams,
    fish: Vec<FishState<f32>>,
    grid: BaselineGrid,
}

impl BaselineFlock {
    /// Copies the current state of `flock`.
    pub fn new(flock: &Flock, search: NeighbourSearch) -> Self {
        let mut baseline = Self { search, schools: Vec::new(), next: Vec::new(), pairs: 0 };
        baseline.restore(flock);
        baseline
    }

    /// Copies the state of `flock`, reusing the memory that earlier steps have grown.
    pub fn restore(&mut self, flock: &Flock) {
        let mut grids = std::mem::take(&mut self.schools).into_iter().map(|school| school.grid);
        self.schools.extend(flock.schools.iter().zip(&flock.fish).map(|(sorted, fish)| BaselineSchool {
            params: sorted.params.clone(),
            fish: fish.iter().collect(),
            grid: grids.next().unwrap_or_default(),
        }));
        self.next.resize(self.schools.len(), Vec::new());
    }

    /// The scalar equivalent of [`Flock::step`].
    pub fn step(&mut self, seconds: f32, environment: &FlockEnvironment) {
        let Some(seconds) = clamp_step(seconds) else { return };
        for (index, BaselineSchool { params, fish, grid }) in self.schools.iter_mut().enumerate() {
            params.follow(environment.guides.get(index), environment, seconds);
            grid.fill(fish, if self.search == NeighbourSearch::Grid { params.weights.sight } else { f32::INFINITY });
            params.select_threats(environment.threats, &grid.bounds);
        }
        self.pairs = 0;
        for (own, next) in self.schools.iter().zip(&mut self.next) {
            let steering = Steering { school: &own.params, environment, seconds };
            let others: Vec<_> = (self.schools.iter().filter(|&other| !std::ptr::eq(other, own)))
                .map(|other| (other, own.params.repulsion_from(&other.params)))
                .filter(|(other, repulsion)| other.grid.bounds.is_near(&own.grid.bounds, repulsion.range))
                .collect();
            next.clear();
            for mut fish in own.fish.iter().copied() {
                let mut sums = NeighbourSums::new(0.0);
                own.for_each_within(fish.position.into(), own.params.weights.sight, |offset, neighbour| {
                    let offset = offset.into();
                    let weight = sums.add_neighbour(
                        &own.params.weights,
                        offset,
                        softened_distance_squared(offset),
                        neighbour.velocity.into(),
                    );
                    sums.add_alarm(weight, neighbour.alarm);
                    self.pairs += 1;
                });
                for (other, repulsion) in &others {
                    other.for_each_within(fish.position.into(), repulsion.range, |offset, _| {
                        sums.add_stranger(repulsion, offset.into());
                    });
                }
                steering.advance(&mut fish, &sums);
                next.push(fish);
            }
        }
        for (school, next) in self.schools.iter_mut().zip(&mut self.next) {
            std::mem::swap(&mut school.fish, next);
        }
    }

    /// Like [`Flock::fish`], but in an order that stepping does not change.
    pub fn fish(&self, school: usize) -> impl Iterator<Item = Fish> + '_ {
        self.schools[school].fish.iter().map(|&state| state.into())
    }

    /// How many others of its school a fish had in sight during the last step, on average.
    pub fn mean_neighbours(&self) -> f64 {
        let fish: usize = self.schools.iter().map(|school| school.fish.len()).sum();
        self.pairs.saturating_sub(fish) as f64 / fish.max(1) as f64
    }
}

impl BaselineSchool {
    /// Calls `found` with the offset and state of each fish within `reach` of `point`.
    #[inline]
    fn for_each_within(&self, point: Vec3, reach: f32, mut found: impl FnMut(Vec3, &FishState<f32>)) {
        if !self.grid.bounds.is_near(&Aabb::point(point), reach) {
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
struct BaselineGrid {
    bounds: Aabb,
    cells_per_metre: f32,
    size: UVec3,
    cells: Vec<Vec<u32>>,
}

impl BaselineGrid {
    /// Sorts `fish` into cells. An infinite `side` makes one cell that holds every fish.
    fn fill(&mut self, fish: &[FishState<f32>], side: f32) {
        let mut positions = fish.iter().map(|fish| Vec3::from(fish.position));
        let first = Aabb::point(positions.next().unwrap_or_default());
        self.bounds = positions.fold(first, Aabb::including);
        let side = self.bounds.cube_side(side, 4 * fish.len() + 1);
        (self.cells_per_metre, self.size) = (1.0 / side, self.bounds.cube_counts(side));
        self.cells.iter_mut().for_each(Vec::clear);
        self.cells.resize(self.cells.len().max(self.size.element_product() as usize), Vec::new());
        for (index, fish) in fish.iter().enumerate() {
            let cell = self.index(self.cell(fish.position.into()));
            self.cells[cell].push(index as u32);
        }
    }

    #[inline]
    fn cell(&self, point: Vec3) -> UVec3 {
        ((point - self.bounds.min) * self.cells_per_metre).as_uvec3().min(self.size - 1)
    }

    #[inline]
    fn index(&self, cell: UVec3) -> usize {
        ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize
    }
}
