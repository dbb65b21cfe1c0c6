//! The state of each fish, stored as a structure of arrays (SoA) for SIMD loads.

use std::ops::Range;
use std::{array, slice};

use glam::Vec3;

use super::aabb::Aabb;
use super::lanes::{SimdLanes, MAX_LANES};
use super::vectors::Vec3Lanes;

/// How many `f32` values make up the state of one fish.
pub const COLUMNS: usize = 12;

/// One fish, as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fish {
    pub position: Vec3,
    /// In m/s. The horizontal part is never zero, so it gives the fish's heading.
    pub velocity: Vec3,
    /// The roll in radians, positive in a turn to the left.
    pub bank: f32,
    /// From 0, calm, to 1.
    pub alarm: f32,
    /// The phase of the tail's beat, from 0 to 1. It advances with speed.
    pub tail_phase: f32,
    /// A number from 0 to 1 that is fixed for life, and picks the fish's size, tint and track.
    pub variation: f32,
}

/// The whole state of one fish in each lane of `L`: [`Fish`], and two fields that only steering needs.
#[derive(Clone, Copy, Debug)]
pub struct FishState<L> {
    pub position: Vec3Lanes<L>,
    pub velocity: Vec3Lanes<L>,
    pub alarm: L,
    pub bank: L,
    pub tail_phase: L,
    pub variation: L,
    /// How far the fish's station has gone round its track, from 0 to 1.
    pub lap: L,
    /// A lower bound on the distance to the nearest solid, in metres.
    pub free_distance: L,
}

impl<L: Copy> FishState<L> {
    #[inline(always)]
    pub fn from_row(
        [x, y, z, vx, vy, vz, alarm, bank, tail_phase, variation, lap, free_distance]: [L; COLUMNS],
    ) -> Self {
        let (position, velocity) = (Vec3Lanes { x, y, z }, Vec3Lanes { x: vx, y: vy, z: vz });
        Self { position, velocity, alarm, bank, tail_phase, variation, lap, free_distance }
    }

    #[inline(always)]
    pub fn to_row(self) -> [L; COLUMNS] {
        let Self { position: p, velocity: v, alarm, bank, tail_phase, variation, lap, free_distance } = self;
        [p.x, p.y, p.z, v.x, v.y, v.z, alarm, bank, tail_phase, variation, lap, free_distance]
    }
}

impl From<FishState<f32>> for Fish {
    #[inline]
    fn from(FishState { position, velocity, bank, alarm, tail_phase, variation, .. }: FishState<f32>) -> Self {
        Self { position: position.into(), velocity: velocity.into(), bank, alarm, tail_phase, variation }
    }
}

/// One cache line of a column.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct CacheLine([f32; MAX_LANES]);

/// The fish of one school as a structure of arrays. Each column is padded, so a whole vector can be loaded from any
/// fish on.
#[derive(Clone, Debug)]
pub struct FishColumns {
    /// Column after column. Each has an odd number of lines, so that a fish's values fall in different cache sets.
    lines: Vec<CacheLine>,
    len: usize,
    /// The values in a column, with its padding.
    stride: usize,
}

impl FishColumns {
    pub fn new(fish: impl ExactSizeIterator<Item = FishState<f32>>) -> Self {
        let (len, lines) = (fish.len(), (fish.len().div_ceil(MAX_LANES) + 1) | 1);
        let mut all =
            Self { lines: vec![CacheLine([0.0; MAX_LANES]); lines * COLUMNS], len, stride: lines * MAX_LANES };
        let mut columns = all.columns_mut();
        // The padding is steered with the last fish. With endless free distance, it never probes for obstacles.
        let [.., free_distance] = &mut columns;
        free_distance[len..].fill(f32::MAX);
        for (index, state) in fish.enumerate() {
            for (column, number) in columns.iter_mut().zip(state.to_row()) {
                column[index] = number;
            }
        }
        all
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The columns by name, with their padding. They have one length, so one bounds check serves them all.
    #[inline(always)]
    pub fn slices(&self) -> FishState<&[f32]> {
        // SAFETY: a `CacheLine` is `MAX_LANES` values of `f32` and nothing else.
        let mut rest = unsafe { slice::from_raw_parts(self.lines.as_ptr().cast(), self.lines.len() * MAX_LANES) };
        let mut columns = [rest; COLUMNS];
        for column in &mut columns {
            (*column, rest) = rest.split_at(self.stride);
        }
        FishState::from_row(columns)
    }

    /// The columns in the order of [`FishState::to_row`], with their padding.
    pub fn columns_mut(&mut self) -> [&mut [f32]; COLUMNS] {
        // SAFETY: as in `slices`.
        let numbers =
            unsafe { slice::from_raw_parts_mut(self.lines.as_mut_ptr().cast(), self.lines.len() * MAX_LANES) };
        let mut columns = numbers.chunks_exact_mut(self.stride);
        array::from_fn(|_| columns.next().unwrap_or_default())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = FishState<f32>> + '_ {
        let columns = self.slices();
        (0..self.len).map(move |index| columns.at(index))
    }
}

impl FishState<&[f32]> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> FishState<f32> {
        let mut row = [0.0; COLUMNS];
        for (number, column) in row.iter_mut().zip(self.to_row()) {
            *number = column[index];
        }
        FishState::from_row(row)
    }

    /// Loads a vector of fish, from index `first` on.
    #[inline(always)]
    pub fn load<V: SimdLanes>(&self, like: V, first: usize) -> FishState<V> {
        FishState {
            position: self.position.load(like, first),
            velocity: self.velocity.load(like, first),
            alarm: like.load(self.alarm, first),
            bank: like.load(self.bank, first),
            tail_phase: like.load(self.tail_phase, first),
            variation: like.load(self.variation, first),
            lap: like.load(self.lap, first),
            free_distance: like.load(self.free_distance, first),
        }
    }
}

impl Vec3Lanes<&[f32]> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> Vec3 {
        Vec3::new(self.x[index], self.y[index], self.z[index])
    }

    #[inline(always)]
    pub fn load<V: SimdLanes>(&self, like: V, first: usize) -> Vec3Lanes<V> {
        Vec3Lanes { x: like.load(self.x, first), y: like.load(self.y, first), z: like.load(self.z, first) }
    }

    /// The bounding box of a range of these points.
    #[inline(always)]
    pub fn bounds<V: SimdLanes>(&self, like: V, points: Range<usize>) -> Aabb {
        let any = Vec3Lanes::broadcast(like, self.at(points.start));
        let (mut low, mut high, mut first) = (any, any, points.start);
        while first < points.end {
            let point = any.replaced(V::first_lanes(points.end - first), self.load(like, first));
            low = Vec3Lanes { x: low.x.lane_min(point.x), y: low.y.lane_min(point.y), z: low.z.lane_min(point.z) };
            high = Vec3Lanes { x: high.x.lane_max(point.x), y: high.y.lane_max(point.y), z: high.z.lane_max(point.z) };
            first += V::COUNT;
        }
        Aabb {
            min: Vec3::new(low.x.least(), low.y.least(), low.z.least()),
            max: Vec3::new(high.x.greatest(), high.y.greatest(), high.z.greatest()),
        }
    }
}
