//! Asks a room's other members for their status, answers their queries, and keeps the recent answers.

use std::net::SocketAddr;

use super::messages::{PeerMessage, StatusReport};
use super::status::{HostClaim, PeerStatus};
use crate::net::identity::{PublicKey, SeatKeys, Signed};
use crate::net::transport::{as_told_by, random_token, NetRoute, PeerSocket, TokenBucket};

/// An answer counts for this long: three lost rounds of a guest's queries.
const ANSWER_SECONDS: f32 = 3.5;
/// A hinted address is asked this often, until it answers or [`HINT_SECONDS`] have passed.
const HINT_RETRY_SECONDS: f32 = 0.15;
const HINT_SECONDS: f32 = 1.0;
/// How long a nonce is sent for. Replies to it count for as long again.
const NONCE_SECONDS: f32 = 1.0;
const MAX_HINTS: usize = 24;
const MAX_ANSWERS: usize = 64;
/// Limits the signatures that are made and checked, of which each takes about 50 µs.
const SIGNATURE_LIMIT: TokenBucket = TokenBucket::new(128.0, 256.0);

/// A host that has answered for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundHost {
    pub claim: HostClaim,
    pub address: SocketAddr,
}

struct PeerAnswer {
    key: PublicKey,
    address: SocketAddr,
    status: PeerStatus,
    age_seconds: f32,
}

/// An address where there may be a host, and which is therefore asked at once.
struct AddressHint {
    address: SocketAddr,
    age_seconds: f32,
    /// The age at which to ask next; `None` once it has answered.
    next_query: Option<f32>,
}

pub struct PeerPoller {
    keys: SeatKeys,
    token: u64,
    /// The present nonce and the last. A reply with any other is a replay, or too late to be of use.
    nonces: [u64; 2],
    /// The age of the present nonce.
    nonce_seconds: f32,
    seconds_to_round: f32,
    hints: Vec<AddressHint>,
    answers: Vec<PeerAnswer>,
    signatures: TokenBucket,
}

impl PeerPoller {
    pub fn new(keys: SeatKeys, token: u64) -> Self {
        Self {
            keys,
            token,
            nonces: [random_token(), random_token()],
            nonce_seconds: 0.0,
            seconds_to_round: 0.0,
            hints: Vec::new(),
            answers: Vec::new(),
            signatures: SIGNATURE_LIMIT,
        }
    }

    /// Advances by `seconds`, answers queries with `own` status, and takes in the replies of those for whom
    /// `is_trusted` holds, and of the hosts that they follow.
    pub fn receive(
        &mut self,
        seconds: f32,
        socket: &mut impl PeerSocket,
        own: Option<PeerStatus>,
        is_trusted: impl Fn(PublicKey) -> bool,
    ) {
        self.advance(seconds);
        while let Some((route, bytes)) = socket.receive_from_peer() {
            match PeerMessage::decode(&bytes) {
                Ok(PeerMessage::Query { token, nonce, is_from_host }) if token == self.token => {
                    self.answer(route, nonce, own, socket);
                    // A new host announces itself by asking, and so does a guest who has just lost the host.
                    let is_news =
                        || !self.answers.iter().any(|it| it.address == route.remote && it.status.is_seeking());
                    if is_from_host || own.is_some_and(PeerStatus::is_seeking) && is_news() {
                        self.hint(route.remote);
                    }
                }
                Ok(PeerMessage::Reply(report)) if self.nonces.contains(&report.statement.nonce) => {
                    if let Some(hint) = self.hints.iter_mut().find(|hint| hint.address == route.remote) {
                        hint.next_query = None;
                    }
                    if is_trusted(report.signer) || self.is_followed(report.signer) {
                        self.record(&report, route.remote);
                    } else if let PeerStatus::Hosting { .. } = report.statement.status {
                        // A host who joined during a split is known only through those who follow it.
                        self.seconds_to_round = self.seconds_to_round.min(HINT_SECONDS / 2.0);
                    }
                }
                _ => {}
            }
        }
    }

