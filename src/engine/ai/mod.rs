//! Game AI for any kind of agent: state machines, utility AI, behaviour trees and perception. See `docs/ai.md`.
//!
//! The layers do not compete: a [`StateMachine`] says what an agent is able to do, a [`Reasoner`] picks what it wants,
//! and a [`BehaviourTree`] carries that out. [`Senses`] fill the blackboard that all three read.

mod blackboard;
mod perception;
mod state_machine;
mod tree;
mod utility;

pub use blackboard::{Memory, SquadId, Squads};
pub use perception::{Awareness, Senses};
pub use state_machine::{State, StateMachine};
pub use tree::{Abort, Agent, Behaviour, BehaviourTree, NodeStatus, NodeView, TreeState};
pub use utility::{Consideration, Reasoner, ReasonerState, ResponseCurve, SelectionRule};

#[cfg(test)]
mod tests;
