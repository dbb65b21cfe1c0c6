//! The rules of the game. Nothing here reads a clock, a file or a socket: the same seed and commands give the same match.
//!
//! Start at [`Game::tick`], which lists every system in order. Each module imports only those above it here:
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`components`] | The data on entities |
//! | [`content`] | What the files in `assets/` say, validated |
//! | [`level`] | A level, baked for collision and navigation |
//! | [`state`] | The data of a match that is on no entity: players, the clock, cover |
//! | [`messages`] | Commands, events and snapshots, which cross the network, and signals, which go between systems |
//! | [`rules`] | Functions that the server, the clients and the bots must agree on |
//! | `systems` | The steps of a tick, each given only what it reads and writes |
//! | [`modes`] | What spawns, what scores, and when a match ends |
//! | `tick` | [`Game`], which owns all of the above |
//! | [`daily`], [`setup`], [`scoreboard`], [`awards`] | How a match begins, and how it came out |
//! | `resume` | How a match goes on under a new server, and how a player returns to it |
//! | [`tools`], [`bot`] | What drives a `Game` from outside |

pub mod awards;
pub mod bot;
pub mod built_in;
pub mod components;
pub mod content;
pub mod daily;
pub mod level;
pub mod messages;
pub mod modes;
pub mod player_name;
mod resume;
pub mod rules;
pub mod scoreboard;
pub mod setup;
pub mod state;
mod systems;
mod tick;
mod timestep;
pub mod tools;

pub use tick::Game;
pub use timestep::{ticks, TICKS_PER_SECOND, TICK_SECONDS};
