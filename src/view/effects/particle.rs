//! One bubble, spark or puff.

use glam::{Vec3, Vec4};

use crate::engine::geometry::smoothstep;
use crate::view::picture::{Shape, Sprite};

/// A spark is as long as the way that it goes in this many seconds.
const SPARK_SECONDS: f32 = 0.045;

#[derive(Clone, Copy)]
pub struct Particle {
    pub shape: Shape,
    pub position: Vec3,
    pub velocity: Vec3,
    pub age: f32,
    /// In seconds.
    pub life: f32,
    /// At birth and at the end.
    pub radii: [f32; 2],
    pub color: Vec4,
    /// How fast the water slows it, per second.
    pub drag: f32,
    /// Upward, in m/s².
    pub lift: f32,
    /// From 0 to 1.
    pub variety: f32,
    /// Whether it fades well before it would fill the view. If not, it fades only as it reaches the eye.
    pub fades_near_eye: bool,
}

impl Particle {
    pub fn new(shape: Shape, position: Vec3, velocity: Vec3, life: f32, color: Vec4) -> Self {
        Self {
            shape,
            position,
            velocity,
            age: 0.0,
            life,
            radii: [0.1; 2],
            color,
            drag: 0.0,
            lift: 0.0,
            variety: 0.0,
            fades_near_eye: true,
        }
    }

    /// Returns whether it is still there.
    pub fn drift(&mut self, seconds: f32) -> bool {
        self.velocity = (self.velocity + Vec3::Y * self.lift * seconds) * (-self.drag * seconds).exp();
        self.position += self.velocity * seconds;
        if self.shape == Shape::Bubble && self.lift > 0.0 {
            let (sin, cos) = (self.age * 9.0 + self.variety * 50.0).sin_cos();
            self.position += Vec3::new(sin, 0.0, cos) * 0.12 * seconds;
        }
        self.age += seconds;
        self.age < self.life
    }

    pub fn sprite(&self, eye: Vec3) -> Sprite {
        let share = self.age / self.life;
        let radius = self.radii[0] + (self.radii[1] - self.radii[0]) * share.sqrt();
        // Whatever would fill the view fades first.
        let berth = if self.fades_near_eye { radius } else { radius * 0.45 };
        let clear_of_eye = smoothstep(berth * 1.5, berth * 4.0 + 0.3, self.position.distance(eye));
        let color = self.color * smoothstep(1.0, 0.25, share) * clear_of_eye;
        match self.shape {
            Shape::Streak => {
                Sprite::between(self.shape, self.position - self.velocity * SPARK_SECONDS, self.position, radius, color)
            }
            _ => Sprite::round(self.shape, self.position, radius, color).varied(self.variety),
        }
    }
}
