//! Interest management: what one player may know of a match. A rival whom they can neither see nor touch is left out of
//! their snapshot and their events, and so are the traces that would give that rival's place away.
//!
//! A client draws its own diver ahead of the server, and all else between two snapshots. So the test of sight looks
//! ahead for the viewer's own movement. For rivals, schools and holes, the later of those two snapshots is the look ahead.

mod events;
mod following;
mod knowledge;
mod sight;
mod traces;
mod viewpoint;

pub use following::killed_by;
pub use knowledge::{Interest, Situation};
pub use viewpoint::Viewer;
