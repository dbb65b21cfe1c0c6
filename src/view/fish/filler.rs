//! Filler fish, which make a school block as much of the view as the rule of cover says, however few boids it has.
//!
//! A filler has no neighbours and no steering: it sits at a station of the school's formation. Fish at random places
//! let through e^−(their area in a cubic metre × distance) of what is behind them, which is the rule's own law.

use std::sync::LazyLock;

use glam::Vec3;

use super::instancing::{spheres_inside, SchoolDrawParams};
use super::line_of_sight::{ramp, LineOfSight, OPAQUE_DEPTH};
use super::school_view::SchoolView;
use crate::engine::flock::{set_lanes, Formation, SimdKernel, SimdLanes, Vec3Lanes};
use crate::engine::random::Random;
use crate::game::rules::visibility::CLEAR_DISTANCE;
use crate::view::draw::camera::Frustum;
use crate::view::draw::draw_list::{FishInstance, FINE_MESH, FISH_MESHES, FLAT_MESH, OUTLINE_MESH};

/// The most fillers of one school. One that needs more gets larger ones.
const MAX_FILLERS: usize = 8_192;
/// The rule's density is multiplied by the first of these in a school's fringe, and by the second in its core. So a
/// body that the rule calls visible shows as much as it says, and almost nothing shows where a rival has faded out.
const GAINS: (f32, f32) = (0.85, 2.7);
/// The optical depths between which the fringe becomes the core.
const CORE_DEPTHS: (f32, f32) = (0.8, 1.25);
/// Between these optical depths fillers grow by this factor, and so get fewer. Little of any one of them shows there.
const GROWTH: ((f32, f32), f32) = ((0.6, 1.4), 2.0);
/// Beyond this many fine ranges, a filler's area grows in step with its distance.
const FULL_DETAIL_RANGE: f32 = 1.0;
/// Within the first of these many fine ranges, a filler can have the fine mesh. Within the second, any filler
/// has a tail and a rounded outline.
const MESH_RANGES: (f32, f32) = (0.3, 1.05);
/// The optical depth behind which no filler has the fine mesh.
const FINE_DEPTH: f32 = 0.35;
/// Between these optical depths, the second range shrinks to almost nothing.
const FLAT_DEPTHS: (f32, f32) = (1.1, 2.1);
/// The share of the fillers that swim outside their stations, and how far at most, as a fraction of the way from the
/// spine.
const STRAGGLERS: (f32, f32) = (0.12, 0.45);
/// A school swells and narrows by this fraction of its radius.
const SWELL: f32 = 0.07;
/// A boid seen from behind has about this share of its area from the side.
const END_ON: f32 = 0.3;
/// This share of the fillers is part-grown, so that none pops in or out as their number changes.
const PART_GROWN: f32 = 0.2;

/// Each filler's place in the formation, as `FishState::variation`. All schools share them.
static VARIATIONS: LazyLock<Vec<f32>> = LazyLock::new(|| random_column(u64::MAX));
static RANKS: [f32; 16] = [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.];

fn random_column(seed: u64) -> Vec<f32> {
    let mut random = Random::new(seed);
    Vec::from_iter((0..MAX_FILLERS).map(|_| random.unit()))
}

/// The state of one school's fillers.
pub struct Fillers {
    /// Follows the school in every frame, where the boids' own may take long steps.
    pub formation: Formation,
    /// How far round its track each filler is. It is empty until the school is first seen.
    laps: Vec<f32>,
}

impl Fillers {
    pub fn new(formation: Formation) -> Self {
        Self { formation, laps: Vec::new() }
    }
}

/// Moves a school's fillers on, and appends those that show to `lists`, one for each mesh.
pub struct FillerListing<'a> {
    pub fillers: &'a mut Fillers,
    pub school: &'a SchoolView,
    pub params: &'a SchoolDrawParams,
    pub sight: &'a LineOfSight,
    pub frustum: &'a Frustum,
    /// How much of the school's density the boids supply from the side.
    pub boids: f32,
    /// From the eye to the school's edge, in metres.
    pub distance: f32,
    /// The frame's length, and a clock that wraps after a whole number of tens, in seconds.
    pub seconds: (f32, f32),
    pub lists: &'a mut [Vec<FishInstance>; FISH_MESHES],
}

impl SimdKernel for FillerListing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: SimdLanes>(self, like: V) {
        let Self { fillers, school, params, sight, frustum, boids, distance, seconds, lists } = self;
        let (Fillers { formation, laps }, density, (side, top)) = (fillers, sight.density(), school.silhouette);
        // The most area that any part of the school asks for, as fillers of the fringe's size.
        let peak_area = (density * GAINS.0 - boids * END_ON).max(0.0) * formation.volume();
        let room = MAX_FILLERS as f32 / (1.0 + PART_GROWN);
        let length = school.filler_length().max((peak_area / (room * side)).sqrt());
        let per_fine_range = school.length / (params.fine_range * length);
        let per_density = formation.volume() / (side * length * length);
        let coarseness = (distance * per_fine_range / FULL_DETAIL_RANGE).max(1.0);
        let count = (peak_area / (side * length * length * coarseness) * (1.0 + PART_GROWN)) as usize;
        if count > 0 && laps.is_empty() {
            *laps = random_column(school.id.into());
        }

