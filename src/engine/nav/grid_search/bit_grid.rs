//! A grid of open and blocked cells, one bit each, so that jump point search can scan dozens of cells at a time.

use glam::{IVec2, Vec2};

use super::cells::{diagonal_part, CellRect, SIDES};

/// Blocked bits before and after each line, so that a read near its end needs no check.
const PADDING_BITS: usize = 64;
/// A read of eight bytes from any bit gives at least this many cells.
const CELLS_PER_READ: i32 = 56;

/// Parallel lines of cells, with a blocked line before the first and after the last.
#[derive(Clone, Debug, Default)]
struct BitLines {
    bits_per_line: usize,
    bytes: Vec<u8>,
}

impl BitLines {
    fn blocked(count: i32, length: i32) -> Self {
        let bits_per_line = (length as usize + 2 * PADDING_BITS).next_multiple_of(8);
        Self { bits_per_line, bytes: vec![0; (count as usize + 2) * bits_per_line / 8] }
    }

    #[inline]
    fn bit(&self, line: i32, along: i32) -> usize {
        (line + 1) as usize * self.bits_per_line + (along + PADDING_BITS as i32) as usize
    }

    fn set(&mut self, line: i32, along: i32, open: bool) {
        let bit = self.bit(line, along);
        self.bytes[bit / 8] = self.bytes[bit / 8] & !(1 << (bit % 8)) | u8::from(open) << (bit % 8);
    }

    /// Reads a word in which bit `n` says whether the cell `n` steps from `along` is open, in the direction of `sign`.
    #[inline]
    fn read(&self, line: i32, along: i32, sign: i32) -> u64 {
        let bit = self.bit(line, along);
        let word = |first: usize| u64::from_le_bytes(self.bytes[first..first + 8].try_into().expect("eight bytes"));
        if sign > 0 {
            word(bit / 8) >> (bit % 8)
        } else {
            word(bit / 8 - 7).reverse_bits() >> (7 - bit % 8)
        }
    }
}

/// Square cells, each open or blocked. A diagonal step needs both cells beside it open.
///
/// Layers, which are floors that lie over one another, follow each other down the rows with a blocked row between.
#[derive(Clone, Debug, Default)]
pub struct BitGrid {
    size: IVec2,
    layer_rows: i32,
    rows: BitLines,
    /// The same cells transposed, so that a run along Y is as quick to read as one along X.
    columns: BitLines,
}

impl BitGrid {
    /// The most cells along a side. It keeps the cost of the longest path within 32 bits.
    pub const MAX_SIDE: i32 = 2_048;

    /// A grid of one layer, with the cells for which `is_open` holds open.
    pub fn new(size: IVec2, is_open: impl Fn(IVec2) -> bool) -> Self {
        let mut grid = Self::blocked(size, 1);
        grid.bounds().cells().filter(|&cell| is_open(cell)).for_each(|cell| grid.set(cell, true));
        grid
    }

    pub fn blocked(layer_size: IVec2, layer_count: i32) -> Self {
        let layer_rows = layer_size.y + 1;
        let size = layer_size.with_y(layer_rows * layer_count - 1);
        Self { size, layer_rows, rows: BitLines::blocked(size.y, size.x), columns: BitLines::blocked(size.x, size.y) }
    }

    /// Copies `other` into this grid's existing memory.
    pub fn copy_from(&mut self, other: &Self) {
        (self.size, self.layer_rows) = (other.size, other.layer_rows);
        for (lines, source) in [(&mut self.rows, &other.rows), (&mut self.columns, &other.columns)] {
            lines.bits_per_line = source.bits_per_line;
            lines.bytes.clone_from(&source.bytes);
        }
    }

    /// The rectangle of all the grid's cells.
    pub fn bounds(&self) -> CellRect {
        CellRect { min: IVec2::ZERO, max: self.size - 1 }
    }

    /// The cell of the first layer that lies over or under `cell`.
    #[inline]
    pub fn column_of(&self, cell: IVec2) -> IVec2 {
        cell.with_y(cell.y % self.layer_rows)
    }

    /// The cell of one layer that lies in `column`.
    pub fn on_layer(&self, column: IVec2, layer: i32) -> IVec2 {
        column + IVec2::Y * layer * self.layer_rows
    }

