//! The replicated state of a match, which the modes write and the other systems, the HUD and the bots read.

use crate::engine::ecs::BlueprintId;
use crate::game::components::PlayerId;
use crate::game::content::modes::ModeKind;
use crate::game::content::Difficulty;
use crate::game::TICKS_PER_SECOND;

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

    /// The tick that ends the countdown which freezes divers, if one is running.
    pub fn countdown_end(&self) -> Option<u32> {
        (self.phase == MatchPhase::Countdown && self.kind != ModeKind::Survival).then_some(self.deadline)
    }
}

/// What the tutorial asks the player to do, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TutorialStep {
    /// Stay hidden in a school.
    Hide,
    /// Kill a machine that is looking for the diver.
    Ambush,
    /// Kill a machine that only the fish give away.
    Radar,
    /// Throw a lure.
    Lure,
    /// Hide in the school that the lure has drawn.
    Screen,
}

impl TutorialStep {
    /// Every step, in order.
    pub const ALL: [Self; 5] = [Self::Hide, Self::Ambush, Self::Radar, Self::Lure, Self::Screen];
}
