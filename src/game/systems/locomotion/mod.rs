//! Carries out the movement that machines and sharks intend: path planning, steering, local collision avoidance, and
//! then the move itself.

mod avoidance;
mod planning;
mod swimming;
mod walking;

pub use avoidance::{avoid_collisions, new_crowd};
pub use planning::{plan_paths, PathPlanners};
pub use swimming::{move_swimmers, steer_swimmers};
pub use walking::{move_walkers, steer_walkers};
