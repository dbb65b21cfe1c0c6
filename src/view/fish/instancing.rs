//! Turns simulated fish into instances: frustum culling, level of detail, lighting and shadows.

use glam::{Vec3, Vec3Swizzles};

use super::line_of_sight::{ramp, LineOfSight, OPAQUE_DEPTH};
use super::school_view::SchoolView;
use crate::engine::flock::{set_lanes, FishState, Flock, Lanes, SchoolGuide, SimdKernel, SimdLanes, Vec3Lanes};
use crate::engine::geometry::smoothstep;
use crate::game::level::Level;
use crate::game::rules::visibility::CLEAR_DISTANCE;
use crate::view::draw::camera::{Camera, Frustum};
use crate::view::draw::draw_list::{BlobShadow, FishInstance, FISH_MESHES};
use crate::view::seabed::{sun_visibility, Water};

/// A fish uses its fine mesh while its length is more than this fraction of half the screen's height.
const FINE_LOD_SIZE: f32 = 0.055;
/// A fish uses its flat mesh beyond this multiple of the fine mesh's range. `flock_instances.glsl` repeats it.
const FLAT_RANGE_FACTOR: f32 = 3.5;
/// The optical depth behind which no fish uses its fine mesh.
const BURIED_DEPTH: f32 = 0.9;
/// Towards that, the way from the eye counts as if it had this share of the school's density.
const CROWD_DEPTH: f32 = 0.17;
/// About how many fish of a school cast a shadow.
const SHADOW_CASTERS: f32 = 450.0;
/// A fish grows from nothing to its full size between these distances from the eye, in metres.
const NEAR_FADE: (f32, f32) = (0.35, 1.2);
/// An alarmed fish flashes this much wherever it is. `flock_instances.glsl` repeats it.
const ALARM_FLASH: f32 = 0.06;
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
    pub length: f32,
    /// The direction from head to tail, divided by their distance, so that a dot product gives 0 at the head and 1 at
    /// the tail.
    spine: [f32; 3],
    /// Fish within this distance of the eye use the fine mesh, in metres.
    pub fine_range: f32,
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
        lod_scale: f32,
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
            fine_range: lod_scale * school.length / (FINE_LOD_SIZE * camera.tan_half_fov.y),
            height: centre.y,
            radius: guide.radius,
            caster_fraction: if in_shadow_map { SHADOW_CASTERS / fish as f32 } else { 0.0 },
            // From higher up, a shadow is wider and fainter.
            shadow_blur: 1.0 + (centre.y - level.on_floor(centre.xz()).y).max(0.0) * 0.2,
        }
    }

    /// The fraction of sunlight on fish at `position`, which also differs by their `variation`.
    #[inline(always)]
    pub fn sunlight<L: Lanes>(&self, position: Vec3Lanes<L>, variation: L) -> L {
        let (like, at_joints) = (position.x, self.sun_along_spine);
        let from_head = position - Vec3Lanes::broadcast(like, self.head.into());
        let along = from_head.dot(Vec3Lanes::broadcast(like, Vec3::from(self.spine) * 3.0));
        let mut sun = like.broadcast(at_joints[0]);
        for joint in 0..3 {
            sun = sun + (along - joint as f32).clamped(0.0, 1.0) * (at_joints[joint + 1] - at_joints[joint]);
        }
        // Lower fish swim in the shade of the rest.
        let self_shadowing = ((position.y - self.height) * (1.5 / self.radius)).clamped(-1.0, 1.0) * 0.28 + 0.72;
        (sun * 0.7 + 0.3) * self_shadowing * (variation * 0.3 + 0.7)
    }

    /// The level of detail of a fish that is this many metres from the eye.
    #[inline(always)]
    pub fn level_of_detail(&self, range: f32) -> usize {
        usize::from(range > self.fine_range) + usize::from(range > self.fine_range * FLAT_RANGE_FACTOR)
    }

    /// From `position` to the nearest point of the line between the school's head and its tail.
    #[inline(always)]
    pub fn offset_to_spine<L: Lanes>(&self, position: Vec3Lanes<L>) -> Vec3Lanes<L> {
        let (like, spine) = (position.x, Vec3::from(self.spine));
        let to_head = Vec3Lanes::broadcast(like, self.head.into()) - position;
        let along = (-to_head.dot(Vec3Lanes::broadcast(like, spine))).clamped(0.0, 1.0);
        to_head.add_scaled(Vec3Lanes::broadcast(like, spine / spine.length_squared().max(1e-4)), along)
    }

    fn shadow(&self, position: Vec3, velocity: Vec3) -> BlobShadow {
        let half = velocity.normalize_or_zero() * 0.15;
        let darkness = 0.8 / (self.shadow_blur * self.shadow_blur);
        BlobShadow::for_fish(position - half, position + half, 0.11 * self.shadow_blur, darkness)
    }
}

/// Appends the shadows of those fish of a school that cast one.
pub struct ShadowListing<'a> {
    pub flock: &'a Flock,
    pub index: usize,
    pub params: &'a SchoolDrawParams,
    pub shadows: &'a mut Vec<BlobShadow>,
}

