//! Hosting a room, which people join and which plays one match after another.
//!
//! [`Host`] gives a [`RoomServer`] its thread and sockets. While that has its room, `open_room` runs these parts over
//! one roster of seats: `admission` decides who gets a seat, `lobby` decides which match is next and when it starts
//! and ends, `lineup` decides who plays in it, `room_match` plays and scores it, `leadership` looks out for another host
//! of the same room, and `publisher` tells the members.

mod admission;
mod ballot;
mod idle_timer;
mod leadership;
mod ledger;
mod lineup;
mod lobby;
mod member_requests;
mod mod_uploads;
mod open_room;
mod options;
mod publisher;
mod room_match;
mod room_server;
mod roster;
mod running_match;
mod seat;
mod standby;
mod teams;
mod thread;

pub use options::HostOptions;
pub use room_server::{RoomServer, Tenure};
pub use thread::{Host, HostError};
