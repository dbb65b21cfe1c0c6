//! Obstacle avoidance: keeps fish out of rock, the floor and the air. Few fish need it at once, so it is scalar code.

use std::array;
use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::Vec3;

use super::{FlockEnvironment, FlockRules};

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

/// How far a fish at `point` can swim before it must sample the distance field again, in metres.
pub fn free_distance(environment: &FlockEnvironment, point: Vec3) -> f32 {
    distance(environment, point).min(MAX_FREE_DISTANCE) * DISTANCE_SAFETY_FACTOR
}

/// A sphere cast ahead of a fish.
pub struct ObstacleProbe {
    pub from: Vec3,
    /// A unit vector.
    pub ahead: Vec3,
    /// In metres.
    pub reach: f32,
    /// The result of [`free_distance`] at `from`.
    pub free_distance: f32,
}

impl ObstacleProbe {
    /// If the path ahead is blocked, the nearest clear direction that a fish can swim in. `on_probe` gets each probe's
    /// offset from the fish to its end, and whether it is clear.
    pub fn detour(
        &self,
        rules: &FlockRules,
        environment: &FlockEnvironment,
        mut on_probe: impl FnMut(Vec3, bool),
    ) -> Option<Vec3> {
        // A fish that is already too close accepts any direction that leads a little farther out.
        let radius = rules.clearance.min(self.free_distance / DISTANCE_SAFETY_FACTOR + SKIN);
        let mut is_clear = |direction: Vec3| {
            let is_clear = [self.reach, self.reach / 2.0].into_iter().all(|along| {
                along + radius <= self.free_distance || distance(environment, self.from + direction * along) >= radius
            });
            on_probe(direction * self.reach, is_clear);
            is_clear
        };
        if is_clear(self.ahead) {
            return None;
        }
        let side = Vec3::Y.cross(self.ahead).normalize_or(Vec3::X);
        let up = self.ahead.cross(side);
        let steepest = libm::sinf(rules.max_pitch);
        let mut candidates =
            DIRECTIONS[1..].iter().map(|candidate| side * candidate.x + up * candidate.y + self.ahead * candidate.z);
        Some(candidates.find(|&candidate| candidate.y.abs() <= steepest && is_clear(candidate)).unwrap_or(-self.ahead))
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
    std::iter::once(from).chain(shells).find(|&point| distance(environment, point) > 0.0).unwrap_or(from)
}

#[inline]
fn distance(environment: &FlockEnvironment, point: Vec3) -> f32 {
    environment.solids.map_or(f32::INFINITY, |solids| solids.distance(point)).min(environment.ceiling - point.y)
}
