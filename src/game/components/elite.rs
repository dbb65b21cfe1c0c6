//! Elite machines: tougher than the rest of their kind, and each with one twist.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::ecs::BlueprintId;

/// How far a mending machine reaches, in metres.
const MENDING_REACH: f32 = 11.0;

/// What sets an elite machine apart. Mode files use these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Twist {
    /// It moves and turns faster.
    Swift,
    /// Its wreck explodes, and hurts machines as well as divers.
    Volatile,
    /// A bubble absorbs all but an ambush, until it bursts.
    Shielded,
    /// It repairs the machines around it.
    Mending,
}

/// The component of an elite machine. A mode adds it as the machine spawns, and it stays on the wreck.
#[derive(Clone, Copy, Debug)]
pub struct Elite {
    pub twist: Twist,
    /// The damage that a shielded machine's bubble can still absorb.
    pub shield: f32,
    /// The blueprint of the charge that a volatile machine leaves.
    pub charge: BlueprintId,
}

impl Elite {
    /// Whether a mending machine at `mender` repairs a machine with this position and twist. Menders repair neither
    /// themselves nor each other, or two would never die.
    pub fn can_mend(mender: Vec3, (position, twist): (Vec3, Option<Twist>)) -> bool {
        twist != Some(Twist::Mending) && position.distance(mender) < MENDING_REACH
    }
}
