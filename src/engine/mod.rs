//! Libraries that know nothing of this game.

pub mod ai;
pub mod allocator;
pub mod clock;
pub mod content;
pub mod ecs;
pub mod flock;
pub mod geometry;
pub mod nav;
pub mod profile;
pub mod random;
pub mod work_slot;
