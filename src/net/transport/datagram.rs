//! The format of datagrams: plaintext ones for discovery and the handshake, and encrypted ones for a connection.
//!
//! ```text
//! client                              host
//!   InfoRequest     ───────────────▶                    also broadcast, to find hosts
//!                   ◀───────────────  InfoResponse      version, lock, cookie
//!   ConnectRequest  ───────────────▶                    cookie, first half of the key exchange
//!                   ◀───────────────  ConnectResponse   second half, proof of the key
//!   Encrypted       ◀──────────────▶  Encrypted
//! ```
//!
//! `InfoRequest` and `InfoResponse` must read the same in every version, so that any two can tell that they differ.
//! Later versions may add to the end of either.

use std::net::SocketAddr;

use super::cipher::{KeyProof, KeyShare};
use super::peer_address::Unicast;
use crate::game::components::MAX_PLAYERS;
use crate::game::content::MAX_ACTIVE_MUTATORS;
use crate::net::version::Version;
use crate::net::wire::codecs::{Added, Bytes, Flag, List, Name, Nested, Token, UpTo, Whole};
use crate::net::wire::{net_message, BitReader, MalformedMessage, MessageCodec};

/// With the headers of UDP and IPv6, this stays under 1,400 bytes.
pub const MAX_DATAGRAM_BYTES: usize = 1_350;
/// A buffer of this size shows that a datagram was too long.
pub const RECEIVE_BUFFER_BYTES: usize = MAX_DATAGRAM_BYTES + 1;
/// The marker, the connection's id and the counter.
pub const ENCRYPTED_HEADER_BYTES: usize = 9;
/// A request is padded to be no shorter than its reply, so that a host cannot amplify a forged sender's traffic.
const REQUEST_BYTES: usize = 320;
/// What a reply of that length leaves for the names in a [`ServerInfo`].
const MAX_NAME_BYTES: usize = 256;
const MAGIC: &[u8] = b"SHOAL";
const ENCRYPTED_MARKER: u8 = 0xf5;
const PEER_MARKER: u8 = 0xf6;
/// The most players that a [`ServerInfo`] may report. A later version may hold more than this one.
const MAX_REPORTED_PLAYERS: usize = MAX_PLAYERS * 16;

/// Identifies a connection in its datagrams. The host chooses it at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u32);

/// What a host tells anyone who asks: a row of the server browser.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServerInfo {
    /// Random, and the same on every address of one host. A new host of the room keeps it.
    pub room_id: u64,
    pub version: Version,
    /// The room's name.
    pub name: String,
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    /// People in the room. Bots make way for people, and do not count.
    pub players: usize,
    /// The most players that the mode allows.
    pub max_players: usize,
    /// Whether the room has a password.
    pub is_locked: bool,
    /// Whether a match is under way.
    pub is_playing: bool,
    /// Whether the host serves the room's web page.
    pub has_page: bool,
    /// Whether the match is the dive of the day.
    pub is_daily: bool,
    /// The names of the match's mutators, as many as fit.
    pub mutators: Vec<String>,
}

impl ServerInfo {
    /// Lists as many of `mutators` as keep a reply no longer than its request. Call it after the other names are set.
    pub fn list_mutators(&mut self, mutators: &[String]) {
        let names = [&self.version.release, &self.name, &self.mode, &self.level];
        let mut bytes = names.into_iter().map(String::len).sum::<usize>();
        let fitting = mutators.iter().take_while(|name| {
            // A name's length takes up to two bytes.
            bytes += name.len() + 2;
            bytes <= MAX_NAME_BYTES
        });
        mutators[..fitting.count()].clone_into(&mut self.mutators);
    }
}

