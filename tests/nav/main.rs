//! Tests of `engine::nav` on its own: pathfinding, navigation grids and crowds.

mod crowds;
mod generated_maps;
#[path = "../support/maps.rs"]
mod maps;
mod memory;
mod nav_grids;
mod paths;
mod reference;
mod scene;
