//! Deciding and perceiving, for any kind of agent. `docs/ai.md` is the manual.
//!
//! The layers do not compete: a [`StateMachine`] says what an agent is able to do, a [`Reasoner`] picks what it
//! wants, and a [`Tree`] carries that out. [`Senses`] fill the blackboard that all three read.

mod blackboard;
mod perception;
mod states;
mod tree;
mod utility;

pub use blackboard::{Memory, SquadId, Squads};
pub use perception::{Awareness, Senses};
pub use states::{State, StateMachine};
pub use tree::{Abort, Agent, Behaviour, NodeView, Progress, Status, Tree};
pub use utility::{Choice, Consideration, Curve, Pick, Reasoner};

#[cfg(test)]
mod tests;
