//! Where things appear.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::body::Body;
use super::level::Level;
use super::players::PlayerId;
use super::Game;
use crate::engine::geometry::direction;
use crate::engine::random::Random;

/// Metres between a diver who appears and the mate whom they join.
const BESIDE: f32 = 3.0;

/// How a mode brings divers in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrivals {
    /// About how many metres from every other diver and machine; with none, beside a mate.
    pub apart: Option<f32>,
    /// How long nothing hurts them, unless they fire.
    pub shield_seconds: f32,
}

/// A place beside `mate`; with none, at or around the level's first spawn point.
pub(super) fn beside(level: &Level, mate: Option<Body>, PlayerId(slot): PlayerId) -> Body {
    let first = &level.plan.diver_spawns[0];
    let start = Body::at(level.on_floor(first.at.into()), first.facing.to_radians());
    if mate.is_none() && slot == 0 {
        return start;
    }
    let Body { position, yaw, .. } = mate.unwrap_or(start);
    // On the half circle behind, so that nobody starts in another's view.
    let offset = direction(yaw + TAU * (0.25 + f32::from(slot % 8) / 16.0), 0.0) * BESIDE;
    Body::at(level.on_floor(level.floor.nearest_open((position + offset).xz())), yaw)
}

/// The spawn point that is about `distance` from the nearest of `others`, and out of their sight if one is.
pub(super) fn apart(game: &mut Game, others: &[Vec3], distance: f32) -> Body {
    let (level, random, eye) = (&game.level, &mut game.random, Vec3::Y * game.content.diver.frame.eye);
    let rated = level.plan.diver_spawns.iter().map(|spawn| {
        let feet = level.on_floor(spawn.at.into());
        let gap = others.iter().map(|other| other.distance(feet)).reduce(f32::min).unwrap_or(distance);
        let watches =
            |&other: &Vec3| other.distance(feet) < distance * 1.5 && level.solids.is_clear(other + eye, feet + eye);
        let exposure = if others.iter().any(watches) { distance } else { 0.0 };
        (misfit(gap, distance, random) + exposure, gap, Body::at(feet, spawn.facing.to_radians()))
    });
    let (_, gap, body) = rated.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    // A level may have fewer spawn points than the match has divers.
    if gap < BESIDE {
        return Body { position: level.open_spot_near(body.position, distance.max(BESIDE), random), ..body };
    }
    body
}

/// How badly a `gap` fits the one that is `wanted`. Too near is far worse than too far, and chance varies the choice.
pub(super) fn misfit(gap: f32, wanted: f32, random: &mut Random) -> f32 {
    let error = if gap < wanted { (wanted - gap) * 4.0 } else { gap - wanted };
    error + random.unit() * wanted * 0.7
}

/// The point from which something sinks `height` metres to `floor`. Under an arch or a table, that is the floor itself.
pub(super) fn overhead(level: &Level, floor: Vec3, height: f32) -> Vec3 {
    let above = floor.with_y((floor.y + height).min(level.plan.surface));
    if level.solids.is_clear(floor + Vec3::Y, above + Vec3::Y) {
        above
    } else {
        floor
    }
}
