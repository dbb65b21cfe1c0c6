//! A level: terrain, rocks and structures baked into one signed distance field, with a navigation grid for each size of
//! walker.

mod baked;
mod distance_field;
mod floor;
mod nav_grids;
mod reachability;
mod rocks;
mod structures;
mod terrain;

pub use baked::Level;
pub use floor::OpenFloor;
pub use structures::{build_pieces, plate_normal, PieceShape, StructurePiece};
