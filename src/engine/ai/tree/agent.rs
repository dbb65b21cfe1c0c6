//! The interface between a behaviour tree and the agent that it controls.

use crate::engine::random::Random;

/// The result of ticking a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStatus {
    Success,
    Failure,
    /// The node has not finished, and resumes at the next tick.
    Running,
}

impl NodeStatus {
    /// `Success` once `done`, and `Running` until then.
    pub fn running_until(done: bool) -> Self {
        if done {
            Self::Success
        } else {
            Self::Running
        }
    }

    /// `Success` if `holds`, and otherwise `Failure`.
    pub fn from_bool(holds: bool) -> Self {
        if holds {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

/// What a tree controls. An agent holds the blackboards, and gives the tree's leaves their meaning.
pub trait Agent {
    /// What an `Action` leaf tells the agent to do.
    type Action: Copy;
    /// What a `Condition` or `Conditional` node asks the agent.
    type Check: Copy;

    /// Whether `check` holds now.
    fn check(&self, check: Self::Check) -> bool;
    /// Runs one tick of an action that began `elapsed` seconds ago, which is 0 on the action's first tick.
    fn act(&mut self, action: Self::Action, elapsed: f32) -> NodeStatus;
    /// Called when a running action is cut short, before whatever takes its place starts.
    fn interrupted(&mut self, action: Self::Action);
    /// The random source for the tree's random nodes.
    fn random(&mut self) -> &mut Random;
    /// Receives the message of a `Log` leaf.
    fn log(&mut self, message: &str) {
        log::info!("{message}");
    }
}