        let (variations, (elapsed, clock)) = (&VARIATIONS[..], seconds);
        for first in (0..count.min(MAX_FILLERS)).step_by(V::COUNT) {
            let (variation, lap) = (like.load(variations, first), like.load(laps, first));
            let station = formation.station(variation, lap);
            (lap + station.laps_per_second * elapsed).lane_fract().store(laps, first);
            let mut offset = station.position - Vec3Lanes::broadcast(like, frustum.eye);
            let (beat, _) = (variation * 331.0 + clock * 0.4).sin_cos_turns();
            offset.y = offset.y + beat * 0.06;
            // Swells and stragglers break up the outline of the capsules.
            let Vec3Lanes { x, y, z } = station.position;
            let (swell, _) = (x * 0.17 + y * 0.11 + z * 0.13 + clock * 0.1).sin_cos_turns();
            let straying = ramp((1.0 - STRAGGLERS.0, 1.0), (variation * 251.0).lane_fract()) * STRAGGLERS.1;
            let inward = params.offset_to_spine(station.position);
            offset = offset.add_scaled(inward, swell * SWELL - straying);
            let inside = spheres_inside(frustum, offset, length * 2.0);
            if inside == 0 {
                continue;
            }

            // Fillers swerve out of a hole, and shrink away inside it.
            let (mut heading, mut scale) = (station.velocity.normalised(), like.broadcast(1.0));
            for hole in sight.openings() {
                let outward = offset - Vec3Lanes::broadcast(like, hole.offset);
                let from_centre = outward.length();
                let near = ((-from_centre + hole.radius) * 0.8 + 1.0).clamped(0.0, 1.0) * hole.radius.min(1.0);
                let outward = outward.with_y(outward.y * 0.6) * (near / from_centre);
                offset = offset.add_scaled(outward, like.broadcast(0.25));
                heading = heading.add_scaled(outward, like.broadcast(hole.panic * 2.0));
                scale = scale
                    .lane_min(((from_centre - hole.radius) * 2.0 + (1.0 - 0.7 * hole.radius.min(1.0))).smoothstep());
            }
            let range = offset.length();
            let direction = offset * range.reciprocal();
            let mut at = offset + Vec3Lanes::broadcast(like, frustum.eye);
            let depth = sight.optical_depth(direction, range);

            // Seen from behind, fish hide little. So sheets of them veer to either side of the line of sight.
            let ahead = direction.with_y(like.broadcast(0.0)).normalised();
            let (along, across) = (heading.dot(ahead), heading.dot(ahead.left()));
            let (wave, ripple) = (at.y * 0.3 + (at.x + at.z) * 0.06 + clock * 0.2).sin_cos_turns();
            let veer = across * 2.0 + wave * along.lane_abs();
            let veer = veer + (veer * 6.0).clamped(-0.6, 0.6);
            let level = (ahead * along).add_scaled(ahead.left(), veer).normalised();
            let mut velocity = level
                .with_y((heading.y + beat * 0.06).clamped(-0.8, 0.8))
                .add_scaled(Vec3Lanes::broadcast(like, Vec3::X), like.broadcast(1e-3));
            let seen = direction.dot(level.left()).lane_abs() + direction.y.lane_abs() * (top / side);

            let wanted = (ramp(CORE_DEPTHS, depth) * (GAINS.1 - GAINS.0) + GAINS.0) * density
                - (across.lane_abs() * (1.0 - END_ON) + END_ON).at_most(1.0) * boids;
            let growth = ramp(GROWTH.0, depth) * (GROWTH.1 - 1.0) + 1.0;
            let fine_ranges = range * per_fine_range;
            let area = growth * growth * (fine_ranges * (1.0 / FULL_DETAIL_RANGE)).at_least(1.0);
            let number = (wanted * per_density / area).at_least(1e-3);
            let rank = like.load(&RANKS, 0) + (first as f32 + 0.5);
            let grown = ((-(rank / number) + 1.0) * (0.5 / PART_GROWN) + 0.5).clamped(0.0, 1.0);
            scale = scale.lane_min(sight.cone_scale(at))
                * ramp((CLEAR_DISTANCE - 0.3, CLEAR_DISTANCE + 0.2), range)
                * ramp((OPAQUE_DEPTH + 0.2, OPAQUE_DEPTH), depth)
                * (area * grown / seen.clamped(0.55, 1.0)).lane_sqrt();
            // The first test of the frustum allowed for the largest fillers.
            let is_large = like.broadcast(1.25).less_than_mask(scale);
            let inside = inside & (is_large | spheres_inside(frustum, offset, length * 0.7));
            let shown = inside & like.broadcast(0.15).less_than_mask(scale);
            if shown == 0 {
                continue;
            }

            let (mut size, mut bank) = (scale * (variation * 0.4 + 0.8) * length, ripple * 0.3 + beat * 0.2);
            let tail = (variation * 97.0 + clock * 2.5).lane_fract();
            let sun = params.sunlight(at, variation);
            let mut state = V::pack_bytes([tail, sight.flash(direction), sight.sinking(depth), sun]);
            // Large fillers keep further in, or they would stick out of the school.
            at = at.add_scaled(inward.with_y(like.broadcast(0.0)), (growth - 1.0) * (0.3 / school.radius));
            let is_fine = fine_ranges.less_than_mask(like.broadcast(MESH_RANGES.0))
                & depth.less_than_mask(like.broadcast(FINE_DEPTH));
            let is_flat = like.broadcast(MESH_RANGES.1).less_than_mask(fine_ranges + ramp(FLAT_DEPTHS, depth));
            for lane in set_lanes(shown) {
                let mesh = if is_flat >> lane & 1 == 1 {
                    FLAT_MESH
                } else if is_fine >> lane & 1 == 1 {
                    FINE_MESH
                } else {
                    OUTLINE_MESH
                };
                lists[mesh].push(FishInstance {
                    position_length: at.lane(lane).extend(*size.lane(lane)).into(),
                    velocity_bank: velocity.lane(lane).extend(*bank.lane(lane)).into(),
                    state: state.lane(lane).to_bits().to_le_bytes(),
                });
            }
        }
    }
}
