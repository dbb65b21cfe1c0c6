//! Places the schools on their routes as a match begins.

use glam::{Vec2, Vec3};

use crate::engine::ecs::DeferredChanges;
use crate::engine::geometry::yaw_of;
use crate::game::components::{School, SchoolState, SPINE_POINTS};
use crate::game::content::Content;
use crate::game::level::Level;

/// No extra school is added beyond this many in all, since each costs bandwidth and time to draw.
const MAX_SCHOOLS_WITH_EXTRAS: usize = 32;

/// Spawns each of the level's schools at the start of its route. A low route gets `per_route` schools in all, and each
/// further one starts at the waypoint that is furthest from the others.
pub fn spawn_schools(content: &Content, level: &Level, per_route: u8, changes: &mut DeferredChanges) {
    let mut low_starts = Vec::new();
    let mut count = 0;
    for copy in 0..per_route {
        for (route, def) in level.def.schools.iter().enumerate().filter(|(_, def)| def.route.len() >= 2) {
            let Some(blueprint) = content.blueprints.named(&def.blueprint) else { continue };
            let Some(school) = blueprint.get::<School>() else { continue };
            let travels_low = school.hugs_floor() && school.speed > 0.0;
            if copy > 0 && (!travels_low || count >= MAX_SCHOOLS_WITH_EXTRAS) {
                continue;
            }
            let start = if copy == 0 { 0 } else { loneliest(&def.route, &low_starts) };
            low_starts.extend(travels_low.then(|| Vec2::from(def.route[start])));
            count += 1;
            changes.spawn(blueprint, (state_at(level, school, route, start),));
        }
    }
}

/// The index of the waypoint that is furthest from the nearest of `others`.
fn loneliest(route: &[[f32; 2]], others: &[Vec2]) -> usize {
    let gap = |index: usize| others.iter().map(|other| other.distance(route[index].into())).fold(f32::MAX, f32::min);
    (0..route.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
}

/// A school whose leader has just reached the waypoint `start` of the level's route number `route`.
fn state_at(level: &Level, school: &School, route: usize, start: usize) -> SchoolState {
    let waypoints = &level.def.schools[route].route;
    let (leader, previous) = (Vec2::from(waypoints[start]), waypoints[(start + waypoints.len() - 1) % waypoints.len()]);
    let backward = (Vec2::from(previous) - leader).normalize_or(Vec2::X);
    let spine = std::array::from_fn(|index| {
        let behind = school.length * index as f32 / (SPINE_POINTS - 1) as f32;
        level.on_floor(leader + backward * behind) + Vec3::Y * school.altitude
    });
    let (yaw, waypoint) = (yaw_of(spine[0] - spine[1]), (start + 1) % waypoints.len());
    SchoolState { spine, yaw, speed: school.speed, route, waypoint, ..SchoolState::default() }
}
