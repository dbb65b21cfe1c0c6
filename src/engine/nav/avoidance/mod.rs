//! TODO: say what this folder is for.

pub mod crowd;
pub mod neighbours;
pub mod orca;
