//! Towing: a machine takes a school along with it, to hide in or to carry off.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};

/// The `Cloak` component: a machine gathers a school into a ball round itself, and hunts from inside it.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Cloak {
    /// A school starts to swim to the machine from this many metres.
    pub range: f32,
    /// The machine's speed inside the ball, as a fraction of its top speed.
    pub pace: f32,
    /// The ball's size, as a multiple of a bait ball's. It must be deep enough to hide the whole body.
    pub size: f32,
    /// Losing this much health inside the ball flushes the machine out.
    pub flush_damage: f32,
}

impl FromRon for Cloak {
    const LIMITS: &'static [FieldLimit] =
        &[("range", 1.0..=100.0), ("pace", 0.05..=1.0), ("size", 0.5..=3.0), ("flush_damage", 0.1..=60_000.0)];
}

/// The `Net` component: a swimmer hoists a school off the floor, and carries it underneath.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Net {
    /// The machine goes for a school within this many metres of where it takes a diver to be.
    pub range: f32,
    /// How long the net takes to spread over the school.
    pub windup_seconds: f32,
    /// How many metres under the machine's feet the middle of the catch hangs.
    pub depth: f32,
}

impl FromRon for Net {
    const LIMITS: &'static [FieldLimit] =
        &[("range", 1.0..=100.0), ("windup_seconds", 0.0..=10.0), ("depth", 0.5..=20.0)];
}

impl Net {
    /// The middle of the catch of a machine whose feet are at `position`.
    pub fn catch_position(&self, position: Vec3) -> Vec3 {
        position - Vec3::Y * self.depth
    }
}

/// The signal for a machine's hold on a school, for one tick.
#[derive(Clone, Copy, Debug)]
pub struct Tow {
    /// The school's id.
    pub school: u32,
    /// Where the middle of the ball is to be.
    pub to: Vec3,
    /// The ball's size, as a multiple of a bait ball's.
    pub size: f32,
    /// Whether the fish are packed into a net. If not, they swim freely, and a lure draws them off.
    pub is_netted: bool,
}
