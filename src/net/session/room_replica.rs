//! A guest's copy of the room's state, kept up to date by the host's messages.

use crate::game::content::Content;
use crate::net::disconnect::DisconnectReason;
use crate::net::room::{ChatPhrase, DismissReason, MemberId, Room, ToGuest};

const MAX_CHAT_LINES: usize = 32;

/// One chat message.
#[derive(Clone, Debug, PartialEq)]
pub struct ChatLine {
    /// The speaker's name.
    pub name: String,
    pub phrase: ChatPhrase,
    pub age_seconds: f32,
}

#[derive(Default)]
pub struct RoomReplica {
    /// The guest's own id, once the host has given it a seat.
    pub you: Option<MemberId>,
    pub room: Room,
    /// Until the room's stage runs out.
    pub seconds_left: f32,
    /// Oldest first.
    pub chat: Vec<ChatLine>,
}

impl RoomReplica {
    pub fn advance(&mut self, seconds: f32) {
        self.chat.iter_mut().for_each(|line| line.age_seconds += seconds);
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
    }

    /// Applies a message from the host. A dismissal is returned as an error.
    pub fn apply(&mut self, message: ToGuest, content: &Content) -> Result<(), DisconnectReason> {
        match message {
            // An honest host has the same content, so the screens can rely on its set-up.
            ToGuest::Room { room, .. } if room.setup.resolve_mode(content, 0).is_err() => {}
            ToGuest::Room { you, milliseconds_left, mut room } => {
                for member in &mut room.members {
                    member.ping_ms = self.room.member(member.id).map_or(0, |known| known.ping_ms);
                }
                (self.you, self.seconds_left, self.room) = (Some(you), milliseconds_left as f32 / 1e3, *room);
            }
            ToGuest::Pings(pings) => {
                for member in &mut self.room.members {
                    member.ping_ms = pings.iter().find(|(id, _)| *id == member.id).map_or(0, |&(_, ping)| ping);
                }
            }
            ToGuest::Chat(name, phrase) => {
                self.chat.drain(..self.chat.len().saturating_sub(MAX_CHAT_LINES - 1));
                self.chat.push(ChatLine { name, phrase, age_seconds: 0.0 });
            }
            ToGuest::Dismissed(DismissReason::Full) => return Err(DisconnectReason::Full),
            ToGuest::Dismissed(DismissReason::Kicked) => return Err(DisconnectReason::Kicked),
            ToGuest::Dismissed(DismissReason::HostLeft) => return Err(DisconnectReason::HostLeft),
            ToGuest::Dismissed(DismissReason::AwayTooLong) => return Err(DisconnectReason::AwayTooLong),
        }
        Ok(())
    }
}
