//! TODO: say what this folder is for.

pub mod logger;
pub mod players;
pub mod progress;
