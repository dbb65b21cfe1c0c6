//! Load testing: filling a match with machines and watching where they go, for `simulate` and for tests of navigation.

use std::sync::Arc;

use hecs::With;

use crate::engine::ecs::Blueprint;
use crate::game::components::{Body, Brain, Cloak, DiverState, Frame, Health, Intent, Locomotion, Net, Phases};
use crate::game::Game;

/// Added machines appear within this many metres of a spawn point.
const SPAWN_SPREAD: f32 = 8.0;

impl Game {
    /// Spawns machines up to `count`, of each kind in turn, and heals the divers so that the match goes on. Bosses are
    /// left out, and so are machines that need a school to themselves. Call it before each tick.
    pub fn top_up_machines(&mut self, count: usize) {
        let (content, level) = (self.content.clone(), self.level.clone());
        let is_common = |kind: &&Arc<Blueprint>| {
            kind.get::<Brain>().is_some()
                && kind.get::<Phases>().is_none()
                && kind.get::<Cloak>().is_none()
                && kind.get::<Net>().is_none()
        };
        let kinds = || content.blueprints.iter().filter(is_common);
        for index in self.sets.machines.members().len()..count {
            let Some(kind) = kinds().nth((index + self.tick as usize) % kinds().count().max(1)) else { break };
            let spawn = level.def.machine_spawns[self.random.index(level.def.machine_spawns.len())];
            let spot = level.open_spot_near(level.on_floor(spawn.into()), SPAWN_SPREAD, &mut self.random);
            let feet = kind.get::<Frame>().map_or(spot, |frame| level.nav_grid(frame).nearest_walkable(spot));
            self.add_machine(&kind.name, Body::at(feet, 0.0));
        }
        for health in self.world.query::<With<&mut Health, &DiverState>>() {
            health.lost = 0.0;
        }
    }

    /// The id of each machine and animal that has somewhere to go and is not there yet.
    pub fn moving_entities(&self) -> impl Iterator<Item = u32> + '_ {
        let movers = self.sets.machines.members().iter().chain(self.sets.sharks.members());
        movers.filter_map(|&handle| {
            let goal = self.world.copied::<Intent>(handle).filter(|intent| intent.speed_fraction > 0.0)?.goal?;
            (!self.world.get::<Locomotion>(handle)?.has_reached(goal)).then_some(handle.id())
        })
    }
}
