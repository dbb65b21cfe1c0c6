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
//! `InfoRequest` and `InfoResponse` must read the same in every version, so that any two can tell that they differ.
//! Later versions may add to the end of either.

use super::cipher::{KeyProof, KeyShare};
use super::ConnectionId;
use crate::game::components::MAX_PLAYERS;
use crate::net::version::Version;
use crate::net::wire::{BitReader, BitWriter, MalformedMessage};

/// With the headers of UDP and IPv6, this stays under 1,400 bytes.
pub const MAX_DATAGRAM_BYTES: usize = 1_350;
/// A buffer of this size shows that a datagram was too long.
pub const RECEIVE_BUFFER_BYTES: usize = MAX_DATAGRAM_BYTES + 1;
/// The marker, the connection's id and the counter.
pub const ENCRYPTED_HEADER_BYTES: usize = 9;
/// A request is padded to be no shorter than its reply, so that a host cannot amplify a forged sender's traffic.
const REQUEST_BYTES: usize = 320;
const MAGIC: &[u8] = b"SHOAL";
const ENCRYPTED_MARKER: u8 = 0xf5;

/// What a host tells anyone who asks: a row of the server browser.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServerInfo {
    /// Random, and the same on every address of one host.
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
}

/// One datagram. A reply repeats the `nonce` of its request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datagram<'a> {
    /// Asks for a host's [`ServerInfo`]. Discovery broadcasts it, and every handshake starts with it.
    InfoRequest { nonce: u64 },
    /// A host's reply. Only someone who receives at the request's address learns the `cookie`.
    InfoResponse { nonce: u64, cookie: u64, info: ServerInfo },
    /// Asks to connect, with the client's half of the key exchange.
    ConnectRequest { nonce: u64, cookie: u64, version: Version, share: KeyShare },
    /// The host's half of the key exchange. The `proof` holds only if both ends have the same password.
    ConnectResponse { nonce: u64, connection: ConnectionId, share: KeyShare, proof: KeyProof },
    /// Traffic of a connection. No `counter` is used twice in one direction.
    Encrypted { connection: ConnectionId, counter: u32, body: &'a [u8] },
    /// The host of this room has no such connection.
    UnknownConnection { connection: ConnectionId, room_id: u64 },
}

impl<'a> Datagram<'a> {
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = BitWriter::default();
        match self {
            Self::Encrypted { connection, counter, body } => {
                return [&[ENCRYPTED_MARKER][..], &connection.0.to_le_bytes(), &counter.to_le_bytes(), body].concat();
            }
            Self::InfoRequest { nonce } => {
                writer.number(0);
                writer.token(*nonce);
            }
            Self::InfoResponse { nonce, cookie, info } => {
                writer.number(1);
                [*nonce, *cookie].into_iter().for_each(|token| writer.token(token));
                info.write(&mut writer);
            }
            Self::ConnectRequest { nonce, cookie, version, share } => {
                writer.number(2);
                [*nonce, *cookie].into_iter().for_each(|token| writer.token(token));
                version.write(&mut writer);
                writer.bytes(share);
            }
            Self::ConnectResponse { nonce, connection, share, proof } => {
                writer.number(3);
                writer.token(*nonce);
                writer.number(connection.0);
                writer.bytes(share);
                writer.bytes(proof);
            }
            Self::UnknownConnection { connection, room_id } => {
                writer.number(4);
                writer.number(connection.0);
                writer.token(*room_id);
            }
        }
        let mut bytes = [MAGIC, &writer.finish()].concat();
        if matches!(self, Self::InfoRequest { .. } | Self::ConnectRequest { .. }) {
            bytes.resize(REQUEST_BYTES, 0);
        }
        bytes
    }

    /// Decodes untrusted bytes.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, MalformedMessage> {
        if bytes.len() > MAX_DATAGRAM_BYTES {
            return Err(MalformedMessage);
        }
        if let Some(rest) = bytes.strip_prefix(&[ENCRYPTED_MARKER]) {
            let (connection, rest) = rest.split_first_chunk().ok_or(MalformedMessage)?;
            let (counter, body) = rest.split_first_chunk().ok_or(MalformedMessage)?;
            let (connection, counter) = (ConnectionId(u32::from_le_bytes(*connection)), u32::from_le_bytes(*counter));
            return (body.len() > size_of::<KeyProof>())
                .then_some(Self::Encrypted { connection, counter, body })
                .ok_or(MalformedMessage);
        }
        let is_padded = bytes.len() >= REQUEST_BYTES;
        let reader = &mut BitReader::new(bytes.strip_prefix(MAGIC).ok_or(MalformedMessage)?);
        Ok(match reader.number()? {
            0 if is_padded => Self::InfoRequest { nonce: reader.token()? },
            1 => {
                Self::InfoResponse { nonce: reader.token()?, cookie: reader.token()?, info: ServerInfo::read(reader)? }
            }
            2 if is_padded => Self::ConnectRequest {
                nonce: reader.token()?,
                cookie: reader.token()?,
                version: Version::read(reader)?,
                share: reader.bytes()?,
            },
            3 => Self::ConnectResponse {
                nonce: reader.token()?,
                connection: ConnectionId(reader.number()?),
                share: reader.bytes()?,
                proof: reader.bytes()?,
            },
            4 => Self::UnknownConnection { connection: ConnectionId(reader.number()?), room_id: reader.token()? },
            _ => return Err(MalformedMessage),
        })
    }
}

impl ServerInfo {
    fn write(&self, writer: &mut BitWriter) {
        writer.token(self.room_id);
        self.version.write(writer);
        [&self.name, &self.mode, &self.level].into_iter().for_each(|text| writer.text(text));
        [self.players, self.max_players].into_iter().for_each(|count| writer.number(count as u32));
        [self.is_locked, self.is_playing].into_iter().for_each(|flag| writer.flag(flag));
    }

    fn read(reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        // A later version may hold more players than this one.
        const MOST: usize = MAX_PLAYERS * 16;
        Ok(Self {
            room_id: reader.token()?,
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
