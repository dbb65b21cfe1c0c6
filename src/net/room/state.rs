//! The state of a room that its host replicates to every guest.

use std::cmp::Reverse;

use super::tally::{FormerMember, Tally};
use crate::game::components::{Outfit, Team, MAX_PLAYERS};
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;

/// The most people in a room. Those for whom the match has no slot watch it.
pub const MAX_MEMBERS: usize = MAX_PLAYERS + 8;
/// How many set-ups a vote is between.
pub const BALLOT_SIZE: usize = 3;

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

/// Whether a member plays in the match that is on, or is next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Participation {
    Plays,
    /// Watches until it is their turn for a slot.
    #[default]
    Waits,
    /// Has chosen only to watch.
    Watches,
    /// Was moved to the watchers for doing nothing. Getting ready puts them back in the queue.
    Idles,
}

impl Participation {
    pub fn wants_to_play(self) -> bool {
        matches!(self, Self::Plays | Self::Waits)
    }
}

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
    pub participation: Participation,
    /// The member's place in the queue for slots. The lowest numbers play.
    pub ticket: u32,
    /// The index in the room's ballot that the member has voted for.
    pub vote: Option<usize>,
    /// How much more damage the member's diver can take, in percent.
    pub handicap: u8,
    /// The member's team in a match whose teams people pick.
    pub team: Team,
    pub outfit: Outfit,
    /// The member's results in this room so far.
    pub tally: Tally,
    /// The member's round trip to the host.
    pub ping_ms: u32,
}

impl Member {
    pub fn plays(&self) -> bool {
        self.participation == Participation::Plays
    }

    /// Whether the hosting player could pass the room to this member now.
    pub fn can_take_over(&self) -> bool {
        self.may_host && !self.is_host && !self.is_away
    }
}

/// One person's line of the evening's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TallyLine<'a> {
    pub name: &'a str,
    pub tally: Tally,
    /// `None` if they have left.
    pub member: Option<&'a Member>,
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
    /// Whether the lobby is open, with or without a countdown.
    pub fn is_in_lobby(self) -> bool {
        matches!(self, Self::Lobby | Self::Countdown)
    }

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
    /// Those who have left with results, oldest first.
    pub former_members: Vec<FormerMember>,
    /// The set-ups that members can vote for; empty while there is no vote. The first is the one that stood before it.
    pub ballot: Vec<MatchSetup>,
    /// Whether those who are behind in the tally get a handicap.
    pub has_handicap: bool,
    /// Whether the host serves the room's web page.
    pub has_page: bool,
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

    /// The evening's results, by wins and then by points.
    pub fn tally(&self) -> Vec<TallyLine<'_>> {
        let present = self.members.iter().map(|it| TallyLine { name: &it.name, tally: it.tally, member: Some(it) });
        let former = self.former_members.iter().map(|it| TallyLine { name: &it.name, tally: it.tally, member: None });
        let mut lines = Vec::from_iter(present.chain(former));
        lines.sort_by_key(|TallyLine { tally, .. }| Reverse((tally.wins, tally.points)));
        lines
    }

    /// How many wait for a slot ahead of `member`.
    pub fn waiting_before(&self, member: &Member) -> usize {
        let is_ahead = |other: &&Member| other.participation == Participation::Waits && other.ticket < member.ticket;
        self.members.iter().filter(is_ahead).count()
    }
}

/// The index in a ballot with the most votes of `members`; `None` without any. A tie goes to the later, which is a change.
pub fn leading_choice<'a>(members: impl Iterator<Item = &'a Member>) -> Option<usize> {
    let mut counts = [0_usize; BALLOT_SIZE];
    for choice in members.filter_map(|member| member.vote) {
        counts[choice.min(BALLOT_SIZE - 1)] += 1;
    }
    (0..BALLOT_SIZE).filter(|&choice| counts[choice] > 0).max_by_key(|&choice| counts[choice])
}
