//! Soft shadows and ambient occlusion, by marching through the level's signed distance field.

use std::array::from_fn;

use glam::Vec3;

use crate::engine::geometry::{smoothstep, DistanceField};

/// A solid further than this from a point casts no shadow on the point, in metres.
const SHADOW_RANGE: f32 = 20.0;
/// How much a shadow's edge widens for each metre from its caster.
const PENUMBRA: f32 = 0.14;

/// The fraction of direct sunlight that reaches a point in open water.
pub fn sun_visibility(solids: &DistanceField, point: Vec3, to_sun: Vec3) -> f32 {
    soft_shadows(solids, &[point], to_sun)[0]
}

/// Ambient occlusion by cone tracing: the fraction of ambient light that reaches a surface facing `normal`.
pub fn ambient_visibility(solids: &DistanceField, point: Vec3, normal: Vec3) -> f32 {
    ambient_occlusion(solids, &[point], &[normal])[0]
}

/// For each point, the fraction of ambient light that a roof lets through. That catches roofs beyond the range of
/// [`ambient_occlusion`].
pub(super) fn sky_visibility<const N: usize>(solids: &DistanceField, points: &[Vec3; N]) -> [f32; N] {
    soft_shadows(solids, points, Vec3::Y).map(|overhead| 0.55 + 0.45 * overhead)
}

/// The fraction of the light from `direction` that reaches each point of a packet.
pub(super) fn soft_shadows<const N: usize>(solids: &DistanceField, points: &[Vec3; N], direction: Vec3) -> [f32; N] {
    let (mut travelled, mut narrowest, mut is_any_marching) = ([0.3; N], [1.0_f32; N], true);
    while is_any_marching {
        let clearances: [f32; N] = solids.distances(|lane| points[lane] + direction * travelled[lane]);
        is_any_marching = false;
        for ((travelled, narrowest), clearance) in travelled.iter_mut().zip(&mut narrowest).zip(clearances) {
            let blur = *travelled * PENUMBRA + 0.2;
            *narrowest = narrowest.min(if *travelled < SHADOW_RANGE { clearance / blur } else { 1.0 });
            // Steps much finer than the blur would change nothing.
            *travelled += clearance.abs().max(0.35).max(blur * 0.6);
            is_any_marching |= (*travelled < SHADOW_RANGE) & (*narrowest > -1.0);
        }
    }
    narrowest.map(|narrowest| smoothstep(-1.0, 1.0, narrowest))
}

/// [`ambient_visibility`] for each point of a packet.
pub(super) fn ambient_occlusion<const N: usize>(
    solids: &DistanceField,
    points: &[Vec3; N],
    normals: &[Vec3; N],
) -> [f32; N] {
    /// Five directions round the vertical.
    const CONES: [(f32, f32); 5] = [(1.0, 0.0), (0.309, -0.951), (-0.809, -0.588), (-0.809, 0.588), (0.309, 0.951)];
    /// Metres along a cone, in pairs.
    const STEPS: [(f32, f32); 2] = [(0.5, 1.2), (2.4, 4.2)];
    /// The clear ball round a point this free reaches nearly to the surface, and so holds the nearer of its pair.
    const FREE: f32 = 0.97;
    let mut open = [0.0; N];
    for (x, z) in CONES {
        // `unhindered` is the clearance that a flat surface would leave for each metre along the cone.
        let (mut directions, mut unhindered) = ([[0.0; N]; 3], [0.0; N]);
        for (lane, &normal) in normals.iter().enumerate() {
            // The first term is the longer, so the sum has a direction.
            let sum = normal * 1.2 + Vec3::new(x, 0.3, z);
            let direction = sum * sum.length_squared().sqrt().recip();
            [directions[0][lane], directions[1][lane], directions[2][lane]] = direction.to_array();
            unhindered[lane] = direction.dot(normal).max(0.3) * 0.85;
        }
        let [x, y, z] = &directions;
        let free_at = |step: f32| -> [f32; N] {
            let distances: [f32; N] =
                solids.distances(|lane| points[lane] + Vec3::new(x[lane], y[lane], z[lane]) * step);
            from_fn(|lane| (distances[lane] / (step * unhindered[lane])).clamp(0.0, 1.0))
        };
        for (near, far) in STEPS {
            let far = free_at(far);
            let near = if far.iter().all(|&free| free > FREE) { far } else { free_at(near) };
            for ((open, far), near) in open.iter_mut().zip(far).zip(near) {
                *open += far + if far > FREE { far } else { near };
            }
        }
    }
    open.map(|sum| sum / (CONES.len() * STEPS.len() * 2) as f32).map(|open| 0.15 + 0.85 * open * open)
}
