//! What every plant's mesh is built with: a level of detail, a random source and a material.

use glam::Vec3;

use crate::engine::random::Random;
use crate::view::draw::mesh_builder::{Material, MeshBuilder};

/// How many levels of detail a plant has.
pub const PLANT_LODS: usize = Lod::ALL.len();

/// A level of detail. All are built from the same seed, so that one can replace another unnoticed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lod {
    Fine,
    Coarse,
    /// For a plant a few pixels across. It has fewer and wider parts, which cover the same area.
    Far,
}

impl Lod {
    pub const ALL: [Self; 3] = [Self::Fine, Self::Coarse, Self::Far];
}

/// The mesh of one plant as it is built. Each form is a method, in `coral.rs`, `deep.rs` or `weed.rs`.
pub struct PlantBuilder {
    pub mesh: MeshBuilder,
    pub random: Random,
    pub lod: Lod,
}

impl PlantBuilder {
    /// Whichever of three values suits the level of detail being built.
    pub fn by_lod<T>(&self, fine: T, coarse: T, far: T) -> T {
        match self.lod {
            Lod::Fine => fine,
            Lod::Coarse => coarse,
            Lod::Far => far,
        }
    }

    /// Adds one flat triangle, which is `half_width` wide each way at `base` and ends in a point.
    pub fn spike(&mut self, (base, material): (Vec3, Material), half_width: Vec3, point: (Vec3, Material)) {
        self.mesh.append(&MeshBuilder::polygon(&[(base - half_width, material), (base + half_width, material), point]));
    }
}

/// The material of living tissue, `rise` of the way from its shaded root to its tip. `pale` weakens the tint.
pub fn tissue(rise: f32, pale: f32, sway: f32) -> Material {
    Material { dye: 1.0 - pale, sway, ambient: 0.35 + 0.65 * rise, ..Material::matte(Vec3::splat(0.62 + 0.38 * rise)) }
}
