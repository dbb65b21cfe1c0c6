//! How much light reaches a point, read from the distance field.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::geometry::{smoothstep, DistanceField};
use crate::view::sculpt::round_y;

/// Rock further than this many metres casts no shadow.
const SHADOW_REACH: f32 = 20.0;
/// How far a shadow's edge spreads for each metre from what casts it.
const PENUMBRA: f32 = 0.14;

/// The share of the sun that reaches a point in open water.
pub fn sunlight(solids: &DistanceField, point: Vec3, to_sun: Vec3) -> f32 {
    let (mut travelled, mut narrowest) = (0.3, 1.0_f32);
    while travelled < SHADOW_REACH && narrowest > -1.0 {
        let clearance = solids.distance(point + to_sun * travelled);
        narrowest = narrowest.min(clearance / (travelled * PENUMBRA + 0.2));
        travelled += clearance.abs().max(0.35);
    }
    smoothstep(-1.0, 1.0, narrowest)
}

/// What a roof leaves of the light from all around. It finds roofs that are too high for [`openness`] to feel.
pub fn skylight(solids: &DistanceField, point: Vec3) -> f32 {
    0.55 + 0.45 * sunlight(solids, point, Vec3::Y)
}

/// The share of light from all around that reaches a surface which faces `normal`.
pub fn openness(solids: &DistanceField, point: Vec3, normal: Vec3) -> f32 {
    const CONES: usize = 5;
    const STEPS: [f32; 4] = [0.5, 1.2, 2.4, 4.2];
    let cone = |index: usize| {
        let direction =
            (normal * 1.2 + Vec3::Y * 0.3 + round_y(index as f32 * TAU / CONES as f32)).normalize_or(normal);
        // A flat surface would leave this much room for each metre along the cone.
        let unhindered = direction.dot(normal).max(0.3) * 0.85;
        let room = |step: f32| (solids.distance(point + direction * step) / (step * unhindered)).clamp(0.0, 1.0);
        STEPS.into_iter().map(room).sum::<f32>() / STEPS.len() as f32
    };
    let open = (0..CONES).map(cone).sum::<f32>() / CONES as f32;
    0.15 + 0.85 * open * open
}
