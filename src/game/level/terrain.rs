//! The sand floor, and the cliffs around it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::engine::geometry::{noise, smoothstep};
use crate::game::content::LevelDef;

/// How far the foot of the cliffs wanders in and out, in metres.
pub const CLIFF_WANDER: f32 = 5.0;
/// How far the cliffs lean back for each metre of height.
const CLIFF_LEAN: f32 = 0.22;

/// The height of the sand.
pub fn floor_height(def: &LevelDef, place: Vec2) -> f32 {
    let dunes = noise::fractal(place.extend(0.0) / def.dune_length, 2, def.seed) * def.dune_height;
    let near = def.mounds.iter().filter(|mound| place.distance_squared(mound.at.into()) < mound.radius * mound.radius);
    let mounds = near.map(|mound| mound.rise * smoothstep(mound.radius, 0.0, place.distance(mound.at.into())));
    dunes + mounds.sum::<f32>()
}

/// The sand and the cliffs at one `(x, z)`, cached for sampling distances at many heights.
pub struct TerrainColumn {
    floor: f32,
    /// The cosine of the floor's slope, which turns height above the floor into distance from it.
    floor_cosine: f32,
    /// How far inside the foot of the cliffs the column stands.
    inside_cliffs: f32,
    cliff_top: f32,
}

impl TerrainColumn {
    pub fn new(def: &LevelDef, point: Vec3) -> Self {
        let place = point.xz();
        let floor = floor_height(def, place);
        let slope = |axis: Vec2| (floor_height(def, place + axis * 0.25) - floor) / 0.25;
        let broad = |length: f32, salt: u64| noise::fractal(place.extend(0.0) / length, 2, def.seed.wrapping_add(salt));
        let [low, high] = def.cliff_heights;
        Self {
            floor,
            floor_cosine: Vec3::new(slope(Vec2::X), 1.0, slope(Vec2::Y)).length_recip(),
            inside_cliffs: def.reach + broad(11.0, 10) * CLIFF_WANDER - place.length(),
            cliff_top: low + (high - low) * smoothstep(-0.5, 0.5, broad(17.0, 20)),
        }
    }

    #[inline]
    pub fn distance_to_floor(&self, height: f32) -> f32 {
        (height - self.floor) * self.floor_cosine
    }

    #[inline]
    pub fn distance_to_cliffs(&self, height: f32) -> f32 {
        let beyond = Vec2::new(self.inside_cliffs + height * CLIFF_LEAN, height - self.cliff_top);
        beyond.max(Vec2::ZERO).length_squared().sqrt() + beyond.max_element().min(0.0)
    }
}
