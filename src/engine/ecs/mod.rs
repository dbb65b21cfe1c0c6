//! A thin runtime over hecs.
//!
//! Systems read and write components freely through the [`World`], but never change what exists.
//! They queue that in [`Changes`], which are applied at one point in the tick, so every system in a
//! tick sees the same entities. Entities come from [`Blueprints`]. A [`Watch`] tells a system which
//! entities joined or left its set, and [`Signals`] carry typed messages from one system to another.

mod blueprint;
mod changes;
mod signals;
mod watch;
mod world;

pub use blueprint::{Blueprint, BlueprintId, Blueprints, ComponentTypes};
pub use changes::{Changes, Tag};
pub use signals::Signals;
pub use watch::Watch;
pub use world::{Handle, World};

#[cfg(test)]
mod tests;
