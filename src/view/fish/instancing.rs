//! Turns simulated fish into instances: frustum culling, level of detail, lighting, shadows, and thinning in front of
//! visible entities.

use std::time::Instant;

use glam::{Vec3, Vec3Swizzles};

use super::{FishSimulation, SchoolView};
use crate::engine::flock::{Fish, SchoolGuide};
use crate::engine::geometry::{smoothstep, Capsule, Ray};
use crate::engine::profile::scope;
use crate::game::level::Level;
use crate::view::draw::camera::{Camera, Frustum};
use crate::view::draw::draw_list::{BlobShadow, DrawList, FishInstance};
use crate::view::draw::mesh_builder::to_byte;
use crate::view::seabed::{sun_visibility, Water};

/// A fish uses its fine mesh while its length is more than this fraction of half the screen's height.
const FINE_LOD_SIZE: f32 = 0.055;
/// About how many fish of a school cast a shadow.
const SHADOW_CASTERS: f32 = 450.0;
/// How far fish may stray from their school's shape, in metres.
const STRAY_DISTANCE: f32 = 4.0;

/// A sight cone's soft edge ends at this many times the width of its entity.
const CONE_EDGE: f32 = 1.7;

/// A school that is out of view is stepped only once in this many seconds.
const UNSEEN_STEP_SECONDS: f32 = 0.06;

/// The cone from the eye to an entity that cover leaves visible. Fish inside it shrink away, so that the image agrees
/// with the rules however many fish there are.
#[derive(Clone, Copy, Debug)]
pub struct SightCone {
    ray: Ray,
    range: f32,
    /// The tangent of the cone's half angle.
    spread: f32,
    /// The fraction of the fish inside the cone that vanish.
    thinning: f32,
    /// From 0 to 1: how far a dense school is also thinned to the density that it would have with `MIN_FISH`.
    levelling: f32,
}

impl SightCone {
    /// The cone from `eye` to a body of this `radius`, of which cover lets the fraction `visibility` be seen.
    pub fn new(eye: Vec3, body: Vec3, radius: f32, visibility: f32) -> Self {
        let (ray, range) = Ray::between(eye, body);
        Self {
            ray,
            range,
            spread: radius / range.max(radius),
            thinning: smoothstep(0.1, 0.8, visibility) * 0.92,
            levelling: smoothstep(0.08, 0.2, visibility),
        }
    }

    /// The multiplier on the size of a fish at `position`: 1 outside the cone, and 0 if the fish is thinned out.
    #[inline]
    fn fish_scale(&self, position: Vec3, variety: f32, density_scale: f32) -> f32 {
        let offset = position - self.ray.origin;
        let along = offset.dot(self.ray.direction);
        let (gap_squared, width) = (offset.length_squared() - along * along, along * self.spread + 0.15);
        if gap_squared > (width * CONE_EDGE) * (width * CONE_EDGE) || along <= 0.0 || along > self.range {
            return 1.0;
        }
        let aside = gap_squared.max(0.0).sqrt() / width;
        let kept = (1.0 - self.thinning) * (1.0 + (density_scale - 1.0) * self.levelling);
        let kept = 1.0 + (kept - 1.0) * smoothstep(CONE_EDGE, 1.0, aside);
        // Uses a middle digit of the variety, so that the fish that stay are of every size and from every part of the
        // school.
        smoothstep(kept * 1.25, kept, (variety * 509.0).fract())
    }
}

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
    caster_fraction: f32,
    shadow_blur: f32,
}

impl SchoolDrawParams {
    fn new(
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

    fn shadow(&self, fish: &Fish) -> BlobShadow {
        let half = fish.velocity.normalize_or_zero() * 0.15;
        BlobShadow::for_fish(
            fish.position - half,
            fish.position + half,
            0.11 * self.shadow_blur,
            0.8 / (self.shadow_blur * self.shadow_blur),
        )
    }
}

impl FishSimulation {
    /// Adds the fish that `camera` sees, and their shadows, to the draw list.
    /// While the GPU simulates the fish, this only records the parameters for the GPU to do the same.
    pub fn draw(&mut self, camera: &Camera, cones: &[SightCone], water: &Water, draw_list: &mut DrawList) {
        scope!("show fish");
        let (start, frustum, job) = (Instant::now(), camera.frustum(water.visibility), self.worker.job());
        self.gpu_frame.iter_mut().for_each(|frame| frame.set_frustum(&frustum));
        for (index, (school, guide)) in self.schools.iter().zip(&job.guides).enumerate() {
            let params = SchoolDrawParams::new(school, guide, job.flock.fish(index).len(), camera, &job.level, water);
            if let Some(frame) = &mut self.gpu_frame {
                frame.draw_params.push(params);
                continue;
            }
            let (centre, radius) = bounding_sphere(guide);
            let is_seen = frustum.intersects_sphere(centre, radius);
            job.flock.set_step_interval(
                index,
                if is_seen || params.caster_fraction > 0.0 { 0.0 } else { UNSEEN_STEP_SECONDS },
            );
            if params.caster_fraction > 0.0 {
                let casters = job.flock.fish(index).filter(|fish| fish.variation < params.caster_fraction);
                draw_list.shadows.extend(casters.map(|fish| params.shadow(&fish)));
            }
            if is_seen {
                let ball = Capsule::sphere(centre, radius);
                self.cones_in_school.clear();
                self.cones_in_school.extend(
                    cones.iter().filter(|cone| ball.intersect(&cone.ray).is_some_and(|span| span.enter < cone.range)),
                );
                push_visible_fish(
                    job.flock.fish(index),
                    school,
                    &params,
                    &frustum,
                    &self.cones_in_school,
                    &mut draw_list.fish[school.species],
                );
            }
        }
        self.frame_seconds = start.elapsed().as_secs_f32();
    }
}

/// Appends the fish inside the frustum to `lists`: near, then far.
fn push_visible_fish(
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
fn bounding_sphere(guide: &SchoolGuide) -> (Vec3, f32) {
    let centre = guide.spine.iter().sum::<Vec3>() / guide.spine.len() as f32;
    (centre, guide.spine.iter().map(|point| point.distance(centre)).fold(0.0, f32::max) + guide.radius + STRAY_DISTANCE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fish_thin_out_only_in_front_of_a_body_that_shows() {
        let kept = |visibility: f32, position: Vec3| {
            let cone = SightCone::new(Vec3::ZERO, Vec3::Z * 10.0, 1.0, visibility);
            (0..100).map(|fish| cone.fish_scale(position, fish as f32 / 100.0, 1.0)).sum::<f32>()
        };
        assert!(kept(1.0, Vec3::Z * 5.0) < 20.0);
        assert_eq!(kept(0.05, Vec3::Z * 5.0), 100.0, "a hidden body leaves no gap");
        assert_eq!(kept(1.0, Vec3::Z * 11.0), 100.0, "behind it");
        assert_eq!(kept(1.0, Vec3::new(2.0, 0.0, 5.0)), 100.0, "beside it");
    }
}
