//! Ways into a running [`Game`](super::Game) that are no part of play: the inspector, staged scenes and load tests.

mod inspect;
mod scripting;
mod stress;

pub use inspect::{InspectedNode, InspectedOption, Inspection};

pub use super::systems::tuning::Tunable;
