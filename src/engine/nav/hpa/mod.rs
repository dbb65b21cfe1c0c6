//! Hierarchical pathfinding (HPA*) with goal bounding: near-optimal long paths on a grid that is prepared once.
//!
//! `clusters`, `exit_costs` and `goal_bounds` are the preparation, which `cluster_graph` holds. `abstract_search` finds
//! the portals to pass through, and `planner` refines them into cells.

mod abstract_search;
mod bucket_queue;
pub mod cluster_graph;
pub mod clusters;
mod exit_costs;
mod goal_bounds;
pub mod planner;