    /// Whether `cell` is in the grid, and open.
    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.bounds().contains(cell) && self.is_open_padded(cell)
    }

    /// Like [`Self::is_open`] without the bounds check, for a cell that is at most one step outside the grid.
    #[inline]
    pub fn is_open_padded(&self, cell: IVec2) -> bool {
        let bit = self.rows.bit(cell.y, cell.x);
        self.rows.bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    pub fn set(&mut self, cell: IVec2, open: bool) {
        self.rows.set(cell.y, cell.x, open);
        self.columns.set(cell.x, cell.y, open);
    }

    /// Whether one may step from an open cell to a neighbour.
    #[inline]
    pub fn can_step(&self, cell: IVec2, step: IVec2) -> bool {
        self.is_open_padded(cell + step)
            & self.is_open_padded(cell + step.with_x(0))
            & self.is_open_padded(cell + step.with_y(0))
    }

    /// JPS's straight scan: goes from an open cell until a wall blocks the run, or a wall beside it ends (a forced
    /// neighbour). Returns the steps taken, at most `limit`, and whether it stopped at such an opening.
    #[inline]
    pub fn scan(&self, cell: IVec2, step: IVec2, limit: i32) -> (i32, bool) {
        let (lines, line, start, sign) =
            if step.y == 0 { (&self.rows, cell.y, cell.x, step.x) } else { (&self.columns, cell.x, cell.y, step.y) };
        let mut travelled = 0;
        while travelled < limit {
            let read = |line: i32| lines.read(line, start + travelled * sign, sign);
            let (left, ahead, right) = (read(line - 1), read(line), read(line + 1));
            let openings = left & !(left << 1) | right & !(right << 1);
            let steps = ((!ahead | openings) & !1).trailing_zeros() as i32;
            if steps <= CELLS_PER_READ {
                let is_opening = ahead >> steps & 1 == 1;
                let reached = travelled + steps - i32::from(!is_opening);
                return (reached.min(limit), is_opening && reached <= limit);
            }
            travelled += CELLS_PER_READ;
        }
        (limit, false)
    }

    /// Whether a straight or diagonal run from an open cell is free.
    pub fn is_run_open(&self, from: IVec2, to: IVec2) -> bool {
        let (step, length) = ((to - from).signum(), (to - from).abs().max_element());
        if step.x != 0 && step.y != 0 {
            return (0..length).all(|travelled| self.can_step(from + step * travelled, step));
        }
        let (lines, line, first) = if step.y == 0 {
            (&self.rows, from.y, from.x.min(to.x))
        } else {
            (&self.columns, from.x, from.y.min(to.y))
        };
        (0..=length).step_by(CELLS_PER_READ as usize).all(|travelled| {
            lines.read(line, first + travelled, 1).trailing_ones() as i32
                >= (length + 1 - travelled).min(CELLS_PER_READ)
        })
    }

    /// The turning point of an unblocked path of one diagonal and one straight run, in either order. Such a path is
    /// optimal.
    pub fn dogleg(&self, from: IVec2, to: IVec2) -> Option<IVec2> {
        let diagonal = diagonal_part(to - from);
        let (early, late) = (from + diagonal, to - diagonal);
        // The straight run is the cheaper to test, so it goes first.
        (self.is_run_open(to, early) && self.is_run_open(from, early))
            .then_some(early)
            .or_else(|| (self.is_run_open(from, late) && self.is_run_open(to, late)).then_some(late))
    }

    /// Line of sight: whether every cell that a line at any angle crosses is open. A cell spans one unit from its
    /// coordinates.
    pub fn is_line_open(&self, from: Vec2, to: Vec2) -> bool {
        let (mut cell, last, along) = (from.floor().as_ivec2(), to.floor().as_ivec2(), to - from);
        if !self.is_open(cell) || !self.is_open(last) {
            return false;
        }
        let (step, stride) = ((last - cell).signum(), along.abs().recip());
        // The share of the line at which it next crosses a cell's side, for each axis.
        let mut crossing = ((cell + step.max(IVec2::ZERO)).as_vec2() - from).abs() * stride;
        while cell != last {
            if cell.x == last.x || (cell.y != last.y && crossing.y < crossing.x) {
                (cell.y, crossing.y) = (cell.y + step.y, crossing.y + stride.y);
            } else {
                (cell.x, crossing.x) = (cell.x + step.x, crossing.x + stride.x);
            }
            if !self.is_open_padded(cell) {
                return false;
            }
        }
        true
    }

    /// Flood-fills from `seed` inside `within`, blocks the cells that it reaches, and returns them.
    pub fn take_area(&mut self, seed: IVec2, within: CellRect) -> Vec<IVec2> {
        let mut area = Vec::new();
        let mut take = |cell: IVec2, area: &mut Vec<IVec2>| {
            if within.contains(cell) && self.is_open_padded(cell) {
                self.set(cell, false);
                area.push(cell);
            }
        };
        take(seed, &mut area);
        let mut next = 0;
        while let Some(&cell) = area.get(next) {
            SIDES.into_iter().for_each(|step| take(cell + step, &mut area));
            next += 1;
        }
        area
    }

    /// The same grid with only its largest connected area open, or `None` if no cell is open.
    pub fn largest_area(mut self) -> Option<Self> {
        let bounds = self.bounds();
        let largest = bounds.cells().map(|seed| self.take_area(seed, bounds)).max_by_key(Vec::len)?;
        largest.iter().for_each(|&cell| self.set(cell, true));
        (!largest.is_empty()).then_some(self)
    }
}
