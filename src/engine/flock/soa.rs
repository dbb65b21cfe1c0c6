//! The state of each fish, stored as a structure of arrays (SoA) for SIMD loads.

use std::array;
use std::ops::Range;

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};
use glam::Vec3;

use super::aabb::Aabb;
use super::lanes::SIMD_WIDTH;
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

/// The fish of one school as a structure of arrays. Each column is padded, so eight values can be loaded from any fish
/// on.
#[derive(Clone, Debug)]
pub struct FishColumns {
    pub columns: [Vec<f32>; COLUMNS],
}

impl FishColumns {
    pub fn new(fish: impl ExactSizeIterator<Item = FishState<f32>>) -> Self {
        let mut numbers = array::from_fn(|_| vec![0.0; fish.len() + SIMD_WIDTH]);
        for (index, state) in fish.enumerate() {
            for (column, number) in numbers.iter_mut().zip(state.to_row()) {
                column[index] = number;
            }
        }
        Self { columns: numbers }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.columns[0].len() - SIMD_WIDTH
    }

    /// The columns by name. They are cut to one length so that one bounds check serves them all.
    #[inline(always)]
    pub fn slices(&self) -> FishState<&[f32]> {
        let mut columns = [self.columns[0].as_slice(); COLUMNS];
        for (cut, column) in columns.iter_mut().zip(&self.columns) {
            *cut = &column[..self.columns[0].len()];
        }
        FishState::from_row(columns)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = FishState<f32>> + '_ {
        let columns = self.slices().to_row();
        (0..self.len()).map(move |index| {
            let mut row = [0.0; COLUMNS];
            for (number, column) in row.iter_mut().zip(&columns) {
                *number = column[index];
            }
            FishState::from_row(row)
        })
    }

    /// Loads eight fish, from index `first` on.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> FishState<f32x8<S>> {
        let mut row = [f32x8::splat(simd, 0.0); COLUMNS];
        for (lanes, column) in row.iter_mut().zip(&self.columns) {
            *lanes = load(simd, column, first);
        }
        FishState::from_row(row)
    }
}

/// Loads eight values of a column, from index `first` on.
#[inline(always)]
pub fn load<S: Simd>(simd: S, column: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &column[first..first + SIMD_WIDTH])
}

impl Vec3Lanes<&[f32]> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> Vec3 {
        Vec3::new(self.x[index], self.y[index], self.z[index])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> Vec3Lanes<f32x8<S>> {
        Vec3Lanes { x: load(simd, self.x, first), y: load(simd, self.y, first), z: load(simd, self.z, first) }
    }

    /// The bounding box of a range of these points.
    #[inline(always)]
    pub fn bounds<S: Simd>(&self, simd: S, points: Range<usize>) -> Aabb {
        let (x, y, z) =
            (min_max(simd, self.x, &points), min_max(simd, self.y, &points), min_max(simd, self.z, &points));
        Aabb { min: Vec3::new(x.0, y.0, z.0), max: Vec3::new(x.1, y.1, z.1) }
    }
}

/// A mask of the eight lanes from `first` on, set for those that come before `end`.
#[inline(always)]
pub fn lanes_before<S: Simd>(simd: S, first: usize, end: usize) -> mask32x8<S> {
    i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt((end - first) as i32)
}

/// The minimum and maximum of part of a column.
#[inline(always)]
fn min_max<S: Simd>(simd: S, column: &[f32], part: &Range<usize>) -> (f32, f32) {
    let any = f32x8::splat(simd, column[part.start]);
    let (mut low, mut high) = (any, any);
    for first in part.clone().step_by(SIMD_WIDTH) {
        let numbers = lanes_before(simd, first, part.end).select(load(simd, column, first), any);
        (low, high) = (low.min(numbers), high.max(numbers));
    }
    (low.reduce_min(), high.reduce_max())
}
