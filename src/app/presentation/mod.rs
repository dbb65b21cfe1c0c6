//! TODO: say what this folder is for.

pub mod backdrop;
pub mod local_match;
pub mod match_loader;
pub mod presenter;
