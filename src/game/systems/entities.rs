//! The end of an entity's life, and the point in the tick at which the world changes.

use super::tuning::TuningOverrides;
use crate::engine::ecs::{DeferredChanges, Handle, World};
use crate::game::components::Expires;
use crate::game::state::EntitySets;
use crate::game::TICK_SECONDS;

/// Despawns each entity whose [`Expires`] timer has run out.
pub fn despawn_expired(world: &mut World, changes: &mut DeferredChanges) {
    for (&handle, expires) in world.query::<(&Handle, &mut Expires)>() {
        expires.seconds -= TICK_SECONDS;
        if expires.seconds <= 0.0 {
            changes.despawn(handle);
        }
    }
}

/// The one point at which entities appear, vanish, and gain or lose components.
pub fn apply_changes(
    changes: &mut DeferredChanges,
    world: &mut World,
    sets: &mut EntitySets,
    tuning: &TuningOverrides,
) {
    changes.apply(world);
    sets.update(world);
    tuning.apply(world, sets.bodies.entered());
}
