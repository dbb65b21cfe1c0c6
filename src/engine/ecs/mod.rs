//! The entity component system (ECS): a thin layer over hecs.
//!
//! Systems read and write components freely through the [`World`], but never add or remove entities or components. They
//! queue such changes in [`DeferredChanges`], which are applied at one point in the tick, so every system in a tick
//! sees the same entities. Entities come from [`Blueprints`]. An [`OrderedQuery`] lists matching entities by age, and
//! those that began or ceased to match. [`Signals`] carry typed messages from one system to another.

mod blueprint;
mod changes;
mod ordered_query;
mod signals;
mod world;

pub use blueprint::{Blueprint, BlueprintId, Blueprints, ComponentTypes};
pub use changes::{DeferredChanges, Tag};
pub use ordered_query::OrderedQuery;
pub use signals::Signals;
pub use world::{Handle, World};

#[cfg(test)]
mod tests;
