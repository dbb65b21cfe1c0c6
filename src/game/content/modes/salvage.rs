//! The configuration of salvage.

use nanoserde::DeRon;

use super::limits::MatchLimits;
use super::properties::{BestRuns, KillScore, ModeProperties, Rivalry, TeamPlay};
use crate::engine::content::{ContentError, FieldLimit, FromRon, RonNode};
use crate::engine::ecs::Blueprints;
use crate::game::components::MAX_PLAYERS;
use crate::game::content::references::{at_least, require_each, MACHINE_COMPONENTS};

pub(super) const PROPERTIES: ModeProperties = ModeProperties {
    name: "salvage",
    players: 1..=MAX_PLAYERS,
    usual_players: 4,
    rivalry: Rivalry::Race,
    teams: TeamPlay::Optional,
    kill_score: KillScore::Nothing,
    best_runs: BestRuns::One,
    freezes_in_countdown: true,
    saves_runs: false,
    has_scattered_targets: true,
};

/// The `Salvage(…)` record of a mode file. Distances are in metres.
#[derive(Clone, Debug, DeRon)]
pub struct SalvageConfig {
    /// The match's time limit.
    pub seconds: u32,
    /// The length of the countdown before the match.
    pub countdown_seconds: f32,
    /// The delay between a death and the respawn.
    pub respawn_seconds: f32,
    /// The length of spawn protection, which ends early if the diver fires.
    pub shield_seconds: f32,
    /// Divers spawn about this far from other divers and machines, and machines this far from divers.
    pub spawn_distance: f32,
    /// How far above the floor crates and machines spawn.
    pub drop_height: f32,
    /// Crate blueprints, each with its number of cards in the shuffled deck from which crates are drawn.
    pub crate_kinds: Vec<(String, u16)>,
    /// How many crates are in the level with one diver.
    pub crates: u16,
    /// The share of the crates, and of the machines, that each diver after the first adds.
    pub growth_per_diver: f32,
    /// The delay between a crate breaking and its replacement spawning.
    pub crate_seconds: f32,
    /// The blueprint and size of each squad of machines. Squads spawn in this order, and then repeat.
    pub squads: Vec<(String, u16)>,
    /// The time between squads, with one diver.
    pub squad_seconds: f32,
    /// No squad spawns while this many machines are alive, with one diver.
    pub max_alive: u16,
}

impl FromRon for SalvageConfig {
    const LIMITS: &'static [FieldLimit] = &[
        ("seconds", 1.0..=MatchLimits::MAX_SECONDS as f64),
        ("countdown_seconds", 0.0..=60.0),
        ("respawn_seconds", 0.1..=60.0),
        ("shield_seconds", 0.0..=60.0),
        ("spawn_distance", 0.0..=200.0),
        ("drop_height", 0.0..=40.0),
        ("crate_kinds", 1.0..=100.0),
        ("crates", 1.0..=40.0),
        ("growth_per_diver", 0.0..=0.5),
        ("crate_seconds", 0.0..=600.0),
        ("squads", 1.0..=20.0),
        ("squad_seconds", 1.0..=3_600.0),
        ("max_alive", 1.0..=20.0),
    ];
}

impl SalvageConfig {
    /// Reads the record, and checks the blueprints that it names.
    pub(super) fn read(record: &RonNode, blueprints: &Blueprints) -> Result<Self, ContentError> {
        let config = record.read()?;
        let crate_kinds = at_least(1, record.field_or_self("crate_kinds"), "kind of crate")?;
        require_each(blueprints, crate_kinds, &["Frame", "Hull", "Health", "Crate"])?;
        require_each(blueprints, record.field_or_self("squads").items(), &MACHINE_COMPONENTS)?;
        Ok(config)
    }
}
