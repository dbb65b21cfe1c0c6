//! What a guest has been told of its room.

use crate::game::content::Content;
use crate::net::failure::Failure;
use crate::net::room::{Dismissal, MemberId, Phrase, Room, ToGuest};

const MAX_CHAT_LINES: usize = 32;

/// Something that was said.
#[derive(Clone, Debug, PartialEq)]
pub struct ChatLine {
    /// By whom.
    pub name: String,
    /// What.
    pub phrase: Phrase,
    /// How long ago.
    pub seconds: f32,
}

#[derive(Default)]
pub struct Tidings {
    /// Present once the host has given a seat.
    pub you: Option<MemberId>,
    pub room: Room,
    /// Until the room's stage runs out.
    pub seconds_left: f32,
    /// Oldest first.
    pub chat: Vec<ChatLine>,
}

impl Tidings {
    pub fn advance(&mut self, seconds: f32) {
        self.chat.iter_mut().for_each(|line| line.seconds += seconds);
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
    }

    /// Takes in a message. A farewell is the failure that it stands for.
    pub fn hear(&mut self, message: ToGuest, content: &Content) -> Result<(), Failure> {
        match message {
            // An honest host has the same content, so the screens can rely on its set-up.
            ToGuest::Room { room, .. } if room.setup.plan(content, 0).is_err() => {}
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
            ToGuest::Said(name, phrase) => {
                self.chat.drain(..self.chat.len().saturating_sub(MAX_CHAT_LINES - 1));
                self.chat.push(ChatLine { name, phrase, seconds: 0.0 });
            }
            ToGuest::Farewell(Dismissal::Full) => return Err(Failure::Full),
            ToGuest::Farewell(Dismissal::Kicked) => return Err(Failure::Kicked),
            ToGuest::Farewell(Dismissal::HostLeft) => return Err(Failure::HostLeft),
            ToGuest::Farewell(Dismissal::AwayTooLong) => return Err(Failure::AwayTooLong),
        }
        Ok(())
    }
}
