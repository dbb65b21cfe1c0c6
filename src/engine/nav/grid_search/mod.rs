//! A grid of open and blocked cells, and exact shortest paths on it by jump point search (JPS).

pub mod bit_grid;
pub mod cells;
pub mod jps;
pub mod sparse_grid;
