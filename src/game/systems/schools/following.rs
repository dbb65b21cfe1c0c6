//! A lured school that goes along with the carrier of the strongbox.

use glam::Vec3;

use crate::engine::ecs::{DeferredChanges, World};
use crate::game::components::{Allegiance, Body, DiverState, Kit, Role, School, SchoolState};
use crate::game::rules::DiverStats;
use crate::game::TICK_SECONDS;

/// A school follows at up to this many times a creep, so that it gets ahead of the carrier's face.
const SPEED_FACTOR: f32 = 1.8;
/// A school's leader makes for where the carrier will be in this many seconds.
const LEAD_SECONDS: f32 = 1.4;

/// Makes a school that has come to a lure follow a carrier of the thrower's team, once they meet. That uses the lure up.
pub fn follow_carrier(world: &World, changes: &mut DeferredChanges) {
    let mut divers = world.query_shared::<(&DiverState, &Body, &DiverStats, &Kit, &Allegiance)>();
    let carrier = divers.iter().find(|(state, ..)| state.role == Role::Carrier);
    for (school, state) in &mut world.query_shared::<(&School, &mut SchoolState)>() {
        state.leash = None;
        state.follow_seconds = (state.follow_seconds - TICK_SECONDS).max(0.0);
        let Some((_, body, stats, kit, side)) = carrier else { continue };
        let gap = state.distance(body.chest(&stats.frame)) / school.radius;
        let is_own = |&bait: &_| world.copied::<Allegiance>(bait).is_some_and(|thrower| thrower.0 == side.0);
        if let Some(bait) = state.bait.take_if(|bait| gap < 1.0 && is_own(bait)) {
            changes.despawn(bait);
            state.follow_seconds = kit.follow_seconds;
        }
        // A school that has only just arrived may overshoot, and comes back.
        if state.follow_seconds > 0.0 && gap < 2.0 {
            let ahead = body.position + Vec3::new(body.velocity.x, 0.0, body.velocity.z) * LEAD_SECONDS;
            state.leash = Some((ahead, stats.abilities.creep_speed * SPEED_FACTOR));
        }
    }
}
