//! [`ModeConfig`]: one mode's file, whichever rules it is for.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use super::deathmatch::DeathmatchConfig;
use super::duel::DuelConfig;
use super::limits::MatchLimits;
use super::salvage::SalvageConfig;
use super::survival::SurvivalConfig;
use crate::engine::content::{ContentError, RonNode};
use crate::game::components::MAX_PLAYERS;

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
    pub fn points_for_kill(self, bounty: u32) -> u32 {
        match self {
            Self::Survival => bounty,
            Self::Deathmatch => 1,
            Self::Salvage | Self::Duel => 0,
        }
    }
}

/// The contents of `modes/NAME.ron`.
#[derive(Clone, Debug)]
pub enum ModeConfig {
    /// Together against waves of machines, until every diver is down.
    Survival(SurvivalConfig),
    /// A race to break crates, against the clock.
    Salvage(SalvageConfig),
    /// Everyone against everyone, to a score or a time.
    Deathmatch(DeathmatchConfig),
    /// One against one, with one life a round.
    Duel(DuelConfig),
}

impl ModeConfig {
    pub fn kind(&self) -> ModeKind {
        match self {
            Self::Survival(_) => ModeKind::Survival,
            Self::Salvage(_) => ModeKind::Salvage,
            Self::Deathmatch(_) => ModeKind::Deathmatch,
            Self::Duel(_) => ModeKind::Duel,
        }
    }

    /// How many players the mode allows, bots included.
    pub fn player_range(&self) -> RangeInclusive<usize> {
        self.kind().player_range()
    }

    /// The mode's limits, each `None` if the mode has no such limit.
    pub fn limits(&self) -> MatchLimits {
        match self {
            Self::Survival(_) => MatchLimits::default(),
            Self::Salvage(config) => MatchLimits { score: None, seconds: Some(config.seconds) },
            Self::Deathmatch(config) => MatchLimits { score: Some(config.score), seconds: Some(config.seconds) },
            Self::Duel(config) => MatchLimits { score: Some(config.score), seconds: None },
        }
    }

    /// A copy of this mode with `limits`, each clamped to its range. A limit that is `None`, or that the mode does not
    /// have, is ignored.
    pub fn with_limits(&self, limits: MatchLimits) -> Self {
        let score = |default| limits.score.map_or(default, |score| score.clamp(1, MatchLimits::MAX_SCORE));
        let seconds = |default| limits.seconds.map_or(default, |seconds| seconds.clamp(1, MatchLimits::MAX_SECONDS));
        let mut mode = self.clone();
        match &mut mode {
            Self::Survival(_) => {}
            Self::Salvage(config) => config.seconds = seconds(config.seconds),
            Self::Deathmatch(config) => (config.score, config.seconds) = (score(config.score), seconds(config.seconds)),
            Self::Duel(config) => config.score = score(config.score),
        }
        mode
    }

    pub fn read(file: &RonNode) -> Result<Self, ContentError> {
        match file.variant() {
            Some(("Survival", rules)) => rules.read().map(Self::Survival),
            Some(("Salvage", rules)) => rules.read().map(Self::Salvage),
            Some(("Deathmatch", rules)) => rules.read().map(Self::Deathmatch),
            Some(("Duel", rules)) => rules.read().map(Self::Duel),
            _ => Err(file.error("expected the rules of a mode: Survival(…), Salvage(…), Deathmatch(…) or Duel(…)")),
        }
    }
}
