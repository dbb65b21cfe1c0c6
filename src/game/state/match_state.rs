//! The replicated state of a match, which the modes write and the other systems, the HUD and the bots read.

use super::mode_state::ModeState;
use crate::game::components::{PlayerId, Team};
use crate::game::content::modes::{ModeProperties, TeamPlay};
use crate::game::content::Difficulty;
use crate::game::TICKS_PER_SECOND;

/// The stage that a match has reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MatchPhase {
    /// Counting down to a wave, a round or the start. Most modes freeze divers meanwhile.
    #[default]
    Countdown,
    /// A wave, a round or the match is being played.
    Playing,
    /// A round is decided, and the next has yet to be set up.
    RoundOver,
    /// The match has ended. Nothing deals damage or scores any more.
    Over,
}

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndReason {
    /// Every diver was down.
    AllDown,
    /// The clock ran out, or the last round of a hunt ended.
    TimeUp,
    /// Someone reached the score limit.
    ScoreReached,
    /// Too many rounds of a duel were drawn.
    Stalemate,
    /// A duellist left.
    Forfeit,
}

/// Who has won a round or a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Player(PlayerId),
    Team(Team),
}

impl Winner {
    /// Whether the player in this slot, who is on `team`, is among the winners.
    pub fn includes(self, player: PlayerId, team: Option<Team>) -> bool {
        self == Self::Player(player) || team.is_some_and(|team| self == Self::Team(team))
    }
}

/// The clock and the outcome, which every mode has, and the mode's own state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchState {
    /// How hard the machines are, and how good the bots are when they are rivals.
    pub difficulty: Difficulty,
    pub phase: MatchPhase,
    /// Whether the match waits, with its clock stopped, for a diver who is away or has yet to join.
    pub paused: bool,
    /// The tick at which this phase ends, or at which the match ended. A wave has none, and gives 0.
    pub deadline: u32,
    /// The score that wins the match, if any does.
    pub score_limit: Option<u32>,
    /// Each team's score, by [`Team::index`]; `None` in a match without teams.
    pub team_scores: Option<[u32; 2]>,
    /// Who has won the round that is over, or the match. A draw has none, and nor has a cooperative mode.
    pub winner: Option<Winner>,
    /// Why the match ended; `None` until then.
    pub end_reason: Option<EndReason>,
    /// Which mode it is, and the state that only that mode has.
    pub mode: ModeState,
}

impl MatchState {
    pub fn properties(&self) -> &'static ModeProperties {
        self.mode.kind().properties()
    }

    /// The teams' scores, if players keep to a team and win or lose with it.
    pub fn standing_teams(&self) -> Option<[u32; 2]> {
        self.team_scores.filter(|_| self.properties().teams != TeamPlay::Assigned)
    }

    /// What the match clock shows at `tick`: the seconds to the deadline, rounded up.
    pub fn seconds_left(&self, tick: u32) -> u32 {
        self.deadline.saturating_sub(tick).div_ceil(TICKS_PER_SECOND)
    }

    /// The tick that ends the countdown which freezes divers, if one is running.
    pub fn countdown_end(&self) -> Option<u32> {
        (self.phase == MatchPhase::Countdown && self.properties().freezes_in_countdown).then_some(self.deadline)
    }
}
