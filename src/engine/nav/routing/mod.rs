//! TODO: say what this folder is for.

pub mod oscillation;
pub mod path_follower;
pub mod route;
pub mod route_planner;
pub mod scheduler;
