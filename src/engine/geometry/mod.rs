//! Shapes, rays, noise and the signed distance field (SDF). Units are metres and radians; Y is up.

mod angles;
mod distance_field;
pub mod noise;
pub mod packet;
mod shapes;

pub use angles::{angle_between, direction, pitch_of, turn_towards, yaw_of};
pub use distance_field::{DistanceField, FieldPatch};
pub use shapes::{Capsule, Ray, RayInterval};

use glam::Vec3;

/// `vector` with its vertical part removed.
#[inline]
pub fn horizontal(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// Linear interpolation: the value that is `share` of the way from `from` to `to`.
#[inline]
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 where `value` is at `from` to 1 where it is at `to`, which may be the lower.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
