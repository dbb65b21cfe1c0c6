//! Finding a way: the library on its own, and the game's machines and divers with it.

mod charts;
mod crowds;
#[path = "../support/maps.rs"]
mod maps;
mod memory;
mod paths;
mod yard;
