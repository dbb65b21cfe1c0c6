//! The SIMD boids step: 8 or 16 fish at a time, on all threads.
//!
//! Fish that are adjacent in the sorted columns are close together in the water, so a group of them shares one list of
//! candidate neighbours. Each lane holds one of the group and each candidate is broadcast to all lanes, which needs no
//! branch, no gather and no sum across lanes.

use std::ops::Range;

use super::aabb::Aabb;
use super::boids::{BoidWeights, FarSums, NeighbourSums, Repulsion};
use super::instruction_set::{InstructionSet, SimdKernel};
use super::lanes::{SimdLanes, MAX_LANES};
use super::neighbour_search::{Candidates, NeighbourSearcher};
use super::schedule::StepSchedule;
use super::school::SchoolParams;
use super::soa::{FishColumns, COLUMNS};
use super::spatial_grid::SpatialGrid;
use super::steering::Steering;
use super::vectors::Vec3Lanes;

/// The most other schools that a fish avoids at one time.
pub const MAX_OTHER_SCHOOLS: usize = 2;
/// How many fish make one task. Tasks begin at multiples of it, so threads cannot change the result.
const BATCH: usize = 256;

/// A school with its fish as they were when the step began, in the order of its grid.
#[derive(Clone, Debug)]
pub struct SortedSchool {
    pub params: SchoolParams,
    pub grid: SpatialGrid,
    pub fish: FishColumns,
    /// Whether no fish has any alarm to spread, which is so most of the time.
    pub is_calm: bool,
    pub schedule: StepSchedule,
    /// The length of this step, if one is due.
    pub step_seconds: Option<f32>,
}

/// One school's step.
pub struct SchoolStep<'a> {
    pub schools: &'a [SortedSchool],
    pub own: usize,
    pub steering: Steering<'a>,
    pub instructions: InstructionSet,
}

impl SchoolStep<'_> {
    /// Writes the school's stepped fish to `next`.
    pub fn run(&self, next: &mut FishColumns) {
        let fish = 0..next.len();
        self.split(fish, next.columns_mut());
    }

    /// Splits the work in halves until each is one batch. `next` begins at the first of `fish`.
    fn split(&self, fish: Range<usize>, mut next: [&mut [f32]; COLUMNS]) {
        if fish.len() > BATCH {
            let half = (fish.len() / 2).next_multiple_of(BATCH);
            let front = next.each_mut().map(|column| column.split_off_mut(..half).expect("a column holds every fish"));
            let middle = fish.start + half;
            rayon::join(|| self.split(fish.start..middle, front), || self.split(middle..fish.end, next));
        } else if !fish.is_empty() {
            self.instructions.run(Batch { step: self, fish, next });
        }
    }

    /// The other schools near `bounds`. Each school tries those after it first, so that in a crowd none is ignored by
    /// all.
    fn other_schools(&self, bounds: &Aabb) -> [Option<(&SortedSchool, Repulsion)>; MAX_OTHER_SCHOOLS] {
        let mut near = (self.schools[self.own + 1..].iter().chain(&self.schools[..self.own]))
            .map(|other| (other, self.steering.school.repulsion_from(&other.params)))
            .filter(|(other, repulsion)| other.fish.len() > 0 && other.grid.bounds.is_near(bounds, repulsion.range));
        std::array::from_fn(|_| near.next())
    }
}

/// One task of a school's step. `next` begins at the first of `fish`.
struct Batch<'a> {
    step: &'a SchoolStep<'a>,
    fish: Range<usize>,
    next: [&'a mut [f32]; COLUMNS],
}

