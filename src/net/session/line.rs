//! The connection that a session shares with the client of its present match.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::net::link::{Delivery, Link};
use crate::net::room::Round;
use crate::net::transport::Dialer;

/// Twelve seconds of a match. A client that is not updated for longer loses the oldest.
const MAX_WAITING_MESSAGES: usize = 512;

#[derive(Default)]
pub struct Line {
    /// Absent once the session has ended.
    pub dialer: Option<Dialer>,
    /// The match whose client is listening.
    pub round: Option<Round>,
    /// That client's messages, oldest first.
    inbox: VecDeque<Vec<u8>>,
}

impl Line {
    pub fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        if let Some(connection) = self.dialer.as_mut().and_then(Dialer::connection) {
            connection.send(delivery, message);
        }
    }

    /// Sets aside the match's messages, and gives the next that is about anything else.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        loop {
            let bytes = self.dialer.as_mut()?.connection()?.receive()?;
            let Some(message) = self.round.and_then(|round| round.unlabel(&bytes)) else { return Some(bytes) };
            self.inbox.drain(..self.inbox.len().saturating_sub(MAX_WAITING_MESSAGES - 1));
            self.inbox.push_back(message.to_vec());
        }
    }

    /// Cuts off any client of another match.
    pub fn tune_to(&mut self, round: Option<Round>) {
        self.round = round;
        self.inbox.clear();
    }
}

#[derive(Clone, Default)]
pub struct SharedLine(Arc<Mutex<Line>>);

impl SharedLine {
    pub fn lock(&self) -> MutexGuard<'_, Line> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One match's view of the line.
pub struct MatchLink {
    pub line: SharedLine,
    pub round: Round,
}

impl Link for MatchLink {
    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        let mut line = self.line.lock();
        if line.round == Some(self.round) {
            line.send(delivery, self.round.label(message));
            // At once, so that a command does not wait for the next frame.
            line.dialer.iter_mut().for_each(Dialer::flush);
        }
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        let mut line = self.line.lock();
        (line.round == Some(self.round)).then(|| line.inbox.pop_front())?
    }

    fn is_closed(&self) -> bool {
        self.line.lock().round != Some(self.round)
    }
}
