//! Neighbour search: a counting sort of one school into a uniform grid that is fitted round it at each step.
//!
//! Cells are numbered along X first. The fish of any run of cells along X therefore lie side by side in the columns,
//! and a search reads a few such runs instead of lists of indices.

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, i32x8, prelude::*};
use glam::{IVec3, Vec3};
use rayon::prelude::*;

use super::aabb::Aabb;
use super::instruction_set::InstructionSet;
use super::lanes::{Lanes, SimdLanes};
use super::soa::{FishColumns, COLUMNS};

/// A cube as wide as a fish sees is cut into this many cells along X, so that runs fit a search closely.
const X_SUBDIVISIONS: usize = 4;
/// The most cells for each fish, which bounds the memory. A school that is spread too widely gets larger cells.
const CELLS_PER_FISH: usize = 5;
/// The most cells that a group spans for every two of its lanes, which keeps its members' neighbours much the same.
const CELLS_PER_TWO_LANES: usize = 3;
/// How many columns are put in order in one pass over the fish.
const COLUMNS_AT_ONCE: usize = 4;
const _: () = assert!(COLUMNS.is_multiple_of(COLUMNS_AT_ONCE));
/// Below this many fish, handing columns to other threads costs more than it saves.
const MIN_FISH_FOR_PARALLEL_SORT: usize = 8192;

/// A uniform grid over one school: where each cell's fish are in the sorted columns.
#[derive(Clone, Debug)]
pub struct SpatialGrid {
    /// The bounding box of all the fish.
    pub bounds: Aabb,
    cells_per_metre: Vec3,
    size: IVec3,
    /// The index of the first fish of each cell, and then the number of fish.
    starts: Vec<u32>,
    /// The cell of each fish before sorting.
    cells: Vec<i32>,
    /// The index that each sorted fish had before sorting.
    origins: Vec<u32>,
}

impl SpatialGrid {
    /// Allocates all the memory that sorting this many fish will need.
    pub fn new(fish: usize) -> Self {
        Self {
            bounds: Aabb::default(),
            cells_per_metre: Vec3::ONE,
            size: IVec3::ONE,
            starts: vec![0; fish * CELLS_PER_FISH + X_SUBDIVISIONS + 1],
            cells: vec![0; fish.next_multiple_of(8)],
            origins: vec![0; fish],
        }
    }

    /// Copies `fish` into `sorted` in the order of cells sized for searches of radius `sight`.
    pub fn sort(&mut self, instructions: InstructionSet, fish: &FishColumns, sight: f32, sorted: &mut FishColumns) {
        dispatch!(instructions.level, simd => self.find_cells(simd, fish, sight));
        self.counting_sort();
        let passes_per_task = if fish.len() < MIN_FISH_FOR_PARALLEL_SORT { usize::MAX } else { 1 };
        let (from, mut to) = (fish.slices().to_row(), sorted.columns_mut());
        let passes = to.as_chunks_mut().0.par_iter_mut().zip(from.as_chunks().0);
        passes.with_min_len(passes_per_task).for_each(|(to, from)| permute(&self.origins, from, to));
    }

    /// The end index of the group that begins with fish `first`, at `position`. A group is up to one vector of fish
    /// that are close together.
    #[inline(always)]
    pub fn group_end<V: SimdLanes>(&self, first: usize, position: Vec3) -> usize {
        let cell = self.cell(position);
        let beyond = (cell.x + (V::COUNT / 2 * CELLS_PER_TWO_LANES) as i32).min(self.size.x);
        (self.starts[self.index(cell.with_x(beyond))] as usize).clamp(first + 1, first + V::COUNT)
    }

    /// The runs of sorted fish that include every fish within `reach` of a box.
    #[inline(always)]
    pub fn runs(&self, around: &Aabb, reach: f32) -> CellRuns<'_> {
        let (low, high) = (self.cell(around.min - reach), self.cell(around.max + reach));
        let (span, row) = ((high - low + 1).as_uvec3(), self.size.x as usize);
        CellRuns {
            starts: &self.starts,
            cell: self.index(low),
            length: span.x as usize,
            rows: span.y,
            rows_left: span.y,
            layers_left: span.z,
            strides: [row, row * (self.size.y as usize - span.y as usize)],
        }
    }

    #[inline(always)]
    fn find_cells<S: Simd>(&mut self, simd: S, fish: &FishColumns, sight: f32) {
        let (positions, like) = (fish.slices().position, f32x8::splat(simd, 0.0));
        self.bounds = positions.bounds(like, 0..fish.len());
        let side = self.bounds.cube_side(sight, (self.starts.len() - 1) / X_SUBDIVISIONS);
        let slicing = IVec3::new(X_SUBDIVISIONS as i32, 1, 1);
        self.size = self.bounds.cube_counts(side).as_ivec3() * slicing;
        self.cells_per_metre = slicing.as_vec3() / side;

        let (low, scale, size) = (self.bounds.min, self.cells_per_metre, self.size);
        for (group, cells) in self.cells.chunks_exact_mut(8).enumerate() {
            let position = positions.load(like, group * 8);
            let x = cell_coordinates((position.x - low.x) * scale.x, size.x);
            let y = cell_coordinates((position.y - low.y) * scale.y, size.y);
            let z = cell_coordinates((position.z - low.z) * scale.z, size.z);
            ((z * size.y + y) * size.x + x).store_slice(cells);
        }
    }

    /// Counts each cell's fish, sums the counts to each cell's end, and fills each cell from there backwards.
    fn counting_sort(&mut self) {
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
        ((point - self.bounds.min) * self.cells_per_metre).as_ivec3().max(IVec3::ZERO).min(self.size - 1)
    }

    #[inline(always)]
    fn index(&self, cell: IVec3) -> usize {
        ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize
    }
}

/// Fills each column of `to` with the values that `from` has at `origins`.
fn permute(origins: &[u32], from: &[&[f32]; COLUMNS_AT_ONCE], to: &mut [&mut [f32]; COLUMNS_AT_ONCE]) {
    // With every column cut to one length, one bounds check serves them all.
    let ([a, b, c, d], length) = (to, origins.len());
    let mut to = [&mut a[..length], &mut b[..length], &mut c[..length], &mut d[..length]];
    let from = [&from[0][..length], &from[1][..length], &from[2][..length], &from[3][..length]];
    for (index, &origin) in origins.iter().enumerate() {
        for (to, from) in to.iter_mut().zip(from) {
            to[index] = from[origin as usize];
        }
    }
}

#[inline(always)]
fn cell_coordinates<S: Simd>(cells: f32x8<S>, count: i32) -> i32x8<S> {
    cells.clamped(0.0, (count - 1) as f32).to_int()
}

/// One run of sorted fish for each row of a block of cells.
#[derive(Clone)]
pub struct CellRuns<'a> {
    starts: &'a [u32],
    /// The first cell of the next run.
    cell: usize,
    /// The cells in a run.
    length: usize,
    /// The runs in a layer of the block. Layers lie along Z.
    rows: u32,
    rows_left: u32,
    layers_left: u32,
    /// The cells from one row to the next, and from the row after a layer's last to the next layer's first.
    strides: [usize; 2],
}

impl Iterator for CellRuns<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.rows_left == 0 {
            if self.layers_left <= 1 {
                return None;
            }
            (self.rows_left, self.layers_left) = (self.rows, self.layers_left - 1);
            self.cell += self.strides[1];
        }
        let run = self.starts[self.cell] as usize..self.starts[self.cell + self.length] as usize;
        (self.cell, self.rows_left) = (self.cell + self.strides[0], self.rows_left - 1);
        Some(run)
    }
}
