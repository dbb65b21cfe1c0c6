//! A server that owns the match, clients that predict and interpolate it, and the messages between them.
//!
//! Solo play is one client and a server thread on an in-memory link, exchanging the same encoded bytes.
//! On a LAN, a [`host::Host`] keeps a room around the server, a [`discovery::Browser`] finds it, and a
//! [`session::Session`] joins it. `docs/network.md` explains the design.

pub mod address;
pub mod autopilot;
pub mod client;
pub mod discovery;
pub mod failure;
pub mod host;
mod levels;
pub mod link;
mod metronome;
pub mod protocol;
pub mod room;
pub mod server;
pub mod session;
pub mod transport;
pub mod version;
pub mod wire;
