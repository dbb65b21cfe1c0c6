//! Finds the candidate neighbours of a group of fish: those within reach of the box round the group.

use std::ops::Range;

use super::aabb::Aabb;
use super::lanes::{SimdLanes, MAX_LANES};
use super::spatial_grid::SpatialGrid;
use super::vectors::Vec3Lanes;

/// The most fish of one school that a group of 8 looks at. Beyond it, the search is no longer exact.
pub const MAX_CANDIDATES: usize = max_candidates(8);
/// How many blocks of a run are listed at a time.
const BLOCKS_AT_ONCE: usize = 4;
/// A list has room for one whole store beyond its last entry.
const CAPACITY: usize = max_candidates(MAX_LANES) + MAX_LANES;

/// A group of more fish is longer, so it must look at more to be exact in the same crowd.
const fn max_candidates(lanes: usize) -> usize {
    256 + 32 * lanes
}

/// The indices of a group's candidate neighbours.
pub struct Candidates<'a> {
    /// Those within the inner reach.
    pub near: &'a [u32],
    /// The others.
    pub far: &'a [u32],
}

/// The buffers of a search.
pub struct NeighbourSearcher {
    /// For each vector of fish to test: the index of its first fish, and the end of its run.
    blocks: [[u32; CAPACITY]; 2],
    near: [u32; CAPACITY],
    far: [u32; CAPACITY],
}

impl NeighbourSearcher {
    #[inline(always)]
    pub fn new() -> Self {
        Self { blocks: [[0; CAPACITY]; 2], near: [0; CAPACITY], far: [0; CAPACITY] }
    }

    /// The fish at `positions`, sorted into `grid`, that are within the outer of two distances of a box.
    #[inline(always)]
    pub fn search<V: SimdLanes>(
        &mut self,
        like: V,
        grid: &SpatialGrid,
        positions: Vec3Lanes<&[f32]>,
        around: &Aabb,
        [inner, outer]: [f32; 2],
    ) -> Candidates<'_> {
        let blocks = self.list_blocks::<V>(grid.runs(around, outer));
        let (low, high) = (Vec3Lanes::broadcast(like, around.min), Vec3Lanes::broadcast(like, around.max));
        let (inner, outer) = (like.broadcast(inner * inner), like.broadcast(outer * outer));
        let (mut near, mut far) = (0, 0);
        for (&first, &end) in self.blocks[0][..blocks].iter().zip(&self.blocks[1]) {
            let point = positions.load(like, first as usize);
            let gap = Vec3Lanes {
                x: point.x - point.x.lane_max(low.x).lane_min(high.x),
                y: point.y - point.y.lane_max(low.y).lane_min(high.y),
                z: point.z - point.z.lane_max(low.z).lane_min(high.z),
            };
            let (squared, in_run) = (gap.dot(gap), V::first_lanes((end - first) as usize));
            let is_near = squared.less_than_mask(inner) & in_run;
            let is_far = squared.less_than_mask(outer) & in_run & !is_near;
            near += like.store_indices(is_near, first, &mut self.near[near..]);
            far += like.store_indices(is_far, first, &mut self.far[far..]);
        }
        Candidates { near: &self.near[..near], far: &self.far[..far] }
    }

    /// Cuts runs into blocks of one vector, and returns how many there are. One loop over them all ends once, where a
    /// loop for each run would end unpredictably nine times.
    #[inline(always)]
    fn list_blocks<V: SimdLanes>(&mut self, runs: impl Iterator<Item = Range<usize>> + Clone) -> usize {
        let (mut count, mut total, limit) = (0, 0, max_candidates(V::COUNT));
        for run in runs.clone() {
            total += run.end - run.start;
            if total <= limit {
                count = self.push_run::<V>(count, run);
            }
        }
        if total > limit {
            count = 0;
            for run in runs {
                // Every run keeps its middle, so that the sample is biased to no side.
                let kept = (run.len() as u64 * limit as u64 / total as u64) as usize;
                let start = run.start + (run.len() - kept) / 2;
                count = self.push_run::<V>(count, start..start + kept);
            }
        }
        count
    }

    /// Adds a run's blocks after the first `count`, and returns the new count. It writes more than most runs need, so
    /// that it seldom branches.
    #[inline(always)]
    fn push_run<V: SimdLanes>(&mut self, mut count: usize, run: Range<usize>) -> usize {
        let (end, mut first) = (count + (run.end - run.start).div_ceil(V::COUNT), run.start as u32);
        loop {
            let firsts: [u32; BLOCKS_AT_ONCE] = std::array::from_fn(|block| first + (block * V::COUNT) as u32);
            self.blocks[0][count..count + BLOCKS_AT_ONCE].copy_from_slice(&firsts);
            self.blocks[1][count..count + BLOCKS_AT_ONCE].fill(run.end as u32);
            first += (BLOCKS_AT_ONCE * V::COUNT) as u32;
            count += BLOCKS_AT_ONCE;
            if count >= end {
                return end;
            }
        }
    }
}
