//! LAN play: whole rooms in simulated time, real processes on loopback, and real networks of namespaces.
//!
//! Nothing here broadcasts outside a namespace of its own.

mod absence;
mod admission;
mod bad_input;
mod bad_wifi;
mod channels;
#[cfg(unix)]
mod commands;
mod decoders;
mod evening;
#[cfg(unix)]
mod failover;
pub mod firefight;
mod following;
mod haul;
mod hidden;
mod hunt;
mod lobby;
mod marks;
mod migration;
mod mods;
mod mutators;
#[cfg(target_os = "linux")]
mod networks;
#[cfg(target_os = "linux")]
mod networks_firewall;
#[cfg(target_os = "linux")]
mod networks_routing;
#[cfg(target_os = "linux")]
mod networks_sharing;
mod outfits;
mod pacing;
mod pop_in;
mod seats;
mod sharing;
pub mod sim_network;
pub mod sim_party;
pub mod sim_room;
#[cfg(target_os = "linux")]
mod soak;
mod sockets;
#[path = "../support/mod.rs"]
pub mod support;
mod tally;
mod teams;
mod votes;
mod watchers;
