//! TODO: say what this folder is for.

pub mod governor;
pub mod limiter;
