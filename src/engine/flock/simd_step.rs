//! The SIMD boids step: eight fish at a time, on all threads.
//!
//! Eight fish that are adjacent in the sorted columns are close together in the water, so they share one list of
//! candidate neighbours. Each lane holds one of the eight and each candidate is broadcast to all lanes, which needs no
//! branch, no gather and no sum across lanes.

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};

use super::aabb::Aabb;
use super::boids::{softened_distance_squared, NeighbourSums, Repulsion};
use super::lanes::{simd_level, Lanes, SIMD_WIDTH};
use super::school::SchoolParams;
use super::soa::{lanes_before, load, FishColumns, COLUMNS};
use super::spatial_grid::SpatialGrid;
use super::steering::Steering;
use super::vectors::Vec3Lanes;

/// The most fish of one school that a group of eight looks at. Beyond it, the search is no longer exact.
pub const MAX_CANDIDATES: usize = 512;
/// The most other schools that a fish avoids at one time.
pub const MAX_OTHER_SCHOOLS: usize = 2;
/// How many fish make one task. Tasks begin at multiples of it, so threads cannot change the result.
const BATCH: usize = 256;
/// How many candidates are filtered at a time.
const CHUNK: usize = 256;

/// A school with its fish as they were when the step began, in the order of its grid.
#[derive(Clone, Debug)]
pub struct SortedSchool {
    pub params: SchoolParams,
    pub grid: SpatialGrid,
    pub fish: FishColumns,
    /// Whether no fish has any alarm to spread, which is so most of the time.
    pub is_calm: bool,
    /// The seconds between this school's steps. `waited` counts towards it, and `step_seconds` is this step's length if
    /// one is due.
    pub step_interval: f32,
    pub waited: f32,
    pub step_seconds: Option<f32>,
}

/// One school's step.
pub struct SchoolStep<'a> {
    pub schools: &'a [SortedSchool],
    pub own: usize,
    pub steering: Steering<'a>,
}

