//! Pathfinding and collision avoidance. See `docs/navigation.md`.
//!
//! Each module imports only those above it in this table.
//!
//! | Module | Job | Prepared once | Scratch space | For each body |
//! | --- | --- | --- | --- | --- |
//! | `grid_search` | Exact paths on cells (JPS) | [`BitGrid`] | [`JumpPointSearch`] | |
//! | `hpa` | Near-optimal long paths (HPA*) | [`ClusterGraph`] | [`HpaPlanner`] | |
//! | `walkable` | Where a body can stand, in metres | [`NavGrid`] | | |
//! | `avoidance` | Local avoidance (ORCA) | | [`Crowd`] | [`CrowdAgent`] |
//! | `routing` | Planning and following routes | | [`RoutePlanner`] | [`Route`], [`PathFollower`] |
//! | `swimming` | Paths in three dimensions | | [`SwimPlanner`] | [`SwimPath`] |
//! | [`moving_ai`] | Reading benchmark maps | | | |
//!
//! The same input gives the same answer on every processor: ties break by index, and budgets count work, not time.

mod avoidance;
mod grid_search;
mod hpa;
pub mod moving_ai;
mod routing;
mod swimming;
mod walkable;

pub use avoidance::crowd::{AvoidanceRole, Crowd, CrowdAgent};
pub use avoidance::neighbours::{NearestSet, NeighbourGrid};
pub use grid_search::bit_grid::BitGrid;
pub use grid_search::cells::{octile, CellRect, STRAIGHT_COST};
pub use grid_search::jps::JumpPointSearch;
pub use hpa::cluster_graph::ClusterGraph;
pub use hpa::clusters::OffMeshLink;
pub use hpa::planner::HpaPlanner;
pub use routing::path_follower::PathFollower;
pub use routing::route::{Route, RouteStep};
pub use routing::route_planner::{RoutePlanner, TempObstacle};
pub use routing::scheduler::PathScheduler;
pub use swimming::{SwimPath, SwimPlanner, SwimSpace};
pub use walkable::leaps::LeapArc;
pub use walkable::nav_grid::NavGrid;
pub use walkable::surface::{NavBounds, WalkerProfile};
