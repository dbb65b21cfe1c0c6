//! What it looks like when a machine arrives, is hurt, and dies.

use glam::{Vec3, Vec4};

use super::particle::Particle;
use super::{Effects, SPARK};
use crate::view::picture::Shape;

const OIL: Vec4 = Vec4::new(0.03, 0.05, 0.07, 0.42);

impl Effects {
    /// The air that something of this radius brings with it.
    pub fn arrive(&mut self, at: Vec3, radius: f32) {
        self.bubbles(at, radius, (4.0 + radius * 16.0) as usize);
    }

    /// Where a piece has broken off.
    pub fn snap(&mut self, at: Vec3) {
        self.sparks(at, Vec3::ZERO, 3, 5.0, SPARK);
        self.bubbles(at, 0.15, 2);
    }

    /// One breath of oil and sparks from a machine that is nearly done for.
    pub fn leak(&mut self, at: Vec3) {
        let oil = Particle::new(Shape::Puff, at, self.random.in_ball() * 0.6, 1.2, OIL);
        self.add(Particle { radii: [0.15, 0.55], drag: 2.0, lift: 2.4, ..oil });
        self.sparks(at, Vec3::Y, 1, 4.0, SPARK);
    }

    /// A shell of air that races out to `radius`, and marks a kill from any range.
    pub fn shockwave(&mut self, at: Vec3, radius: f32) {
        let shell = Particle::new(Shape::Ring, at, Vec3::ZERO, 0.34, Vec4::new(1.1, 1.0, 0.8, 0.3));
        self.add(Particle { radii: [radius * 0.1, radius], fades_near_eye: false, ..shell });
    }

    /// A death: a gush of air, and for a machine a blast with fire, oil and sparks.
    pub fn burst(&mut self, at: Vec3, is_machine: bool) {
        for _ in 0..46 {
            let out = self.random.in_ball();
            self.bubble(at + out * 0.3, out * 6.0, 0.13);
        }
        if !is_machine {
            return;
        }
        for (count, life, color, radius) in [(5, 1.7, OIL, 1.0), (8, 0.5, Vec4::new(1.3, 0.62, 0.16, 0.55), 0.75)] {
            for _ in 0..count {
                let puff = Particle::new(Shape::Puff, at, self.random.in_ball() * 5.0, life, color);
                self.add(Particle { radii: [0.25, radius], drag: 3.5, lift: 1.6, ..puff });
            }
        }
        self.sparks(at, Vec3::ZERO, 34, 12.0, SPARK);
        self.flash(at, 2.0, 0.22, Vec3::new(1.6, 1.0, 0.45));
        self.flare = (at + Vec3::Y * 0.5, 10.0);
    }
}
