//! Lures: a thrown lure lands and becomes bait, and the nearest school forms a bait ball round it.

use hecs::With;

use crate::engine::ecs::{DeferredChanges, Handle, World};
use crate::game::components::{Bait, Body, Lure, School, SchoolState};
use crate::game::state::EntitySets;
use crate::game::TICK_SECONDS;

/// Turns landed lures into bait, assigns a school to each new bait, and releases schools whose bait has run out.
pub fn update_lures(sets: &EntitySets, world: &mut World, changes: &mut DeferredChanges) {
    for (&lure, _) in world.query::<With<(&Handle, &Body), &Lure>>().filter(|(_, body)| body.grounded) {
        changes.remove::<Lure>(lure);
        changes.activate(lure, "landed");
    }
    for &bait in sets.baits.entered() {
        let Some(body) = world.copied::<Body>(bait) else { continue };
        let schools = world.query::<(&Handle, &School, &mut SchoolState)>();
        let free = schools
            .filter(|(_, school, state)| school.rush_speed.is_some() && state.bait.is_none() && state.leash.is_none());
        let rated = free.map(|(&handle, _, state)| (state.distance(body.position), handle, state));
        if let Some((.., nearest)) = rated.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))) {
            nearest.bait = Some(bait);
        }
    }
    for state in &mut world.query_shared::<&mut SchoolState>() {
        state.bait.take_if(|bait| sets.baits.left().contains(bait));
        let Some(handle) = state.bait.filter(|_| state.ball >= 1.0) else { continue };
        let Some(mut bait) = world.get_mut::<Bait>(handle) else { continue };
        bait.seconds -= TICK_SECONDS;
        if bait.seconds <= 0.0 {
            changes.despawn(handle);
        }
    }
}
