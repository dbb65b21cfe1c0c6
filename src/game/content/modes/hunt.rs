//! The configuration of a hunt.

use nanoserde::DeRon;

use super::limits::MatchLimits;
use super::properties::{BestRuns, KillScore, ModeProperties, Rivalry, TeamPlay};
use super::schools::{self, SchoolRules};
use crate::engine::content::{ContentError, FieldLimit, FromRon, RonNode};
use crate::engine::ecs::Blueprints;
use crate::game::components::MAX_PLAYERS;
use crate::game::content::references::require;

pub(super) const PROPERTIES: ModeProperties = ModeProperties {
    name: "hunt",
    players: 3..=MAX_PLAYERS,
    usual_players: 5,
    rivalry: Rivalry::Versus,
    teams: TeamPlay::Assigned,
    kill_score: KillScore::Nothing,
    best_runs: BestRuns::NotKept,
    freezes_in_countdown: false,
    saves_runs: false,
    has_scattered_targets: false,
};

/// The `Hunt(…)` record of a mode file.
#[derive(Clone, Debug, DeRon)]
pub struct HuntConfig {
    pub rounds: u16,
    /// A round's time limit, from the hunters' release.
    pub seconds: u32,
    /// The hiders' head start.
    pub hide_seconds: f32,
    /// The delay between the end of a round and the next.
    pub rest_seconds: f32,
    /// The delay between a catch and the hider's return as a hunter.
    pub respawn_seconds: f32,
    /// A diver spawns about this many metres from the nearest other.
    pub spawn_distance: f32,
    /// One in this many divers starts a round as a hunter.
    pub divers_per_hunter: u8,
    #[nserde(default)]
    pub schools: SchoolRules,
    /// The share of their density that schools have lost by the time limit.
    pub thinning: f32,
    /// After this long for each hunter without a catch, a sonar marks every hider for a moment.
    pub sonar_seconds: f32,
    pub hiders: HiderConfig,
    pub hunters: HunterConfig,
    pub pearls: PearlConfig,
}

#[derive(Clone, Copy, Debug, DeRon)]
pub struct HiderConfig {
    /// How long a hider may be out of a school before they trail bubbles.
    pub bubble_seconds: f32,
    pub lures: u8,
    /// How long one lure takes to come back.
    pub lure_seconds: f32,
    pub points_per_second: u32,
    /// The score for lasting to the time limit.
    pub survival_points: u32,
}

#[derive(Clone, Debug, DeRon)]
pub struct HunterConfig {
    /// The name of the only weapon. If the diver does not carry it, hunters get the weapon in the last slot.
    pub weapon: String,
    pub shells: u16,
    /// How long one shell takes to come back.
    pub shell_seconds: f32,
    /// Multiplies the damage of the weapon and of the strike.
    pub damage: f32,
    /// Multiplies the radius of the hole that running opens.
    pub run_scare: f32,
    /// The name of the pulse's blueprint.
    pub pulse: String,
    /// How long the pulse takes to come back.
    pub pulse_seconds: f32,
    pub catch_points: u32,
}

#[derive(Clone, Debug, DeRon)]
pub struct PearlConfig {
    /// The name of a blueprint with a `Pickup`.
    pub blueprint: String,
    /// The most pearls in the level at once.
    pub count: u8,
    /// The delay between a pearl being taken and the next appearing.
    pub replace_seconds: f32,
}

impl FromRon for HuntConfig {
    const LIMITS: &'static [FieldLimit] = &[
        ("rounds", 1.0..=100.0),
        ("seconds", 1.0..=MatchLimits::MAX_SECONDS as f64),
        ("hide_seconds", 0.0..=120.0),
        ("rest_seconds", 0.0..=60.0),
        ("respawn_seconds", 0.1..=60.0),
        ("spawn_distance", 0.0..=200.0),
        ("divers_per_hunter", 2.0..=MAX_PLAYERS as f64),
        schools::AT_LEAST,
        schools::WIDTH,
        schools::DENSITY,
        ("thinning", 0.0..=1.0),
        ("sonar_seconds", 1.0..=3_600.0),
        ("bubble_seconds", 0.5..=3_600.0),
        ("lures", 0.0..=9.0),
        ("lure_seconds", 1.0..=3_600.0),
        ("points_per_second", 0.0..=1_000.0),
        ("survival_points", 0.0..=100_000.0),
        ("shells", 0.0..=99.0),
        ("shell_seconds", 0.1..=3_600.0),
        ("damage", 0.0..=100.0),
        ("run_scare", 0.0..=3.0),
        ("pulse_seconds", 1.0..=3_600.0),
        ("catch_points", 0.0..=100_000.0),
        ("count", 0.0..=32.0),
        ("replace_seconds", 0.0..=3_600.0),
    ];
}

impl HuntConfig {
    /// Reads the record, and checks the blueprints that it names.
    pub(super) fn read(record: &RonNode, blueprints: &Blueprints) -> Result<Self, ContentError> {
        let config = record.read()?;
        require(blueprints, record.field_or_self("hunters").field_or_self("pulse"), &["Pulse", "Expires"])?;
        require(blueprints, record.field_or_self("pearls").field_or_self("blueprint"), &["Pickup"])?;
        Ok(config)
    }
}
