//! A shot, and the deterministic spread of its rays.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::geometry::{direction, Ray};
use crate::engine::random::Random;
use crate::game::components::Weapon;

/// One pull of a trigger. The rays follow from these few numbers, so rays never cross the network.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// The weapon's slot.
    pub weapon: u8,
    /// The shooter's eye.
    pub origin: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// The furthest that a ray deviates from the aim, in radians.
    pub spread: f32,
    /// Seeds the spread of the rays.
    pub seed: u8,
}

impl Shot {
    /// The line of aim.
    pub fn aim(&self) -> Ray {
        Ray { origin: self.origin, direction: direction(self.yaw, self.pitch) }
    }

    /// The shot's rays. A single ray deviates at random. Several form a randomly rotated golden-angle spiral, so that
    /// luck never decides a shotgun blast.
    pub fn rays(&self, weapon: &Weapon) -> impl Iterator<Item = Ray> {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let (aim, spread, count) = (self.aim(), self.spread, weapon.rays);
        let (across, upward) = aim.direction.any_orthonormal_pair();
        let mut random = Random::new(self.seed.into());
        let (rotation, radial_offset) = (random.unit() * TAU, random.unit());
        (0..count).map(move |index| {
            let (sin, cos) = libm::sincosf(rotation + f32::from(index) * GOLDEN_ANGLE);
            let deviation = libm::tanf(spread) * ((f32::from(index) + radial_offset) / f32::from(count)).sqrt();
            Ray { direction: (aim.direction + (across * cos + upward * sin) * deviation).normalize(), ..aim }
        })
    }
}
