//! Shapes, rays, noise and the baked distance field. Units are metres and radians; Y is up.

mod angles;
mod field;
pub mod noise;
mod shapes;

pub use angles::{angle_between, direction, pitch_of, turn_towards, yaw_of};
pub use field::DistanceField;
pub use shapes::{Capsule, Ray, Span};

use glam::Vec3;

/// A vector's part along the ground.
pub fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// The value that is `share` of the way from one to another.
#[inline]
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 where `value` is at `from` to 1 where it is at `to`, which may be the lower.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
