//! Hosting a room, which people join and which plays one match after another.
//!
//! [`Host`] gives a [`RoomServer`] its thread and sockets. The room's server runs three parts over one roster of seats:
//! `admission` decides who gets a seat, `lobby` decides when a match starts and ends, and `running_match` plays it.

mod admission;
mod lobby;
mod options;
mod room_server;
mod roster;
mod running_match;
mod seat;
mod thread;

pub use options::HostOptions;
pub use room_server::RoomServer;
pub use thread::{Host, HostError};
