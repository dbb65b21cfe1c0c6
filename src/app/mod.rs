//! The windowed program.

pub mod input;
pub mod store;
