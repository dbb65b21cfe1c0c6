//! Suction: a school is drawn to an intake and dwindles there, and grows back once it is let go.

use glam::{Quat, Vec3};
use nanoserde::DeRon;

use super::{Shape, Swim};
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{level, yaw_of};
use crate::game::body::Body;
use crate::game::TICK_SECONDS;

/// The share of its radius that is left of a school at the least.
const REMNANT: f32 = 0.2;
/// A school that is thinner than this many metres from its spine hides nobody, and is not worth the trouble.
const WORTHWHILE_RADIUS: f32 = 0.8;
/// Nor is one whose underside is this many metres above the feet of the machine.
const OVERHEAD: f32 = 4.0;
/// Fish go down an intake from within this many metres.
const SWALLOWING_REACH: f32 = 7.0;
/// How long a remnant takes to become a whole school.
const REGROWTH_SECONDS: f32 = 45.0;

/// The `Intake` component: it sucks up schools.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Intake {
    /// Its mouth, measured from the feet of a body that faces −Z.
    pub at: [f32; 3],
    /// It draws a school from this many metres away.
    pub range: f32,
    /// How fast, in m/s.
    pub pull: f32,
    /// How long it takes to swallow a whole one.
    pub swallow_seconds: f32,
}

impl Record for Intake {
    const LIMITS: &'static [Limit] =
        &[("at", -10.0..=10.0), ("range", 1.0..=100.0), ("pull", 0.1..=20.0), ("swallow_seconds", 0.1..=60.0)];
}

impl Intake {
    /// Where its mouth is, on a body with this position and yaw.
    pub fn mouth(&self, position: Vec3, yaw: f32) -> Vec3 {
        position + Quat::from_rotation_y(yaw) * Vec3::from(self.at)
    }

    /// Whether a school is in range, and low and large enough to hide a diver.
    pub fn can_draw(&self, body: &Body, school: &Shape) -> bool {
        school.radius > WORTHWHILE_RADIUS
            && school.middle().y - school.radius < body.position.y + OVERHEAD
            && school.distance(body.position) < self.range
    }
}

/// The signal of an intake that draws on a school for one tick.
#[derive(Clone, Copy, Debug)]
pub struct Suction {
    /// The school's id.
    pub school: u32,
    pub mouth: Vec3,
    pub intake: Intake,
}

impl Swim {
    /// Drags the leader to the mouth, whatever it wanted, and reels in its trail as the fish go down.
    pub(super) fn yield_to(&mut self, Suction { mouth, intake, .. }: Suction) {
        let offset = mouth - self.spine[0];
        self.spine[0] += offset.clamp_length_max(intake.pull * TICK_SECONDS);
        self.yaw = level(offset).try_normalize().map_or(self.yaw, yaw_of);
        self.alarm = 1.0;
        if offset.length() < SWALLOWING_REACH {
            self.eaten = (self.eaten + TICK_SECONDS / intake.swallow_seconds).min(1.0);
        }
    }

    pub(super) fn regrow(&mut self) {
        self.eaten = (self.eaten - TICK_SECONDS / REGROWTH_SECONDS).max(0.0);
    }

    /// What is left of its radius and length, as a share.
    pub(super) fn size(&self) -> f32 {
        1.0 - (1.0 - REMNANT) * self.eaten
    }
}
