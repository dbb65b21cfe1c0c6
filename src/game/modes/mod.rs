//! Game modes: what spawns, what scores, and when the match ends.
//!
//! Each mode implements `GameMode`; `deathmatch` is the shortest. `contest`, `exposure`, `restock`, `revival`, `score_pool` and
//! `squads` are parts for modes to share.

mod contest;
mod context;
mod deathmatch;
mod duel;
mod exposure;
mod game_mode;
mod haul;
mod hunt;
mod restock;
mod resumption;
mod revival;
mod salvage;
mod score_pool;
mod squads;
mod survival;

pub(super) use context::ModeContext;
pub(super) use game_mode::GameMode;
pub(super) use resumption::Resumption;
pub use survival::{Checkpoint, RunSchedule};

use super::content::modes::ModeConfig;
use super::content::Content;
use super::level::Level;
use super::state::MatchPhase;

/// The rules that a mode file configures, ready for the first tick.
pub(super) fn create(config: &ModeConfig, content: &Content, level: &Level, seed: u64) -> Box<dyn GameMode> {
    match config {
        ModeConfig::Survival(config) => Box::new(survival::Survival::new(config, seed)),
        ModeConfig::Salvage(config) => Box::new(salvage::Salvage::new(config)),
        ModeConfig::Deathmatch(config) => Box::new(deathmatch::Deathmatch::new(config)),
        ModeConfig::Duel(config) => Box::new(duel::Duel::new(config)),
        ModeConfig::Hunt(config) => Box::new(hunt::Hunt::new(config, content, level)),
        ModeConfig::Haul(config) => Box::new(haul::Haul::new(config, content, level)),
    }
}

/// Runs the mode's rules for one tick, and publishes the state that results.
pub(super) fn apply_rules(mode: &mut dyn GameMode, mut context: ModeContext) {
    if context.match_state.phase != MatchPhase::Over {
        mode.update(&mut context);
        context.match_state.mode = mode.state();
    }
}