    /// Queries `addresses` once in `interval` seconds, and any hinted ones sooner.
    pub fn ask(
        &mut self,
        socket: &mut impl PeerSocket,
        addresses: impl Iterator<Item = SocketAddr>,
        interval: f32,
        is_from_host: bool,
    ) {
        let mut due = Vec::new();
        self.seconds_to_round = self.seconds_to_round.min(interval);
        if self.seconds_to_round <= 0.0 {
            self.seconds_to_round = interval;
            due.extend(addresses);
        }
        for hint in self.hints.iter_mut().filter(|hint| hint.next_query.is_some_and(|age| age <= hint.age_seconds)) {
            hint.next_query = Some(hint.age_seconds + HINT_RETRY_SECONDS);
            due.push(hint.address);
        }
        due.sort_unstable();
        due.dedup();
        for address in due {
            let query = PeerMessage::Query { token: self.token, nonce: self.nonces[0], is_from_host };
            socket.send_to_peer(address.into(), &query.encode());
        }
    }

    /// Has `address` asked at once, unless it has been hinted at within the last second.
    pub fn hint(&mut self, address: SocketAddr) {
        if self.hints.len() < MAX_HINTS && self.hints.iter().all(|hint| hint.address != address) {
            self.hints.push(AddressHint { address, age_seconds: 0.0, next_query: Some(0.0) });
        }
    }

    /// Drops all that is known, and any replies that are on their way.
    pub fn forget(&mut self) {
        *self = Self { signatures: self.signatures, ..Self::new(self.keys.clone(), self.token) };
    }

    /// The latest status of each member who has answered recently.
    pub fn statuses(&self) -> impl Iterator<Item = (PublicKey, PeerStatus)> + '_ {
        self.answers.iter().map(|answer| (answer.key, answer.status))
    }

    /// The host with the strongest claim, of those that have answered within `seconds`.
    pub fn strongest_host(&self, seconds: f32) -> Option<FoundHost> {
        let hosts = self.answers.iter().filter_map(|&PeerAnswer { key, address, status, age_seconds }| match status {
            PeerStatus::Hosting { term, has_guests } if age_seconds <= seconds => {
                Some(FoundHost { claim: HostClaim { key, term, has_guests }, address })
            }
            _ => None,
        });
        hosts.max_by_key(|host| host.claim.strength())
    }

    fn advance(&mut self, seconds: f32) {
        self.seconds_to_round -= seconds;
        self.nonce_seconds += seconds;
        if self.nonce_seconds >= NONCE_SECONDS {
            (self.nonce_seconds, self.nonces) = (0.0, [random_token(), self.nonces[0]]);
        }
        self.signatures.refill(seconds);
        self.hints.retain_mut(|hint| {
            hint.age_seconds += seconds;
            hint.age_seconds < HINT_SECONDS
        });
        self.answers.retain_mut(|answer| {
            answer.age_seconds += seconds;
            answer.age_seconds < ANSWER_SECONDS
        });
    }

    fn answer(&mut self, route: NetRoute, nonce: u64, own: Option<PeerStatus>, socket: &mut impl PeerSocket) {
        if let Some(status) = own.filter(|_| self.signatures.try_take()) {
            socket.send_to_peer(route, &PeerMessage::Reply(self.keys.sign(StatusReport { nonce, status })).encode());
        }
    }

    fn is_followed(&self, key: PublicKey) -> bool {
        self.statuses().any(|(_, status)| matches!(status, PeerStatus::Following { host, .. } if host == key))
    }

    fn record(&mut self, report: &Signed<StatusReport>, address: SocketAddr) {
        let (key, status) = (report.signer, report.statement.status);
        let is_hosting = |status| matches!(status, PeerStatus::Hosting { .. });
        let is_echo = key == self.keys.public() && !is_hosting(status);
        if is_echo || !self.signatures.try_take() || !report.is_authentic() {
            return;
        }
        if let PeerStatus::Following { address: host, .. } = status {
            self.hint(as_told_by(address, host));
        }
        // A hosting player answers twice under one key: as the host, and as its guest.
        self.answers
            .retain(|old| old.key != key || old.address != address && is_hosting(old.status) != is_hosting(status));
        if self.answers.len() < MAX_ANSWERS {
            self.answers.push(PeerAnswer { key, address, status, age_seconds: 0.0 });
        }
    }
}
