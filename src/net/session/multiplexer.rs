//! Shares one connection between a session and the client of its present match, and sorts incoming messages by their
//! tag.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::net::link::{Delivery, Link};
use crate::net::room::MatchId;
use crate::net::transport::Dialer;

/// Twelve seconds of a match. A client that is not updated for longer loses the oldest.
const MAX_QUEUED_MESSAGES: usize = 512;

#[derive(Default)]
pub struct Multiplexer {
    /// `None` once the session has ended.
    pub dialer: Option<Dialer>,
    /// Whether the dialer's connection has a seat. Until then, the client's commands are meant for another server.
    pub is_seated: bool,
    /// Counts the hosts that the attached client's match has had.
    generation: u32,
    /// The match whose client is attached.
    pub match_id: Option<MatchId>,
    /// Messages for the attached client, oldest first.
    match_messages: VecDeque<Vec<u8>>,
}

impl Multiplexer {
    pub fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        if let Some(connection) = self.dialer.as_mut().and_then(Dialer::connection) {
            connection.send(delivery, message);
        }
    }

    /// Queues the match's messages for its client, and returns the next message that is about anything else.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        loop {
            let bytes = self.dialer.as_mut()?.connection()?.receive()?;
            let Some(message) = self.match_id.and_then(|match_id| match_id.untag(&bytes)) else { return Some(bytes) };
            self.match_messages.drain(..self.match_messages.len().saturating_sub(MAX_QUEUED_MESSAGES - 1));
            self.match_messages.push_back(message.to_vec());
        }
    }

    /// Tells the attached client that its server is a new one.
    pub fn restart_match(&mut self) {
        self.generation = self.generation.wrapping_add(1);
        self.match_messages.clear();
    }

    /// Attaches the client of `match_id`, or none. The link of any other match's client closes.
    pub fn select_match(&mut self, match_id: Option<MatchId>) {
        self.match_id = match_id;
        self.match_messages.clear();
    }
}

#[derive(Clone, Default)]
pub struct SharedMultiplexer(Arc<Mutex<Multiplexer>>);

impl SharedMultiplexer {
    pub fn lock(&self) -> MutexGuard<'_, Multiplexer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The [`Link`] that one match's client has to the shared connection.
pub struct MatchLink {
    pub multiplexer: SharedMultiplexer,
    pub match_id: MatchId,
}

impl Link for MatchLink {
    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        let mut multiplexer = self.multiplexer.lock();
        if multiplexer.is_seated && multiplexer.match_id == Some(self.match_id) {
            multiplexer.send(delivery, self.match_id.tag(message));
            // At once, so that a command does not wait for the next frame.
            if let Some(dialer) = &mut multiplexer.dialer {
                dialer.flush();
            }
        }
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        let mut multiplexer = self.multiplexer.lock();
        (multiplexer.match_id == Some(self.match_id)).then(|| multiplexer.match_messages.pop_front())?
    }

    fn is_closed(&self) -> bool {
        self.multiplexer.lock().match_id != Some(self.match_id)
    }

    fn generation(&self) -> u32 {
        self.multiplexer.lock().generation
    }
}
