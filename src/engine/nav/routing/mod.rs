//! Routes in metres for walkers: planning the next part of a path within a budget, and following it among others.

mod oscillation;
pub mod path_follower;
pub mod route;
pub mod route_planner;
pub mod scheduler;
