//! The rules of a match: who appears, what scores, and when it ends.

mod survival;

use std::ops::RangeInclusive;

use survival::Survival;
pub use survival::SurvivalPlan;

use super::Game;
use crate::engine::content::{Fault, Node};

/// The contents of `modes/NAME.ron`.
#[derive(Clone, Debug)]
pub enum ModePlan {
    /// Waves of machines, until every diver is down.
    Survival(SurvivalPlan),
}

/// What ends a match, for its host to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The score that wins.
    pub score: Option<u32>,
    /// The length of the match.
    pub seconds: Option<u32>,
}

impl ModePlan {
    /// How many divers it is for, bots included.
    pub fn divers(&self) -> RangeInclusive<usize> {
        match self {
            Self::Survival(_) => 1..=8,
        }
    }

    /// Its limits, each `None` if the mode has no such limit.
    pub fn limits(&self) -> Limits {
        match self {
            Self::Survival(_) => Limits::default(),
        }
    }

    /// The same mode with other limits. One that is `None`, or that the mode does not have, changes nothing.
    pub fn with_limits(&self, _limits: Limits) -> Self {
        self.clone()
    }

    pub(super) fn read(file: &Node) -> Result<Self, Fault> {
        match file.variant() {
            Some(("Survival", rules)) => rules.read().map(Self::Survival),
            _ => Err(file.fault("expected the rules of a mode, such as Survival(…)")),
        }
    }
}

/// The part that a match is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Counting down to the next wave.
    #[default]
    Resting,
    /// A wave is on.
    Fighting,
    /// The match has ended.
    Over,
}

/// How the match stands, for the HUD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The part that it is in.
    pub phase: Phase,
    /// The latest wave to begin; 0 before the first.
    pub wave: u16,
    /// Machines of this wave that live or have yet to come.
    pub machines_left: u16,
    /// The tick at which a rest ends, or at which the match ended.
    pub deadline: u32,
}

/// A mode in progress.
pub(super) enum Mode {
    Survival(Survival),
}

impl Mode {
    pub fn begin(plan: &ModePlan) -> Self {
        match plan {
            ModePlan::Survival(plan) => Self::Survival(Survival::begin(plan)),
        }
    }

    pub fn standing(&self) -> Standing {
        match self {
            Self::Survival(survival) => survival.standing,
        }
    }

    pub fn rule(&mut self, game: &mut Game) {
        match self {
            Self::Survival(survival) => survival.rule(game),
        }
    }
}
