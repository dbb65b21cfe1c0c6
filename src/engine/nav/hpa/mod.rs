//! TODO: say what this folder is for.

pub mod abstract_search;
pub mod cluster_graph;
pub mod clusters;
pub mod exit_costs;
pub mod goal_bounds;
pub mod planner;
