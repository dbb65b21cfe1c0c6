//! Deathmatch: everyone against everyone, or team against team, with a point for a kill.

use super::context::ModeContext;
use super::game_mode::GameMode;
use super::resumption::Resumption;
use super::score_pool::ScorePool;
use super::{contest, exposure};
use crate::game::content::modes::DeathmatchConfig;
use crate::game::state::{EndReason, MatchPhase, MatchState, ModeState};
use crate::game::systems::spawn_points::SpawnRules;
use crate::game::TICKS_PER_SECOND;

pub struct Deathmatch {
    config: DeathmatchConfig,
    pool: ScorePool,
}

impl Deathmatch {
    pub fn new(config: &DeathmatchConfig) -> Self {
        Self { config: *config, pool: ScorePool::default() }
    }
}

impl GameMode for Deathmatch {
    fn countdown_seconds(&self) -> f32 {
        self.config.countdown_seconds
    }

    fn spawn_rules(&self) -> SpawnRules {
        SpawnRules::apart(self.config.spawn_distance, self.config.shield_seconds)
    }

    fn state(&self) -> ModeState {
        ModeState::Deathmatch
    }

    fn resume(&mut self, from: &Resumption, match_state: &mut MatchState) {
        contest::resume_clock(from, match_state, self.config.countdown_seconds, self.config.seconds);
    }

    fn update(&mut self, context: &mut ModeContext) {
        self.pool.update(context);
        if context.match_state.phase == MatchPhase::Countdown {
            // One diver is enough to start, since others may join at any time.
            contest::count_down(context, self.config.countdown_seconds, 1, self.config.seconds * TICKS_PER_SECOND);
        } else if contest::is_score_limit_reached(context) {
            context.end_match(EndReason::ScoreReached, contest::leader(context));
        } else if context.tick >= context.match_state.deadline {
            context.end_match(EndReason::TimeUp, contest::leader(context));
        } else {
            contest::schedule_respawns(context, self.config.respawn_seconds);
            if let Some(seconds) = self.config.camp_seconds {
                exposure::mark_campers(context, seconds);
            }
        }
    }
}
