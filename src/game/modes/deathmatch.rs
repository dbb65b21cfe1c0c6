//! Deathmatch: everyone against everyone, a point for a kill.

use nanoserde::DeRon;

use super::{contest, EndReason, MatchLimits, MatchPhase};
use crate::engine::content::{FieldLimit, FromRon};
use crate::game::{Game, TICKS_PER_SECOND};

/// The `Deathmatch(…)` record of a mode file.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct DeathmatchConfig {
    /// The number of kills that wins the match.
    pub score: u32,
    /// The match's time limit.
    pub seconds: u32,
    /// The length of the countdown before the match.
    pub countdown_seconds: f32,
    /// The delay between a death and the respawn.
    pub respawn_seconds: f32,
    /// The length of spawn protection, which ends early if the diver fires.
    pub shield_seconds: f32,
    /// A diver spawns about this many metres from the nearest enemy.
    pub spawn_distance: f32,
}

impl FromRon for DeathmatchConfig {
    const LIMITS: &'static [FieldLimit] = &[
        ("score", 1.0..=MatchLimits::MAX_SCORE as f64),
        ("seconds", 1.0..=MatchLimits::MAX_SECONDS as f64),
        ("countdown_seconds", 0.0..=60.0),
        ("respawn_seconds", 0.1..=60.0),
        ("shield_seconds", 0.0..=60.0),
        ("spawn_distance", 0.0..=200.0),
    ];
}

pub fn update(config: &DeathmatchConfig, game: &mut Game) {
    if game.match_state.phase == MatchPhase::Countdown {
        // One diver is enough to start, since others may join at any time.
        contest::count_down(game, config.countdown_seconds, 1, config.seconds * TICKS_PER_SECOND);
    } else if contest::is_score_limit_reached(game) {
        super::end_match(game, EndReason::ScoreReached, contest::leader(&game.players));
    } else if game.tick >= game.match_state.deadline {
        super::end_match(game, EndReason::TimeUp, contest::leader(&game.players));
    } else {
        contest::schedule_respawns(game, config.respawn_seconds);
    }
}
