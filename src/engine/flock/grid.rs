//! A counting sort of one school into a grid that is fitted round it afresh at each step.
//!
//! Cells are numbered along X first. The fish of any run of cells along X therefore lie side by side
//! in the columns, and a search reads a few such runs and no list of indices.

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, i32x8, prelude::*};
use glam::{IVec3, Vec3};
use rayon::prelude::*;

use super::bounds::Bounds;
use super::columns::Columns;
use super::lanes::{instructions, Lanes, WIDTH};

/// A cube as wide as a fish sees is cut into this many cells along X, so that runs fit a search closely.
const SLICES: usize = 4;
/// Bounds the memory. A school that is spread too widely for this gets larger cells.
const CELLS_PER_FISH: usize = 5;
/// The most cells that a group of fish may span, which keeps its members' neighbours much the same.
const GROUP_CELLS: usize = 3 * SLICES;
/// Below this many fish, handing columns to other threads costs more than it saves.
const FISH_WORTH_SHARING: usize = 8192;

/// Where each cell's fish are in the sorted columns.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The box round all the fish.
    pub bounds: Bounds,
    cells_per_metre: Vec3,
    size: IVec3,
    /// The first fish of each cell, and then the number of fish.
    starts: Vec<u32>,
    /// The cell of each fish before sorting.
    cells: Vec<i32>,
    /// Where each sorted fish was before.
    origins: Vec<u32>,
}

impl Grid {
    /// Takes all the memory that sorting this many fish will ever need.
    pub fn new(fish: usize) -> Self {
        Self {
            bounds: Bounds::default(),
            cells_per_metre: Vec3::ONE,
            size: IVec3::ONE,
            starts: vec![0; fish * CELLS_PER_FISH + SLICES + 1],
            cells: vec![0; fish.next_multiple_of(WIDTH)],
            origins: vec![0; fish],
        }
    }

    /// Copies `fish` into `sorted` in the order of cells that suit searches of radius `sight`.
    pub fn sort(&mut self, fish: &Columns, sight: f32, sorted: &mut Columns) {
        dispatch!(instructions().0, simd => self.find_cells(simd, fish, sight));
        self.rank();
        let columns_per_task = if fish.len() < FISH_WORTH_SHARING { usize::MAX } else { 1 };
        sorted.numbers.par_iter_mut().zip(&fish.numbers).with_min_len(columns_per_task).for_each(|(to, from)| {
            for (number, &origin) in to.iter_mut().zip(&self.origins) {
                *number = from[origin as usize];
            }
        });
    }

    /// The end of the group that begins with fish `first`, at `position`: up to eight that are close together.
    #[inline(always)]
    pub fn group_end(&self, first: usize, position: Vec3) -> usize {
        let cell = self.cell(position);
        let beyond = (cell.x + GROUP_CELLS as i32).min(self.size.x);
        self.start(cell.with_x(beyond)).clamp(first + 1, first + WIDTH)
    }

    /// The runs of sorted fish that hold all those within `reach` of a box.
    #[inline(always)]
    pub fn runs(&self, around: &Bounds, reach: f32) -> Runs<'_> {
        let (low, high) = (self.cell(around.low - reach), self.cell(around.high + reach));
        Runs { grid: self, low, high, next: low }
    }

    #[inline(always)]
    fn find_cells<S: Simd>(&mut self, simd: S, fish: &Columns, sight: f32) {
        let positions = fish.named().position;
        self.bounds = positions.bounds(simd, 0..fish.len());
        let side = self.bounds.cube_side(sight, (self.starts.len() - 1) / SLICES);
        let slicing = IVec3::new(SLICES as i32, 1, 1);
        self.size = self.bounds.cubes(side).as_ivec3() * slicing;
        self.cells_per_metre = slicing.as_vec3() / side;

        let (low, scale, size) = (self.bounds.low, self.cells_per_metre, self.size);
        for (group, cells) in self.cells.chunks_exact_mut(WIDTH).enumerate() {
            let position = positions.load(simd, group * WIDTH);
            let x = whole_cells((position.x - low.x) * scale.x, size.x);
            let y = whole_cells((position.y - low.y) * scale.y, size.y);
            let z = whole_cells((position.z - low.z) * scale.z, size.z);
            ((z * size.y + y) * size.x + x).store_slice(cells);
        }
    }

    /// Counts each cell's fish, sums the counts to each cell's end, and fills each cell from there backwards.
    fn rank(&mut self) {
        let cells = &self.cells[..self.origins.len()];
        let starts = &mut self.starts[..=self.size.element_product() as usize];
        starts.fill(0);
        for &cell in cells {
            starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for (origin, &cell) in cells.iter().enumerate().rev() {
            let start = &mut starts[cell as usize];
            *start -= 1;
            self.origins[*start as usize] = origin as u32;
        }
    }

    #[inline(always)]
    fn cell(&self, point: Vec3) -> IVec3 {
        ((point - self.bounds.low) * self.cells_per_metre).as_ivec3().max(IVec3::ZERO).min(self.size - 1)
    }

    #[inline(always)]
    fn start(&self, cell: IVec3) -> usize {
        self.starts[((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize] as usize
    }
}

#[inline(always)]
fn whole_cells<S: Simd>(cells: f32x8<S>, count: i32) -> i32x8<S> {
    cells.between(0.0, (count - 1) as f32).to_int()
}

/// One run of sorted fish for each row of a block of cells.
#[derive(Clone)]
pub struct Runs<'a> {
    grid: &'a Grid,
    low: IVec3,
    high: IVec3,
    next: IVec3,
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        let row = self.next;
        if row.z > self.high.z {
            return None;
        }
        self.next = if row.y < self.high.y { row + IVec3::Y } else { self.low.with_z(row.z + 1) };
        Some(self.grid.start(row)..self.grid.start(row.with_x(self.high.x + 1)))
    }
}
