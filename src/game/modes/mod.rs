//! Game modes: what spawns, what scores, and when the match ends.

mod contest;
mod deathmatch;
mod duel;
mod revival;
mod salvage;
mod squads;
mod state;
mod survival;

use std::ops::RangeInclusive;

pub use deathmatch::DeathmatchConfig;
use duel::Duel;
pub use duel::DuelConfig;
pub use revival::RevivalConfig;
use salvage::Salvage;
pub use salvage::SalvageConfig;
pub use state::{EndReason, MatchPhase, MatchState, ModeKind};
use survival::Survival;
pub use survival::{Checkpoint, SurvivalConfig, TutorialConfig, TutorialStep};

use super::players::PlayerId;
use super::spawn_points::SpawnRules;
use super::{ticks, Game};
use crate::engine::content::{ContentError, RonNode};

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

/// The score limit and time limit of a match, which its host may choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchLimits {
    /// The score that wins the match.
    pub score: Option<u32>,
    /// The match's time limit.
    pub seconds: Option<u32>,
}

impl MatchLimits {
    /// The highest score limit. The lowest is 1.
    pub const MAX_SCORE: u32 = 1_000;
    /// The longest match: a day. The shortest is a second.
    pub const MAX_SECONDS: u32 = 86_400;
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

    pub(super) fn read(file: &RonNode) -> Result<Self, ContentError> {
        match file.variant() {
            Some(("Survival", rules)) => rules.read().map(Self::Survival),
            Some(("Salvage", rules)) => rules.read().map(Self::Salvage),
            Some(("Deathmatch", rules)) => rules.read().map(Self::Deathmatch),
            Some(("Duel", rules)) => rules.read().map(Self::Duel),
            _ => Err(file.error("expected the rules of a mode: Survival(…), Salvage(…), Deathmatch(…) or Duel(…)")),
        }
    }

    /// The state of a match at tick 0.
    pub(super) fn initial_state(&self) -> MatchState {
        let (seconds, round) = match self {
            Self::Survival(config) => (config.first_rest_seconds, 0),
            Self::Salvage(config) => (config.countdown_seconds, 0),
            Self::Deathmatch(config) => (config.countdown_seconds, 0),
            Self::Duel(config) => (config.countdown_seconds, 1),
        };
        let (kind, score_limit) = (self.kind(), self.limits().score);
        let last_wave = if let Self::Survival(config) = self { config.waves.len() as u16 } else { 0 };
        MatchState { kind, deadline: ticks(seconds), round, last_wave, score_limit, ..MatchState::default() }
    }

    pub(super) fn spawn_rules(&self) -> SpawnRules {
        let (enemy_distance, shield_seconds) = match self {
            Self::Survival(config) => (None, config.shield_seconds),
            Self::Salvage(config) => (Some(config.spawn_distance), config.shield_seconds),
            Self::Deathmatch(config) => (Some(config.spawn_distance), config.shield_seconds),
            Self::Duel(config) => (Some(config.spawn_distance), 0.0),
        };
        SpawnRules { enemy_distance, shield_seconds }
    }
}

/// The running rules of one mode, with the state that only the server keeps.
pub(super) enum ModeRules {
    Survival(Survival),
    Salvage(Salvage),
    Deathmatch(DeathmatchConfig),
    Duel(Duel),
}

impl ModeRules {
    pub fn new(config: &ModeConfig) -> Self {
        match config {
            ModeConfig::Survival(config) => Self::Survival(Survival::new(config)),
            ModeConfig::Salvage(config) => Self::Salvage(Salvage::new(config)),
            ModeConfig::Deathmatch(config) => Self::Deathmatch(*config),
            ModeConfig::Duel(config) => Self::Duel(Duel::new(config)),
        }
    }

    pub fn update(&mut self, game: &mut Game) {
        match self {
            _ if game.match_state.phase == MatchPhase::Over => {}
            Self::Survival(survival) => survival.update(game),
            Self::Salvage(salvage) => salvage.update(game),
            Self::Deathmatch(config) => deathmatch::update(config, game),
            Self::Duel(duel) => duel.update(game),
        }
    }
}

/// Ends the match, and cancels pending respawns and revivals.
fn end_match(game: &mut Game, end_reason: EndReason, winner: Option<PlayerId>) {
    let (phase, deadline, end_reason) = (MatchPhase::Over, game.tick, Some(end_reason));
    game.match_state =
        MatchState { phase, deadline, end_reason, winner, paused: false, exposed: false, ..game.match_state };
    for player in game.players.iter_mut().filter(|player| player.is_down(&game.world)) {
        (player.state.respawn_tick, player.state.revival_percent) = (None, 0);
    }
}
