//! The host's side of the handshake: address cookies, the key exchange, and rate limits on unauthenticated senders.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;

use super::cipher::{Endpoint, KeyExchange, KeyShare};
use super::{random_token, Connection, ConnectionId, Connectionless, NetRoute, TokenBucket};

/// Senders are hashed into this many groups that each share their rate limits, so that forged addresses take no memory.
const SENDER_GROUPS: usize = 256;
/// Limits info responses and other cheap replies to one group.
const REPLY_LIMIT: TokenBucket = TokenBucket::new(100.0, 100.0);
/// Limits the handshakes that one group may leave unfinished. Each is one guess at the password.
const GUESS_LIMIT: TokenBucket = TokenBucket::new(8.0, 1.0);
/// Limits key exchanges for everyone together, since each takes time from the match.
const KEY_EXCHANGE_LIMIT: TokenBucket = TokenBucket::new(4.0, 60.0);
const MAX_PENDING: usize = 64;
const PENDING_TIMEOUT_SECONDS: f32 = 5.0;
/// A cookie is valid for this long at least, and twice as long at most.
const COOKIE_SECONDS: f64 = 10.0;

pub struct Handshaker {
    password: String,
    /// Tells clients this host from any other that comes to use its address.
    pub server_id: u64,
    /// A keyed hash, for cookies and groups.
    secret: RandomState,
    seconds: f64,
    replies: [TokenBucket; SENDER_GROUPS],
    guesses: [TokenBucket; SENDER_GROUPS],
    exchanges: TokenBucket,
    /// Oldest first.
    pending: VecDeque<PendingHandshake>,
}

/// A client that has been answered, and has yet to prove that it has the key.
struct PendingHandshake {
    share: KeyShare,
    response: Vec<u8>,
    connection: Connection,
}

impl Handshaker {
    pub fn new(password: String) -> Self {
        Self {
            password,
            server_id: random_token(),
            secret: RandomState::new(),
            seconds: 0.0,
            replies: [REPLY_LIMIT; SENDER_GROUPS],
            guesses: [GUESS_LIMIT; SENDER_GROUPS],
            exchanges: KEY_EXCHANGE_LIMIT,
            pending: VecDeque::new(),
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.seconds += f64::from(seconds);
        let buckets = self.replies.iter_mut().chain(&mut self.guesses).chain([&mut self.exchanges]);
        buckets.for_each(|bucket| bucket.refill(seconds));
        self.pending.iter_mut().for_each(|pending| pending.connection.advance(seconds));
        self.pending.retain(|pending| pending.connection.silence < PENDING_TIMEOUT_SECONDS);
    }

    /// Whether `sender` may have one more cheap reply.
    pub fn may_reply(&mut self, sender: SocketAddr) -> bool {
        self.replies[self.group(sender)].try_take()
    }

    pub fn cookie(&self, sender: SocketAddr) -> u64 {
        self.cookie_at(self.seconds, sender)
    }

    pub fn is_valid_cookie(&self, cookie: u64, sender: SocketAddr) -> bool {
        [self.seconds, self.seconds - COOKIE_SECONDS].into_iter().any(|time| self.cookie_at(time, sender) == cookie)
    }

    /// The `ConnectResponse` to a `ConnectRequest`, unless a rate limit forbids it. A new connection gets `id`.
    pub fn respond(&mut self, nonce: u64, share: KeyShare, route: NetRoute, id: ConnectionId) -> Option<Vec<u8>> {
        let sender = route.remote;
        if let Some(repeated) = self.pending.iter().find(|pending| pending.share == share) {
            let response = repeated.response.clone();
            return self.may_reply(sender).then_some(response);
        }
        let guesses = &mut self.guesses[self.group(sender)];
        if !guesses.try_take() {
            return None;
        }
        if !self.exchanges.try_take() {
            guesses.refund();
            return None;
        }
        let exchange = KeyExchange::begin(Endpoint::Host, &self.password);
        let (own_share, cipher) = (exchange.share, exchange.finish(&share)?);
        let (server_id, proof) = (self.server_id, cipher.proof()?);
        let response =
            Connectionless::ConnectResponse { nonce, server_id, connection: id, share: own_share, proof }.encode();
        self.pending.drain(..self.pending.len().saturating_sub(MAX_PENDING - 1));
        self.pending.push_back(PendingHandshake {
            share,
            response: response.clone(),
            connection: Connection::new(id, route, cipher),
        });
        Some(response)
    }

    pub fn is_pending(&self, id: ConnectionId) -> bool {
        self.pending.iter().any(|pending| pending.connection.id == id)
    }

    /// Completes a pending handshake and returns its connection, if this encrypted datagram proves that the client has
    /// the key.
    pub fn complete(&mut self, id: ConnectionId, counter: u32, body: &[u8]) -> Option<Connection> {
        let index = self.pending.iter().position(|pending| pending.connection.id == id)?;
        self.pending[index].connection.accept(counter, body).then_some(())?;
        let connection = self.pending.remove(index)?.connection;
        self.guesses[self.group(connection.route.remote)].refund();
        Some(connection)
    }

    fn cookie_at(&self, seconds: f64, sender: SocketAddr) -> u64 {
        self.secret.hash_one((sender.ip(), sender.port(), (seconds / COOKIE_SECONDS).floor() as i64))
    }

    fn group(&self, sender: SocketAddr) -> usize {
        self.secret.hash_one(sender.ip()) as usize % SENDER_GROUPS
    }
}
