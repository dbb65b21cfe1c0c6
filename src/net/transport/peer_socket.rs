//! Datagrams between the members of a room, which share a socket with its connections and are passed on unread.

use std::collections::VecDeque;

use super::NetRoute;

/// Several rounds of queries and replies from a full room. More within one poll are dropped.
const MAX_QUEUED: usize = 128;

/// The peer traffic of a host's or a guest's socket.
pub trait PeerSocket {
    fn send_to_peer(&mut self, to: NetRoute, message: &[u8]);
    /// The next untrusted message of those that the last poll read.
    fn receive_from_peer(&mut self) -> Option<(NetRoute, Vec<u8>)>;
}

/// The peer messages that have arrived and have yet to be read.
#[derive(Default)]
pub(super) struct PeerQueue(VecDeque<(NetRoute, Vec<u8>)>);

impl PeerQueue {
    /// A full queue drops its oldest message: after a sleep, only the newest queries are still waited on.
    pub fn push(&mut self, route: NetRoute, message: &[u8]) {
        self.0.drain(..self.0.len().saturating_sub(MAX_QUEUED - 1));
        self.0.push_back((route, message.to_vec()));
    }

    pub fn pop(&mut self) -> Option<(NetRoute, Vec<u8>)> {
        self.0.pop_front()
    }
}
