//! Soft shadows and ambient occlusion, by marching through the level's signed distance field.

use glam::Vec3;

use crate::engine::geometry::{smoothstep, DistanceField};

/// A solid further than this from a point casts no shadow on the point, in metres.
const SHADOW_RANGE: f32 = 20.0;
/// How much a shadow's edge widens for each metre from its caster.
const PENUMBRA: f32 = 0.14;

/// The fraction of direct sunlight that reaches a point in open water.
pub fn sun_visibility(solids: &DistanceField, point: Vec3, to_sun: Vec3) -> f32 {
    soft_shadows(solids, [(point, to_sun)])[0]
}

/// [`sun_visibility`] at `sun_point`, and the fraction of ambient light that a roof over `sky_point` lets through. That
/// catches roofs beyond the range of [`ambient_visibility`].
pub fn sun_and_sky_visibility(solids: &DistanceField, sun_point: Vec3, sky_point: Vec3, to_sun: Vec3) -> (f32, f32) {
    let [sun, overhead] = soft_shadows(solids, [(sun_point, to_sun), (sky_point, Vec3::Y)]);
    (sun, 0.55 + 0.45 * overhead)
}

/// The light that reaches each point from its direction. The rays advance together, since each step of one must wait
/// for the last, and the processor overlaps them.
#[inline]
fn soft_shadows<const RAYS: usize>(solids: &DistanceField, rays: [(Vec3, Vec3); RAYS]) -> [f32; RAYS] {
    let is_marching = |&(travelled, narrowest): &(f32, f32)| travelled < SHADOW_RANGE && narrowest > -1.0;
    let mut marches = [(0.3, 1.0_f32); RAYS];
    while marches.iter().any(is_marching) {
        for (march, (point, direction)) in marches.iter_mut().zip(rays) {
            if is_marching(march) {
                let (travelled, narrowest) = march;
                let clearance = solids.distance(point + direction * *travelled);
                let blur = *travelled * PENUMBRA + 0.2;
                *narrowest = narrowest.min(clearance / blur);
                // Steps much finer than the blur would change nothing.
                *travelled += clearance.abs().max(0.35).max(blur * 0.6);
            }
        }
    }
    marches.map(|(_, narrowest)| smoothstep(-1.0, 1.0, narrowest))
}

/// Ambient occlusion by cone tracing: the fraction of ambient light that reaches a surface facing `normal`.
pub fn ambient_visibility(solids: &DistanceField, point: Vec3, normal: Vec3) -> f32 {
    /// Five directions round the vertical.
    const CONES: [(f32, f32); 5] = [(1.0, 0.0), (0.309, -0.951), (-0.809, -0.588), (-0.809, 0.588), (0.309, 0.951)];
    /// Metres along a cone, in pairs.
    const STEPS: [(f32, f32); 2] = [(0.5, 1.2), (2.4, 4.2)];
    let mut open = 0.0;
    for (x, z) in CONES {
        let direction = (normal * 1.2 + Vec3::new(x, 0.3, z)).normalize_or(normal);
        // The clearance that a flat surface would leave for each metre along the cone.
        let unhindered = direction.dot(normal).max(0.3) * 0.85;
        let free_at = |step: f32| (solids.distance(point + direction * step) / (step * unhindered)).clamp(0.0, 1.0);
        for (near, far) in STEPS {
            // The clear ball round the further point reaches nearly to the surface, and so holds the nearer.
            let free = free_at(far);
            open += free + if free > 0.97 { free } else { free_at(near) };
        }
    }
    open /= (CONES.len() * STEPS.len() * 2) as f32;
    0.15 + 0.85 * open * open
}
