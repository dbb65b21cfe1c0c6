//! The configuration of a duel.

use nanoserde::DeRon;

use super::limits::MatchLimits;
use super::properties::{BestRuns, KillScore, ModeProperties, Rivalry, TeamPlay};
use super::schools::{self, SchoolRules};
use crate::engine::content::{FieldLimit, FromRon};

pub(super) const PROPERTIES: ModeProperties = ModeProperties {
    name: "duel",
    players: 2..=2,
    usual_players: 2,
    rivalry: Rivalry::Versus,
    teams: TeamPlay::Never,
    kill_score: KillScore::Nothing,
    best_runs: BestRuns::NotKept,
    freezes_in_countdown: true,
    saves_runs: false,
    has_scattered_targets: false,
};

/// The `Duel(…)` record of a mode file.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct DuelConfig {
    /// The number of rounds that wins the match.
    pub score: u32,
    /// This many drawn rounds end the match with the score as it stands.
    pub draws: u32,
    /// A round's time limit.
    pub round_seconds: f32,
    /// For this long at the end of a round, fish hide neither diver.
    pub exposed_seconds: f32,
    /// The length of the countdown before each round, and after a pause.
    pub countdown_seconds: f32,
    /// The delay between the end of a round and the next countdown.
    pub rest_seconds: f32,
    /// The divers spawn about this many metres apart.
    pub spawn_distance: f32,
    #[nserde(default)]
    pub schools: SchoolRules,
}

impl FromRon for DuelConfig {
    const LIMITS: &'static [FieldLimit] = &[
        ("score", 1.0..=MatchLimits::MAX_SCORE as f64),
        ("draws", 1.0..=100.0),
        ("round_seconds", 1.0..=3_600.0),
        ("exposed_seconds", 0.0..=3_600.0),
        ("countdown_seconds", 0.0..=60.0),
        ("rest_seconds", 0.0..=60.0),
        ("spawn_distance", 0.0..=200.0),
        schools::AT_LEAST,
        schools::WIDTH,
        schools::DENSITY,
    ];
}