impl SimdKernel for ShadowListing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: SimdLanes>(self, like: V) {
        let (all, fraction) = (self.flock.school_fish(self.index), like.broadcast(self.params.caster_fraction));
        for first in (0..all.count).step_by(V::COUNT) {
            let casters = all.load(like, first).variation.less_than_mask(fraction) & V::first_lanes(all.count - first);
            for lane in set_lanes(casters) {
                let fish = all.at(first + lane);
                self.shadows.push(self.params.shadow(fish.position.into(), fish.velocity.into()));
            }
        }
    }
}

/// Appends the fish of a school that show to `lists`, one for each level of detail.
pub struct FishListing<'a> {
    pub flock: &'a Flock,
    pub index: usize,
    pub school: &'a SchoolView,
    pub params: &'a SchoolDrawParams,
    pub frustum: &'a Frustum,
    pub sight: &'a LineOfSight,
    /// The shares of the fish that are drawn within [`CLEAR_DISTANCE`] of the eye, and beyond it.
    pub shares: (f32, f32),
    pub lists: &'a mut [Vec<FishInstance>; FISH_MESHES],
}

impl SimdKernel for FishListing<'_> {
    /// The distance to the nearest fish inside the frustum, in metres. It is infinite if there is none.
    type Output = f32;

    #[inline(always)]
    fn run<V: SimdLanes>(self, like: V) -> f32 {
        let Self { flock, index, school, params, frustum, sight, shares, lists } = self;
        let (all, mut nearest) = (flock.school_fish(index), like.broadcast(f32::INFINITY));
        for first in (0..all.count).step_by(V::COUNT) {
            let fish = all.load(like, first);
            let offset = fish.position - Vec3Lanes::broadcast(like, frustum.eye);
            let inside = spheres_inside(frustum, offset, school.length * 0.7) & V::first_lanes(all.count - first);
            if inside == 0 {
                continue;
            }
            let mut range = offset.length();
            nearest = nearest.replaced(inside, range.lane_min(nearest));

            let direction = offset * range.reciprocal();
            let depth = sight.optical_depth(direction, range);
            // A middle digit of the variation picks fish of every size, and from every part of the school.
            let rank = (fish.variation * 509.0).lane_fract();
            let share = ramp((CLEAR_DISTANCE - 0.6, CLEAR_DISTANCE), range) * (shares.1 - shares.0) + shares.0;
            let scale = ramp(NEAR_FADE, range).smoothstep()
                * ramp((1.2, 1.0), rank / share)
                * ramp((OPAQUE_DEPTH + 0.2, OPAQUE_DEPTH), depth)
                * sight.cone_scale(fish.position);
            let flash = sight.flash(direction).lane_max(fish.alarm * fish.alarm * ALARM_FLASH);
            let sun = params.sunlight(fish.position, fish.variation);

            let FishState { position: mut at, mut velocity, mut bank, .. } = fish;
            let mut length = (fish.variation * 0.4 + 0.8) * scale * params.length;
            let mut state = V::pack_bytes([fish.tail_phase, flash, sight.sinking(depth), sun]);
            // A fish that is buried, or one of a dense crowd, does not need the fine mesh.
            let buried = like.broadcast(BURIED_DEPTH).less_than_mask(depth + range * (sight.density() * CROWD_DEPTH));
            range = range.replaced(buried, range.at_least(params.fine_range * 1.01));
            for lane in set_lanes(inside & like.broadcast(0.0).less_than_mask(scale)) {
                let ([x, y, z], [vx, vy, vz]) = (at.lane(lane).to_array(), velocity.lane(lane).to_array());
                lists[params.level_of_detail(*range.lane(lane))].push(FishInstance {
                    position_length: [x, y, z, *length.lane(lane)],
                    velocity_bank: [vx, vy, vz, *bank.lane(lane)],
                    state: state.lane(lane).to_bits().to_le_bytes(),
                });
            }
        }
        nearest.least()
    }
}

/// [`Frustum::intersects_sphere`] as a bit mask, for spheres at an `offset` from the eye.
#[inline(always)]
pub fn spheres_inside<L: Lanes>(frustum: &Frustum, offset: Vec3Lanes<L>, radius: f32) -> u64 {
    let mut depth = offset.x.broadcast(f32::INFINITY);
    for side in frustum.plane_normals {
        depth = depth.lane_min(offset.dot(Vec3Lanes::broadcast(depth, side)));
    }
    depth.broadcast(-radius).less_than_mask(depth)
        & offset.dot(offset).less_than_mask(depth.broadcast((frustum.range + radius).powi(2)))
}

/// The centre and radius of a sphere that holds a school's fish.
pub fn bounding_sphere(guide: &SchoolGuide) -> (Vec3, f32) {
    let centre = guide.spine.iter().sum::<Vec3>() / guide.spine.len() as f32;
    (centre, guide.spine.iter().map(|point| point.distance(centre)).fold(0.0, f32::max) + guide.radius + STRAY_DISTANCE)
}
