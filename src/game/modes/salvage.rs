//! Salvage: a race to break crates, which sink in as fast as they are broken, while machines get in the way.

use std::f32::consts::TAU;

use glam::Vec3;

use super::contest;
use super::context::ModeContext;
use super::game_mode::GameMode;
use super::resumption::Resumption;
use super::score_pool::ScorePool;
use super::squads::{self, SquadMembers, SquadSpawn};
use crate::game::components::{Body, LagCompensation};
use crate::game::content::modes::SalvageConfig;
use crate::game::state::{EndReason, MatchPhase, MatchState, ModeState};
use crate::game::systems::machines::MachineGrade;
use crate::game::systems::spawn_points::{drop_point, SpawnRules};
use crate::game::{ticks, TICKS_PER_SECOND};

/// A crate takes the emptiest of this many random spots, which spreads crates out and keeps divers moving.
const SPOTS_TRIED: usize = 4;

pub struct Salvage {
    config: SalvageConfig,
    pool: ScorePool,
    /// A shuffle bag of indices into `crate_kinds`. Unlike independent rolls, it gives every match its share of gold.
    deck: Vec<usize>,
    /// The tick at which each recently broken crate is replaced.
    replacement_ticks: Vec<u32>,
    squads_spawned: usize,
    /// Counts only ticks in which a diver is alive and there is room for more machines.
    ticks_since_squad: u32,
}

impl GameMode for Salvage {
    fn countdown_seconds(&self) -> f32 {
        self.config.countdown_seconds
    }

    fn spawn_rules(&self) -> SpawnRules {
        SpawnRules::apart(self.config.spawn_distance, self.config.shield_seconds)
    }

    fn state(&self) -> ModeState {
        ModeState::Salvage
    }

    fn resume(&mut self, from: &Resumption, match_state: &mut MatchState) {
        contest::resume_clock(from, match_state, self.config.countdown_seconds, self.config.seconds);
    }

    fn update(&mut self, context: &mut ModeContext) {
        self.pool.update(context);
        let divers = context.players.present_count();
        let growth = 1.0 + self.config.growth_per_diver * divers.saturating_sub(1) as f32;
        self.spawn_crates(context, growth);
        if context.match_state.phase == MatchPhase::Countdown {
            contest::count_down(context, self.config.countdown_seconds, 1, self.config.seconds * TICKS_PER_SECOND);
        } else if context.tick >= context.match_state.deadline {
            context.end_match(EndReason::TimeUp, contest::leader(context));
        } else {
            contest::schedule_respawns(context, self.config.respawn_seconds);
            self.spawn_machines(context, growth);
        }
    }
}

impl Salvage {
    pub fn new(config: &SalvageConfig) -> Self {
        Self {
            config: config.clone(),
            pool: ScorePool::default(),
            deck: Vec::new(),
            replacement_ticks: Vec::new(),
            squads_spawned: 0,
            ticks_since_squad: 0,
        }
    }

    /// Spawns at most one crate a tick, because spawns are deferred and each crate must keep away from the previous
    /// one.
    fn spawn_crates(&mut self, context: &mut ModeContext, growth: f32) {
        let due = context.tick + ticks(self.config.crate_seconds);
        self.replacement_ticks.extend(context.sets.crates.left().iter().map(|_| due));
        self.replacement_ticks.retain(|&due| due > context.tick);
        let wanted = (f32::from(self.config.crates) * growth).round() as usize;
        if context.sets.crates.members().len() + self.replacement_ticks.len() >= wanted {
            return;
        }
        if self.deck.is_empty() {
            let kinds = self.config.crate_kinds.iter().enumerate();
            self.deck.extend(kinds.flat_map(|(kind, &(_, count))| std::iter::repeat_n(kind, count.into())));
        }
        let (name, _) = &self.config.crate_kinds[self.deck.swap_remove(context.random.index(self.deck.len()))];
        let floor = empty_spot(context);
        let body = Body::at(drop_point(context.level, floor, self.config.drop_height), context.random.unit() * TAU);
        if let Some(blueprint) = context.content.blueprints.named(name) {
            context.changes.spawn(blueprint, (body, LagCompensation::new(&body)));
        }
    }

    fn spawn_machines(&mut self, context: &mut ModeContext, growth: f32) {
        squads::give_search_targets(context);
        let has_room = (context.sets.machines.members().len() as f32) < f32::from(self.config.max_alive) * growth;
        self.ticks_since_squad += u32::from(has_room && !context.sets.divers.members().is_empty());
        if self.ticks_since_squad < ticks(self.config.squad_seconds / growth) || self.config.squads.is_empty() {
            return;
        }
        let (name, size) = &self.config.squads[self.squads_spawned % self.config.squads.len()];
        let SalvageConfig { spawn_distance: distance, drop_height, .. } = self.config;
        let spawn = SquadSpawn { distance, drop_height, in_view: false };
        let health_scale = if squads::is_boss(context.content, name) { growth } else { 1.0 };
        let grade = MachineGrade { health_scale, ..MachineGrade::default() };
        squads::spawn(context, &[SquadMembers { blueprint: name, count: *size, grade }], spawn);
        (self.ticks_since_squad, self.squads_spawned) = (0, self.squads_spawned + 1);
    }
}

/// A spot on the open floor that is far from other crates and from divers.
fn empty_spot(context: &mut ModeContext) -> Vec3 {
    // Stay short of the cliffs, or the emptiest spots would all lie along them.
    let reach = context.level.def.reach * 0.85;
    let spots = [(); SPOTS_TRIED].map(|()| context.level.open_spot_near(Vec3::ZERO, reach, context.random));
    let clearance = |spot: &Vec3| {
        let others = context.sets.crates.members().iter().chain(context.sets.divers.members());
        let bodies = others.filter_map(|&other| context.world.copied::<Body>(other));
        bodies.map(|body| (body.position - spot).with_y(0.0).length()).fold(f32::MAX, f32::min)
    };
    spots.into_iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or_default()
}
