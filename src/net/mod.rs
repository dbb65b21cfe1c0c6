//! A server that owns the match, clients that predict and interpolate it, and the messages between them.
//!
//! Solo play is one client and a server thread on an in-memory link, exchanging the same encoded bytes.

pub mod client;
pub mod link;
pub mod protocol;
pub mod server;
pub mod wire;
