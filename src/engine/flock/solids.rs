//! Keeping fish out of rock, floor and air. Few fish need this at once, so it takes them one by one.

use std::array;
use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::Vec3;

use super::{Rules, Surroundings};

/// A fish that comes nearer than this many metres to a surface is moved back out.
pub const SKIN: f32 = 0.05;
/// The most room that a fish counts on before it looks again, in metres.
pub const MOST_ROOM: f32 = 8.0;
/// The field may overstate distances a little, so a fish counts on only this share of one.
pub const TRUST: f32 = 0.8;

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

/// How far a fish at `point` can swim without looking again, in metres.
pub fn room(surroundings: &Surroundings, point: Vec3) -> f32 {
    distance(surroundings, point).min(MOST_ROOM) * TRUST
}

/// A sphere that a fish sends ahead of itself.
pub struct Probe {
    pub from: Vec3,
    /// Of unit length.
    pub ahead: Vec3,
    /// In metres.
    pub reach: f32,
    /// What [`room`] says at `from`.
    pub room: f32,
}

impl Probe {
    /// If the way ahead is blocked, the clear direction nearest to it that a fish can swim in.
    /// `tried` hears of each probe, from the fish to its end, and whether it is clear.
    pub fn detour(
        &self,
        rules: &Rules,
        surroundings: &Surroundings,
        mut tried: impl FnMut(Vec3, bool),
    ) -> Option<Vec3> {
        // A fish that is already too close accepts any way that leads a little farther out.
        let radius = rules.clearance.min(self.room / TRUST + SKIN);
        let mut is_clear = |direction: Vec3| {
            let is_clear = [self.reach, self.reach / 2.0].into_iter().all(|along| {
                along + radius <= self.room || distance(surroundings, self.from + direction * along) >= radius
            });
            tried(direction * self.reach, is_clear);
            is_clear
        };
        if is_clear(self.ahead) {
            return None;
        }
        let side = Vec3::Y.cross(self.ahead).normalize_or(Vec3::X);
        let up = self.ahead.cross(side);
        let steepest = libm::sinf(rules.max_pitch);
        let mut ways = DIRECTIONS[1..].iter().map(|way| side * way.x + up * way.y + self.ahead * way.z);
        Some(ways.find(|&way| way.y.abs() <= steepest && is_clear(way)).unwrap_or(-self.ahead))
    }
}

/// Where a fish that swims from `from` to `to` ends up: there, or in open water close by.
pub fn settle(surroundings: &Surroundings, from: Vec3, to: Vec3) -> Vec3 {
    let mut point = to;
    for _ in 0..4 {
        point.y = point.y.min(surroundings.ceiling - SKIN);
        let Some(solids) = surroundings.solids else { return point };
        let clearance = solids.distance(point);
        if clearance >= SKIN {
            return point;
        }
        point += solids.normal(point) * (SKIN * 1.2 - clearance);
    }
    // A crevice, or deep in a solid, where the field's slope leads nowhere: go back, or else search outward.
    let shells =
        (0..9).flat_map(|doublings| DIRECTIONS.iter().map(move |&way| to + way * 0.25 * 2.0_f32.powi(doublings)));
    std::iter::once(from).chain(shells).find(|&point| distance(surroundings, point) > 0.0).unwrap_or(from)
}

#[inline]
fn distance(surroundings: &Surroundings, point: Vec3) -> f32 {
    surroundings.solids.map_or(f32::INFINITY, |solids| solids.distance(point)).min(surroundings.ceiling - point.y)
}
