//! Where a haul's strongbox lands and its bells stand.

use glam::{Vec2, Vec3};

use crate::game::components::Frame;
use crate::game::level::Level;

/// The walk from the box to a bell that is placed from the spawn points, as a share of the level's reach.
const WALK_SHARE: f32 = 0.7;
/// How much more an unequal walk counts against two spawn points than a walk of the wrong length.
const UNFAIRNESS_WEIGHT: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Sites {
    pub middle: Vec3,
    /// By team.
    pub bells: [Vec3; 2],
}

impl Sites {
    /// The places that the level names, each moved to the nearest open floor. `diver` is the size of whoever walks
    /// between them.
    pub fn of(level: &Level, diver: &Frame) -> Self {
        let on_open_floor = |place: [f32; 2]| level.on_floor(level.floor.nearest_open(place.into()));
        let middle = on_open_floor(level.def.strongbox.unwrap_or_default());
        let bells = level.def.bells.unwrap_or_else(|| bells_from_spawns(level, diver, middle));
        Self { middle, bells: bells.map(on_open_floor) }
    }
}

/// Two spawn points on opposite sides of `middle`, with as nearly as possible the same walk to it. With no such pair,
/// the first spawn point and its mirror image.
fn bells_from_spawns(level: &Level, diver: &Frame, middle: Vec3) -> [[f32; 2]; 2] {
    let centre = Vec2::new(middle.x, middle.z);
    let walk = |place: Vec2| Some((place, level.walking_distance(diver, middle, level.on_floor(place))?));
    let spawns = Vec::from_iter(level.def.diver_spawns.iter().filter_map(|spawn| walk(spawn.at.into())));
    let pairs =
        spawns.iter().enumerate().flat_map(|(index, first)| spawns[..index].iter().map(move |second| (first, second)));
    let rated =
        pairs.filter(|((a, _), (b, _))| (a - centre).dot(b - centre) < 0.0).map(|(&(a, walk_a), &(b, walk_b))| {
            let bend = a.distance(centre) + b.distance(centre) - a.distance(b);
            let length_error = (walk_a.midpoint(walk_b) - level.def.reach * WALK_SHARE).abs();
            ((walk_a - walk_b).abs() * UNFAIRNESS_WEIGHT + length_error + bend, [b, a])
        });
    let first = Vec2::from(level.def.diver_spawns[0].at);
    let best = rated.min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or([first, centre * 2.0 - first], |(_, pair)| pair).map(Into::into)
}
