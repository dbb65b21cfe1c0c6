//! The host's side of the handshake, and the limits on what strangers can make it do.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;

use super::seal::{Exchange, KeyShare, Side};
use super::{Allowance, Connection, ConnectionId, Datagram};

/// Senders are hashed into this many groups that each share their limits, so that forged ones take no memory.
const GROUPS: usize = 256;
/// Greetings and other cheap replies to one group.
const REPLIES: Allowance = Allowance::new(100.0, 100.0);
/// Handshakes that one group may leave unfinished. Each is one guess at the password.
const GUESSES: Allowance = Allowance::new(8.0, 1.0);
/// Key exchanges for everyone together, since each takes time from the match.
const EXCHANGES: Allowance = Allowance::new(4.0, 60.0);
const MAX_WAITING: usize = 64;
const WAIT_SECONDS: f32 = 5.0;
/// A cookie is good for this long at least, and twice as long at most.
const COOKIE_SECONDS: f64 = 10.0;

pub struct Doorkeeper {
    password: String,
    /// A keyed hash, for cookies and groups.
    secret: RandomState,
    seconds: f64,
    replies: [Allowance; GROUPS],
    guesses: [Allowance; GROUPS],
    exchanges: Allowance,
    /// Oldest first.
    waiting: VecDeque<Waiting>,
}

/// A client that has been answered, and has yet to show that it has the key.
struct Waiting {
    share: KeyShare,
    answer: Vec<u8>,
    connection: Connection,
}

impl Doorkeeper {
    pub fn new(password: String) -> Self {
        Self {
            password,
            secret: RandomState::new(),
            seconds: 0.0,
            replies: [REPLIES; GROUPS],
            guesses: [GUESSES; GROUPS],
            exchanges: EXCHANGES,
            waiting: VecDeque::new(),
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.seconds += f64::from(seconds);
        let allowances = self.replies.iter_mut().chain(&mut self.guesses).chain([&mut self.exchanges]);
        allowances.for_each(|allowance| allowance.refill(seconds));
        self.waiting.iter_mut().for_each(|waiting| waiting.connection.advance(seconds));
        self.waiting.retain(|waiting| waiting.connection.silence < WAIT_SECONDS);
    }

    /// Whether `sender` may have one more cheap reply.
    pub fn may_reply(&mut self, sender: SocketAddr) -> bool {
        self.replies[self.group(sender)].spend()
    }

    pub fn cookie(&self, sender: SocketAddr) -> u64 {
        self.cookie_at(self.seconds, sender)
    }

    pub fn is_cookie(&self, cookie: u64, sender: SocketAddr) -> bool {
        [self.seconds, self.seconds - COOKIE_SECONDS].into_iter().any(|time| self.cookie_at(time, sender) == cookie)
    }

    /// The datagram that answers an offer, unless a limit forbids it. A new connection gets `id`.
    pub fn answer(&mut self, nonce: u64, share: KeyShare, sender: SocketAddr, id: ConnectionId) -> Option<Vec<u8>> {
        if let Some(repeated) = self.waiting.iter().find(|waiting| waiting.share == share) {
            let answer = repeated.answer.clone();
            return self.may_reply(sender).then_some(answer);
        }
        let guesses = &mut self.guesses[self.group(sender)];
        if !guesses.spend() {
            return None;
        }
        if !self.exchanges.spend() {
            guesses.refund();
            return None;
        }
        let exchange = Exchange::begin(Side::Host, &self.password);
        let (own_share, seal) = (exchange.share, exchange.finish(&share)?);
        let answer = Datagram::Answer { nonce, connection: id, share: own_share, proof: seal.proof()? }.encode();
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING - 1));
        self.waiting.push_back(Waiting {
            share,
            answer: answer.clone(),
            connection: Connection::new(id, sender, seal),
        });
        Some(answer)
    }

    pub fn is_waiting_for(&self, id: ConnectionId) -> bool {
        self.waiting.iter().any(|waiting| waiting.connection.id == id)
    }

    /// Hands over a waiting connection, if this sealed datagram shows that its client has the key.
    pub fn let_in(&mut self, id: ConnectionId, counter: u32, body: &[u8]) -> Option<Connection> {
        let place = self.waiting.iter().position(|waiting| waiting.connection.id == id)?;
        self.waiting[place].connection.accept(counter, body).then_some(())?;
        let connection = self.waiting.remove(place)?.connection;
        self.guesses[self.group(connection.address)].refund();
        Some(connection)
    }

    fn cookie_at(&self, seconds: f64, sender: SocketAddr) -> u64 {
        self.secret.hash_one((sender.ip(), sender.port(), (seconds / COOKIE_SECONDS).floor() as i64))
    }

    fn group(&self, sender: SocketAddr) -> usize {
        self.secret.hash_one(sender.ip()) as usize % GROUPS
    }
}
