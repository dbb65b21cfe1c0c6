//! Networking: an authoritative server, clients that predict and interpolate its match, and the commands and delta
//! snapshots between them.
//!
//! Solo play is one client and a server thread on an in-memory link, exchanging the same encoded bytes. On a LAN, a
//! [`host::Host`] keeps a room around the server, a [`lan::discovery::ServerBrowser`] finds it, and a
//! [`session::Session`] joins it. `docs/network.md` explains the design.

pub mod bot_session;
pub mod client;
pub mod disconnect;
pub mod failover;
pub mod host;
pub mod identity;
mod interfaces;
pub mod lan;
mod level_baker;
pub mod level_cache;
pub mod link;
pub mod migration;
pub mod mod_package;
pub mod protocol;
pub mod room;
pub mod server;
pub mod session;
pub mod share;
mod tick_clock;
pub mod transport;
pub mod version;
pub mod wire;
