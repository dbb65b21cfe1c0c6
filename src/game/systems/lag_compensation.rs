//! Lag compensation: records where every target has been, and rewinds its hitboxes to where a shooter saw it.

use crate::engine::ecs::{Handle, World};
use crate::game::components::{AiState, Body, Crate, Hull, LagCompensation};
use crate::game::content::Content;
use crate::game::rules::HitTarget;

/// Records every target's position and yaw at the end of this tick.
pub fn record_positions(world: &mut World) {
    for (history, body) in world.query::<(&mut LagCompensation, &Body)>() {
        history.record(body);
    }
}

/// An entity's hitboxes, placed where lag compensation says that it stood `ticks_back` ticks ago.
pub fn rewound_target<'a>(
    world: &World,
    content: &'a Content,
    handle: Handle,
    ticks_back: f32,
) -> Option<HitTarget<'a>> {
    let hull = content.component_of::<Hull>(world.blueprint(handle)?.id)?;
    let (position, yaw) = world.get::<LagCompensation>(handle)?.rewind(ticks_back);
    let phase = world.get::<AiState>(handle).map_or(0, |ai| ai.phase());
    let small_crate = world.copied::<Crate>(handle).filter(|_| Crate::is_small(world.copied(handle).as_ref()));
    let scale = small_crate.map_or(1.0, |kind| kind.small_scale);
    Some(HitTarget { id: handle.id(), hull, position, yaw, scale, phase })
}
