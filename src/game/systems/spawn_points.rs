//! Choosing spawn points for divers, machines and crates.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use crate::engine::geometry::{direction, yaw_of};
use crate::engine::random::Random;
use crate::game::components::{Body, Frame, Kit, PlayerId, Team};
use crate::game::level::Level;

/// The distance in metres between a diver who spawns and the teammate whom they join.
const TEAMMATE_GAP: f32 = 3.0;

/// Where a mode spawns divers, and with what protection and equipment.
#[derive(Clone, Copy, Debug)]
pub struct SpawnRules {
    /// The preferred distance in metres from every other diver and machine. With `None`, divers spawn beside a
    /// teammate.
    pub enemy_distance: Option<f32>,
    /// The length of spawn protection, which ends early if the diver fires.
    pub shield_seconds: f32,
    /// Whether a diver prefers a spawn point near their team.
    pub gathers_teams: bool,
    /// Where each team lines up during a countdown, and what it faces. With `None`, it gathers round its first diver.
    pub line_ups: Option<([Vec3; 2], Vec3)>,
    /// Each team's equipment.
    pub kits: [Kit; 2],
}

impl SpawnRules {
    /// The equipment of a diver on `team`.
    pub fn kit(&self, team: Option<Team>) -> Kit {
        team.map_or_else(Kit::default, |team| self.kits[team.index()])
    }

    /// Spawns about `enemy_distance` metres from the nearest enemy, and near any teammates.
    pub fn apart(enemy_distance: f32, shield_seconds: f32) -> Self {
        Self { enemy_distance: Some(enemy_distance), shield_seconds, ..Self::default() }
    }
}

impl Default for SpawnRules {
    fn default() -> Self {
        Self {
            enemy_distance: None,
            shield_seconds: 0.0,
            gathers_teams: true,
            line_ups: None,
            kits: Default::default(),
        }
    }
}

/// A spawn position beside `mate`; with no mate, at or around the level's first spawn point.
pub fn beside_teammate(level: &Level, mate: Option<Body>, PlayerId(slot): PlayerId) -> Body {
    let first = &level.def.diver_spawns[0];
    let start = Body::at(level.on_floor(first.at.into()), first.facing.to_radians());
    if mate.is_none() && slot == 0 {
        return start;
    }
    let Body { position, yaw, .. } = mate.unwrap_or(start);
    // On the half circle behind the teammate, so that nobody spawns in another's view.
    let offset = direction(yaw + TAU * (0.25 + f32::from(slot % 8) / 16.0), 0.0) * TEAMMATE_GAP;
    Body::at(level.on_floor(level.floor.nearest_open((position + offset).xz())), yaw)
}

/// The place of the diver who is `rank`th in a team that starts round `home`, facing `goal`.
pub fn line_up(level: &Level, home: Vec3, goal: Vec3, rank: usize) -> Body {
    let yaw = yaw_of(goal - home);
    let offset = direction(yaw + TAU * (0.125 + (rank * 3 % 8) as f32 / 8.0), 0.0) * TEAMMATE_GAP;
    Body::at(level.on_floor(level.floor.nearest_open((home + offset).xz())), yaw)
}

/// The spawn point that is about `distance` from the nearest of `others`, and out of their sight if possible. Of
/// several, it prefers one near `mates`.
pub fn away_from(
    level: &Level,
    diver: &Frame,
    random: &mut Random,
    (others, mates): (&[Vec3], &[Vec3]),
    distance: f32,
) -> Body {
    let nearest = |places: &[Vec3], feet: Vec3| places.iter().map(|place| place.distance(feet)).reduce(f32::min);
    let eye = Vec3::Y * diver.eye;
    let rated = level.def.diver_spawns.iter().map(|spawn| {
        let feet = level.on_floor(spawn.at.into());
        let gap = nearest(others, feet).unwrap_or(distance);
        let watches =
            |&other: &Vec3| other.distance(feet) < distance * 1.5 && level.solids.is_clear(other + eye, feet + eye);
        let exposure = if others.iter().any(watches) { distance } else { 0.0 };
        let loneliness = nearest(mates, feet).unwrap_or(0.0);
        (distance_cost(gap, distance, random) + exposure + loneliness, gap, Body::at(feet, spawn.facing.to_radians()))
    });
    let (_, gap, body) = rated.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    // A level may have fewer spawn points than the match has divers.
    if gap < TEAMMATE_GAP {
        return Body { position: level.open_spot_near(body.position, distance.max(TEAMMATE_GAP), random), ..body };
    }
    if nearest(mates, body.position).is_some_and(|gap| gap < TEAMMATE_GAP) {
        return Body { position: level.open_spot_near(body.position, TEAMMATE_GAP * 2.0, random), ..body };
    }
    body
}

/// The cost of a spawn point at `gap` when `wanted` is ideal. Too near costs far more than too far, and a random term
/// varies the choice.
pub fn distance_cost(gap: f32, wanted: f32, random: &mut Random) -> f32 {
    let error = if gap < wanted { (wanted - gap) * 4.0 } else { gap - wanted };
    error + random.unit() * wanted * 0.7
}

/// The point `height` metres above `floor` from which something can sink to it. Under an arch or a table, that is
/// `floor` itself.
pub fn drop_point(level: &Level, floor: Vec3, height: f32) -> Vec3 {
    let above = floor.with_y((floor.y + height).min(level.def.surface));
    if level.solids.is_clear(floor + Vec3::Y, above + Vec3::Y) {
        above
    } else {
        floor
    }
}
