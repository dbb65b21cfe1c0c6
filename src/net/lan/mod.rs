//! TODO: say what this folder is for.

pub mod address;
pub mod discovery;
