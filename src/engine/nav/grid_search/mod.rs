//! TODO: say what this folder is for.

pub mod bit_grid;
pub mod cells;
pub mod jps;
