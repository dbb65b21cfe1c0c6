//! The shark: neutral and unkillable. It hunts schools, bites whoever is at a lure, and flees when hurt.
//!
//! Utility AI scores its needs and picks a `Drive`, which a behaviour tree built in Rust carries out.

mod actions;
mod combat;
mod decision;
mod needs;
mod prey;

pub use combat::{bite, shrug_off_hits, take_fright};
pub use decision::{decide, spawn_sharks};
pub use needs::REASONER;
