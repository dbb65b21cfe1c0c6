//! Baking a level into a signed distance field: first the sand and the rock, and then the structures on them.

use std::f32::consts::TAU;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Vec3, Vec3Swizzles};

use super::rocks::{roughen, smooth_min, RockSdf};
use super::structures::PieceSdf;
use super::terrain::{TerrainColumn, CLIFF_WANDER};
use crate::engine::geometry::{direction, Capsule, DistanceField};
use crate::engine::random::Random;
use crate::game::components::School;
use crate::game::content::{Content, LevelDef, Rock};

/// Metres between the field's points, and so the finest detail of any rock.
const FIELD_SPACING: f32 = 0.5;
/// The height of the field's lowest point, in metres. Dunes and hollows stay above it.
pub const FIELD_BOTTOM: f32 = -8.0;
/// Distances are clamped to this many metres, so a rock need not be sampled from further away.
const MAX_FIELD_DISTANCE: f32 = 4.0;
/// Loose boulders keep this many metres clear of spawns, pickups, school routes, rocks and structures.
const BOULDER_GAP: f32 = 3.2;

/// The distance functions of the level's rocks and vents, and of as many loose boulders as fit.
pub fn build_rocks(def: &LevelDef, structures: &[PieceSdf], content: &Content) -> Vec<RockSdf> {
    let mut random = Random::new(def.seed);
    let mut solids: Vec<RockSdf> = def.rocks.iter().map(|rock| RockSdf::from_rock(rock, def, &mut random)).collect();
    solids.extend(def.vents.iter().map(|vent| RockSdf::from_vent(vent, def, &mut random)));

    let flat = |place: [f32; 2]| Vec3::new(place[0], 0.0, place[1]);
    let spots = def.diver_spawns.iter().map(|spawn| spawn.at).chain(def.pickups.iter().map(|pickup| pickup.at));
    let mut keep_clear =
        Vec::from_iter(spots.chain(def.machine_spawns.iter().copied()).map(|at| Capsule::sphere(flat(at), 0.0)));
    let hugs_floor = |name: &str| content.component::<School>(name).is_some_and(School::hugs_floor);
    for route in def.schools.iter().filter(|school| hugs_floor(&school.blueprint)).map(|school| &school.route) {
        let legs = route.iter().zip(route.iter().cycle().skip(1));
        keep_clear.extend(legs.map(|(&from, &to)| Capsule { from: flat(from), to: flat(to), radius: 0.0 }));
    }

    let wanted = solids.len() + def.loose_boulders as usize;
    for _ in 0..def.loose_boulders * 30 {
        let place = direction(random.unit() * TAU, 0.0) * def.reach * random.unit().sqrt();
        let radius = random.between(1.1, 2.6);
        let gaps = keep_clear.iter().map(|zone| zone.distance(place));
        let gaps = gaps.chain(structures.iter().map(|structure| structure.horizontal_distance(place.xz())));
        let mut gaps = gaps.chain(solids.iter().map(|solid| solid.horizontal_distance(place.xz())));
        if solids.len() < wanted && gaps.all(|gap| gap > radius + BOULDER_GAP) {
            let boulder = Rock::Boulder { at: place.xz().into(), radius, height: radius * random.between(0.7, 1.25) };
            solids.push(RockSdf::from_rock(&boulder, def, &mut random));
        }
    }
    solids
}

/// Bakes the distance field of the sand, the cliffs and `rocks`.
pub fn bake_ground(def: &LevelDef, rocks: &[RockSdf], progress: &(dyn Fn(f32) + Sync)) -> DistanceField {
    // Wide enough for the cliffs to reach their full height.
    let half_width = def.reach + CLIFF_WANDER + 9.0;
    let origin = Vec3::new(-half_width, FIELD_BOTTOM, -half_width);
    let size = ((Vec3::new(half_width, def.surface + 1.0, half_width) - origin) / FIELD_SPACING).as_uvec3() + 1;
    let rows_begun = AtomicU32::new(0);
    DistanceField::bake(origin, FIELD_SPACING, size, |foot, distances| {
        if foot.x == origin.x {
            progress(rows_begun.fetch_add(1, Ordering::Relaxed) as f32 / size.z as f32);
        }
        let column = TerrainColumn::new(def, foot);
        let near = Vec::from_iter(rocks.iter().filter(|rock| rock.horizontal_distance(foot.xz()) < MAX_FIELD_DISTANCE));
        for (step, distance) in distances.iter_mut().enumerate() {
            let point = foot + Vec3::Y * step as f32 * FIELD_SPACING;
            let cliffs = roughen(column.distance_to_cliffs(point.y), point, 0.8, def.seed);
            let stone = near.iter().map(|rock| rock.distance(point, def.seed)).fold(cliffs, f32::min);
            *distance = smooth_min(stone, column.distance_to_floor(point.y), 0.5).min(MAX_FIELD_DISTANCE);
        }
    })
}

/// A copy of the `ground` field with the structures added.
pub fn add_structures(ground: &DistanceField, structures: &[PieceSdf]) -> DistanceField {
    DistanceField::bake(ground.position(Vec3::ZERO), FIELD_SPACING, ground.size(), |foot, distances| {
        let near = Vec::from_iter(
            structures.iter().filter(|structure| structure.horizontal_distance(foot.xz()) < MAX_FIELD_DISTANCE),
        );
        for (step, distance) in distances.iter_mut().enumerate() {
            let point = foot + Vec3::Y * step as f32 * FIELD_SPACING;
            *distance =
                near.iter().fold(ground.distance(point), |nearest, structure| structure.min_distance(point, nearest));
        }
    })
}
