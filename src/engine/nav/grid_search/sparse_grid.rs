//! A value for each cell of a grid that is mostly empty, as the layers over a floor are.

use glam::IVec2;

/// The side of a tile, in cells.
const TILE_SIDE: usize = 8;

/// A grid that holds only the tiles in which some cell has been set.
#[derive(Debug)]
pub struct SparseGrid<T> {
    tiles_across: usize,
    /// For each tile of the grid, row by row, its index in `tiles`.
    directory: Vec<u32>,
    /// The first is never written, and stands for every tile that is empty.
    tiles: Vec<[T; TILE_SIDE * TILE_SIDE]>,
}

impl<T: Copy> SparseGrid<T> {
    /// A grid of `size` cells, which all hold `empty`.
    pub fn new(size: IVec2, empty: T) -> Self {
        let [across, down] = size.to_array().map(|cells| (cells as usize).div_ceil(TILE_SIDE));
        Self { tiles_across: across, directory: vec![0; across * down], tiles: vec![[empty; TILE_SIDE * TILE_SIDE]] }
    }

    /// The value of a cell that is in the grid.
    #[inline]
    pub fn get(&self, cell: IVec2) -> T {
        let (tile, within) = self.split(cell);
        self.tiles[self.directory[tile] as usize][within]
    }

    pub fn set(&mut self, cell: IVec2, value: T) {
        let (tile, within) = self.split(cell);
        if self.directory[tile] == 0 {
            self.directory[tile] = self.tiles.len() as u32;
            self.tiles.push(self.tiles[0]);
        }
        self.tiles[self.directory[tile] as usize][within] = value;
    }

    /// Every value that has been set, among some that have not.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.tiles[1..].iter_mut().flatten()
    }

    /// Frees the room that was kept for more tiles.
    pub fn shrink_to_fit(&mut self) {
        self.tiles.shrink_to_fit();
    }

    #[inline]
    fn split(&self, cell: IVec2) -> (usize, usize) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (y / TILE_SIDE * self.tiles_across + x / TILE_SIDE, y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE)
    }
}
