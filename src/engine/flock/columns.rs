//! What is kept about each fish, and the flat columns that keep it.

use std::array;
use std::ops::Range;

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};
use glam::Vec3;

use super::bounds::Bounds;
use super::lanes::WIDTH;
use super::vectors::Vectors;

/// How many numbers make a fish.
pub const COLUMNS: usize = 12;

/// One fish, as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fish {
    /// In metres.
    pub position: Vec3,
    /// In m/s. Its level part is never zero, so it gives the fish's heading.
    pub velocity: Vec3,
    /// Its lean in radians, positive in a turn to the left.
    pub bank: f32,
    /// From 0, calm, to 1.
    pub alarm: f32,
    /// The phase of its tail, from 0 to 1. It advances with speed.
    pub stroke: f32,
    /// From 0 to 1 and fixed for life, for size and tint.
    pub variety: f32,
}

/// The whole state of the fish in hand: [`Fish`], and two things that only steering needs.
#[derive(Clone, Copy, Debug)]
pub struct State<L> {
    pub position: Vectors<L>,
    pub velocity: Vectors<L>,
    pub alarm: L,
    pub bank: L,
    pub stroke: L,
    pub variety: L,
    /// How far its station has gone round its track, from 0 to 1.
    pub lap: L,
    /// No solid is nearer than this many metres.
    pub room: L,
}

impl<L: Copy> State<L> {
    #[inline(always)]
    pub fn from_row([x, y, z, vx, vy, vz, alarm, bank, stroke, variety, lap, room]: [L; COLUMNS]) -> Self {
        let (position, velocity) = (Vectors { x, y, z }, Vectors { x: vx, y: vy, z: vz });
        Self { position, velocity, alarm, bank, stroke, variety, lap, room }
    }

    #[inline(always)]
    pub fn to_row(self) -> [L; COLUMNS] {
        let Self { position: p, velocity: v, alarm, bank, stroke, variety, lap, room } = self;
        [p.x, p.y, p.z, v.x, v.y, v.z, alarm, bank, stroke, variety, lap, room]
    }
}

impl From<State<f32>> for Fish {
    #[inline]
    fn from(State { position, velocity, bank, alarm, stroke, variety, .. }: State<f32>) -> Self {
        Self { position: position.into(), velocity: velocity.into(), bank, alarm, stroke, variety }
    }
}

/// The fish of one school. Each column ends in spare numbers, so eight can be loaded from any fish on.
#[derive(Clone, Debug)]
pub struct Columns {
    pub numbers: [Vec<f32>; COLUMNS],
}

impl Columns {
    pub fn new(fish: impl ExactSizeIterator<Item = State<f32>>) -> Self {
        let mut numbers = array::from_fn(|_| vec![0.0; fish.len() + WIDTH]);
        for (index, state) in fish.enumerate() {
            for (column, number) in numbers.iter_mut().zip(state.to_row()) {
                column[index] = number;
            }
        }
        Self { numbers }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.numbers[0].len() - WIDTH
    }

    /// The columns by name. They are cut to one length so that one bounds check serves them all.
    #[inline(always)]
    pub fn named(&self) -> State<&[f32]> {
        let mut columns = [self.numbers[0].as_slice(); COLUMNS];
        for (cut, column) in columns.iter_mut().zip(&self.numbers) {
            *cut = &column[..self.numbers[0].len()];
        }
        State::from_row(columns)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = State<f32>> + '_ {
        let columns = self.named().to_row();
        (0..self.len()).map(move |index| {
            let mut row = [0.0; COLUMNS];
            for (number, column) in row.iter_mut().zip(&columns) {
                *number = column[index];
            }
            State::from_row(row)
        })
    }

    /// Eight fish, from `first` on.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> State<f32x8<S>> {
        let mut row = [f32x8::splat(simd, 0.0); COLUMNS];
        for (lanes, column) in row.iter_mut().zip(&self.numbers) {
            *lanes = load(simd, column, first);
        }
        State::from_row(row)
    }
}

/// Eight numbers of a column, from `first` on.
#[inline(always)]
pub fn load<S: Simd>(simd: S, column: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &column[first..first + WIDTH])
}

impl Vectors<&[f32]> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> Vec3 {
        Vec3::new(self.x[index], self.y[index], self.z[index])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> Vectors<f32x8<S>> {
        Vectors { x: load(simd, self.x, first), y: load(simd, self.y, first), z: load(simd, self.z, first) }
    }

    /// The box round some of these points.
    #[inline(always)]
    pub fn bounds<S: Simd>(&self, simd: S, points: Range<usize>) -> Bounds {
        let (x, y, z) = (extent(simd, self.x, &points), extent(simd, self.y, &points), extent(simd, self.z, &points));
        Bounds { low: Vec3::new(x.0, y.0, z.0), high: Vec3::new(x.1, y.1, z.1) }
    }
}

/// Which of the eight lanes from `first` on come before `end`.
#[inline(always)]
pub fn lanes_before<S: Simd>(simd: S, first: usize, end: usize) -> mask32x8<S> {
    i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt((end - first) as i32)
}

/// The least and greatest of part of a column.
#[inline(always)]
fn extent<S: Simd>(simd: S, column: &[f32], part: &Range<usize>) -> (f32, f32) {
    let any = f32x8::splat(simd, column[part.start]);
    let (mut low, mut high) = (any, any);
    for first in part.clone().step_by(WIDTH) {
        let numbers = lanes_before(simd, first, part.end).select(load(simd, column, first), any);
        (low, high) = (low.min(numbers), high.max(numbers));
    }
    (low.reduce_min(), high.reduce_max())
}