impl SimdKernel for Batch<'_> {
    type Output = ();

    /// Groups end where rows of cells do and may be short, so steering is a second pass with every lane full.
    #[inline(always)]
    fn run<V: SimdLanes>(self, like: V) {
        let Self { step, fish: batch, next } = self;
        let own = &step.schools[step.own];
        let (positions, weights) = (own.fish.slices().position, &own.params.weights);
        let others = step.other_schools(&positions.bounds(like, batch.clone()));
        let mut searcher = NeighbourSearcher::new();
        let mut batch_sums = BatchSums([[0.0; BATCH + MAX_LANES]; 8]);

        let mut first = batch.start;
        while first < batch.end {
            let end = own.grid.group_end::<V>(first, positions.at(first)).min(batch.end);
            let (group, bounds) = (positions.load(like, first), positions.bounds(like, first..end));
            let candidates = searcher.search(like, &own.grid, positions, &bounds, [weights.near_range, weights.sight]);
            let mut sums = if own.is_calm {
                like.outlined(
                    #[inline(always)]
                    || sum_neighbours::<V, false>(group, &own.fish, weights, candidates),
                )
            } else {
                like.outlined(
                    #[inline(always)]
                    || sum_neighbours::<V, true>(group, &own.fish, weights, candidates),
                )
            };
            for (other, repulsion) in others.iter().flatten() {
                if other.grid.bounds.is_near(&bounds, repulsion.range) {
                    let strangers = other.fish.slices().position;
                    for &stranger in searcher.search(like, &other.grid, strangers, &bounds, [repulsion.range; 2]).near {
                        sums.add_stranger(
                            repulsion,
                            Vec3Lanes::broadcast(like, strangers.at(stranger as usize)) - group,
                        );
                    }
                }
            }
            // The next group overwrites the lanes beyond this one's end.
            batch_sums.store(first - batch.start, &sums);
            first = end;
        }

        // Steering is one long chain of square roots and divisions. With two registers to a value, two chains overlap.
        if const { V::PER_REGISTER * 2 >= MAX_LANES } {
            like.outlined(
                #[inline(always)]
                || steer(like.widest(), step, batch, &batch_sums, next),
            );
        } else {
            like.outlined(
                #[inline(always)]
                || steer(like, step, batch, &batch_sums, next),
            );
        }
    }
}

#[inline(always)]
fn steer<V: SimdLanes>(
    like: V,
    step: &SchoolStep,
    batch: Range<usize>,
    sums: &BatchSums,
    mut next: [&mut [f32]; COLUMNS],
) {
    let columns = step.schools[step.own].fish.slices();
    for offset in (0..batch.len()).step_by(V::COUNT) {
        let mut fish = columns.load(like, batch.start + offset);
        step.steering.advance(&mut fish, &sums.load(like, offset));
        for (column, lanes) in next.iter_mut().zip(&fish.to_row()) {
            lanes.store(column, offset);
        }
    }
}

/// Sums the boids rules over the candidates, which is the largest part of a step.
#[inline(always)]
fn sum_neighbours<V: SimdLanes, const SPREADS_ALARM: bool>(
    group: Vec3Lanes<V>,
    fish: &FishColumns,
    weights: &BoidWeights,
    candidates: Candidates,
) -> NeighbourSums<V> {
    let (fish, weights) = (fish.slices(), *weights);
    let mut far = FarSums::new(group.x, &weights);
    for &neighbour in candidates.far {
        let offset = Vec3Lanes::broadcast(group.x, fish.position.at(neighbour as usize)) - group;
        let weight = far.add_neighbour(offset, fish.velocity.at(neighbour as usize));
        if SPREADS_ALARM {
            far.add_alarm(weight, fish.alarm[neighbour as usize]);
        }
    }
    let mut sums = far.finish(&weights);
    for &neighbour in candidates.near {
        let offset = Vec3Lanes::broadcast(group.x, fish.position.at(neighbour as usize)) - group;
        let weight = sums.add_neighbour(&weights, offset, fish.velocity.at(neighbour as usize));
        if SPREADS_ALARM {
            sums.add_alarm(weight, fish.alarm[neighbour as usize]);
        }
    }
    sums
}

/// The [`NeighbourSums`] of a batch, as columns.
struct BatchSums([[f32; BATCH + MAX_LANES]; 8]);

impl BatchSums {
    #[inline(always)]
    fn store<V: SimdLanes>(&mut self, first: usize, sums: &NeighbourSums<V>) {
        let &NeighbourSums { force, velocity_sum: velocity, weight, alarm } = sums;
        let row = [force.x, force.y, force.z, velocity.x, velocity.y, velocity.z, weight, alarm];
        for (column, lanes) in self.0.iter_mut().zip(&row) {
            lanes.store(column, first);
        }
    }

    #[inline(always)]
    fn load<V: SimdLanes>(&self, like: V, first: usize) -> NeighbourSums<V> {
        let [force_x, force_y, force_z, velocity_x, velocity_y, velocity_z, weight, alarm] = &self.0;
        NeighbourSums {
            force: Vec3Lanes::<&[f32]> { x: force_x, y: force_y, z: force_z }.load(like, first),
            velocity_sum: Vec3Lanes::<&[f32]> { x: velocity_x, y: velocity_y, z: velocity_z }.load(like, first),
            weight: like.load(weight, first),
            alarm: like.load(alarm, first),
        }
    }
}
