//! Tests of `engine::nav` on its own: pathfinding, navigation grids and crowds.

mod crowds;
#[path = "../support/maps.rs"]
mod maps;
mod memory;
mod nav_grids;
mod paths;
mod scene;
