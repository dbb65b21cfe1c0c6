//! Steps between grid cells, their costs, the octile distance, and rectangles of cells.

use glam::IVec2;

/// The cost of a straight step. Costs are integers, so that ties break alike everywhere. 1393/985 is √2 to six places.
pub const STRAIGHT_COST: u32 = 985;
pub const DIAGONAL_COST: u32 = 1393;

/// The steps to the neighbours that share a side with a cell.
pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
/// The steps to the neighbours that share only a corner with a cell.
pub const CORNERS: [IVec2; 4] = [IVec2::ONE, IVec2::new(1, -1), IVec2::new(-1, 1), IVec2::NEG_ONE];

/// The octile distance: the cost of the shortest path across `offset` if nothing is blocked.
#[inline]
pub fn octile(offset: IVec2) -> u32 {
    let (short, long) = (offset.abs().min_element() as u32, offset.abs().max_element() as u32);
    short * DIAGONAL_COST + (long - short) * STRAIGHT_COST
}

/// The part of `offset` that a shortest path covers diagonally.
#[inline]
pub fn diagonal_part(offset: IVec2) -> IVec2 {
    offset.signum() * offset.abs().min_element()
}

/// A rectangle of cells that includes both its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl CellRect {
    /// A rectangle that contains nothing, and intersects nothing.
    pub const EMPTY: Self = Self { min: IVec2::MAX, max: IVec2::MIN };

    pub fn of(cell: IVec2) -> Self {
        Self { min: cell, max: cell }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Grown by `margin` cells on every side, but not beyond `limit`.
    pub fn grown(self, margin: i32, limit: Self) -> Self {
        Self { min: (self.min - margin).max(limit.min), max: (self.max + margin).min(limit.max) }
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        self.intersects(&Self::of(cell))
    }

    pub fn area(&self) -> usize {
        (self.max - self.min + 1).max(IVec2::ZERO).element_product() as usize
    }

    /// The index of a cell of the rectangle in the order of [`Self::cells`].
    #[inline]
    pub fn index(&self, cell: IVec2) -> usize {
        ((cell.y - self.min.y) * (self.max.x - self.min.x + 1) + cell.x - self.min.x) as usize
    }

    #[inline]
    pub fn cell(&self, index: usize) -> IVec2 {
        let width = self.max.x - self.min.x + 1;
        self.min + IVec2::new(index as i32 % width, index as i32 / width)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = IVec2> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, y)))
    }
}
