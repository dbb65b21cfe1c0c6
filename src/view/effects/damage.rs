//! The particle effects of spawns, hits, blasts and deaths.

use std::f32::consts::TAU;

use glam::{Vec3, Vec4};

use super::particle::Particle;
use super::particle_system::ParticleSystem;
use crate::game::components::HitZone;
use crate::view::draw::draw_list::SpriteShape;
use crate::view::draw::mesh_builder::direction_around_y;
use crate::view::seabed::Water;

const SPARK_COLOR: Vec3 = Vec3::new(1.0, 0.66, 0.24);
const OIL_COLOR: Vec4 = Vec4::new(0.03, 0.05, 0.07, 0.42);

impl ParticleSystem {
    /// The bubbles around an entity of this radius as it spawns.
    pub fn spawn_bubbles(&mut self, at: Vec3, radius: f32) {
        self.bubbles(at, radius, (4.0 + radius * 16.0) as usize);
    }

    /// The sparks and flash of a hit, which are largest on a weak point.
    pub(super) fn hit_impact(&mut self, at: Vec3, to_attacker: Vec3, zone: HitZone) {
        let (count, size, color) = match zone {
            HitZone::Armour => (5, 0.3, Vec3::new(0.7, 0.85, 1.0)),
            HitZone::Body => (8, 0.45, SPARK_COLOR),
            HitZone::Weak => (16, 0.85, Vec3::new(1.0, 0.85, 0.4)),
        };
        self.sparks(at, to_attacker, count, 6.0, color);
        self.flash(at + to_attacker * 0.2, size, 0.12, color * 1.3);
        self.bubbles(at, 0.2, 3);
    }

    /// A ring of sand, bubbles and a flash, for an area attack of this radius.
    pub(super) fn blast(&mut self, at: Vec3, radius: f32, water: &Water) {
        for step in 0..10 {
            self.kick_up_sand(
                at + direction_around_y(step as f32 * TAU / 10.0) * radius * 0.7,
                (radius * 0.4).clamp(0.8, 1.8),
                water,
            );
        }
        self.bubbles(at + Vec3::Y * 0.5, radius * 0.5, 40);
        self.flash(at + Vec3::Y * 0.6, radius, 0.22, Vec3::new(1.4, 0.8, 0.4));
        self.blast_light = (at + Vec3::Y, 12.0);
    }

    /// Sparks and bubbles where a piece has broken off a model.
    pub fn piece_broke_off(&mut self, at: Vec3) {
        self.sparks(at, Vec3::ZERO, 3, 5.0, SPARK_COLOR);
        self.bubbles(at, 0.15, 2);
    }

    /// One puff of oil and a spark, from a machine with little health left.
    pub fn leak_oil(&mut self, at: Vec3) {
        let oil = Particle::new(SpriteShape::Puff, at, self.random.in_ball() * 0.6, 1.2, OIL_COLOR);
        self.add(Particle { radii: [0.15, 0.55], drag: 2.0, lift: 2.4, ..oil });
        self.sparks(at, Vec3::Y, 1, 4.0, SPARK_COLOR);
    }

    /// A ring that expands quickly to `radius`, and makes a kill visible from any range.
    pub fn shockwave(&mut self, at: Vec3, radius: f32) {
        let ring = Particle::new(SpriteShape::Ring, at, Vec3::ZERO, 0.34, Vec4::new(1.1, 1.0, 0.8, 0.3));
        self.add(Particle { radii: [radius * 0.1, radius], fades_near_eye: false, ..ring });
    }

    /// The bubbles of a death. A machine also explodes, with fire, oil and sparks.
    pub fn death_burst(&mut self, at: Vec3, is_machine: bool) {
        for _ in 0..46 {
            let out = self.random.in_ball();
            self.bubble(at + out * 0.3, out * 6.0, 0.13);
        }
        if !is_machine {
            return;
        }
        for (count, lifetime, color, radius) in
            [(5, 1.7, OIL_COLOR, 1.0), (8, 0.5, Vec4::new(1.3, 0.62, 0.16, 0.55), 0.75)]
        {
            for _ in 0..count {
                let puff = Particle::new(SpriteShape::Puff, at, self.random.in_ball() * 5.0, lifetime, color);
                self.add(Particle { radii: [0.25, radius], drag: 3.5, lift: 1.6, ..puff });
            }
        }
        self.sparks(at, Vec3::ZERO, 34, 12.0, SPARK_COLOR);
        self.flash(at, 2.0, 0.22, Vec3::new(1.6, 1.0, 0.45));
        self.blast_light = (at + Vec3::Y * 0.5, 10.0);
    }
}
