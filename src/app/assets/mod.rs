//! TODO: say what this folder is for.

pub mod audit;
pub mod library;
