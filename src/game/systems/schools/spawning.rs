//! Places the schools on their routes as a match begins.

use glam::{Vec2, Vec3};

use crate::engine::ecs::DeferredChanges;
use crate::engine::geometry::yaw_of;
use crate::game::components::{School, SchoolState, SPINE_POINTS};
use crate::game::content::modes::SchoolRules;
use crate::game::content::Content;
use crate::game::level::Level;

/// Spawns each of the level's schools at the start of its route, and then the low schools that `rules` add.
pub fn spawn_schools(content: &Content, level: &Level, rules: SchoolRules, changes: &mut DeferredChanges) {
    let routes = level.def.schools.iter().enumerate().filter(|(_, def)| def.route.len() >= 2);
    let routes = routes.filter_map(|(route, def)| {
        let blueprint = content.blueprints.named(&def.blueprint)?;
        Some((route, blueprint, blueprint.get::<School>()?))
    });
    let travels_low = |school: &School| school.hugs_floor() && school.speed > 0.0;
    let waypoint = |route: usize, index: usize| Vec2::from(level.def.schools[route].route[index]);

    let mut starts = Vec::from_iter(routes.clone().map(|route| (route, 0)));
    let low_routes = routes.filter(|&(.., school)| travels_low(school));
    let mut taken = Vec::from_iter(low_routes.clone().map(|(route, ..)| waypoint(route, 0)));
    for _ in taken.len()..usize::from(rules.at_least) {
        // Each starts at the waypoint that is furthest from the others, which spreads the cover evenly.
        let places =
            low_routes.clone().flat_map(|it| (0..level.def.schools[it.0].route.len()).map(move |index| (it, index)));
        let gap = |place: Vec2| taken.iter().map(|other| other.distance(place)).fold(f32::MAX, f32::min);
        let rated = places.map(|(route, index)| (gap(waypoint(route.0, index)), (route, index)));
        let Some((_, (route, index))) = rated.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        taken.push(waypoint(route.0, index));
        starts.push((route, index));
    }
    for ((route, blueprint, school), start) in starts {
        let (width, density) = if travels_low(school) { (rules.width, rules.density) } else { (1.0, 1.0) };
        let school = School { radius: school.radius * width, density: school.density * density, ..school.clone() };
        changes.spawn(blueprint, (state_at(level, &school, route, start), school));
    }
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
