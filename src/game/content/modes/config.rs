//! The list of modes: [`ModeKind`] names each set of rules, and [`ModeConfig`] is one mode file.

use std::ops::RangeInclusive;

use super::deathmatch::{self, DeathmatchConfig};
use super::duel::{self, DuelConfig};
use super::haul::{self, HaulConfig};
use super::hunt::{self, HuntConfig};
use super::limits::MatchLimits;
use super::properties::ModeProperties;
use super::salvage::{self, SalvageConfig};
use super::schools::SchoolRules;
use super::survival::{self, SurvivalConfig};
use crate::engine::content::{ContentError, RonNode};
use crate::engine::ecs::Blueprints;

/// Which rules a match is played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeKind {
    Survival,
    Salvage,
    Deathmatch,
    Duel,
    Hunt,
    Haul,
}

impl ModeKind {
    /// Every kind, in the order of the menus.
    pub const ALL: [Self; 6] = [Self::Survival, Self::Salvage, Self::Deathmatch, Self::Duel, Self::Hunt, Self::Haul];

    pub fn properties(self) -> &'static ModeProperties {
        match self {
            Self::Survival => &survival::PROPERTIES,
            Self::Salvage => &salvage::PROPERTIES,
            Self::Deathmatch => &deathmatch::PROPERTIES,
            Self::Duel => &duel::PROPERTIES,
            Self::Hunt => &hunt::PROPERTIES,
            Self::Haul => &haul::PROPERTIES,
        }
    }
}

/// The contents of `modes/NAME.ron`.
#[derive(Clone, Debug)]
pub enum ModeConfig {
    /// Together against waves of machines, until every diver is down.
    Survival(Box<SurvivalConfig>),
    /// A race to break crates, against the clock.
    Salvage(SalvageConfig),
    /// Everyone against everyone, to a score or a time.
    Deathmatch(DeathmatchConfig),
    /// One against one, with one life a round.
    Duel(DuelConfig),
    /// Hide and seek, in which the caught join the hunters.
    Hunt(HuntConfig),
    /// Two teams carry one strongbox to their bells.
    Haul(HaulConfig),
}

impl ModeConfig {
    pub fn kind(&self) -> ModeKind {
        match self {
            Self::Survival(_) => ModeKind::Survival,
            Self::Salvage(_) => ModeKind::Salvage,
            Self::Deathmatch(_) => ModeKind::Deathmatch,
            Self::Duel(_) => ModeKind::Duel,
            Self::Hunt(_) => ModeKind::Hunt,
            Self::Haul(_) => ModeKind::Haul,
        }
    }

    /// How many players the mode allows, bots included.
    pub fn player_range(&self) -> RangeInclusive<usize> {
        self.kind().properties().players.clone()
    }

    /// The mode's limits, each `None` if the mode has no such limit.
    pub fn limits(&self) -> MatchLimits {
        match self {
            Self::Survival(_) => MatchLimits::default(),
            Self::Salvage(config) => MatchLimits { score: None, seconds: Some(config.seconds) },
            Self::Deathmatch(config) => MatchLimits { score: Some(config.score), seconds: Some(config.seconds) },
            Self::Haul(config) => MatchLimits { score: Some(config.score), seconds: Some(config.seconds) },
            Self::Duel(config) => MatchLimits { score: Some(config.score), seconds: None },
            Self::Hunt(config) => MatchLimits { score: None, seconds: Some(config.seconds) },
        }
    }

    pub fn schools(&self) -> SchoolRules {
        match self {
            Self::Survival(_) | Self::Salvage(_) => SchoolRules::default(),
            Self::Deathmatch(config) => config.schools,
            Self::Duel(config) => config.schools,
            Self::Hunt(config) => config.schools,
            Self::Haul(config) => config.schools,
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
            Self::Hunt(config) => config.seconds = seconds(config.seconds),
            Self::Haul(config) => (config.score, config.seconds) = (score(config.score), seconds(config.seconds)),
        }
        mode
    }

    pub(in crate::game::content) fn read(file: &RonNode, blueprints: &Blueprints) -> Result<Self, ContentError> {
        match file.variant() {
            Some(("Survival", rules)) => SurvivalConfig::read(rules, blueprints).map(Box::new).map(Self::Survival),
            Some(("Salvage", rules)) => SalvageConfig::read(rules, blueprints).map(Self::Salvage),
            Some(("Deathmatch", rules)) => rules.read().map(Self::Deathmatch),
            Some(("Duel", rules)) => rules.read().map(Self::Duel),
            Some(("Hunt", rules)) => HuntConfig::read(rules, blueprints).map(Self::Hunt),
            Some(("Haul", rules)) => HaulConfig::read(rules, blueprints).map(Self::Haul),
            _ => Err(file.error(
                "expected the rules of a mode: Survival(…), Salvage(…), Deathmatch(…), Duel(…), Hunt(…) or Haul(…)",
            )),
        }
    }
}
