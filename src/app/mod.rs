//! The windowed program.

pub mod input;
