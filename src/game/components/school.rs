//! Schools, as the server models them, and what draws or parts them: lures, pulses and intakes.

use glam::{Quat, Vec3};
use nanoserde::DeRon;

use super::towing::Tow;
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Handle;

/// The number of points in a school's spine.
pub const SPINE_POINTS: usize = 4;

/// The `School` component: the size, speed and density of a kind of school. Lengths are in metres.
#[derive(Clone, Debug, DeRon)]
pub struct School {
    /// The name of the file in `species/` that says how the fish look and flock.
    pub species: String,
    /// This school's weight when a client divides its fish budget among the schools.
    pub share: f32,
    /// Half the school's width.
    pub radius: f32,
    /// The distance from the leader to the end of the trail.
    pub length: f32,
    /// The height of the spine above the floor.
    pub altitude: f32,
    /// The leader's cruising speed, in m/s.
    pub speed: f32,
    /// The leader's speed on the way to a lure, in m/s. Without it, the school ignores lures.
    pub rush_speed: Option<f32>,
    /// Each metre of the school lets through e^−density of the light.
    pub density: f32,
}

impl FromRon for School {
    const LIMITS: &'static [FieldLimit] = &[
        ("share", 0.01..=1_000.0),
        ("radius", 0.5..=8.0),
        ("length", 0.5..=40.0),
        ("altitude", 0.5..=35.0),
        ("speed", 0.0..=10.0),
        ("rush_speed", 0.1..=15.0),
        ("density", 0.0..=10.0),
    ];
}

impl School {
    /// Whether the school reaches down to the floor, where it can hide a diver.
    pub fn hugs_floor(&self) -> bool {
        self.altitude < self.radius
    }
}

/// The position and steering state of one school.
#[derive(Clone, Debug, Default)]
pub struct SchoolState {
    pub spine: [Vec3; SPINE_POINTS],
    pub yaw: f32,
    pub speed: f32,
    /// The index of the school's route in the level. `waypoint` is the next point on that route.
    pub route: usize,
    pub waypoint: usize,
    pub alarm: f32,
    pub ball: f32,
    /// The bait that has drawn the school off its route.
    pub bait: Option<Handle>,
    /// The intake that is sucking at the school in this tick.
    pub suction: Option<Suction>,
    /// The hold that a machine has on the school in this tick.
    pub tow: Option<Tow>,
    /// How much longer the school will follow the carrier of a strongbox.
    pub follow_seconds: f32,
    /// While it does, where it is to go in this tick, and its top speed in m/s.
    pub leash: Option<(Vec3, f32)>,
    /// The fraction of the school that intakes have swallowed, from 0 to 1.
    pub swallowed: f32,
    /// The fraction by which a machine has swollen the school; negative in a net.
    pub swelling: f32,
}

/// The `Lure` component: marks a lure in flight. Landing removes it, and activates the blueprint's `landed` group.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Lure {}

impl FromRon for Lure {}

/// The diver who threw a lure.
#[derive(Clone, Copy, Debug)]
pub struct Thrower(pub Handle);

/// The `Bait` component: a landed lure, which attracts the nearest school that is free.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Bait {
    /// How long the bait holds the school, counted from when the ball has formed.
    pub seconds: f32,
}

impl FromRon for Bait {
    const LIMITS: &'static [FieldLimit] = &[("seconds", 0.0..=600.0)];
}

/// The `Pulse` component: a wave that flies straight, and parts the schools in its way.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Pulse {
    /// In m/s.
    pub speed: f32,
    /// The radius of the holes that it opens, in metres.
    pub scare: f32,
}

impl FromRon for Pulse {
    const LIMITS: &'static [FieldLimit] = &[("speed", 0.5..=40.0), ("scare", 0.0..=10.0)];
}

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
}

/// The signal for an intake that pulls at a school for one tick.
#[derive(Clone, Copy, Debug)]
pub struct Suction {
    /// The school's id.
    pub school: u32,
    pub mouth: Vec3,
    pub intake: Intake,
}
