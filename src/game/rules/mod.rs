//! The rules that the server, the clients and the bots share. Each is a function of its arguments, so prediction, the
//! HUD and the server cannot disagree.

mod diver_stats;
mod diver_step;
mod enemy_collision;
mod hitscan;
pub mod hostility;
pub mod interest;
pub mod marking;
mod physics;
pub mod visibility;

pub use diver_stats::{perks_of, DiverStats};
pub use diver_step::{step, StepEvents};
pub use enemy_collision::CollisionTolerance;
pub use hitscan::{hitscan, HitTarget, HitscanResult, RayHit};
