//! Suction: a machine's intake pulls a school in and shrinks it. The school grows back once released.

use glam::{Quat, Vec3};
use nanoserde::DeRon;

use super::{SchoolShape, SchoolState};
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::geometry::{horizontal, yaw_of};
use crate::game::body::Body;
use crate::game::TICK_SECONDS;

/// The fraction of its size that a fully swallowed school keeps.
const MIN_SIZE_FRACTION: f32 = 0.2;
/// An intake ignores a school of a smaller radius than this, in metres, since it hides nobody.
const MIN_TARGET_RADIUS: f32 = 0.8;
/// An intake ignores a school whose underside is more than this many metres above the machine's feet.
const MAX_TARGET_HEIGHT: f32 = 4.0;
/// An intake swallows fish once the school's leader is within this many metres of its mouth.
const SWALLOW_RANGE: f32 = 7.0;
/// How long a fully swallowed school takes to grow back.
const REGROWTH_SECONDS: f32 = 45.0;

/// The `Intake` component: lets a machine suck up schools.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Intake {
    /// The mouth's offset from the feet of a body that faces −Z, in metres.
    pub at: [f32; 3],
    /// The furthest school that the intake can pull, in metres.
    pub range: f32,
    /// How fast the intake pulls a school, in m/s.
    pub pull: f32,
    /// How long swallowing a whole school takes.
    pub swallow_seconds: f32,
}

impl FromRon for Intake {
    const LIMITS: &'static [FieldLimit] =
        &[("at", -10.0..=10.0), ("range", 1.0..=100.0), ("pull", 0.1..=20.0), ("swallow_seconds", 0.1..=60.0)];
}

impl Intake {
    /// The mouth's position in the world, on a body with this position and yaw.
    pub fn mouth(&self, position: Vec3, yaw: f32) -> Vec3 {
        position + Quat::from_rotation_y(yaw) * Vec3::from(self.at)
    }

    /// Whether a school is in range, and low and large enough to hide a diver.
    pub fn can_inhale(&self, body: &Body, school: &SchoolShape) -> bool {
        school.radius > MIN_TARGET_RADIUS
            && school.centre().y - school.radius < body.position.y + MAX_TARGET_HEIGHT
            && school.distance(body.position) < self.range
    }
}

/// The signal for an intake that pulls at a school for one tick.
#[derive(Clone, Copy, Debug)]
pub struct Suction {
    /// The school's id.
    pub school: u32,
    pub mouth: Vec3,
    pub intake: Intake,
}

impl SchoolState {
    /// Drags the leader to the mouth, overriding its steering, and shrinks the school once it is close.
    pub(super) fn apply_suction(&mut self, Suction { mouth, intake, .. }: Suction) {
        let offset = mouth - self.spine[0];
        self.spine[0] += offset.clamp_length_max(intake.pull * TICK_SECONDS);
        self.yaw = horizontal(offset).try_normalize().map_or(self.yaw, yaw_of);
        self.alarm = 1.0;
        if offset.length() < SWALLOW_RANGE {
            self.swallowed = (self.swallowed + TICK_SECONDS / intake.swallow_seconds).min(1.0);
        }
    }

    pub(super) fn regrow(&mut self) {
        self.swallowed = (self.swallowed - TICK_SECONDS / REGROWTH_SECONDS).max(0.0);
    }

    /// The fraction of the school's radius and length that remains.
    pub(super) fn size_fraction(&self) -> f32 {
        1.0 - (1.0 - MIN_SIZE_FRACTION) * self.swallowed
    }
}
