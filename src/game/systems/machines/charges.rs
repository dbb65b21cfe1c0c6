//! Sets charges on their way: a mortar's shell, a volatile wreck's core or a depth charge.

use std::sync::Arc;

use glam::Vec3;

use crate::engine::ecs::{Blueprint, DeferredChanges, Handle};
use crate::game::components::{Body, Charge, Combatant, Fuse};
use crate::game::messages::Event;
use crate::game::ticks;

/// A charge that will land at `at` in `seconds`.
pub struct FallingCharge<'a> {
    pub blueprint: &'a Arc<Blueprint>,
    pub at: Vec3,
    pub seconds: f32,
    /// See [`Fuse`] for these two.
    pub source: Option<(Handle, Combatant)>,
    pub credited_to: Option<Handle>,
}

impl FallingCharge<'_> {
    /// Marks the ground, and lights the fuse. Returns `None` if the blueprint is no charge.
    pub fn release(self, tick: u32, changes: &mut DeferredChanges, events: &mut Vec<Event>) -> Option<()> {
        let Self { blueprint, at, seconds, source, credited_to } = self;
        let by = source.map_or(Event::UNKNOWN_BODY, |(machine, _)| machine.id());
        events.push(Event::AttackTelegraphed {
            by,
            at,
            radius: blueprint.get::<Charge>()?.radius,
            seconds,
            lobbed: true,
        });
        let fuse = Fuse { detonation_tick: tick + ticks(seconds), source, credited_to };
        changes.spawn(blueprint, (Body::at(at, 0.0), fuse));
        Some(())
    }
}
