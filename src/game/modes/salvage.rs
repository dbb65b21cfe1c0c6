//! Salvage: a race to break crates, which sink in as fast as they are broken, while machines get in the way.

use std::f32::consts::TAU;

use glam::Vec3;
use nanoserde::DeRon;

use super::squads::{self, Entrance};
use super::{contest, Ending, Limits, Phase};
use crate::engine::content::{Limit, Record};
use crate::game::body::Body;
use crate::game::spawns::overhead;
use crate::game::weapons::History;
use crate::game::{ticks, Game, TICKS_PER_SECOND};

/// A crate takes the emptiest of this many random spots, which spreads crates out and keeps divers moving.
const SPOTS_TRIED: usize = 4;

/// The rules of salvage. Distances are in metres.
#[derive(Clone, Debug, DeRon)]
pub struct SalvagePlan {
    /// The length of the match.
    pub seconds: u32,
    /// Before the start.
    pub countdown_seconds: f32,
    /// From a death to a new body.
    pub respawn_seconds: f32,
    /// How long nothing hurts a new body, unless it fires.
    pub shield_seconds: f32,
    /// Divers appear about this far from other divers and machines, and machines this far from divers.
    pub spawn_distance: f32,
    /// How far above the floor crates and machines appear.
    pub drop_height: f32,
    /// Blueprints, each with how many it has in a shuffled deck from which crates are dealt.
    pub crate_kinds: Vec<(String, u16)>,
    /// How many crates lie about for one diver.
    pub crates: u16,
    /// The share of the crates, and of the machines, that each diver after the first adds.
    pub growth_per_diver: f32,
    /// From the breaking of a crate until another comes.
    pub crate_seconds: f32,
    /// Blueprints and counts of the squads that come, in turn.
    pub squads: Vec<(String, u16)>,
    /// Before each squad, for one diver.
    pub squad_seconds: f32,
    /// No squad comes while this many machines live, for one diver.
    pub max_alive: u16,
}

impl Record for SalvagePlan {
    const LIMITS: &'static [Limit] = &[
        ("seconds", 1.0..=Limits::MAX_SECONDS as f64),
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
    plan: SalvagePlan,
    /// Indices into `crate_kinds` that have yet to be dealt. A deck, not dice, so every match has its share of gold.
    deck: Vec<usize>,
    /// For each crate that was lately broken, the tick at which another takes its place.
    replacements: Vec<u32>,
    squads_sent: usize,
    /// Ticks since the last squad or the start.
    lull: u32,
}

impl Salvage {
    pub fn begin(plan: &SalvagePlan) -> Self {
        Self { plan: plan.clone(), deck: Vec::new(), replacements: Vec::new(), squads_sent: 0, lull: 0 }
    }

    pub fn rule(&mut self, game: &mut Game) {
        let divers = game.players.present();
        let growth = 1.0 + self.plan.growth_per_diver * divers.saturating_sub(1) as f32;
        self.stock_crates(game, growth);
        if game.standing.phase == Phase::Resting {
            contest::count_down(game, self.plan.countdown_seconds, 1, self.plan.seconds * TICKS_PER_SECOND);
        } else if game.tick >= game.standing.deadline {
            super::end(game, Ending::TimeUp, contest::leader(&game.players));
        } else {
            contest::respawn_fallen(game, self.plan.respawn_seconds);
            self.send_machines(game, growth);
        }
    }

    /// Adds one crate in a tick at most, so that each knows where the last one is.
    fn stock_crates(&mut self, game: &mut Game, growth: f32) {
        let due = game.tick + ticks(self.plan.crate_seconds);
        self.replacements.extend(game.sets.crates.left().iter().map(|_| due));
        self.replacements.retain(|&due| due > game.tick);
        let wanted = (f32::from(self.plan.crates) * growth).round() as usize;
        if game.sets.crates.members().len() + self.replacements.len() >= wanted {
            return;
        }
        if self.deck.is_empty() {
            let kinds = self.plan.crate_kinds.iter().enumerate();
            self.deck.extend(kinds.flat_map(|(kind, &(_, count))| std::iter::repeat_n(kind, count.into())));
        }
        let (name, _) = &self.plan.crate_kinds[self.deck.swap_remove(game.random.index(self.deck.len()))];
        let floor = empty_spot(game);
        let body = Body::at(overhead(&game.level, floor, self.plan.drop_height), game.random.unit() * TAU);
        if let Some(blueprint) = game.content.blueprints.named(name) {
            game.changes.spawn(blueprint, (body, History::of(&body)));
        }
    }

    fn send_machines(&mut self, game: &mut Game, growth: f32) {
        squads::brief_arrivals(game);
        let has_room = (game.sets.machines.members().len() as f32) < f32::from(self.plan.max_alive) * growth;
        self.lull += u32::from(has_room && !game.sets.divers.members().is_empty());
        if self.lull < ticks(self.plan.squad_seconds / growth) || self.plan.squads.is_empty() {
            return;
        }
        let (name, size) = &self.plan.squads[self.squads_sent % self.plan.squads.len()];
        let SalvagePlan { spawn_distance: distance, drop_height, .. } = self.plan;
        let entrance = Entrance { distance, drop_height, in_view: false, boss_toughness: growth };
        squads::send(game, &[(name, *size)], entrance);
        (self.lull, self.squads_sent) = (0, self.squads_sent + 1);
    }
}

/// A spot on the open floor that is far from other crates and from divers.
fn empty_spot(game: &mut Game) -> Vec3 {
    // Short of the cliffs, or the emptiest spots would all lie along them.
    let reach = game.level.plan.reach * 0.85;
    let spots = [(); SPOTS_TRIED].map(|()| game.level.open_spot_near(Vec3::ZERO, reach, &mut game.random));
    let room = |spot: &Vec3| {
        let others = game.sets.crates.members().iter().chain(game.sets.divers.members());
        let bodies = others.filter_map(|&other| game.world.copied::<Body>(other));
        bodies.map(|body| (body.position - spot).with_y(0.0).length()).fold(f32::MAX, f32::min)
    };
    spots.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default()
}
