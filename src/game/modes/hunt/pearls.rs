//! Pearls, which tempt hiders into the open.

use glam::Vec3;

use crate::engine::ecs::Handle;
use crate::game::components::{Body, Pickup};
use crate::game::content::modes::PearlConfig;
use crate::game::level::Level;
use crate::game::messages::Event;
use crate::game::modes::context::ModeContext;
use crate::game::state::Player;
use crate::game::ticks;

/// A pearl takes the best of this many random spots.
const SPOTS_TRIED: usize = 4;
/// The best spot is this many metres from a school: in the open, and within a dash.
const DISTANCE_FROM_FISH: f32 = 7.0;
/// No pearl appears within this many metres of a diver or of another pearl.
const CLEARANCE: f32 = 5.0;

pub struct Pearls {
    config: PearlConfig,
    spots: Vec<Vec3>,
    /// The tick at which each pearl that was lately taken is replaced.
    replacement_ticks: Vec<u32>,
}

impl Pearls {
    pub fn new(config: &PearlConfig, level: &Level) -> Self {
        let def = &level.def;
        let spawns = def.diver_spawns.iter().map(|spawn| spawn.at).chain(def.machine_spawns.iter().copied());
        let places = if def.pearls.is_empty() { spawns.collect() } else { def.pearls.clone() };
        let spots = places.into_iter().map(|place| level.on_floor(level.floor.nearest_open(place.into()))).collect();
        Self { config: config.clone(), spots, replacement_ticks: Vec::new() }
    }

    /// Pays for the pearls that were taken in this tick, and adds one if any is due.
    pub fn update(&mut self, context: &mut ModeContext) {
        for event in context.events.iter() {
            let &Event::PickedUp { diver, pickup } = event else { continue };
            let points = context.content.component_of::<Pickup>(pickup).map_or(0, |pickup| pickup.points);
            let is_taker = |player: &&mut Player| player.body.is_some_and(|body| body.id() == diver);
            if let Some(Player { state, .. }) = context.players.iter_mut().find(is_taker).filter(|_| points > 0) {
                state.score = state.score.saturating_add(points);
                self.replacement_ticks.push(context.tick + ticks(self.config.replace_seconds));
            }
        }
        self.replacement_ticks.retain(|&due| due > context.tick);
        if self.lying(context).count() + self.replacement_ticks.len() >= usize::from(self.config.count) {
            return;
        }
        if let Some((blueprint, spot)) =
            context.content.blueprints.named(&self.config.blueprint).zip(self.free_spot(context))
        {
            context.changes.spawn(blueprint, (Body::at(spot, 0.0),));
        }
    }

    pub fn clear(&mut self, context: &mut ModeContext) {
        self.replacement_ticks.clear();
        for pearl in Vec::from_iter(self.lying(context)) {
            context.changes.despawn(pearl);
        }
    }

    /// The pearls in the level.
    fn lying<'a>(&'a self, context: &'a ModeContext) -> impl Iterator<Item = Handle> + 'a {
        let is_pearl =
            |&pickup: &Handle| context.world.blueprint(pickup).is_some_and(|it| it.name == self.config.blueprint);
        context.sets.pickups.members().iter().copied().filter(is_pearl)
    }

    fn free_spot(&self, context: &mut ModeContext) -> Option<Vec3> {
        let tried = [(); SPOTS_TRIED].map(|()| self.spots[context.random.index(self.spots.len())]);
        let is_free = |spot: &Vec3| {
            let mut others = self.lying(context).chain(context.sets.divers.members().iter().copied());
            others.all(|other| {
                context.world.copied::<Body>(other).is_none_or(|it| it.position.distance(*spot) > CLEARANCE)
            })
        };
        let error = |spot: &Vec3| {
            let gap = context.cover.schools.iter().map(|school| school.distance(*spot)).fold(f32::MAX, f32::min);
            (gap - DISTANCE_FROM_FISH).abs()
        };
        tried.into_iter().filter(is_free).min_by(|a, b| error(a).total_cmp(&error(b)))
    }
}
