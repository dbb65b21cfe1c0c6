//! A body's position and motion, and its size.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::geometry::{direction, Capsule};
use crate::engine::nav::WalkerProfile;

/// An entity's position, velocity and orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// The lowest point of the body: its feet.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// The heading in radians, where 0 faces −Z.
    pub yaw: f32,
    /// The angle of the view above the horizon, in radians.
    pub pitch: f32,
    /// Whether the body stands on walkable ground.
    pub grounded: bool,
}

impl Body {
    /// A body at rest.
    pub fn at(position: Vec3, yaw: f32) -> Self {
        Self { position, yaw, ..Self::default() }
    }

    /// The point from which the body sees and shoots.
    pub fn eye(&self, frame: &Frame) -> Vec3 {
        self.position + Vec3::Y * frame.eye
    }

    /// The point that others look for and aim at.
    pub fn chest(&self, frame: &Frame) -> Vec3 {
        frame.chest_above(self.position)
    }

    /// The capsule that a bite or a blast must touch: from the feet to the eye, with the body's radius.
    pub fn capsule(&self, frame: &Frame) -> Capsule {
        Capsule { from: self.position, to: self.eye(frame), radius: frame.radius }
    }

    /// The unit vector along which the body looks.
    pub fn aim(&self) -> Vec3 {
        direction(self.yaw, self.pitch)
    }
}

/// The `Frame` component: a body's collider, an upright capsule, and its gravity. Lengths are in metres.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Frame {
    pub radius: f32,
    pub height: f32,
    /// The height above the feet from which the body sees and shoots.
    pub eye: f32,
    /// Downward acceleration, in m/s².
    pub gravity: f32,
    /// The steepest ground that the body's paths may cross, in degrees.
    #[nserde(default = "42.0")]
    pub slope: f32,
    /// The greatest height, up or down, of a leap on the body's paths.
    #[nserde(default)]
    pub leap: f32,
}

impl FromRon for Frame {
    const LIMITS: &'static [FieldLimit] = &[
        ("radius", 0.15..=3.0),
        ("height", 0.3..=8.0),
        ("eye", 0.0..=8.0),
        ("gravity", 0.1..=40.0),
        ("slope", 5.0..=48.0),
        ("leap", 0.0..=15.0),
    ];
}

impl Frame {
    /// The size and abilities that decide where the body can walk.
    pub fn walker_profile(&self) -> WalkerProfile {
        WalkerProfile { radius: self.radius, height: self.height, slope: self.slope.to_radians(), leap: self.leap }
    }

    /// The point that others look for and aim at, on a body whose feet are at `position`.
    pub fn chest_above(&self, position: Vec3) -> Vec3 {
        position + Vec3::Y * self.height * 0.65
    }
}

/// The `Loose` component: marks a body that nothing steers, which sinks and comes to rest.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Loose {}

impl FromRon for Loose {}
