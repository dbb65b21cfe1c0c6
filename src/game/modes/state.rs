//! The replicated state of a match, which the modes write and the other systems, the HUD and the bots read.

use std::ops::RangeInclusive;

use super::TutorialStep;
use crate::engine::ecs::BlueprintId;
use crate::game::difficulty::Difficulty;
use crate::game::players::{PlayerId, MAX_PLAYERS};
use crate::game::TICKS_PER_SECOND;

/// Which rules a match is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ModeKind {
    #[default]
    Survival,
    Salvage,
    Deathmatch,
    Duel,
}

impl ModeKind {
    /// How many players the mode allows, bots included.
    pub fn player_range(self) -> RangeInclusive<usize> {
        match self {
            Self::Survival => 1..=8,
            Self::Salvage => 1..=MAX_PLAYERS,
            Self::Deathmatch => 2..=MAX_PLAYERS,
            Self::Duel => 2..=2,
        }
    }

    /// Whether divers fight one another.
    pub fn is_versus(self) -> bool {
        matches!(self, Self::Deathmatch | Self::Duel)
    }

    /// The score for killing something with this bounty. Salvage scores only crates, and a duel only rounds.
    pub(in crate::game) fn points_for_kill(self, bounty: u32) -> u32 {
        match self {
            Self::Survival => bounty,
            Self::Deathmatch => 1,
            Self::Salvage | Self::Duel => 0,
        }
    }
}

/// The stage that a match has reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MatchPhase {
    /// Counting down to a wave, a round or the start. Except in survival, divers are frozen.
    #[default]
    Countdown,
    /// A wave, a round or the match is being played.
    Playing,
    /// A round of a duel is decided, and the next has yet to be set up.
    RoundOver,
    /// The match has ended. Nothing deals damage or scores any more.
    Over,
}

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndReason {
    /// Every diver was down.
    AllDown,
    /// The clock ran out.
    TimeUp,
    /// Someone reached the score limit.
    ScoreReached,
    /// Too many rounds of a duel were drawn.
    Stalemate,
    /// A duellist left.
    Forfeit,
}

/// The mode, its clock and its outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchState {
    pub kind: ModeKind,
    /// How hard the machines are, and outside survival how good the bots are.
    pub difficulty: Difficulty,
    pub phase: MatchPhase,
    /// Whether the match waits, with its clock stopped, for a diver who is away or has yet to join.
    pub paused: bool,
    /// The tick at which this phase ends, or at which the match ended. A wave has none, and gives 0.
    pub deadline: u32,
    /// Survival: the latest wave to begin; 0 before the first.
    pub wave: u16,
    /// Survival: machines of this wave that live or have yet to come.
    pub machines_left: u16,
    /// Survival: the wave after which they are endless.
    pub last_wave: u16,
    /// Survival: the boss or the new machine of the wave that is on, or in a rest of the next.
    pub featured_machine: Option<BlueprintId>,
    /// Survival: what the lesson asks for, while it lasts.
    pub task: Option<TutorialStep>,
    /// The id of the school or machine that the task is about; 0 if none.
    pub focus: u32,
    /// How much of the task is done, in percent.
    pub progress: u8,
    /// Duel: the round that is being counted down to, played or decided, from 1.
    pub round: u16,
    /// Duel: whether the round has run so long that each diver is shown where the other is.
    pub exposed: bool,
    /// The score that wins: kills in a deathmatch, and rounds in a duel.
    pub score_limit: Option<u32>,
    /// Who has won the round that is over, or the match. A draw has none, and nor has survival.
    pub winner: Option<PlayerId>,
    /// Why the match ended; `None` until then.
    pub end_reason: Option<EndReason>,
}

impl MatchState {
    /// What the match clock shows at `tick`: the seconds to the deadline, rounded up.
    pub fn seconds_left(&self, tick: u32) -> u32 {
        self.deadline.saturating_sub(tick).div_ceil(TICKS_PER_SECOND)
    }

    /// Whether divers can hurt one another now.
    pub fn divers_are_foes(&self) -> bool {
        self.kind.is_versus() && self.phase == MatchPhase::Playing
    }

    /// The tick that ends the countdown which freezes divers, if one is running.
    pub fn countdown_end(&self) -> Option<u32> {
        (self.phase == MatchPhase::Countdown && self.kind != ModeKind::Survival).then_some(self.deadline)
    }
}
