//! Baking a level into a signed distance field: first the sand and the rock, and then the structures on them.

use std::f32::consts::TAU;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::rocks::{least_when_rough, smooth_min, RockSdf, RoughColumn};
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
/// Stone blends into the sand over this many metres.
const SAND_BLEND: f32 = 0.5;
/// The amplitude of the cliffs' surface noise, in metres.
const CLIFF_ROUGHNESS: f32 = 0.8;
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

/// A rock, and the part of the field that it can affect.
struct BoundedRock<'a> {
    sdf: &'a RockSdf,
    /// The corners of the rock's footprint.
    low: Vec2,
    high: Vec2,
    /// How many points of a column, from the bottom.
    points: usize,
}

/// Bakes the distance field of the sand, the cliffs and `rocks`.
pub fn bake_ground(def: &LevelDef, rocks: &[RockSdf], progress: &(dyn Fn(f32) + Sync)) -> DistanceField {
    // Wide enough for the cliffs to reach their full height.
    let half_width = def.reach + CLIFF_WANDER + 9.0;
    let origin = Vec3::new(-half_width, FIELD_BOTTOM, -half_width);
    let size = ((Vec3::new(half_width, def.surface + 1.0, half_width) - origin) / FIELD_SPACING).as_uvec3() + 1;
    let (rows_begun, heights) = (AtomicU32::new(0), &column_heights(size.y));
    let placed = &Vec::from_iter(rocks.iter().map(|sdf| {
        let ((low, high), ceiling) = (sdf.footprint(), sdf.height_beyond(MAX_FIELD_DISTANCE + SAND_BLEND));
        BoundedRock { sdf, low, high, points: heights.partition_point(|&height| height <= ceiling) }
    }));
    DistanceField::bake_by_row(origin, FIELD_SPACING, size, |z| {
        progress(rows_begun.fetch_add(1, Ordering::Relaxed) as f32 / size.z as f32);
        let in_row = Vec::from_iter(placed.iter().filter(|rock| is_in_range(z, rock.low.y, rock.high.y)));
        let mut scratch = vec![0.0; heights.len()];
        move |foot: Vec3, distances: &mut [f32]| {
            let near = in_row.iter().filter(|rock| {
                is_in_range(foot.x, rock.low.x, rock.high.x)
                    && rock.sdf.horizontal_distance(foot.xz()) < MAX_FIELD_DISTANCE
            });
            bake_ground_column(def, near.copied(), foot, heights, &mut scratch, distances);
        }
    })
}

fn bake_ground_column<'a>(
    def: &LevelDef,
    rocks: impl Iterator<Item = &'a BoundedRock<'a>>,
    foot: Vec3,
    heights: &[f32],
    scratch: &mut [f32],
    distances: &mut [f32],
) {
    let (terrain, mut rough) = (TerrainColumn::new(def, foot), RoughColumn::new(foot.xz(), def.seed));
    // Stone that is further than this changes nothing, which spares most of its costly noise.
    let horizon = |height: f32| terrain.distance_to_floor(height).min(MAX_FIELD_DISTANCE) + SAND_BLEND;
    let mut nearest_cliff = f32::MAX;
    for (distance, &height) in distances.iter_mut().zip(heights) {
        *distance = terrain.distance_to_cliffs(height);
        nearest_cliff = nearest_cliff.min(*distance);
    }
    if nearest_cliff < MAX_FIELD_DISTANCE {
        for (distance, &height) in distances.iter_mut().zip(heights) {
            if least_when_rough(*distance, CLIFF_ROUGHNESS) < horizon(height) {
                *distance = rough.roughen(*distance, height, CLIFF_ROUGHNESS);
            }
        }
    }
    for &BoundedRock { sdf, points, .. } in rocks {
        sdf.add_to_column(&mut rough, &heights[..points], horizon, &mut scratch[..points], &mut distances[..points]);
    }
    for (distance, &height) in distances.iter_mut().zip(heights) {
        *distance = smooth_min(*distance, terrain.distance_to_floor(height), SAND_BLEND).min(MAX_FIELD_DISTANCE);
    }
}

/// A copy of the `ground` field with the structures added.
pub fn add_structures(ground: &DistanceField, structures: &[PieceSdf]) -> DistanceField {
    let heights = &column_heights(ground.size().y);
    DistanceField::bake_by_row(ground.position(Vec3::ZERO), FIELD_SPACING, ground.size(), |z| {
        let in_row =
            Vec::from_iter(structures.iter().filter(|piece| is_in_range(z, piece.bounds().0.z, piece.bounds().1.z)));
        move |foot: Vec3, distances: &mut [f32]| {
            ground.read_column(foot, distances);
            for piece in in_row.iter().filter(|piece| is_in_range(foot.x, piece.bounds().0.x, piece.bounds().1.x)) {
                let (gap, (low, high)) = (piece.horizontal_distance(foot.xz()), piece.bounds());
                if gap >= MAX_FIELD_DISTANCE {
                    continue;
                }
                let reach = (MAX_FIELD_DISTANCE * MAX_FIELD_DISTANCE - gap * gap).sqrt();
                let step_at = |height: f32| ((height - FIELD_BOTTOM) / FIELD_SPACING) as usize;
                let end = step_at(high.y + reach).saturating_add(1).min(heights.len());
                let steps = step_at(low.y - reach).min(end)..end;
                piece.add_to_column(foot.xz(), &heights[steps.clone()], &mut distances[steps]);
            }
        }
    })
}

fn column_heights(count: u32) -> Vec<f32> {
    (0..count).map(|step| FIELD_BOTTOM + step as f32 * FIELD_SPACING).collect()
}

/// Whether a solid that spans from `low` to `high` on one axis can affect the field at `coordinate`.
fn is_in_range(coordinate: f32, low: f32, high: f32) -> bool {
    (low - MAX_FIELD_DISTANCE..=high + MAX_FIELD_DISTANCE).contains(&coordinate)
}
