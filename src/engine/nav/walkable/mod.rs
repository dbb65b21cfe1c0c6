//! TODO: say what this folder is for.

pub mod layers;
pub mod leaps;
pub mod nav_grid;
pub mod surface;
