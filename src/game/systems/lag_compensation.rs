//! Lag compensation: records where every target has been, and rewinds its hitboxes to where a shooter saw it.

use std::sync::Arc;

use glam::Vec3;

use crate::engine::ecs::{Blueprint, BlueprintId, Handle, World};
use crate::game::components::{AiState, Body, Crate, Hull, LagCompensation};
use crate::game::content::Content;
use crate::game::rules::HitTarget;

/// Records every target's position and yaw at the end of this tick.
pub fn record_positions(world: &mut World) {
    for (history, body) in world.query::<(&mut LagCompensation, &Body)>() {
        history.record(body);
    }
}

/// An entity's pose, as lag compensation says that it was some ticks ago.
#[derive(Clone, Copy)]
pub struct RewoundPose {
    pub handle: Handle,
    blueprint: BlueprintId,
    position: Vec3,
    yaw: f32,
    scale: f32,
    phase: u8,
}

impl RewoundPose {
    pub fn of(world: &World, handle: Handle, ticks_back: f32) -> Option<Self> {
        let blueprint = world.get::<Arc<Blueprint>>(handle)?.id;
        let (position, yaw) = world.get::<LagCompensation>(handle)?.rewind(ticks_back);
        let phase = world.get::<AiState>(handle).map_or(0, |ai| ai.phase());
        let small_crate = world.copied::<Crate>(handle).filter(|_| Crate::is_small(world.copied(handle).as_ref()));
        let scale = small_crate.map_or(1.0, |kind| kind.small_scale);
        Some(Self { handle, blueprint, position, yaw, scale, phase })
    }

    /// The entity's hitboxes in this pose, if it has any.
    pub fn target(self, content: &Content) -> Option<HitTarget<'_>> {
        let Self { handle, blueprint, position, yaw, scale, phase } = self;
        Some(HitTarget { id: handle.id(), hull: content.component_of::<Hull>(blueprint)?, position, yaw, scale, phase })
    }
}
