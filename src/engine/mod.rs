//! Libraries that know nothing of this game.

pub mod content;
pub mod geometry;
pub mod profile;
pub mod random;
