//! What mutators do beyond changing the diver's stats: lethal weapons, shorter sight, and lures that come back.

use crate::engine::ai::Senses;
use crate::engine::ecs::{Signals, World};
use crate::game::components::{Brain, DiverState, Health, HitZone, Phases, PlayerId, Role};
use crate::game::content::Content;
use crate::game::messages::Damage;
use crate::game::rules::DiverStats;
use crate::game::state::EntitySets;
use crate::game::ticks;

/// Makes a hit from a lethal weapon cost a diver or a machine all of its health. Armour and bosses withstand it.
pub fn make_hits_lethal(content: &Content, world: &World, signals: &mut Signals) {
    let is_lethal = |slot: u8| content.is_lethal(slot);
    for damage in
        signals.pending::<Damage>().filter(|it| it.weapon.is_some_and(is_lethal) && it.zone != HitZone::Armour)
    {
        let victim = damage.victim;
        if world.has::<PlayerId>(victim) || (world.has::<Brain>(victim) && !world.has::<Phases>(victim)) {
            damage.health_cost = world.copied::<Health>(victim).map(|health| health.points);
        }
    }
}

/// Shortens the sight of each machine that has just appeared.
pub fn shorten_sight(content: &Content, sets: &EntitySets, world: &mut World) {
    for &machine in sets.machines.entered() {
        if let Some(senses) = world.query_one::<&mut Senses>(machine) {
            senses.sight_range *= content.diver.sight;
        }
    }
}

/// Gives thrown lures back, unless the mode does so sooner. A hunter's pulse is no lure.
pub fn return_lures(tick: u32, content: &Content, world: &mut World) {
    let waits = content.active_mutators().iter().filter_map(|mutator| mutator.lure_seconds);
    let Some(due) = waits.reduce(f32::min).map(|seconds| tick + ticks(seconds)) else { return };
    for (state, stats) in world.query::<(&mut DiverState, &DiverStats)>().filter(|it| it.0.role != Role::Hunter) {
        if state.lures >= stats.abilities.lures {
            // A hider may hold more than that, and the mode then needs the timer.
            state.restock_tick *= u32::from(state.role == Role::Hider);
        } else if !(1..=due).contains(&state.restock_tick) {
            state.restock_tick = due;
        } else if tick >= state.restock_tick {
            (state.lures, state.restock_tick) = (state.lures + 1, 0);
        }
    }
}
