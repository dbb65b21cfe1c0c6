//! Turns simulated fish into instances: frustum culling, level of detail, lighting, shadows, and thinning in front of
//! visible entities.

use glam::{Vec3, Vec3Swizzles};

use super::school_view::SchoolView;
use super::sight_cone::SightCone;
use crate::engine::flock::{Fish, SchoolGuide};
use crate::engine::geometry::smoothstep;
use crate::game::level::Level;
use crate::view::draw::camera::{Camera, Frustum};
use crate::view::draw::draw_list::{BlobShadow, FishInstance};
use crate::view::draw::mesh_builder::to_byte;
use crate::view::seabed::{sun_visibility, Water};

/// A fish uses its fine mesh while its length is more than this fraction of half the screen's height.
const FINE_LOD_SIZE: f32 = 0.055;
/// About how many fish of a school cast a shadow.
const SHADOW_CASTERS: f32 = 450.0;
/// How far fish may stray from their school's shape, in metres.
const STRAY_DISTANCE: f32 = 4.0;

/// The parameters for drawing one school's fish in one frame. `flock_instances.glsl` has a struct with the same layout.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct SchoolDrawParams {
    /// The fraction of sunlight at each point of the school's spine.
    sun_along_spine: [f32; 4],
    head: [f32; 3],
    /// The length of an average fish, in metres.
    length: f32,
    /// The direction from head to tail, divided by their distance, so that a dot product gives 0 at the head and 1 at
    /// the tail.
    spine: [f32; 3],
    /// Fish within this distance of the eye use the fine mesh, in metres.
    fine_range: f32,
    /// The height of the school's centre, in metres. With `radius`, it darkens the lower fish.
    height: f32,
    radius: f32,
    /// The fraction of the fish that cast a shadow. `shadow_blur` is the factor by which each shadow is widened.
    pub caster_fraction: f32,
    shadow_blur: f32,
}

impl SchoolDrawParams {
    pub fn new(
        school: &SchoolView,
        guide: &SchoolGuide,
        fish: usize,
        camera: &Camera,
        level: &Level,
        water: &Water,
    ) -> Self {
        let ((centre, radius), [head, .., tail]) = (bounding_sphere(guide), guide.spine);
        let in_shadow_map = (centre - BlobShadow::map_centre(camera)).xz().length() < BlobShadow::RANGE + radius;
        Self {
            sun_along_spine: guide.spine.map(|point| sun_visibility(&level.solids, point, water.to_sun())),
            head: head.into(),
            // The fish of a school that is being swallowed shrink with the school.
            length: school.length * smoothstep(0.1, 0.6, guide.radius / school.radius),
            spine: ((tail - head) / head.distance_squared(tail).max(0.01)).into(),
            fine_range: school.length / (FINE_LOD_SIZE * camera.tan_half_fov.y),
            height: centre.y,
            radius: guide.radius,
            caster_fraction: if in_shadow_map { SHADOW_CASTERS / fish as f32 } else { 0.0 },
            // From higher up, a shadow is wider and fainter.
            shadow_blur: 1.0 + (centre.y - level.on_floor(centre.xz()).y).max(0.0) * 0.2,
        }
    }

    fn instance(&self, fish: &Fish, scale: f32) -> FishInstance {
        let along = (fish.position - Vec3::from(self.head)).dot(self.spine.into()).clamp(0.0, 0.999) * 3.0;
        let (before, after) = (self.sun_along_spine[along as usize], self.sun_along_spine[along as usize + 1]);
        // Lower fish swim in the shade of the rest.
        let self_shadowing = 0.72 + 0.28 * ((fish.position.y - self.height) / self.radius * 1.5).clamp(-1.0, 1.0);
        let sun = (0.3 + (before + (after - before) * (along - (along as usize) as f32)) * 0.7) * self_shadowing;
        FishInstance {
            position_length: fish.position.extend(self.length * (0.8 + fish.variation * 0.4) * scale).into(),
            velocity_bank: fish.velocity.extend(fish.bank).into(),
            state: [fish.tail_phase, fish.alarm, fish.variation, sun].map(to_byte),
        }
    }

    pub fn shadow(&self, fish: &Fish) -> BlobShadow {
        let half = fish.velocity.normalize_or_zero() * 0.15;
        BlobShadow::for_fish(
            fish.position - half,
            fish.position + half,
            0.11 * self.shadow_blur,
            0.8 / (self.shadow_blur * self.shadow_blur),
        )
    }
}

/// Appends the fish inside the frustum to `lists`: near, then far.
pub fn push_visible_fish(
    fish: impl Iterator<Item = Fish>,
    school: &SchoolView,
    params: &SchoolDrawParams,
    frustum: &Frustum,
    cones: &[SightCone],
    lists: &mut [Vec<FishInstance>; 2],
) {
    for fish in fish.filter(|fish| frustum.intersects_sphere(fish.position, school.length)) {
        let range = fish.position.distance(frustum.eye);
        // Only the strongest cone counts, so that a crowd of entities does not empty a school.
        let thinned = cones
            .iter()
            .map(|cone| cone.fish_scale(fish.position, fish.variation, school.density_scale))
            .fold(1.0, f32::min);
        let scale = thinned * smoothstep(0.35, 1.2, range);
        if scale > 0.0 {
            lists[usize::from(range > params.fine_range)].push(params.instance(&fish, scale));
        }
    }
}

/// The centre and radius of a sphere that holds a school's fish.
pub fn bounding_sphere(guide: &SchoolGuide) -> (Vec3, f32) {
    let centre = guide.spine.iter().sum::<Vec3>() / guide.spine.len() as f32;
    (centre, guide.spine.iter().map(|point| point.distance(centre)).fold(0.0, f32::max) + guide.radius + STRAY_DISTANCE)
}
