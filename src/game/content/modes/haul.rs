//! The configuration of a haul.

use nanoserde::DeRon;

use super::limits::MatchLimits;
use super::properties::{BestRuns, KillScore, ModeProperties, Rivalry, TeamPlay};
use super::schools::{self, SchoolRules};
use crate::engine::content::{ContentError, FieldLimit, FromRon, RonNode};
use crate::engine::ecs::Blueprints;
use crate::game::components::MAX_PLAYERS;
use crate::game::content::references::require;

pub(super) const PROPERTIES: ModeProperties = ModeProperties {
    name: "haul",
    players: 2..=MAX_PLAYERS,
    usual_players: 6,
    rivalry: Rivalry::Versus,
    teams: TeamPlay::Always,
    kill_score: KillScore::OnePoint,
    best_runs: BestRuns::NotKept,
    freezes_in_countdown: true,
    saves_runs: false,
    has_scattered_targets: false,
};

/// The `Haul(…)` record of a mode file.
#[derive(Clone, Debug, DeRon)]
pub struct HaulConfig {
    /// The number of deliveries that wins the match.
    pub score: u32,
    /// The match's time limit.
    pub seconds: u32,
    /// The length of the countdown before the match.
    pub countdown_seconds: f32,
    /// The delay between a death and the respawn.
    pub respawn_seconds: f32,
    /// The length of spawn protection, which ends early if the diver fires.
    pub shield_seconds: f32,
    /// A diver respawns about this many metres from the nearest enemy.
    pub spawn_distance: f32,
    #[nserde(default)]
    pub schools: SchoolRules,
    /// The name of the strongbox's blueprint.
    pub strongbox: String,
    /// The name of the bells' blueprint.
    pub bell: String,
    /// The delay between a delivery and the next box.
    pub box_seconds: f32,
    /// A box that lies untouched for this long goes back to the middle.
    pub return_seconds: f32,
    /// How long a school follows a carrier whose team has lured it.
    pub follow_seconds: f32,
    /// Once a team has held the box for this long, no school hides its carrier.
    pub hidden_carry_seconds: f32,
    /// How long one lure takes to come back.
    pub lure_seconds: f32,
    /// The carrier's own score for a delivery.
    pub delivery_points: u32,
}

impl FromRon for HaulConfig {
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
        ("box_seconds", 0.0..=60.0),
        ("return_seconds", 1.0..=3_600.0),
        ("follow_seconds", 0.0..=3_600.0),
        ("hidden_carry_seconds", 1.0..=3_600.0),
        ("lure_seconds", 1.0..=3_600.0),
        ("delivery_points", 0.0..=100_000.0),
    ];
}

impl HaulConfig {
    /// Reads the record, and checks the blueprints that it names.
    pub(super) fn read(record: &RonNode, blueprints: &Blueprints) -> Result<Self, ContentError> {
        let config = record.read()?;
        require(blueprints, record.field_or_self("strongbox"), &["Strongbox", "Frame", "Loose"])?;
        require(blueprints, record.field_or_self("bell"), &["Bell"])?;
        Ok(config)
    }
}
