//! Connections over UDP: a handshake that proves the password, encrypted datagrams, and renet's channels inside them.
//!
//! Nothing here reads a clock. Callers say how much time has passed, so devices need not agree on it, and tests can run
//! a whole network in simulated time behind [`Socket`].

mod channels;
mod cipher;
mod connection;
mod datagram;
mod dialer;
mod handshaker;
mod listener;
mod socket;
mod token_bucket;

pub use channels::Channels;
pub use connection::{Connection, TrafficStats, INTERRUPTED_SECONDS, TIMEOUT_SECONDS};
pub use datagram::{ConnectionId, Connectionless, Datagram, ServerInfo, MAX_DATAGRAM_BYTES, RECEIVE_BUFFER_BYTES};
pub use dialer::Dialer;
pub use listener::Listener;
pub use socket::{Socket, UdpSockets, DISCOVERY_PORTS};
pub use token_bucket::TokenBucket;

/// 64 bits that no other machine can guess.
pub fn random_token() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // The standard library keys each of these from the system's random source.
    RandomState::new().hash_one(())
}
