//! Free health and ammunition, after a boss and in the tutorial.

use crate::engine::ecs::World;
use crate::game::components::{DiverState, Health};
use crate::game::rules::DiverStats;

/// Heals and restocks every living diver.
pub fn restore_divers(world: &mut World) {
    for (health, state, stats) in world.query::<(&mut Health, &mut DiverState, &DiverStats)>() {
        health.heal(health.points);
        state.restock(stats);
    }
}

/// Refills every diver's health, reserve ammunition and lures.
pub fn resupply(world: &mut World) {
    for (health, state, stats) in world.query::<(&mut Health, &mut DiverState, &DiverStats)>() {
        health.heal(health.points);
        let full = DiverState::new(stats);
        state.ammo.iter_mut().zip(full.ammo).for_each(|(ammo, full)| ammo.reserve = full.reserve);
        state.lures = full.lures;
    }
}
