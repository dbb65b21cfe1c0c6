//! The configuration of survival, with its revivals and its tutorial.

use nanoserde::DeRon;

use super::properties::{BestRuns, KillScore, ModeProperties, Rivalry, TeamPlay};
use super::variety::{EliteConfig, WaveEventConfig};
use crate::engine::content::{ContentError, FieldLimit, FromRon, RonNode};
use crate::engine::ecs::Blueprints;
use crate::game::content::references::{at_least, require, require_each, MACHINE_COMPONENTS};

pub(super) const PROPERTIES: ModeProperties = ModeProperties {
    name: "survival",
    players: 1..=8,
    usual_players: 1,
    rivalry: Rivalry::Cooperative,
    teams: TeamPlay::Never,
    kill_score: KillScore::Bounty,
    best_runs: BestRuns::OnePerDifficulty,
    freezes_in_countdown: false,
    saves_runs: true,
    has_scattered_targets: false,
};

/// The most machines of one kind in a wave, however far the endless waves have grown.
pub const MAX_OF_A_KIND: f32 = 500.0;

/// The `Survival(…)` record of a mode file. Distances are in metres.
#[derive(Clone, Debug, DeRon)]
pub struct SurvivalConfig {
    /// The length of the countdown to the first wave.
    pub first_rest_seconds: f32,
    /// The rest between waves, counted from when everyone has picked an upgrade.
    pub rest_seconds: f32,
    /// How much longer a rest waits for a diver to pick an upgrade. With `None` there are no upgrades.
    pub choice_seconds: Option<f32>,
    /// For each wave, the blueprints of its machines and how many of each.
    pub waves: Vec<Vec<(String, u16)>>,
    /// Spans of waves, each its first and its last, that come in a random order. A wave is scaled to the strength of the
    /// one whose place it takes.
    #[nserde(default)]
    pub shuffles: Vec<(u16, u16)>,
    /// The share by which the count of each kind may differ from the list. The wave keeps its strength.
    #[nserde(default)]
    pub mix: f32,
    pub elites: Option<EliteConfig>,
    /// Spans of waves, in each of which one wave has one of the `events`.
    #[nserde(default)]
    pub event_spans: Vec<(u16, u16)>,
    #[nserde(default)]
    pub events: Vec<WaveEventConfig>,
    /// Listed waves that take turns in the place of each endless wave that has a boss.
    #[nserde(default)]
    pub endless_bosses: Vec<u16>,
    /// After the last listed wave, this many waves from the end of the list repeat for ever.
    #[nserde(default)]
    pub endless_waves: u16,
    /// The share of its listed size that each endless wave grows by, cumulatively.
    pub endless_growth: f32,
    /// The share of damage that machines gain with each endless wave. Numbers alone never beat a team, since
    /// `max_alive` caps them.
    #[nserde(default)]
    pub endless_fury: f32,
    /// The share of their health that machines gain each time the endless waves start over. Damage alone never beats a
    /// diver whose upgrades kill everything before it attacks.
    #[nserde(default)]
    pub endless_toughness: f32,
    /// The share of its health that a boss gains for each earlier wave that had one.
    #[nserde(default)]
    pub boss_growth: f32,
    /// The share of a wave that each diver after the first adds.
    pub growth_per_diver: f32,
    /// For each wave, the least seconds between two attacks on one diver. The last serves for all later waves.
    #[nserde(default)]
    pub attack_gaps: Vec<f32>,
    /// For each wave, what the damage of machines is multiplied by. The last serves for all later waves.
    #[nserde(default)]
    pub fury: Vec<f32>,
    /// This many of the first waves spawn where a diver is looking.
    #[nserde(default)]
    pub waves_in_view: u16,
    /// The most machines that spawn together, with one diver.
    pub squad_size: u16,
    /// The time between squads.
    pub squad_seconds: f32,
    /// A lull follows this many squads; with 0 there are no lulls.
    #[nserde(default)]
    pub surge_squads: u16,
    /// The time that a lull adds between squads. A boss has a lull before its escort comes.
    #[nserde(default)]
    pub lull_seconds: f32,
    /// No squad spawns while this many machines are alive, with one diver.
    pub max_alive: u16,
    /// Squads use the spawn points that are nearest to being this far from the divers.
    pub spawn_distance: f32,
    /// How far above the floor machines spawn.
    pub drop_height: f32,
    /// After this long with no machine hunting, the sonar tells the machines roughly where a diver is.
    pub sonar_seconds: f32,
    /// Each diver's score for clearing a wave, multiplied by the wave's number.
    pub wave_bonus: u32,
    /// The length of spawn protection after a spawn or a revival. It ends early if the diver fires.
    #[nserde(default)]
    pub shield_seconds: f32,
    /// How teammates revive a fallen diver. With `None`, the fallen wait for the wave to end.
    pub revival: Option<RevivalConfig>,
    /// The tutorial that opens a player's first dive.
    pub lesson: Option<TutorialConfig>,
}

