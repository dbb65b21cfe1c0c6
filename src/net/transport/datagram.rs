//! Every kind of datagram.
//!
//! ```text
//! client                          host
//!   Knock     ──────────────────▶        also broadcast, to find hosts
//!             ◀──────────────────  Greeting   version, lock, cookie
//!   Offer     ──────────────────▶        cookie, first half of the key exchange
//!             ◀──────────────────  Answer     second half, proof of the key
//!   Sealed    ◀─────────────────▶  Sealed
//! ```
//!
//! `Knock` and `Greeting` must read the same in every version, so that any two can tell that they differ.
//! Later versions may add to the end of either.

use super::seal::{KeyShare, Proof};
use super::ConnectionId;
use crate::game::players::MAX_PLAYERS;
use crate::net::version::Version;
use crate::net::wire::{BitReader, BitWriter, Malformed};

/// With the headers of UDP and IPv6, this stays under 1,400 bytes.
pub const MAX_DATAGRAM_BYTES: usize = 1_350;
/// A buffer of this size shows that a datagram was too long.
pub const RECEIVE_BYTES: usize = MAX_DATAGRAM_BYTES + 1;
/// A marker, the connection and the counter.
pub const SEALED_HEADER_BYTES: usize = 9;
/// A request is padded to be no shorter than its reply, so that a forged sender gains nothing from a host.
const REQUEST_BYTES: usize = 320;
const MAGIC: &[u8] = b"SHOAL";
const SEALED_MARKER: u8 = 0xf5;

/// What a host tells anyone who asks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// Random, and the same on every address of one host.
    pub room: u64,
    /// What it runs.
    pub version: Version,
    /// The room's name.
    pub name: String,
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    /// People in the room. Bots make way for people, and do not count.
    pub players: usize,
    /// The most that the mode allows.
    pub max_players: usize,
    /// Whether it has a password.
    pub is_locked: bool,
    /// Whether a match is under way.
    pub is_playing: bool,
}

/// One datagram. A reply repeats the `nonce` of its request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Datagram<'a> {
    /// Is anybody hosting?
    Knock { nonce: u64 },
    /// Yes. Only someone who receives at the knock's address learns the `cookie`.
    Greeting { nonce: u64, cookie: u64, card: Card },
    /// A client wants to connect.
    Offer { nonce: u64, cookie: u64, version: Version, share: KeyShare },
    /// The host's half of the exchange. The `proof` holds only if both ends have the same password.
    Answer { nonce: u64, connection: ConnectionId, share: KeyShare, proof: Proof },
    /// Traffic of a connection. No `counter` is used twice in one direction.
    Sealed { connection: ConnectionId, counter: u32, body: &'a [u8] },
    /// The host of this `room` has no such connection.
    Stranger { connection: ConnectionId, room: u64 },
}

impl<'a> Datagram<'a> {
    /// Its bytes.
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = BitWriter::default();
        match self {
            Self::Sealed { connection, counter, body } => {
                return [&[SEALED_MARKER][..], &connection.0.to_le_bytes(), &counter.to_le_bytes(), body].concat();
            }
            Self::Knock { nonce } => {
                writer.number(0);
                writer.token(*nonce);
            }
            Self::Greeting { nonce, cookie, card } => {
                writer.number(1);
                [*nonce, *cookie].into_iter().for_each(|token| writer.token(token));
                card.write(&mut writer);
            }
            Self::Offer { nonce, cookie, version, share } => {
                writer.number(2);
                [*nonce, *cookie].into_iter().for_each(|token| writer.token(token));
                version.write(&mut writer);
                writer.bytes(share);
            }
            Self::Answer { nonce, connection, share, proof } => {
                writer.number(3);
                writer.token(*nonce);
                writer.number(connection.0);
                writer.bytes(share);
                writer.bytes(proof);
            }
            Self::Stranger { connection, room } => {
                writer.number(4);
                writer.number(connection.0);
                writer.token(*room);
            }
        }
        let mut bytes = [MAGIC, &writer.finish()].concat();
        if matches!(self, Self::Knock { .. } | Self::Offer { .. }) {
            bytes.resize(REQUEST_BYTES, 0);
        }
        bytes
    }

    /// Reads bytes from anyone.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Malformed> {
        if bytes.len() > MAX_DATAGRAM_BYTES {
            return Err(Malformed);
        }
        if let Some(rest) = bytes.strip_prefix(&[SEALED_MARKER]) {
            let (connection, rest) = rest.split_first_chunk().ok_or(Malformed)?;
            let (counter, body) = rest.split_first_chunk().ok_or(Malformed)?;
            let (connection, counter) = (ConnectionId(u32::from_le_bytes(*connection)), u32::from_le_bytes(*counter));
            return (body.len() > size_of::<Proof>())
                .then_some(Self::Sealed { connection, counter, body })
                .ok_or(Malformed);
        }
        let is_padded = bytes.len() >= REQUEST_BYTES;
        let reader = &mut BitReader::new(bytes.strip_prefix(MAGIC).ok_or(Malformed)?);
        Ok(match reader.number()? {
            0 if is_padded => Self::Knock { nonce: reader.token()? },
            1 => Self::Greeting { nonce: reader.token()?, cookie: reader.token()?, card: Card::read(reader)? },
            2 if is_padded => Self::Offer {
                nonce: reader.token()?,
                cookie: reader.token()?,
                version: Version::read(reader)?,
                share: reader.bytes()?,
            },
            3 => Self::Answer {
                nonce: reader.token()?,
                connection: ConnectionId(reader.number()?),
                share: reader.bytes()?,
                proof: reader.bytes()?,
            },
            4 => Self::Stranger { connection: ConnectionId(reader.number()?), room: reader.token()? },
            _ => return Err(Malformed),
        })
    }
}

impl Card {
    fn write(&self, writer: &mut BitWriter) {
        writer.token(self.room);
        self.version.write(writer);
        [&self.name, &self.mode, &self.level].into_iter().for_each(|text| writer.text(text));
        [self.players, self.max_players].into_iter().for_each(|count| writer.number(count as u32));
        [self.is_locked, self.is_playing].into_iter().for_each(|flag| writer.flag(flag));
    }

    fn read(reader: &mut BitReader) -> Result<Self, Malformed> {
        // A later version may hold more players than this one.
        const MOST: usize = MAX_PLAYERS * 16;
        Ok(Self {
            room: reader.token()?,
            version: Version::read(reader)?,
            name: reader.name()?,
            mode: reader.name()?,
            level: reader.name()?,
            players: reader.count(MOST)?,
            max_players: reader.count(MOST)?,
            is_locked: reader.flag()?,
            is_playing: reader.flag()?,
        })
    }
}
