//! The configuration of deathmatch.

use nanoserde::DeRon;

use super::limits::MatchLimits;
use super::properties::{BestRuns, KillScore, ModeProperties, Rivalry, TeamPlay};
use super::schools::{self, SchoolRules};
use crate::engine::content::{FieldLimit, FromRon};
use crate::game::components::MAX_PLAYERS;

pub(super) const PROPERTIES: ModeProperties = ModeProperties {
    name: "deathmatch",
    players: 2..=MAX_PLAYERS,
    usual_players: 6,
    rivalry: Rivalry::Versus,
    teams: TeamPlay::Optional,
    kill_score: KillScore::OnePoint,
    best_runs: BestRuns::NotKept,
    freezes_in_countdown: true,
    saves_runs: false,
    has_scattered_targets: false,
};

/// The `Deathmatch(…)` record of a mode file.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct DeathmatchConfig {
    /// The number of kills that wins the match. A team needs twice as many.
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
    #[nserde(default)]
    pub schools: SchoolRules,
    /// A diver who stays among fish for this long without landing a hit is marked to everyone.
    pub camp_seconds: Option<f32>,
}

impl FromRon for DeathmatchConfig {
    const LIMITS: &'static [FieldLimit] = &[
        ("score", 1.0..=MatchLimits::MAX_SCORE as f64),
        ("seconds", 1.0..=MatchLimits::MAX_SECONDS as f64),
        ("countdown_seconds", 0.0..=60.0),
        ("respawn_seconds", 0.1..=60.0),
        ("shield_seconds", 0.0..=60.0),
        ("spawn_distance", 0.0..=200.0),
        schools::AT_LEAST,
        schools::WIDTH,
        schools::DENSITY,
        ("camp_seconds", 1.0..=3_600.0),
    ];
}
