//! What every plant's mesh is built with: a level of detail, a random source and a material.

use glam::Vec3;

use crate::engine::random::Random;
use crate::view::draw::mesh_builder::{Material, MeshBuilder};

/// A level of detail. Both meshes are built from the same seed, so that one can replace the other unnoticed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lod {
    Fine,
    Coarse,
}

/// The mesh of one plant as it is built. Each form is a method, in `coral.rs`, `deep.rs` or `weed.rs`.
pub struct PlantBuilder {
    pub mesh: MeshBuilder,
    pub random: Random,
    pub lod: Lod,
}

impl PlantBuilder {
    /// Whichever of two values suits the level of detail being built.
    pub fn by_lod<T>(&self, fine: T, coarse: T) -> T {
        match self.lod {
            Lod::Fine => fine,
            Lod::Coarse => coarse,
        }
    }
}

/// The material of living tissue, `rise` of the way from its shaded root to its tip. `pale` weakens the tint.
pub fn tissue(rise: f32, pale: f32, sway: f32) -> Material {
    Material { dye: 1.0 - pale, sway, ambient: 0.35 + 0.65 * rise, ..Material::matte(Vec3::splat(0.62 + 0.38 * rise)) }
}
