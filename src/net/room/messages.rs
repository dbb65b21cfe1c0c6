//! The messages between a guest and a host. Those of the match itself travel inside them, unread.
//!
//! The last byte of a message is 0 if it is about the room, and otherwise says which match it belongs to.

use super::{MemberId, Phrase, Room, Setup};
use crate::game::players::MAX_PLAYERS;
use crate::net::wire::{BitReader, BitWriter, Malformed};

const ABOUT_THE_ROOM: u8 = 0;

/// Counts a room's matches from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Round(pub u32);

impl Round {
    /// Marks a message of the match as this round's, so that a late one cannot stray into the next.
    pub fn label(self, mut message: Vec<u8>) -> Vec<u8> {
        message.push(self.mark());
        message
    }

    /// What [`Round::label`] was given, if `message` is this round's.
    pub fn unlabel(self, message: &[u8]) -> Option<&[u8]> {
        message.strip_suffix(&[self.mark()])
    }

    fn mark(self) -> u8 {
        (self.0 % 255) as u8 + 1
    }
}

/// What a guest says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToHost {
    /// It wants a place.
    Hello {
        /// What to call it.
        name: String,
        /// The secret that the hosting player's own session shows; 0 from anyone else.
        key: u64,
    },
    /// It does or does not want the next match to start.
    Ready(bool),
    /// It says something to everyone.
    Say(Phrase),
    /// It can play this match now.
    Loaded(Round),
    /// It is going for good.
    Leave,
    /// It uses the hosting player's rights.
    Request(Request),
}

/// What only the hosting player may ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Play this next.
    Configure(Setup),
    /// Count down, whoever is ready.
    Start,
    /// Call off the countdown or the loading, or end the match as it stands.
    Stop,
    /// Send someone away.
    Kick(MemberId),
}

/// Why a host ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each has a `Failure` of the same name")]
pub enum Dismissal {
    Full,
    Kicked,
    HostLeft,
    AwayTooLong,
}

/// What a host says.
#[derive(Clone, Debug, PartialEq)]
pub enum ToGuest {
    /// The room has changed.
    Room {
        /// Which member the guest is.
        you: MemberId,
        /// How long is left of the countdown or the results.
        milliseconds_left: u32,
        /// All of it.
        room: Box<Room>,
    },
    /// Each member's round trip in milliseconds.
    Pings(Vec<(MemberId, u32)>),
    /// Someone of this name spoke.
    Said(String, Phrase),
    /// The last message.
    Farewell(Dismissal),
}

impl ToHost {
    /// Its bytes.
    pub fn encode(&self) -> Vec<u8> {
        encode(|writer| match self {
            Self::Hello { name, key } => {
                writer.number(0);
                writer.text(name);
                writer.token(*key);
            }
            Self::Ready(is_ready) => {
                writer.number(1);
                writer.flag(*is_ready);
            }
            Self::Say(phrase) => [2, *phrase as u32].into_iter().for_each(|number| writer.number(number)),
            Self::Loaded(round) => [3, round.0].into_iter().for_each(|number| writer.number(number)),
            Self::Leave => writer.number(4),
            Self::Request(Request::Configure(setup)) => {
                writer.number(5);
                setup.write(writer);
            }
            Self::Request(Request::Start) => writer.number(6),
            Self::Request(Request::Stop) => writer.number(7),
            Self::Request(Request::Kick(member)) => [8, member.0].into_iter().for_each(|number| writer.number(number)),
        })
    }

    /// Reads bytes from anyone.
    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        decode(bytes, |reader| {
            Ok(match reader.number()? {
                0 => Self::Hello { name: reader.name()?, key: reader.token()? },
                1 => Self::Ready(reader.flag()?),
                2 => Self::Say(reader.choice(&Phrase::ALL)?),
                3 => Self::Loaded(Round(reader.number()?)),
                4 => Self::Leave,
                5 => Self::Request(Request::Configure(Setup::read(reader)?)),
                6 => Self::Request(Request::Start),
                7 => Self::Request(Request::Stop),
                8 => Self::Request(Request::Kick(MemberId(reader.number()?))),
                _ => return Err(Malformed),
            })
        })
    }
}

impl ToGuest {
    /// Its bytes.
    pub fn encode(&self) -> Vec<u8> {
        encode(|writer| match self {
            Self::Room { you, milliseconds_left, room } => {
                [0, you.0, *milliseconds_left].into_iter().for_each(|number| writer.number(number));
                room.write(writer);
            }
            Self::Pings(pings) => {
                writer.number(1);
                writer.list(pings, |&(id, ping), writer| {
                    [id.0, ping].into_iter().for_each(|number| writer.number(number))
                });
            }
            Self::Said(name, phrase) => {
                writer.number(2);
                writer.text(name);
                writer.number(*phrase as u32);
            }
            Self::Farewell(why) => [3, *why as u32].into_iter().for_each(|number| writer.number(number)),
        })
    }

    /// Reads bytes from anyone.
    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        use Dismissal::{AwayTooLong, Full, HostLeft, Kicked};
        decode(bytes, |reader| {
            Ok(match reader.number()? {
                0 => Self::Room {
                    you: MemberId(reader.number()?),
                    milliseconds_left: reader.number()?,
                    room: Box::new(Room::read(reader)?),
                },
                1 => {
                    Self::Pings(reader.list(MAX_PLAYERS, |reader| Ok((MemberId(reader.number()?), reader.number()?)))?)
                }
                2 => Self::Said(reader.name()?, reader.choice(&Phrase::ALL)?),
                3 => Self::Farewell(reader.choice(&[Full, Kicked, HostLeft, AwayTooLong])?),
                _ => return Err(Malformed),
            })
        })
    }
}

fn encode(write: impl FnOnce(&mut BitWriter)) -> Vec<u8> {
    let mut writer = BitWriter::default();
    write(&mut writer);
    let mut bytes = writer.finish();
    bytes.push(ABOUT_THE_ROOM);
    bytes
}

fn decode<T>(bytes: &[u8], read: impl FnOnce(&mut BitReader) -> Result<T, Malformed>) -> Result<T, Malformed> {
    let mut reader = BitReader::new(bytes.strip_suffix(&[ABOUT_THE_ROOM]).ok_or(Malformed)?);
    let message = read(&mut reader)?;
    reader.finish(message)
}
