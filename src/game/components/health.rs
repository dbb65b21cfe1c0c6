//! Health, and the lifetime of what is left after death.

use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::{Handle, World};

/// The `Health` component. Death removes it, and activates the blueprint's `death` group.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Health {
    /// Maximum health.
    pub points: f32,
    /// A single hit of at least this much damage staggers the body.
    pub stagger_at: f32,
    /// How long a stagger lasts.
    pub stagger_seconds: f32,
    /// The score for the kill.
    #[nserde(default)]
    pub bounty: u32,
    /// Damage taken and not healed.
    #[nserde(skip)]
    pub lost: f32,
}

impl FromRon for Health {
    const LIMITS: &'static [FieldLimit] = &[
        ("points", 1.0..=60_000.0),
        ("stagger_at", 0.0..=60_000.0),
        ("stagger_seconds", 0.0..=10.0),
        ("bounty", 0.0..=100_000.0),
    ];
}

impl Health {
    /// The health points that remain.
    pub fn remaining(&self) -> f32 {
        (self.points - self.lost).max(0.0)
    }

    /// The fraction of health that remains, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.remaining() / self.points
    }

    /// Restores health points, unless the body has died.
    pub fn heal(&mut self, points: f32) {
        if self.remaining() > 0.0 {
            self.lost = (self.lost - points).max(0.0);
        }
    }
}

/// Whether a body is alive. A body that is killed keeps its `Health`, at zero, until the end of the tick.
pub fn is_alive(world: &World, body: Handle) -> bool {
    world.copied::<Health>(body).is_some_and(|health| health.remaining() > 0.0)
}

/// The tag of a body that is stunned by a hard hit.
pub struct Staggered;

/// The `Expires` component: despawns an entity after a time.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Expires {
    /// The time that remains.
    pub seconds: f32,
}

impl FromRon for Expires {
    const LIMITS: &'static [FieldLimit] = &[("seconds", 0.0..=3_600.0)];
}
