//! One particle: a bubble, spark, puff, flash or ring.

use glam::{Vec3, Vec4};

use crate::engine::geometry::smoothstep;
use crate::view::draw::draw_list::{Sprite, SpriteShape};

/// A streak is as long as the distance that its particle travels in this many seconds.
const STREAK_SECONDS: f32 = 0.045;

#[derive(Clone, Copy)]
pub struct Particle {
    pub shape: SpriteShape,
    pub position: Vec3,
    pub velocity: Vec3,
    pub age: f32,
    /// The age at which the particle dies, in seconds.
    pub lifetime: f32,
    /// The radius at birth and at death, in metres.
    pub radii: [f32; 2],
    pub color: Vec4,
    /// The rate at which the velocity decays, per second.
    pub drag: f32,
    /// The upward acceleration, in m/s².
    pub lift: f32,
    /// A random number from 0 to 1, which varies the wobble and the sprite's edge.
    pub variation: f32,
    /// Whether the particle fades well before it would fill the view. If not, it fades only as it reaches the eye.
    pub fades_near_eye: bool,
}

impl Particle {
    pub fn new(shape: SpriteShape, position: Vec3, velocity: Vec3, lifetime: f32, color: Vec4) -> Self {
        Self {
            shape,
            position,
            velocity,
            age: 0.0,
            lifetime,
            radii: [0.1; 2],
            color,
            drag: 0.0,
            lift: 0.0,
            variation: 0.0,
            fades_near_eye: true,
        }
    }

    /// Advances the particle by `seconds`. Returns whether it is still alive.
    pub fn update(&mut self, seconds: f32) -> bool {
        self.velocity = (self.velocity + Vec3::Y * self.lift * seconds) * (-self.drag * seconds).exp();
        self.position += self.velocity * seconds;
        if self.shape == SpriteShape::Bubble && self.lift > 0.0 {
            let (sin, cos) = (self.age * 9.0 + self.variation * 50.0).sin_cos();
            self.position += Vec3::new(sin, 0.0, cos) * 0.12 * seconds;
        }
        self.age += seconds;
        self.age < self.lifetime
    }

    pub fn sprite(&self, eye: Vec3) -> Sprite {
        let progress = self.age / self.lifetime;
        let radius = self.radii[0] + (self.radii[1] - self.radii[0]) * progress.sqrt();
        // A particle close to the eye fades, so that it never fills the view.
        let fade_radius = if self.fades_near_eye { radius } else { radius * 0.45 };
        let near_fade = smoothstep(fade_radius * 1.5, fade_radius * 4.0 + 0.3, self.position.distance(eye));
        let color = self.color * smoothstep(1.0, 0.25, progress) * near_fade;
        match self.shape {
            SpriteShape::Streak => Sprite::between(
                self.shape,
                self.position - self.velocity * STREAK_SECONDS,
                self.position,
                radius,
                color,
            ),
            _ => Sprite::round(self.shape, self.position, radius, color).with_variation(self.variation),
        }
    }
}
