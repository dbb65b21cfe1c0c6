//! Obstacle avoidance: keeps fish out of rock, the floor and the air.

use std::array;
use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::Vec3;

use super::lanes::Lanes;
use super::vectors::Vec3Lanes;
use super::{field_sampler, FlockEnvironment, FlockRules};

/// A fish that comes nearer than this many metres to a surface is moved back out.
pub const SKIN: f32 = 0.05;
/// The cap on a fish's free distance, in metres.
pub const MAX_FREE_DISTANCE: f32 = 8.0;
/// A fish relies on only this share of a sampled distance, because the field may overstate it a little.
pub const DISTANCE_SAFETY_FACTOR: f32 = 0.8;

/// A Fibonacci sphere, in order of angle from +Z.
static DIRECTIONS: LazyLock<[Vec3; 64]> = LazyLock::new(|| {
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    array::from_fn(|index| {
        let z = 1.0 - 2.0 * index as f32 / 63.0;
        let (sine, cosine) = libm::sincosf(golden_angle * index as f32);
        let across = (1.0 - z * z).max(0.0).sqrt();
        Vec3::new(cosine * across, sine * across, z)
    })
});

/// How far the fish at `point` can swim before it must sample the distance field again, in metres, for each lane that
/// is set in `mask`.
#[inline(always)]
pub fn free_distance<L: Lanes>(environment: &FlockEnvironment, point: Vec3Lanes<L>, mask: u64) -> L {
    distances(environment, point, mask).at_most(MAX_FREE_DISTANCE) * DISTANCE_SAFETY_FACTOR
}

/// A sphere cast ahead of the fish in each lane.
pub struct ObstacleProbe<L> {
    pub from: Vec3Lanes<L>,
    /// A unit vector.
    pub ahead: Vec3Lanes<L>,
    /// In metres.
    pub reach: L,
    /// The result of [`free_distance`] at `from`.
    pub free_distance: L,
}

impl<L: Lanes> ObstacleProbe<L> {
    /// Those lanes of `mask` whose path ahead is blocked, and for them the nearest clear direction that a fish can swim
    /// in. `on_probe` gets each probe's offset from the fish to its end, and whether it is clear.
    #[inline(always)]
    pub fn detour(
        &self,
        mask: u64,
        rules: &FlockRules,
        environment: &FlockEnvironment,
        mut on_probe: impl FnMut(Vec3Lanes<L>, bool),
    ) -> (u64, Vec3Lanes<L>) {
        let (like, ahead) = (self.reach, self.ahead);
        // A fish that is already too close accepts any direction that leads a little farther out.
        let radius = (self.free_distance * (1.0 / DISTANCE_SAFETY_FACTOR) + SKIN).at_most(rules.clearance);
        let blocked = self.blocked(mask, ahead, radius, environment);
        on_probe(ahead * self.reach, blocked == 0);
        let mut detour = ahead * like.broadcast(-1.0);
        if blocked == 0 {
            return (0, detour);
        }

        let is_vertical = ahead.left().length().less_than_mask(like.broadcast(1e-5));
        let side = ahead.left().normalised().replaced(is_vertical, Vec3Lanes::broadcast(like, Vec3::X));
        let up = Vec3Lanes { x: ahead.y * side.z, y: ahead.z * side.x - ahead.x * side.z, z: -ahead.y * side.x };
        let (steepest, mut searching) = (like.broadcast(libm::sinf(rules.max_pitch)), blocked);
        for candidate in &DIRECTIONS[1..] {
            let turned = Vec3Lanes::broadcast(like, *candidate);
            let direction = (ahead * turned.z).add_scaled(up, turned.y).add_scaled(side, turned.x);
            let trying = searching & !steepest.less_than_mask(direction.y.lane_abs());
            if trying != 0 {
                let clear = trying & !self.blocked(trying, direction, radius, environment);
                on_probe(direction * self.reach, clear != 0);
                (detour, searching) = (detour.replaced(clear, direction), searching & !clear);
                if searching == 0 {
                    break;
                }
            }
        }
        (blocked, detour)
    }

    /// Those lanes of `mask` in which a sphere meets a solid at the end of the probe, or half way there.
    #[inline(always)]
    fn blocked(&self, mask: u64, direction: Vec3Lanes<L>, radius: L, environment: &FlockEnvironment) -> u64 {
        let mut blocked = 0;
        for share in [1.0, 0.5] {
            let along = self.reach * share;
            let unsure = mask & !blocked & self.free_distance.less_than_mask(along + radius);
            if unsure != 0 {
                let end = self.from.add_scaled(direction, along);
                blocked |= unsure & distances(environment, end, unsure).less_than_mask(radius);
            }
        }
        blocked
    }
}

/// Where a fish that swims from `from` to `to` ends up: at `to`, or pushed out into open water close by.
pub fn resolve_penetration(environment: &FlockEnvironment, from: Vec3, to: Vec3) -> Vec3 {
    let mut point = to;
    for _ in 0..4 {
        point.y = point.y.min(environment.ceiling - SKIN);
        let Some(solids) = environment.solids else { return point };
        let clearance = solids.distance(point);
        if clearance >= SKIN {
            return point;
        }
        point += solids.normal(point) * (SKIN * 1.2 - clearance);
    }
    // In a crevice or deep in a solid the field's gradient leads nowhere: go back, or else search outward.
    let shells = (0..9)
        .flat_map(|doublings| DIRECTIONS.iter().map(move |&candidate| to + candidate * 0.25 * 2.0_f32.powi(doublings)));
    std::iter::once(from).chain(shells).find(|&point| distances(environment, point.into(), 1) > 0.0).unwrap_or(from)
}

/// The distance to the nearest solid or to the ceiling, for each lane that is set in `mask`.
#[inline(always)]
fn distances<L: Lanes>(environment: &FlockEnvironment, point: Vec3Lanes<L>, mask: u64) -> L {
    let headroom = -point.y + environment.ceiling;
    match environment.solids {
        Some(solids) => field_sampler::sample(solids, point, mask).lane_min(headroom),
        None => headroom,
    }
}
