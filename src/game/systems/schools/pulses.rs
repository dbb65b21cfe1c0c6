//! Pulses, which fly through schools and part them.

use crate::engine::ecs::{DeferredChanges, Signals, World};
use crate::game::components::{Body, Pulse};
use crate::game::level::Level;
use crate::game::messages::Scare;
use crate::game::state::EntitySets;
use crate::game::TICK_SECONDS;

/// A pulse skims this many metres above the sand, so that a slope does not stop it.
const SKIM_HEIGHT: f32 = 1.0;

/// Moves each pulse along its aim, and scares the fish round it. Rock stops it.
pub fn move_pulses(
    level: &Level,
    sets: &EntitySets,
    world: &mut World,
    changes: &mut DeferredChanges,
    signals: &mut Signals,
) {
    for &handle in sets.pulses.members() {
        let Some((pulse, body)) = world.query_one::<(&Pulse, &mut Body)>(handle) else { continue };
        body.velocity = body.aim() * pulse.speed;
        body.position += body.velocity * TICK_SECONDS;
        let sand = level.on_floor([body.position.x, body.position.z].into());
        body.position.y = body.position.y.max(sand.y + SKIM_HEIGHT);
        if level.solids.distance(body.position) < 0.0 {
            changes.despawn(handle);
        }
        signals.send(Scare::burst(body.position, pulse.scare));
    }
}
