//! What a host and its guests both know: the room, the set-up of a match, and the messages about them.

mod messages;
mod phrase;
mod scoreboard;
mod setup;

pub use messages::{Dismissal, Request, Round, ToGuest, ToHost};
pub use phrase::Phrase;
pub use scoreboard::{ScoreLine, Scoreboard};
pub use setup::{Setup, SetupFault};

use super::wire::{BitReader, BitWriter, Malformed};
use crate::game::players::MAX_PLAYERS;

/// One person's stay in a room. No id is used twice, so a late kick cannot strike a newcomer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MemberId(pub u32);

/// A line of the roster.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    /// Who.
    pub id: MemberId,
    /// No two in a room are the same.
    pub name: String,
    /// Whether they may set up, start, end and kick.
    pub is_host: bool,
    /// Whether they want the next match to start.
    pub is_ready: bool,
    /// Whether they have loaded the present match.
    pub is_loaded: bool,
    /// Whether they have dropped out, and their place is being kept.
    pub is_away: bool,
    /// Their round trip to the host, in milliseconds.
    pub ping_ms: u32,
}

/// What a room is doing. It goes through these in order, and round again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "docs/lan.md has the rules of each")]
pub enum Stage {
    #[default]
    Lobby,
    Countdown,
    Loading,
    Playing,
    Results,
}

impl Stage {
    /// Whether a match is loading or being played, so that it can be joined but not set up.
    pub fn is_match_on(self) -> bool {
        matches!(self, Self::Loading | Self::Playing)
    }
}

/// A room as its guests see it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    /// What the list of hosts calls it.
    pub name: String,
    /// The match that is on, or is next.
    pub setup: Setup,
    /// What it is doing.
    pub stage: Stage,
    /// Which match is on, or was last.
    pub round: Round,
    /// In order of arrival.
    pub members: Vec<Member>,
    /// How the last match ended. It is empty before the first, and during a match unless the host leaves.
    pub scoreboard: Scoreboard,
}

impl Room {
    /// The member with this id.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Pings travel apart from the rest, since they change all the time.
    fn write(&self, writer: &mut BitWriter) {
        writer.text(&self.name);
        self.setup.write(writer);
        writer.number(self.stage as u32);
        writer.number(self.round.0);
        writer.list(&self.members, |member, writer| {
            writer.number(member.id.0);
            writer.text(&member.name);
            [member.is_host, member.is_ready, member.is_loaded, member.is_away]
                .into_iter()
                .for_each(|flag| writer.flag(flag));
        });
        self.scoreboard.write(writer);
    }

    fn read(reader: &mut BitReader) -> Result<Self, Malformed> {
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
            setup: Setup::read(reader)?,
            stage: reader.choice(&[Stage::Lobby, Stage::Countdown, Stage::Loading, Stage::Playing, Stage::Results])?,
            round: Round(reader.number()?),
            members: reader.list(MAX_PLAYERS, member)?,
            scoreboard: Scoreboard::read(reader)?,
        })
    }
}
