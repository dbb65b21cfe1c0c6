//! The messages between a guest and a host. The match's own messages share the connection, and are passed on unread.
//!
//! The last byte of a message is its tag: 0 if it is about the room, and otherwise a mark of the match that it belongs
//! to.

use super::{ChatPhrase, MemberId, Room};
use crate::game::components::MAX_PLAYERS;
use crate::game::setup::MatchSetup;
use crate::net::wire::{BitReader, BitWriter, MalformedMessage};

const ROOM_TAG: u8 = 0;

/// Numbers a room's matches, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchId(pub u32);

impl MatchId {
    /// Tags a message as this match's, so that a late one cannot stray into the next match.
    pub fn tag(self, mut message: Vec<u8>) -> Vec<u8> {
        message.push(self.tag_byte());
        message
    }

    /// `message` without its tag, if the tag is this match's.
    pub fn untag(self, message: &[u8]) -> Option<&[u8]> {
        message.strip_suffix(&[self.tag_byte()])
    }

    fn tag_byte(self) -> u8 {
        (self.0 % 255) as u8 + 1
    }
}

/// A message from a guest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToHost {
    /// Asks for a seat.
    Hello {
        /// The name that the guest wants.
        name: String,
        /// The secret that gives the hosting player's rights; 0 from anyone else.
        host_key: u64,
    },
    /// Sets or clears the guest's ready mark.
    Ready(bool),
    /// Says a phrase to everyone.
    Chat(ChatPhrase),
    /// The guest has loaded this match, and can play it.
    Loaded(MatchId),
    /// The guest gives up its seat.
    Leave,
    Request(HostRequest),
}

/// What only the hosting player may ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostRequest {
    /// Sets up the next match.
    Configure(MatchSetup),
    /// Starts the countdown, whoever is ready.
    Start,
    /// Cancels the countdown or the loading, or ends the match as it stands.
    Stop,
    /// Removes a member, and bans them for a while.
    Kick(MemberId),
}

/// Why a host ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DismissReason {
    Full,
    Kicked,
    HostLeft,
    AwayTooLong,
}

/// A message from a host.
#[derive(Clone, Debug, PartialEq)]
pub enum ToGuest {
    /// The room has changed.
    Room {
        /// Which member the guest is.
        you: MemberId,
        /// The time that is left of the countdown or the results.
        milliseconds_left: u32,
        room: Box<Room>,
    },
    /// Each member's round trip in milliseconds.
    Pings(Vec<(MemberId, u32)>),
    /// A chat phrase, and the name of its speaker.
    Chat(String, ChatPhrase),
    /// The host ends the connection. No message follows.
    Dismissed(DismissReason),
}

impl ToHost {
    pub fn encode(&self) -> Vec<u8> {
        encode(|writer| match self {
            Self::Hello { name, host_key } => {
                writer.number(0);
                writer.text(name);
                writer.token(*host_key);
            }
            Self::Ready(is_ready) => {
                writer.number(1);
                writer.flag(*is_ready);
            }
            Self::Chat(phrase) => [2, *phrase as u32].into_iter().for_each(|number| writer.number(number)),
            Self::Loaded(match_id) => [3, match_id.0].into_iter().for_each(|number| writer.number(number)),
            Self::Leave => writer.number(4),
            Self::Request(HostRequest::Configure(setup)) => {
                writer.number(5);
                setup.write(writer);
            }
            Self::Request(HostRequest::Start) => writer.number(6),
            Self::Request(HostRequest::Stop) => writer.number(7),
            Self::Request(HostRequest::Kick(member)) => {
                [8, member.0].into_iter().for_each(|number| writer.number(number))
            }
        })
    }

    /// Decodes untrusted bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        decode(bytes, |reader| {
            Ok(match reader.number()? {
                0 => Self::Hello { name: reader.name()?, host_key: reader.token()? },
                1 => Self::Ready(reader.flag()?),
                2 => Self::Chat(reader.choice(&ChatPhrase::ALL)?),
                3 => Self::Loaded(MatchId(reader.number()?)),
                4 => Self::Leave,
                5 => Self::Request(HostRequest::Configure(MatchSetup::read(reader)?)),
                6 => Self::Request(HostRequest::Start),
                7 => Self::Request(HostRequest::Stop),
                8 => Self::Request(HostRequest::Kick(MemberId(reader.number()?))),
                _ => return Err(MalformedMessage),
            })
        })
    }
}

impl ToGuest {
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
            Self::Chat(name, phrase) => {
                writer.number(2);
                writer.text(name);
                writer.number(*phrase as u32);
            }
            Self::Dismissed(reason) => [3, *reason as u32].into_iter().for_each(|number| writer.number(number)),
        })
    }

    /// Decodes untrusted bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        use DismissReason::{AwayTooLong, Full, HostLeft, Kicked};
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
                2 => Self::Chat(reader.name()?, reader.choice(&ChatPhrase::ALL)?),
                3 => Self::Dismissed(reader.choice(&[Full, Kicked, HostLeft, AwayTooLong])?),
                _ => return Err(MalformedMessage),
            })
        })
    }
}

fn encode(write: impl FnOnce(&mut BitWriter)) -> Vec<u8> {
    let mut writer = BitWriter::default();
    write(&mut writer);
    let mut bytes = writer.finish();
    bytes.push(ROOM_TAG);
    bytes
}

fn decode<T>(
    bytes: &[u8],
    read: impl FnOnce(&mut BitReader) -> Result<T, MalformedMessage>,
) -> Result<T, MalformedMessage> {
    let mut reader = BitReader::new(bytes.strip_suffix(&[ROOM_TAG]).ok_or(MalformedMessage)?);
    let message = read(&mut reader)?;
    reader.finish(message)
}
