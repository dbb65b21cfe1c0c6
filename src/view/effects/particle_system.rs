//! The pool of particles, and the basic emitters that larger effects are made of.

use glam::{Vec3, Vec4};

use super::particle::Particle;
use crate::engine::geometry::Ray;
use crate::engine::random::Random;
use crate::view::draw::draw_list::{DrawList, SpriteShape};
use crate::view::draw::mesh_builder::to_linear;
use crate::view::seabed::Water;

/// The size of the particle pool. Once it is full, a new particle replaces a random one.
const MAX_PARTICLES: usize = 3_000;

/// Every live particle, and the light of the latest explosion.
pub struct ParticleSystem {
    particles: Vec<Particle>,
    /// The position and fading intensity of the light from the latest blast or beam.
    pub(super) blast_light: (Vec3, f32),
    pub(super) random: Random,
}

impl Default for ParticleSystem {
    fn default() -> Self {
        Self { particles: Vec::with_capacity(MAX_PARTICLES), blast_light: (Vec3::ZERO, 0.0), random: Random::new(1) }
    }
}

impl ParticleSystem {
    /// Advances every particle by `seconds`, and removes those that have died.
    pub(super) fn update(&mut self, seconds: f32) {
        self.particles.retain_mut(|particle| particle.update(seconds));
        self.blast_light.1 *= (-9.0 * seconds).exp();
    }

    /// Adds the particles and the blast light to the draw list, as seen from `eye`.
    pub(super) fn draw(&self, eye: Vec3, draw_list: &mut DrawList) {
        draw_list.sprites.extend(self.particles.iter().map(|particle| particle.sprite(eye)));
        draw_list.offer_light(self.blast_light.0, self.blast_light.1);
    }

    /// Emits `count` bubbles within `scatter` metres of a point.
    pub fn bubbles(&mut self, at: Vec3, scatter: f32, count: usize) {
        for _ in 0..count {
            let offset = self.random.in_ball() * scatter;
            self.bubble(at + offset, offset * 3.0, 0.05);
        }
    }

    /// Emits one bubble of a stream, whose radius is up to `largest`.
    pub fn jet_bubble(&mut self, at: Vec3, velocity: Vec3, largest: f32) {
        let spread = self.random.in_ball() * (0.3 + velocity.length() * 0.25);
        self.bubble(at + spread * 0.06, velocity + spread, largest);
    }

    /// Emits a cloud of sand about `size` metres across.
    pub fn kick_up_sand(&mut self, at: Vec3, size: f32, water: &Water) {
        let color = (to_linear(water.sand) * (to_linear(water.ambient) + 0.55)).powf(0.5).extend(1.0) * 0.5;
        for _ in 0..(size * 5.0) as usize {
            let velocity = (self.random.in_ball() * Vec3::new(1.0, 0.3, 1.0) + Vec3::Y * 0.4) * size * 2.0;
            let lifetime = self.random.between(0.9, 1.8);
            let puff = Particle::new(SpriteShape::Puff, at + Vec3::Y * 0.2, velocity, lifetime, color);
            self.add(Particle { radii: [size * 0.3, size * 0.85], drag: 2.5, ..puff });
        }
    }

    /// The expanding ring that shows a lure's call.
    pub fn lure_ping(&mut self, at: Vec3) {
        self.ripple(at, 1.6, Vec4::new(0.12, 0.3, 0.2, 0.0));
    }

    /// One of the large, bright bubbles that give a diver away. It grows with its `range` from the eye, to read from afar.
    pub fn telltale_bubble(&mut self, at: Vec3, range: f32) {
        let radius = (0.07 + range * 0.01) * self.random.between(0.6, 1.3);
        let color = Vec4::new(1.0, 1.0, 1.0, 0.5) * (1.1 + range * 0.04);
        let bubble = Particle::new(SpriteShape::Bubble, at, self.random.in_ball() * 1.1, 3.6, color);
        self.add(Particle { radii: [radius * 0.6, radius * 1.5], drag: 1.8, lift: 3.6, ..bubble });
    }

    /// One of the rings that a hunter's pulse leaves behind it.
    pub fn pulse_ring(&mut self, at: Vec3) {
        self.ripple(at, 2.2, Vec4::new(0.2, 0.5, 0.6, 0.0));
    }

    /// Streaks of water that flow into an intake at `mouth`, which faces along `ahead`.
    pub fn suction_streaks(&mut self, mouth: Vec3, ahead: Vec3) {
        for _ in 0..5 {
            let (range, lifetime) = (self.random.between(3.0, 12.0), self.random.between(0.4, 0.7));
            let start = mouth + (ahead + self.random.in_ball() * 0.6) * range;
            let streak = Particle::new(
                SpriteShape::Streak,
                start,
                (mouth - start) / lifetime,
                lifetime,
                Vec4::new(0.5, 0.65, 0.7, 0.3),
            );
            self.add(Particle { radii: [0.06, 0.03], ..streak });
        }
    }

    pub(super) fn ripple(&mut self, at: Vec3, radius: f32, color: Vec4) {
        self.add(Particle {
            radii: [0.2, radius],
            ..Particle::new(SpriteShape::Ring, at, Vec3::ZERO, 0.8, color * 1.5)
        });
    }

    /// Emits bubbles along a path, more densely near its start.
    pub(super) fn bubble_trail(&mut self, from: Vec3, to: Vec3, count: usize) {
        let (path, length) = Ray::between(from, to);
        for _ in 0..count {
            let along = self.random.unit().powf(1.7) * length.min(30.0);
            let velocity = path.direction * 2.0 + self.random.in_ball() * 0.5;
            self.bubble(path.at(along), velocity, 0.022 + along.min(12.0) * 0.005);
        }
    }

    pub(super) fn sparks(&mut self, at: Vec3, towards: Vec3, count: usize, speed: f32, color: Vec3) {
        for _ in 0..count {
            let (velocity, lifetime) =
                ((self.random.in_ball() + towards * 0.7) * speed, self.random.between(0.2, 0.55));
            let spark = Particle::new(SpriteShape::Streak, at, velocity, lifetime, (color * 1.3).extend(0.5));
            self.add(Particle { radii: [0.03, 0.012], drag: 4.0, lift: -3.0, ..spark });
        }
    }

    pub(super) fn flash(&mut self, at: Vec3, radius: f32, lifetime: f32, color: Vec3) {
        let glow = Particle::new(SpriteShape::Glow, at, Vec3::ZERO, lifetime, color.extend(0.25));
        self.add(Particle { radii: [radius * 0.8, radius], ..glow });
    }

    pub(super) fn bubble(&mut self, at: Vec3, velocity: Vec3, largest: f32) {
        let (size, lifetime) = (0.25 + 0.75 * self.random.unit().powi(3), self.random.between(0.8, 2.2));
        let bubble = Particle::new(SpriteShape::Bubble, at, velocity, lifetime, Vec4::new(0.6, 0.76, 0.8, 0.42));
        self.add(Particle { radii: [largest * size; 2], drag: 3.0, lift: 1.0 + size * 3.5, ..bubble });
    }

    pub(super) fn add(&mut self, particle: Particle) {
        let particle = Particle { variation: self.random.unit(), ..particle };
        if self.particles.len() < MAX_PARTICLES {
            self.particles.push(particle);
        } else {
            self.particles[self.random.index(MAX_PARTICLES)] = particle;
        }
    }
}
