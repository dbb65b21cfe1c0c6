//! Connections over UDP: a handshake that proves the password, sealed datagrams, and renet's channels inside them.
//!
//! Nothing here reads a clock. Time is what callers say has passed, so devices need not agree on it, and tests can
//! run a whole network in simulated time behind [`Socket`].

mod allowance;
mod channels;
mod connection;
mod datagram;
mod dialer;
mod doorkeeper;
mod listener;
mod seal;
mod socket;

pub use allowance::Allowance;
pub use channels::Channels;
pub use connection::{Connection, ConnectionId, Traffic, GIVE_UP_SECONDS, INTERRUPTED_SECONDS};
pub use datagram::{Card, Datagram, MAX_DATAGRAM_BYTES, RECEIVE_BYTES};
pub use dialer::Dialer;
pub use listener::Listener;
pub use socket::{Socket, Udp, DISCOVERY_PORTS};

/// 64 bits that no other machine can guess.
pub fn random_token() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // The standard library keys each of these from the system's random source.
    RandomState::new().hash_one(())
}