impl FromRon for SurvivalConfig {
    const LIMITS: &'static [FieldLimit] = &[
        ("first_rest_seconds", 0.0..=3_600.0),
        ("rest_seconds", 0.0..=3_600.0),
        ("choice_seconds", 0.0..=3_600.0),
        ("boss_growth", 0.0..=10.0),
        ("lull_seconds", 0.0..=600.0),
        ("hide_seconds", 0.1..=60.0),
        ("waves", 1.0..=MAX_OF_A_KIND as f64),
        ("mix", 0.0..=0.9),
        ("per_wave", 0.0..=50.0),
        ("toughness", 0.1..=20.0),
        ("reward", 0.0..=100.0),
        ("swell", 0.0..=1.0),
        ("count", 1.0..=100.0),
        ("sink_seconds", 0.5..=10.0),
        ("spread", 0.0..=100.0),
        ("endless_growth", 0.0..=10.0),
        ("endless_toughness", 0.0..=10.0),
        ("endless_fury", 0.0..=10.0),
        ("growth_per_diver", 0.0..=10.0),
        ("attack_gaps", 0.0..=60.0),
        ("fury", 0.0..=100.0),
        ("squad_size", 1.0..=50.0),
        ("squad_seconds", 0.0..=600.0),
        ("max_alive", 1.0..=200.0),
        ("spawn_distance", 0.0..=200.0),
        ("drop_height", 0.0..=40.0),
        ("sonar_seconds", 1.0..=3_600.0),
        ("wave_bonus", 0.0..=10_000.0),
        ("shield_seconds", 0.0..=60.0),
        ("seconds", 0.1..=600.0),
        ("reach", 0.5..=200.0),
        ("health", 0.01..=1.0),
        ("bonus", 0.0..=10_000.0),
    ];
}

impl SurvivalConfig {
    /// Reads the record, and checks the blueprints that it names.
    pub(super) fn read(record: &RonNode, blueprints: &Blueprints) -> Result<Self, ContentError> {
        let config: Self = record.read()?;
        for wave in at_least(1, record.field_or_self("waves"), "wave")? {
            require_each(blueprints, at_least(1, wave, "kind of machine")?, &MACHINE_COMPONENTS)?;
        }
        if let Some(machine) = record.field("lesson").and_then(|tutorial| tutorial.field("machine")) {
            require(blueprints, machine, &MACHINE_COMPONENTS)?;
        }
        config.check_wave_numbers(record)?;
        if let Some(elites) = record.field("elites").filter(|_| config.elites.is_some()) {
            at_least(1, elites.field_or_self("twists"), "twist")?;
            require(blueprints, elites.field_or_self("charge"), &["Charge"])?;
        }
        for (_, event) in record.field_or_self("events").items().iter().filter_map(RonNode::variant) {
            event.field("charge").map(|charge| require(blueprints, charge, &["Charge"])).transpose()?;
            let components = ["Frame", "Hull", "Health", "Crate"];
            event.field("blueprint").map(|kind| require(blueprints, kind, &components)).transpose()?;
        }
        Ok(config)
    }

    fn check_wave_numbers(&self, record: &RonNode) -> Result<(), ContentError> {
        let bosses = Vec::from_iter(self.endless_bosses.iter().map(|&wave| (wave, wave)));
        let last = self.waves.len();
        for (field, spans) in
            [("shuffles", &self.shuffles), ("event_spans", &self.event_spans), ("endless_bosses", &bosses)]
        {
            if !spans.iter().all(|&(first, end)| 1 <= first && first <= end && usize::from(end) <= last) {
                return Err(record
                    .field_or_self(field)
                    .error(format!("`{field}` may only name waves from 1 to {last}, the lower first")));
            }
        }
        if self.shuffles.windows(2).any(|pair| pair[0].1 >= pair[1].0) {
            return Err(record.field_or_self("shuffles").error("`shuffles` must be in order, and must not overlap"));
        }
        Ok(())
    }
}

/// The value for `wave`, which counts from 1, in a list whose last value serves for all later waves.
pub fn for_wave<T: Copy>(list: &[T], wave: u16) -> Option<T> {
    list.iter().take(wave.into()).next_back().copied()
}

/// The `revival` record of a survival mode file.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct RevivalConfig {
    /// How long a teammate must stay in reach. Progress drains at the same rate while none is.
    pub seconds: f32,
    /// How near the teammate must be, in metres.
    pub reach: f32,
    /// The share of full health that the diver comes back with.
    pub health: f32,
    /// The points that the teammate scores.
    pub bonus: u32,
}

/// The `lesson` record of a survival mode file, which configures the tutorial.
#[derive(Clone, Debug, DeRon)]
pub struct TutorialConfig {
    /// The blueprint of the machine that the player practises on.
    pub machine: String,
    /// How long the player must stay hidden, in a school and in a bait ball.
    pub hide_seconds: f32,
}
