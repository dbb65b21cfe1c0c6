//! The game's rules, as a deterministic simulation. Nothing here reads a clock, a file or a socket: the same seed and
//! commands give the same match.
//!
//! Start at [`Game::tick`], which lists every system in order.

pub mod body;
pub mod bot;
pub mod content;
pub mod crates;
pub mod difficulty;
pub mod diver;
pub mod events;
pub mod health;
pub mod inspect;
pub mod level;
pub mod machines;
pub mod modes;
pub mod pickups;
pub mod player_name;
pub mod players;
mod respawn;
pub mod schools;
mod scripting;
pub mod shark;
pub mod snapshot;
mod spawn_points;
mod stress;
mod tick;
pub mod tuning;
pub mod upgrades;
pub mod weapons;

pub use tick::Game;

/// The rate of the simulation's fixed time step.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The whole number of ticks that is nearest to `seconds`.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}
