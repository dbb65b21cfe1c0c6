//! A guest's copy of the room's state, kept up to date by the host's messages.

use crate::game::scoreboard::Scoreboard;
use crate::net::identity::Signed;
use crate::net::room::{ChatPhrase, Member, MemberId, Room, ScoreReceipt, Succession};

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
    /// The room's age, as last told.
    pub room_seconds: u32,
    pub succession: Succession,
    /// The latest receipt for the guest's score, and any that it carries for others. Oldest first.
    pub receipts: Vec<Signed<ScoreReceipt>>,
    /// Oldest first.
    pub chat: Vec<ChatLine>,
}

impl RoomReplica {
    pub fn advance(&mut self, seconds: f32) {
        self.chat.iter_mut().for_each(|line| line.age_seconds += seconds);
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
    }

    pub fn me(&self) -> Option<&Member> {
        self.room.member(self.you?)
    }

    pub fn set_room(&mut self, you: MemberId, milliseconds_left: u32, mut room: Room) {
        for member in &mut room.members {
            member.ping_ms = self.room.member(member.id).map_or(0, |known| known.ping_ms);
        }
        (self.you, self.seconds_left, self.room) = (Some(you), milliseconds_left as f32 / 1e3, room);
    }

    pub fn set_pings(&mut self, pings: &[(MemberId, u32)], room_seconds: u32) {
        for member in &mut self.room.members {
            member.ping_ms = pings.iter().find(|(id, _)| *id == member.id).map_or(0, |&(_, ping)| ping);
        }
        self.room_seconds = room_seconds;
    }

    pub fn add_receipt(&mut self, receipt: Signed<ScoreReceipt>) {
        let ScoreReceipt { holder, match_id, .. } = receipt.statement;
        self.receipts.retain(|old| old.statement.match_id == match_id && old.statement.holder != holder);
        self.receipts.drain(..self.receipts.len().saturating_sub(Scoreboard::MAX_LINES - 1));
        self.receipts.push(receipt);
    }

    pub fn add_chat(&mut self, name: String, phrase: ChatPhrase) {
        self.chat.drain(..self.chat.len().saturating_sub(MAX_CHAT_LINES - 1));
        self.chat.push(ChatLine { name, phrase, age_seconds: 0.0 });
    }

    /// Whether the guests could go on without their host: one to take over, and another to bear witness.
    pub fn can_outlive_host(&self) -> bool {
        let guests = || self.room.members.iter().filter(|member| !member.is_host);
        guests().count() >= 2 && guests().any(|member| member.may_host)
    }
}
