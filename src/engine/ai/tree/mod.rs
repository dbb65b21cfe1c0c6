//! Behaviour trees. One [`BehaviourTree`] serves every agent of a kind; each agent keeps only its own [`TreeState`].

mod agent;
mod behaviour_tree;
mod builder;
mod node;
mod reader;
mod tick;

pub use agent::{Agent, NodeStatus};
pub use behaviour_tree::{BehaviourTree, NodeView, TreeState};
pub use builder::Behaviour;
pub use node::Abort;
