//! The state of a room that its host replicates to every guest.

use super::tally::Tally;
use crate::game::components::Team;
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;

/// Numbers a room's matches, from 1. A later host goes on from a random number, so that the two halves of a split room
/// cannot confuse their matches.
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

    /// Never 0, which tags the messages about the room.
    fn tag_byte(self) -> u8 {
        (self.0 % 255) as u8 + 1
    }
}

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
    /// Whether the member's device is willing to take the room over.
    pub may_host: bool,
    /// The member's team in a match whose teams people pick.
    pub team: Team,
    /// The member's results in this room so far.
    pub tally: Tally,
    /// The member's round trip to the host.
    pub ping_ms: u32,
}

impl Member {
    /// Whether the hosting player could pass the room to this member now.
    pub fn can_take_over(&self) -> bool {
        self.may_host && !self.is_host && !self.is_away
    }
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
    /// The hosting player; `None` in a dedicated room.
    pub fn hosting_player(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.is_host)
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }
}
