//! Deathmatch: everyone against everyone, a point for a kill.

use super::contest;
use super::context::ModeContext;
use crate::game::content::modes::DeathmatchConfig;
use crate::game::state::{EndReason, MatchPhase};
use crate::game::TICKS_PER_SECOND;

pub fn update(config: &DeathmatchConfig, context: &mut ModeContext) {
    if context.match_state.phase == MatchPhase::Countdown {
        // One diver is enough to start, since others may join at any time.
        contest::count_down(context, config.countdown_seconds, 1, config.seconds * TICKS_PER_SECOND);
    } else if contest::is_score_limit_reached(context) {
        context.end_match(EndReason::ScoreReached, contest::leader(context.players));
    } else if context.tick >= context.match_state.deadline {
        context.end_match(EndReason::TimeUp, contest::leader(context.players));
    } else {
        contest::schedule_respawns(context, config.respawn_seconds);
    }
}
