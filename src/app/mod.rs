//! The windowed program.

pub mod input;
pub mod screens;
pub mod store;
pub mod widgets;
