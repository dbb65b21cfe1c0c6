//! Salvage: a race to break crates, which sink in as fast as they are broken, while machines get in the way.

use std::f32::consts::TAU;

use glam::Vec3;
use nanoserde::DeRon;

use super::squads::{self, SquadSpawn};
use super::{contest, EndReason, MatchLimits, MatchPhase};
use crate::engine::content::{FieldLimit, FromRon};
use crate::game::body::Body;
use crate::game::spawn_points::drop_point;
use crate::game::weapons::LagCompensation;
use crate::game::{ticks, Game, TICKS_PER_SECOND};

/// A crate takes the emptiest of this many random spots, which spreads crates out and keeps divers moving.
const SPOTS_TRIED: usize = 4;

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

pub struct Salvage {
    config: SalvageConfig,
    /// A shuffle bag of indices into `crate_kinds`. Unlike independent rolls, it gives every match its share of gold.
    deck: Vec<usize>,
    /// The tick at which each recently broken crate is replaced.
    replacement_ticks: Vec<u32>,
    squads_spawned: usize,
    /// Counts only ticks in which a diver is alive and there is room for more machines.
    ticks_since_squad: u32,
}

impl Salvage {
    pub fn new(config: &SalvageConfig) -> Self {
        Self {
            config: config.clone(),
            deck: Vec::new(),
            replacement_ticks: Vec::new(),
            squads_spawned: 0,
            ticks_since_squad: 0,
        }
    }

    pub fn update(&mut self, game: &mut Game) {
        let divers = game.players.present_count();
        let growth = 1.0 + self.config.growth_per_diver * divers.saturating_sub(1) as f32;
        self.spawn_crates(game, growth);
        if game.match_state.phase == MatchPhase::Countdown {
            contest::count_down(game, self.config.countdown_seconds, 1, self.config.seconds * TICKS_PER_SECOND);
        } else if game.tick >= game.match_state.deadline {
            super::end_match(game, EndReason::TimeUp, contest::leader(&game.players));
        } else {
            contest::schedule_respawns(game, self.config.respawn_seconds);
            self.spawn_machines(game, growth);
        }
    }

    /// Spawns at most one crate a tick, because spawns are deferred and each crate must keep away from the previous
    /// one.
    fn spawn_crates(&mut self, game: &mut Game, growth: f32) {
        let due = game.tick + ticks(self.config.crate_seconds);
        self.replacement_ticks.extend(game.sets.crates.left().iter().map(|_| due));
        self.replacement_ticks.retain(|&due| due > game.tick);
        let wanted = (f32::from(self.config.crates) * growth).round() as usize;
        if game.sets.crates.members().len() + self.replacement_ticks.len() >= wanted {
            return;
        }
        if self.deck.is_empty() {
            let kinds = self.config.crate_kinds.iter().enumerate();
            self.deck.extend(kinds.flat_map(|(kind, &(_, count))| std::iter::repeat_n(kind, count.into())));
        }
        let (name, _) = &self.config.crate_kinds[self.deck.swap_remove(game.random.index(self.deck.len()))];
        let floor = empty_spot(game);
        let body = Body::at(drop_point(&game.level, floor, self.config.drop_height), game.random.unit() * TAU);
        if let Some(blueprint) = game.content.blueprints.named(name) {
            game.changes.spawn(blueprint, (body, LagCompensation::new(&body)));
        }
    }

    fn spawn_machines(&mut self, game: &mut Game, growth: f32) {
        squads::give_search_targets(game);
        let has_room = (game.sets.machines.members().len() as f32) < f32::from(self.config.max_alive) * growth;
        self.ticks_since_squad += u32::from(has_room && !game.sets.divers.members().is_empty());
        if self.ticks_since_squad < ticks(self.config.squad_seconds / growth) || self.config.squads.is_empty() {
            return;
        }
        let (name, size) = &self.config.squads[self.squads_spawned % self.config.squads.len()];
        let SalvageConfig { spawn_distance: distance, drop_height, .. } = self.config;
        let spawn = SquadSpawn { distance, drop_height, in_view: false, boss_health_scale: growth };
        squads::spawn(game, &[(name, *size)], spawn);
        (self.ticks_since_squad, self.squads_spawned) = (0, self.squads_spawned + 1);
    }
}

/// A spot on the open floor that is far from other crates and from divers.
fn empty_spot(game: &mut Game) -> Vec3 {
    // Stay short of the cliffs, or the emptiest spots would all lie along them.
    let reach = game.level.def.reach * 0.85;
    let spots = [(); SPOTS_TRIED].map(|()| game.level.open_spot_near(Vec3::ZERO, reach, &mut game.random));
    let clearance = |spot: &Vec3| {
        let others = game.sets.crates.members().iter().chain(game.sets.divers.members());
        let bodies = others.filter_map(|&other| game.world.copied::<Body>(other));
        bodies.map(|body| (body.position - spot).with_y(0.0).length()).fold(f32::MAX, f32::min)
    };
    spots.into_iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or_default()
}
