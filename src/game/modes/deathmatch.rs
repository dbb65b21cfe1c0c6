//! Deathmatch: everyone against everyone, a point for a kill.

use nanoserde::DeRon;

use super::{contest, Ending, Limits, Phase};
use crate::engine::content::{Limit, Record};
use crate::game::{Game, TICKS_PER_SECOND};

/// The rules of a deathmatch.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct DeathmatchPlan {
    /// The kills that win.
    pub score: u32,
    /// The length of the match, if nobody gets that many.
    pub seconds: u32,
    /// Before the start.
    pub countdown_seconds: f32,
    /// From a death to a new body.
    pub respawn_seconds: f32,
    /// How long nothing hurts a new body, unless it fires.
    pub shield_seconds: f32,
    /// A diver appears about this many metres from the nearest foe.
    pub spawn_distance: f32,
}

impl Record for DeathmatchPlan {
    const LIMITS: &'static [Limit] = &[
        ("score", 1.0..=Limits::MAX_SCORE as f64),
        ("seconds", 1.0..=Limits::MAX_SECONDS as f64),
        ("countdown_seconds", 0.0..=60.0),
        ("respawn_seconds", 0.1..=60.0),
        ("shield_seconds", 0.0..=60.0),
        ("spawn_distance", 0.0..=200.0),
    ];
}

pub fn rule(plan: &DeathmatchPlan, game: &mut Game) {
    if game.standing.phase == Phase::Resting {
        // One diver is enough to start, since others may join at any time.
        contest::count_down(game, plan.countdown_seconds, 1, plan.seconds * TICKS_PER_SECOND);
    } else if contest::is_won(game) {
        super::end(game, Ending::ScoreReached, contest::leader(&game.players));
    } else if game.tick >= game.standing.deadline {
        super::end(game, Ending::TimeUp, contest::leader(&game.players));
    } else {
        contest::respawn_fallen(game, plan.respawn_seconds);
    }
}