impl SchoolStep<'_> {
    /// Writes the school's stepped fish to `next`.
    pub fn run(&self, next: &mut FishColumns) {
        let fish = 0..next.len();
        self.split(fish, next.columns.each_mut().map(Vec::as_mut_slice));
    }

    /// Splits the work in halves until each is one batch. `next` begins at the first of `fish`.
    fn split(&self, fish: Range<usize>, mut next: [&mut [f32]; COLUMNS]) {
        if fish.len() > BATCH {
            let half = (fish.len() / 2).next_multiple_of(BATCH);
            let front = next.each_mut().map(|column| column.split_off_mut(..half).expect("a column holds every fish"));
            let middle = fish.start + half;
            rayon::join(|| self.split(fish.start..middle, front), || self.split(middle..fish.end, next));
        } else if !fish.is_empty() {
            dispatch!(simd_level().0, simd => self.step_batch(simd, fish, next));
        }
    }

    /// Steps one batch. Groups end where rows of cells do and may be short, so steering is a second pass with every
    /// lane full.
    #[inline(always)]
    fn step_batch<S: Simd>(&self, simd: S, batch: Range<usize>, mut next: [&mut [f32]; COLUMNS]) {
        let own = &self.schools[self.own];
        let positions = own.fish.slices().position;
        let others = self.other_schools(&positions.bounds(simd, batch.clone()));
        let mut candidates = Candidates([0; MAX_CANDIDATES + SIMD_WIDTH]);
        let mut batch_sums = BatchSums([[0.0; BATCH + SIMD_WIDTH]; 8]);

        let mut seen = [(f32x8::splat(simd, 0.0), 0); CHUNK];
        let mut first = batch.start;
        while first < batch.end {
            let end = own.grid.group_end(first, positions.at(first)).min(batch.end);
            let (group, bounds) = (positions.load(simd, first), positions.bounds(simd, first..end));
            let candidate_indices = candidates.gather(simd, own, &bounds, own.params.weights.sight);
            let mut sums = if own.is_calm {
                sum_neighbours::<S, false>(group, own, candidate_indices, &mut seen)
            } else {
                sum_neighbours::<S, true>(group, own, candidate_indices, &mut seen)
            };
            for (other, repulsion) in others.iter().flatten() {
                if other.grid.bounds.is_near(&bounds, repulsion.range) {
                    let strangers = other.fish.slices().position;
                    for &stranger in candidates.gather(simd, other, &bounds, repulsion.range) {
                        sums.add_stranger(
                            repulsion,
                            Vec3Lanes::broadcast(group.x, strangers.at(stranger as usize)) - group,
                        );
                    }
                }
            }
            // The next group overwrites the lanes beyond this one's end.
            batch_sums.store(first - batch.start, &sums);
            first = end;
        }

        for offset in (0..batch.len()).step_by(SIMD_WIDTH) {
            let mut fish = own.fish.load(simd, batch.start + offset);
            self.steering.advance(&mut fish, &batch_sums.load(simd, offset));
            for (column, lanes) in next.iter_mut().zip(&fish.to_row()) {
                lanes.store_slice(&mut column[offset..offset + SIMD_WIDTH]);
            }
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

/// Sums the boids rules over the candidates; most of a step's time goes here. The first loop drops candidates that no
/// fish of the group sees. It also splits a dependency chain that is too long for the processor to overlap with the
/// next candidate's.
#[inline(always)]
fn sum_neighbours<S: Simd, const SPREADS_ALARM: bool>(
    group: Vec3Lanes<f32x8<S>>,
    own: &SortedSchool,
    candidate_indices: &[u32],
    seen: &mut [(f32x8<S>, u32); CHUNK],
) -> NeighbourSums<f32x8<S>> {
    let (fish, weights) = (own.fish.slices(), own.params.weights);
    let (mut sums, sight_squared) = (NeighbourSums::new(group.x), group.x.broadcast(weights.sight * weights.sight));
    for candidate_indices in candidate_indices.chunks(CHUNK) {
        let mut count = 0;
        for &neighbour in candidate_indices {
            let squared =
                softened_distance_squared(Vec3Lanes::broadcast(group.x, fish.position.at(neighbour as usize)) - group);
            // The remainder changes nothing, but removes a bounds check.
            seen[count % CHUNK] = (squared, neighbour);
            count += usize::from(squared.less_than_mask(sight_squared) != 0);
        }
        for &(squared, neighbour) in &seen[..count] {
            let neighbour = neighbour as usize;
            let offset = Vec3Lanes::broadcast(group.x, fish.position.at(neighbour)) - group;
            let weight = sums.add_neighbour(&weights, offset, squared, fish.velocity.at(neighbour));
            if SPREADS_ALARM {
                sums.add_alarm(weight, fish.alarm[neighbour]);
            }
        }
    }
    sums
}

/// A buffer for the indices of a group's candidate neighbours.
struct Candidates([u32; MAX_CANDIDATES + SIMD_WIDTH]);

impl Candidates {
    /// The fish of `school` that are within `reach` of a box.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, school: &SortedSchool, bounds: &Aabb, reach: f32) -> &[u32] {
        let positions = school.fish.slices().position;
        let lane_numbers = u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let like = f32x8::splat(simd, 0.0);
        let (low, high) = (Vec3Lanes::broadcast(like, bounds.min), Vec3Lanes::broadcast(like, bounds.max));
        let runs = school.grid.runs(bounds, reach);
        let total: usize = runs.clone().map(|run| run.len()).sum();
        let mut count = 0;
        for mut run in runs {
            if total > MAX_CANDIDATES {
                // Every run keeps its middle, so that the sample is biased to no side.
                let kept = (run.len() as u64 * MAX_CANDIDATES as u64 / total as u64) as usize;
                run.start += (run.len() - kept) / 2;
                run.end = run.start + kept;
            }
            let mut first = run.start;
            while first < run.end {
                let point = positions.load(simd, first);
                let gap = Vec3Lanes {
                    x: point.x - point.x.lane_max(low.x).lane_min(high.x),
                    y: point.y - point.y.lane_max(low.y).lane_min(high.y),
                    z: point.z - point.z.lane_max(low.z).lane_min(high.z),
                };
                let near = gap.dot(gap).simd_lt(reach * reach) & lanes_before(simd, first, run.end);
                (lane_numbers.compress(near) + first as u32).store_slice(&mut self.0[count..count + SIMD_WIDTH]);
                count += near.to_bitmask().count_ones() as usize;
                first += SIMD_WIDTH;
            }
        }
        &self.0[..count]
    }
}

/// The [`NeighbourSums`] of a batch, as columns.
struct BatchSums([[f32; BATCH + SIMD_WIDTH]; 8]);

impl BatchSums {
    #[inline(always)]
    fn store<S: Simd>(
        &mut self,
        first: usize,
        &NeighbourSums { force, velocity_sum, weight, alarm }: &NeighbourSums<f32x8<S>>,
    ) {
        for (column, lanes) in self.0.iter_mut().zip(&[
            force.x,
            force.y,
            force.z,
            velocity_sum.x,
            velocity_sum.y,
            velocity_sum.z,
            weight,
            alarm,
        ]) {
            lanes.store_slice(&mut column[first..first + SIMD_WIDTH]);
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first: usize) -> NeighbourSums<f32x8<S>> {
        let [force_x, force_y, force_z, velocity_x, velocity_y, velocity_z, weight, alarm] = &self.0;
        NeighbourSums {
            force: Vec3Lanes::<&[f32]> { x: force_x, y: force_y, z: force_z }.load(simd, first),
            velocity_sum: Vec3Lanes::<&[f32]> { x: velocity_x, y: velocity_y, z: velocity_z }.load(simd, first),
            weight: load(simd, weight, first),
            alarm: load(simd, alarm, first),
        }
    }
}
