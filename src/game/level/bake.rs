//! From a level's plan to its distance field: first the sand and the rock, and then the structures on them.

use std::f32::consts::TAU;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Vec3, Vec3Swizzles};

use super::rocks::{melt, weather, Solid};
use super::structures::Obstacle;
use super::terrain::{Column, CLIFF_WANDER};
use super::{LevelPlan, Rock};
use crate::engine::geometry::{direction, Capsule, DistanceField};
use crate::engine::random::Random;
use crate::game::content::Content;
use crate::game::schools::School;

/// Metres between the field's points, and so the finest detail of any rock.
const FIELD_SPACING: f32 = 0.5;
/// The field's lowest point. Dunes and hollows stay above it.
pub const FIELD_BOTTOM: f32 = -8.0;
/// Distances are cut off here, so a rock need not be measured from further away.
const FIELD_FAR: f32 = 4.0;
/// Loose boulders leave this much room around whatever they must keep clear of.
const BOULDER_GAP: f32 = 3.2;

/// The plan's rocks and vents, and as many of its loose boulders as find room.
pub fn shape_rocks(plan: &LevelPlan, obstacles: &[Obstacle], content: &Content) -> Vec<Solid> {
    let mut random = Random::new(plan.seed);
    let mut solids: Vec<Solid> = plan.rocks.iter().map(|rock| Solid::shape(rock, plan, &mut random)).collect();
    solids.extend(plan.vents.iter().map(|vent| Solid::chimney(vent, plan, &mut random)));

    let flat = |place: [f32; 2]| Vec3::new(place[0], 0.0, place[1]);
    let spots = plan.diver_spawns.iter().map(|spawn| spawn.at).chain(plan.pickups.iter().map(|pickup| pickup.at));
    let mut keep_clear =
        Vec::from_iter(spots.chain(plan.machine_spawns.iter().copied()).map(|at| Capsule::sphere(flat(at), 0.0)));
    let hugs_floor = |name: &str| content.component::<School>(name).is_some_and(School::hugs_floor);
    for route in plan.schools.iter().filter(|school| hugs_floor(&school.blueprint)).map(|school| &school.route) {
        let legs = route.iter().zip(route.iter().cycle().skip(1));
        keep_clear.extend(legs.map(|(&from, &to)| Capsule { from: flat(from), to: flat(to), radius: 0.0 }));
    }

    let wanted = solids.len() + plan.loose_boulders as usize;
    for _ in 0..plan.loose_boulders * 30 {
        let place = direction(random.unit() * TAU, 0.0) * plan.reach * random.unit().sqrt();
        let radius = random.between(1.1, 2.6);
        let gaps = keep_clear.iter().map(|zone| zone.distance(place));
        let gaps = gaps.chain(obstacles.iter().map(|obstacle| obstacle.distance_on_map(place.xz())));
        let mut gaps = gaps.chain(solids.iter().map(|solid| solid.distance_on_map(place.xz())));
        if solids.len() < wanted && gaps.all(|gap| gap > radius + BOULDER_GAP) {
            let boulder = Rock::Boulder { at: place.xz().into(), radius, height: radius * random.between(0.7, 1.25) };
            solids.push(Solid::shape(&boulder, plan, &mut random));
        }
    }
    solids
}

/// The field of the sand, the cliffs and `rocks`.
pub fn bake_ground(plan: &LevelPlan, rocks: &[Solid], progress: &(dyn Fn(f32) + Sync)) -> DistanceField {
    // Wide enough for the cliffs to reach their full height.
    let half_width = plan.reach + CLIFF_WANDER + 9.0;
    let origin = Vec3::new(-half_width, FIELD_BOTTOM, -half_width);
    let size = ((Vec3::new(half_width, plan.surface + 1.0, half_width) - origin) / FIELD_SPACING).as_uvec3() + 1;
    let rows_begun = AtomicU32::new(0);
    DistanceField::bake(origin, FIELD_SPACING, size, |foot, distances| {
        if foot.x == origin.x {
            progress(rows_begun.fetch_add(1, Ordering::Relaxed) as f32 / size.z as f32);
        }
        let column = Column::at(plan, foot);
        let near = Vec::from_iter(rocks.iter().filter(|rock| rock.distance_on_map(foot.xz()) < FIELD_FAR));
        for (step, distance) in distances.iter_mut().enumerate() {
            let point = foot + Vec3::Y * step as f32 * FIELD_SPACING;
            let cliffs = weather(column.distance_to_cliffs(point.y), point, 0.8, plan.seed);
            let stone = near.iter().map(|rock| rock.distance(point, plan.seed)).fold(cliffs, f32::min);
            *distance = melt(stone, column.distance_to_floor(point.y), 0.5).min(FIELD_FAR);
        }
    })
}

/// The same field with the structures in it.
pub fn build_on(ground: &DistanceField, obstacles: &[Obstacle]) -> DistanceField {
    DistanceField::bake(ground.position(Vec3::ZERO), FIELD_SPACING, ground.size(), |foot, distances| {
        let near = Vec::from_iter(obstacles.iter().filter(|obstacle| obstacle.distance_on_map(foot.xz()) < FIELD_FAR));
        for (step, distance) in distances.iter_mut().enumerate() {
            let point = foot + Vec3::Y * step as f32 * FIELD_SPACING;
            *distance = near.iter().fold(ground.distance(point), |nearest, obstacle| obstacle.nearer(point, nearest));
        }
    })
}
