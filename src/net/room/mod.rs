//! The replicated state of a room, and the messages about it.

mod messages;
mod phrase;
mod scoreboard;
mod setup;

pub use messages::{DismissReason, HostRequest, MatchId, ToGuest, ToHost};
pub use phrase::ChatPhrase;

use super::wire::{BitReader, BitWriter, MalformedMessage};
use crate::game::components::MAX_PLAYERS;
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;

/// Identifies one person's stay in a room. No id is used twice, so a late kick cannot hit a newcomer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MemberId(pub u32);

/// One person on a room's roster.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    pub id: MemberId,
    /// Unique within the room.
    pub name: String,
    /// Whether this is the hosting player, who may set up, start, end and kick.
    pub is_host: bool,
    /// Whether the member wants the next match to start.
    pub is_ready: bool,
    /// Whether the member has loaded the present match.
    pub is_loaded: bool,
    /// Whether the member has dropped out, and their seat is being kept.
    pub is_away: bool,
    /// The member's round trip to the host.
    pub ping_ms: u32,
}

/// What a room is doing. It cycles through the stages in order; `docs/lan.md` has the rules of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoomStage {
    #[default]
    Lobby,
    Countdown,
    Loading,
    Playing,
    Results,
}

impl RoomStage {
    /// Whether a match is loading or being played, so that it can be joined but not set up.
    pub fn is_match_on(self) -> bool {
        matches!(self, Self::Loading | Self::Playing)
    }
}

/// A room as its guests see it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    /// The room's name in the list of hosts.
    pub name: String,
    /// The match that is on, or is next.
    pub setup: MatchSetup,
    pub stage: RoomStage,
    /// Which match is on, or was last.
    pub match_id: MatchId,
    /// In order of arrival.
    pub members: Vec<Member>,
    /// The outcome of the last match. It is empty before the first, and during a match unless the host leaves.
    pub scoreboard: Scoreboard,
}

impl Room {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Pings travel apart from the rest, since they change all the time.
    fn write(&self, writer: &mut BitWriter) {
        writer.text(&self.name);
        self.setup.write(writer);
        writer.number(self.stage as u32);
        writer.number(self.match_id.0);
        writer.list(&self.members, |member, writer| {
            writer.number(member.id.0);
            writer.text(&member.name);
            [member.is_host, member.is_ready, member.is_loaded, member.is_away]
                .into_iter()
                .for_each(|flag| writer.flag(flag));
        });
        self.scoreboard.write(writer);
    }

    fn read(reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        let member = |reader: &mut BitReader| {
            Ok(Member {
                id: MemberId(reader.number()?),
                name: reader.name()?,
                is_host: reader.flag()?,
                is_ready: reader.flag()?,
                is_loaded: reader.flag()?,
                is_away: reader.flag()?,
                ping_ms: 0,
            })
        };
        Ok(Self {
            name: reader.name()?,
            setup: MatchSetup::read(reader)?,
            stage: reader.choice(&[
                RoomStage::Lobby,
                RoomStage::Countdown,
                RoomStage::Loading,
                RoomStage::Playing,
                RoomStage::Results,
            ])?,
            match_id: MatchId(reader.number()?),
            members: reader.list(MAX_PLAYERS, member)?,
            scoreboard: Scoreboard::read(reader)?,
        })
    }
}
