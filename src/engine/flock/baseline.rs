//! The scalar boids step: the same rules, one fish at a time, on one thread.
//!
//! With a grid it has the SIMD step's caps on neighbours, and is what that step is timed against. With all pairs it has
//! no caps, and is what both are checked against.

use glam::{UVec3, Vec3};

use super::aabb::Aabb;
use super::boids::NeighbourSums;
use super::neighbour_search::MAX_CANDIDATES;
use super::school::SchoolParams;
use super::simd_step::MAX_OTHER_SCHOOLS;
use super::soa::FishState;
use super::steering::Steering;
use super::{clamp_step, Fish, Flock, FlockEnvironment};

/// How a [`BaselineFlock`] finds neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeighbourSearch {
    /// A uniform grid of cells as wide as a fish sees, each with a list of its fish. A fish looks at no more fish
    /// of one school, and at no more other schools, than in [`Flock::step`].
    Grid,
    /// Brute force: every fish is tested against every other.
    AllPairs,
}

impl NeighbourSearch {
    /// The most fish of one school that a fish looks at, and the most other schools.
    fn caps(self) -> (usize, usize) {
        match self {
            Self::Grid => (MAX_CANDIDATES, MAX_OTHER_SCHOOLS),
            Self::AllPairs => (usize::MAX, usize::MAX),
        }
    }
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
        let (max_candidates, max_other_schools) = self.search.caps();
        for (index, (own, next)) in self.schools.iter().zip(&mut self.next).enumerate() {
            let steering = Steering { school: &own.params, environment, seconds };
            // In the SIMD step's order, so that both leave out the same schools.
            let others: Vec<_> = (self.schools[index + 1..].iter().chain(&self.schools[..index]))
                .map(|other| (other, own.params.repulsion_from(&other.params)))
                .filter(|(other, repulsion)| {
                    !other.fish.is_empty() && other.grid.bounds.is_near(&own.grid.bounds, repulsion.range)
                })
                .take(max_other_schools)
                .collect();
            next.clear();
            for mut fish in own.fish.iter().copied() {
                let mut sums = NeighbourSums::new(0.0);
                own.for_each_within(
                    fish.position.into(),
                    own.params.weights.sight,
                    max_candidates,
                    |offset, neighbour| {
                        let offset = offset.into();
                        let weight = sums.add_neighbour(&own.params.weights, offset, neighbour.velocity.into());
                        sums.add_alarm(weight, neighbour.alarm);
                        self.pairs += 1;
                    },
                );
                for (other, repulsion) in &others {
                    other.for_each_within(fish.position.into(), repulsion.range, max_candidates, |offset, _| {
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

    /// How many others of its school a fish found in sight during the last step, on average.
    pub fn mean_neighbours(&self) -> f64 {
        let fish: usize = self.schools.iter().map(|school| school.fish.len()).sum();
        self.pairs.saturating_sub(fish) as f64 / fish.max(1) as f64
    }
}

impl BaselineSchool {
    /// Calls `found` with the offset and state of each fish within `reach` of `point`. It looks at `max_candidates`
    /// fish at most, and simply stops there: counting the cells first, to sample them evenly, would slow every search.
    #[inline]
    fn for_each_within(
        &self,
        point: Vec3,
        reach: f32,
        mut max_candidates: usize,
        mut found: impl FnMut(Vec3, &FishState<f32>),
    ) {
        if !self.grid.bounds.is_near(&Aabb::point(point), reach) {
            return;
        }
        let (low, high) = (self.grid.cell(point - reach), self.grid.cell(point + reach));
        for z in low.z..high.z + 1 {
            for y in low.y..high.y + 1 {
                for x in low.x..high.x + 1 {
                    let cell = &self.grid.cells[self.grid.index(UVec3::new(x, y, z))];
                    let candidates = &cell[..cell.len().min(max_candidates)];
                    max_candidates -= candidates.len();
                    for &index in candidates {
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

#[cfg(test)]
mod tests {
    use super::super::soa::FishColumns;
    use super::super::{FlockRules, SchoolGuide, SchoolSpec};
    use super::*;

    #[test]
    fn the_grid_looks_at_no_more_fish_than_the_simd_step_and_all_pairs_at_every_one() {
        let guides = [SchoolGuide { radius: 3.0, ..SchoolGuide::default() }];
        let environment = FlockEnvironment { guides: &guides, threats: &[], solids: None, ceiling: f32::INFINITY };
        let mut flock = Flock::new(&[SchoolSpec { fish: 1_000, rules: FlockRules::default() }], &environment, 1);
        let position = Vec3::ZERO.into();
        flock.fish[0] = FishColumns::new(flock.fish[0].iter().map(|state| FishState { position, ..state }));
        let found = [NeighbourSearch::Grid, NeighbourSearch::AllPairs].map(|search| {
            let mut baseline = BaselineFlock::new(&flock, search);
            baseline.step(0.01, &environment);
            baseline.mean_neighbours()
        });
        assert_eq!(found, [(MAX_CANDIDATES - 1) as f64, 999.0]);
    }
}
