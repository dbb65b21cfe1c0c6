//! Game modes: what spawns, what scores, and when the match ends.

mod contest;
mod context;
mod deathmatch;
mod duel;
mod revival;
mod salvage;
mod squads;
mod survival;

pub(super) use context::ModeContext;
pub use survival::Checkpoint;

use duel::Duel;
use salvage::Salvage;
use survival::Survival;

use super::content::modes::{DeathmatchConfig, ModeConfig};
use super::state::{MatchPhase, MatchState};
use super::systems::spawn_points::SpawnRules;
use super::ticks;

/// The running rules of one mode, with the state that only the server keeps.
pub enum ModeRules {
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
}

/// Runs the mode's rules for one tick.
pub(super) fn apply_rules(rules: &mut ModeRules, mut context: ModeContext) {
    match rules {
        _ if context.match_state.phase == MatchPhase::Over => {}
        ModeRules::Survival(survival) => survival.update(&mut context),
        ModeRules::Salvage(salvage) => salvage.update(&mut context),
        ModeRules::Deathmatch(config) => deathmatch::update(config, &mut context),
        ModeRules::Duel(duel) => duel.update(&mut context),
    }
}

/// The state of a match at tick 0.
pub(super) fn initial_state(mode: &ModeConfig) -> MatchState {
    let (seconds, round) = match mode {
        ModeConfig::Survival(config) => (config.first_rest_seconds, 0),
        ModeConfig::Salvage(config) => (config.countdown_seconds, 0),
        ModeConfig::Deathmatch(config) => (config.countdown_seconds, 0),
        ModeConfig::Duel(config) => (config.countdown_seconds, 1),
    };
    let (kind, score_limit) = (mode.kind(), mode.limits().score);
    let last_wave = if let ModeConfig::Survival(config) = mode { config.waves.len() as u16 } else { 0 };
    MatchState { kind, deadline: ticks(seconds), round, last_wave, score_limit, ..MatchState::default() }
}

pub(super) fn spawn_rules(mode: &ModeConfig) -> SpawnRules {
    let (enemy_distance, shield_seconds) = match mode {
        ModeConfig::Survival(config) => (None, config.shield_seconds),
        ModeConfig::Salvage(config) => (Some(config.spawn_distance), config.shield_seconds),
        ModeConfig::Deathmatch(config) => (Some(config.spawn_distance), config.shield_seconds),
        ModeConfig::Duel(config) => (Some(config.spawn_distance), 0.0),
    };
    SpawnRules { enemy_distance, shield_seconds }
}
