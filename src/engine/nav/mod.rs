//! Finding a way, and keeping out of each other's. `docs/navigation.md` explains the method.
//!
//! | Layer | Prepared once | Scratch space | For each body |
//! | --- | --- | --- | --- |
//! | Cells | [`Grid`], [`Atlas`] | [`JumpSearch`], [`Planner`] | |
//! | The ground, in metres | [`Chart`] | [`Router`], [`Crowd`] | [`Route`], [`Traveller`] |
//! | Open water | [`Water`] | [`Sounder`] | [`Passage`] |
//!
//! The same input gives the same answer on every processor: ties break by index, and budgets count work.

mod approaches;
mod atlas;
mod cells;
mod chart;
mod crowd;
mod decks;
mod grid;
mod itinerary;
mod jump;
mod leaps;
pub mod moving_ai;
mod neighbours;
mod orca;
mod planner;
mod regions;
mod rota;
mod route;
mod router;
mod signposts;
mod survey;
mod trail;
mod traveller;
mod water;

pub use atlas::Atlas;
pub use cells::{octile, Bounds, STRAIGHT_COST};
pub use chart::Chart;
pub use crowd::{Crowd, Member, Role};
pub use grid::Grid;
pub use jump::JumpSearch;
pub use leaps::Leap;
pub use neighbours::{Nearest, Neighbours};
pub use planner::Planner;
pub use regions::Link;
pub use rota::Rota;
pub use route::{Route, Step};
pub use router::{Mark, Router};
pub use survey::{Extent, Gait};
pub use traveller::Traveller;
pub use water::{Passage, Sounder, Water};
