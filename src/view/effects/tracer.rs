//! Tracers: the streaks of light that show the paths of hitscan shots and beams.

use glam::Vec3;

use crate::engine::geometry::Ray;
use crate::view::draw::draw_list::{Sprite, SpriteShape};

/// How fast a tracer's head travels, in m/s. It is only visual: a hitscan shot lands at once.
const TRACER_SPEED: f32 = 170.0;
const TRACER_LENGTH: f32 = 7.0;

pub struct Tracer {
    path: Ray,
    length: f32,
    radius: f32,
    color: Vec3,
    age: f32,
    /// How long the tracer's path glows, in seconds.
    lifetime: f32,
}

impl Tracer {
    pub fn new(from: Vec3, to: Vec3, radius: f32, color: Vec3) -> Self {
        let (path, length) = Ray::between(from, to);
        Self { path, length, radius, color, age: 0.0, lifetime: 0.14 + radius * 7.0 }
    }

    /// The thick, slowly fading tracer of a machine's beam.
    pub fn beam(from: Vec3, to: Vec3) -> Self {
        Self { lifetime: 0.5, ..Self::new(from, to, 0.17, Vec3::new(1.5, 0.5, 0.22)) }
    }

    /// Ages the tracer by `seconds`. Returns whether it is still alive.
    pub fn update(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.age < self.lifetime
    }

    pub fn draw(&self, sprites: &mut Vec<Sprite>) {
        let head = self.age * TRACER_SPEED + TRACER_LENGTH;
        let fading = (1.0 - self.age / self.lifetime).powi(2);
        let mut streak = |from: f32, radius: f32, color: Vec3| {
            let (from, to) = (self.path.at(from), self.path.at(head.min(self.length)));
            sprites.push(Sprite::between(
                SpriteShape::Streak,
                from,
                to,
                radius,
                color.extend(color.max_element() * 0.4),
            ));
        };
        streak(0.0, self.radius * (1.6 - fading * 0.8), self.color * fading * 0.6);
        if head - TRACER_LENGTH < self.length {
            streak(head - TRACER_LENGTH + 0.3, self.radius, self.color + 0.3);
        }
    }
}
