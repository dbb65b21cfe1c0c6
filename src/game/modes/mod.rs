//! The rules of a match: who appears, what scores, and when it ends.

mod contest;
mod deathmatch;
mod duel;
mod revival;
mod salvage;
mod squads;
mod standing;
mod survival;

use std::ops::RangeInclusive;

pub use deathmatch::DeathmatchPlan;
use duel::Duel;
pub use duel::DuelPlan;
pub use revival::RevivalPlan;
use salvage::Salvage;
pub use salvage::SalvagePlan;
pub use standing::{Ending, ModeKind, Phase, Standing};
use survival::Survival;
pub use survival::{Checkpoint, LessonPlan, SurvivalPlan, Task};

use super::players::PlayerId;
use super::spawns::Arrivals;
use super::{ticks, Game};
use crate::engine::content::{Fault, Node};

/// The contents of `modes/NAME.ron`.
#[derive(Clone, Debug)]
pub enum ModePlan {
    /// Together against waves of machines, until every diver is down.
    Survival(SurvivalPlan),
    /// A race to break crates, against the clock.
    Salvage(SalvagePlan),
    /// Everyone against everyone, to a score or a time.
    Deathmatch(DeathmatchPlan),
    /// One against one, with one life a round.
    Duel(DuelPlan),
}

/// What ends a match, for its host to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The score that wins.
    pub score: Option<u32>,
    /// The length of the match.
    pub seconds: Option<u32>,
}

impl Limits {
    /// The highest score limit. The lowest is 1.
    pub const MAX_SCORE: u32 = 1_000;
    /// The longest match: a day. The shortest is a second.
    pub const MAX_SECONDS: u32 = 86_400;
}

impl ModePlan {
    /// Which rules it sets the figures of.
    pub fn kind(&self) -> ModeKind {
        match self {
            Self::Survival(_) => ModeKind::Survival,
            Self::Salvage(_) => ModeKind::Salvage,
            Self::Deathmatch(_) => ModeKind::Deathmatch,
            Self::Duel(_) => ModeKind::Duel,
        }
    }

    /// How many divers it is for, bots included.
    pub fn divers(&self) -> RangeInclusive<usize> {
        self.kind().divers()
    }

    /// Its limits, each `None` if the mode has no such limit.
    pub fn limits(&self) -> Limits {
        match self {
            Self::Survival(_) => Limits::default(),
            Self::Salvage(plan) => Limits { score: None, seconds: Some(plan.seconds) },
            Self::Deathmatch(plan) => Limits { score: Some(plan.score), seconds: Some(plan.seconds) },
            Self::Duel(plan) => Limits { score: Some(plan.score), seconds: None },
        }
    }

    /// The same mode with other limits, each brought into range. One that is `None`, or that the mode does not
    /// have, changes nothing.
    pub fn with_limits(&self, limits: Limits) -> Self {
        let score = |usual| limits.score.map_or(usual, |score| score.clamp(1, Limits::MAX_SCORE));
        let seconds = |usual| limits.seconds.map_or(usual, |seconds| seconds.clamp(1, Limits::MAX_SECONDS));
        let mut mode = self.clone();
        match &mut mode {
            Self::Survival(_) => {}
            Self::Salvage(plan) => plan.seconds = seconds(plan.seconds),
            Self::Deathmatch(plan) => (plan.score, plan.seconds) = (score(plan.score), seconds(plan.seconds)),
            Self::Duel(plan) => plan.score = score(plan.score),
        }
        mode
    }

    pub(super) fn read(file: &Node) -> Result<Self, Fault> {
        match file.variant() {
            Some(("Survival", rules)) => rules.read().map(Self::Survival),
            Some(("Salvage", rules)) => rules.read().map(Self::Salvage),
            Some(("Deathmatch", rules)) => rules.read().map(Self::Deathmatch),
            Some(("Duel", rules)) => rules.read().map(Self::Duel),
            _ => Err(file.fault("expected the rules of a mode: Survival(…), Salvage(…), Deathmatch(…) or Duel(…)")),
        }
    }

    /// How a match stands at tick 0.
    pub(super) fn opening(&self) -> Standing {
        let (seconds, round) = match self {
            Self::Survival(plan) => (plan.first_rest_seconds, 0),
            Self::Salvage(plan) => (plan.countdown_seconds, 0),
            Self::Deathmatch(plan) => (plan.countdown_seconds, 0),
            Self::Duel(plan) => (plan.countdown_seconds, 1),
        };
        let (kind, score_limit) = (self.kind(), self.limits().score);
        let last_wave = if let Self::Survival(plan) = self { plan.waves.len() as u16 } else { 0 };
        Standing { kind, deadline: ticks(seconds), round, last_wave, score_limit, ..Standing::default() }
    }

    pub(super) fn arrivals(&self) -> Arrivals {
        let (apart, shield_seconds) = match self {
            Self::Survival(plan) => (None, plan.shield_seconds),
            Self::Salvage(plan) => (Some(plan.spawn_distance), plan.shield_seconds),
            Self::Deathmatch(plan) => (Some(plan.spawn_distance), plan.shield_seconds),
            Self::Duel(plan) => (Some(plan.spawn_distance), 0.0),
        };
        Arrivals { apart, shield_seconds }
    }
}

/// A mode in progress.
pub(super) enum Mode {
    Survival(Survival),
    Salvage(Salvage),
    Deathmatch(DeathmatchPlan),
    Duel(Duel),
}

impl Mode {
    pub fn begin(plan: &ModePlan) -> Self {
        match plan {
            ModePlan::Survival(plan) => Self::Survival(Survival::begin(plan)),
            ModePlan::Salvage(plan) => Self::Salvage(Salvage::begin(plan)),
            ModePlan::Deathmatch(plan) => Self::Deathmatch(*plan),
            ModePlan::Duel(plan) => Self::Duel(Duel::begin(plan)),
        }
    }

    pub fn rule(&mut self, game: &mut Game) {
        match self {
            _ if game.standing.phase == Phase::Over => {}
            Self::Survival(survival) => survival.rule(game),
            Self::Salvage(salvage) => salvage.rule(game),
            Self::Deathmatch(plan) => deathmatch::rule(plan, game),
            Self::Duel(duel) => duel.rule(game),
        }
    }
}

/// Ends the match. The fallen stay down.
fn end(game: &mut Game, ending: Ending, winner: Option<PlayerId>) {
    let (phase, deadline, ending) = (Phase::Over, game.tick, Some(ending));
    game.standing = Standing { phase, deadline, ending, winner, paused: false, exposed: false, ..game.standing };
    for player in game.players.iter_mut().filter(|player| player.is_down(&game.world)) {
        (player.tally.returns_at, player.tally.revival) = (None, 0);
    }
}
