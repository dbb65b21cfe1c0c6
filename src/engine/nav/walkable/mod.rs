//! Bakes a navigation grid from a distance field: the walkable `surface`, its `layers`, and the `leaps` between.

mod layers;
pub mod leaps;
pub mod nav_grid;
pub mod surface;