/// A message that travels in plaintext, outside any connection. A reply repeats the `nonce` of its request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connectionless {
    /// Asks for a host's [`ServerInfo`]. Discovery broadcasts it, and every handshake starts with it.
    InfoRequest { nonce: u64 },
    /// A host's reply. Only someone who receives at the request's address learns the `cookie`.
    InfoResponse { nonce: u64, cookie: u64, info: ServerInfo },
    /// Asks to connect, with the client's half of the key exchange.
    ConnectRequest { nonce: u64, cookie: u64, version: Version, share: KeyShare },
    /// The host's half of the key exchange. The `proof` holds only if both ends have the same password.
    ConnectResponse { nonce: u64, server_id: u64, connection: ConnectionId, share: KeyShare, proof: KeyProof },
    /// The host has no such connection. Another `server_id` than the handshake's means that its host has gone.
    UnknownConnection { connection: ConnectionId, server_id: u64 },
    /// Answers an info request, from a dedicated host whose room has passed to the host at `address`.
    Redirect { nonce: u64, address: SocketAddr },
}

net_message!(
    enum Connectionless {
        InfoRequest { nonce: Token },
        InfoResponse { nonce: Token, cookie: Token, info: Nested },
        ConnectRequest { nonce: Token, cookie: Token, version: Nested, share: Bytes },
        ConnectResponse { nonce: Token, server_id: Token, connection: Nested, share: Bytes, proof: Bytes },
        UnknownConnection { connection: Nested, server_id: Token },
        Redirect { nonce: Token, address: Unicast },
    }
);
net_message!(struct ConnectionId { 0: Whole });
net_message!(
    struct ServerInfo {
        room_id: Token,
        version: Nested,
        name: Name,
        mode: Name,
        level: Name,
        players: UpTo(MAX_REPORTED_PLAYERS),
        max_players: UpTo(MAX_REPORTED_PLAYERS),
        is_locked: Flag,
        is_playing: Flag,
        has_page: Added(Flag),
        is_daily: Added(Flag),
        mutators: Added(List(MAX_ACTIVE_MUTATORS, Name)),
    }
);

impl Connectionless {
    /// The bytes of the datagram that carries this message.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &Nested.encode(self)].concat();
        bytes.resize(bytes.len().max(self.min_bytes()), 0);
        bytes
    }

    /// Bytes after the message are ignored: they are padding, or fields of a later version.
    fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        let message: Self = Nested.read(&mut BitReader::new(bytes.strip_prefix(MAGIC).ok_or(MalformedMessage)?))?;
        (bytes.len() >= message.min_bytes()).then_some(message).ok_or(MalformedMessage)
    }

    fn min_bytes(&self) -> usize {
        match self {
            Self::InfoRequest { .. } | Self::ConnectRequest { .. } => REQUEST_BYTES,
            _ => 0,
        }
    }
}

/// One UDP datagram. Its first byte tells the kinds apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datagram<'a> {
    Plaintext(Connectionless),
    /// Traffic of a connection. No `counter` is used twice in one direction.
    Encrypted {
        connection: ConnectionId,
        counter: u32,
        body: &'a [u8],
    },
    /// A message from one member of a room to another, about who hosts it.
    Peer(&'a [u8]),
}

impl<'a> Datagram<'a> {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Plaintext(message) => message.encode(),
            Self::Peer(message) => [&[PEER_MARKER], *message].concat(),
            Self::Encrypted { connection, counter, body } => {
                [&[ENCRYPTED_MARKER][..], &connection.0.to_le_bytes(), &counter.to_le_bytes(), body].concat()
            }
        }
    }

    /// Decodes untrusted bytes.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, MalformedMessage> {
        if bytes.len() > MAX_DATAGRAM_BYTES {
            return Err(MalformedMessage);
        }
        if let Some(message) = bytes.strip_prefix(&[PEER_MARKER]) {
            return Ok(Self::Peer(message));
        }
        let Some(rest) = bytes.strip_prefix(&[ENCRYPTED_MARKER]) else {
            return Connectionless::decode(bytes).map(Self::Plaintext);
        };
        let (connection, rest) = rest.split_first_chunk().ok_or(MalformedMessage)?;
        let (counter, body) = rest.split_first_chunk().ok_or(MalformedMessage)?;
        let (connection, counter) = (ConnectionId(u32::from_le_bytes(*connection)), u32::from_le_bytes(*counter));
        (body.len() > size_of::<KeyProof>())
            .then_some(Self::Encrypted { connection, counter, body })
            .ok_or(MalformedMessage)
    }
}
