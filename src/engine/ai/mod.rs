//! Deciding and perceiving, for any kind of agent.

mod perception;
mod tree;
mod tree_file;

pub use perception::{Awareness, Senses};
pub use tree::{Agent, Progress, Status, Tree};

#[cfg(test)]
mod tests;
