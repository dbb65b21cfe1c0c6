//! The procedural meshes of coral and plants. Each stands on its origin, is about 1 unit across or high, and is tinted
//! by its instance.

mod builder;
mod coral;
mod deep;
mod weed;

use builder::PlantBuilder;
pub use builder::{Lod, PLANT_LODS};
use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::random::Random;
use crate::view::draw::mesh_builder::MeshBuilder;

/// The mesh that a kind of plant or coral uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum PlantForm {
    /// Forking antlers with pale tips.
    Staghorn,
    /// A flat tree of ribs.
    Fan,
    /// Tiers of wavy dishes.
    Plate,
    /// Furrowed domes.
    Brain,
    /// A clump of open pipes.
    Sponge,
    /// A crown of swaying tentacles.
    Anemone,
    /// A tall stalk with long leaves.
    Kelp,
    /// A tuft of blades.
    Grass,
    /// A few loose stones.
    Pebbles,
    /// A starfish.
    Star,
    /// A very tall stalk, bare at its foot, with a canopy of blades.
    GiantKelp,
    /// A rosette of lobed fronds.
    Fern,
    /// Two balls of spines.
    Urchin,
    /// White tubes with coloured plumes.
    Tubeworm,
    /// An upright feather.
    SeaPen,
    /// Bulbs that hang from bowed stalks.
    Lantern,
    /// A jellyfish, which hangs as high above the ground as its size.
    Jelly,
}

impl PlantForm {
    pub(super) fn build_mesh(self, lod: Lod, seed: u64) -> MeshBuilder {
        let mut builder = PlantBuilder { mesh: MeshBuilder::default(), random: Random::new(seed), lod };
        match self {
            Self::Staghorn => builder.staghorn(),
            Self::Fan => builder.fan_branch(Vec3::ZERO, 0.0, 0),
            Self::Plate => builder.plate_coral(),
            Self::Brain => builder.brain_coral(),
            Self::Sponge => builder.sponge(),
            Self::Anemone => builder.anemone(),
            Self::Kelp => builder.kelp(),
            Self::Grass => builder.grass(),
            Self::Pebbles => builder.pebbles(),
            Self::Star => builder.starfish(),
            Self::GiantKelp => builder.giant_kelp(),
            Self::Fern => builder.fern(),
            Self::Urchin => builder.urchins(),
            Self::Tubeworm => builder.tubeworms(),
            Self::SeaPen => builder.sea_pen(),
            Self::Lantern => builder.lanterns(),
            Self::Jelly => builder.jelly(),
        }
        // Welding smooths the facets of pebbles, which show only from near.
        if (self, lod) == (Self::Pebbles, Lod::Fine) {
            builder.mesh
        } else {
            builder.mesh.welded()
        }
    }

    /// How far a plant tilts with the ground: 0 grows straight up, and 1 follows the surface normal.
    pub(super) fn slope_alignment(self) -> f32 {
        match self {
            Self::Kelp | Self::GiantKelp | Self::Grass | Self::Jelly => 0.0,
            Self::Plate | Self::SeaPen => 0.15,
            Self::Fan | Self::Sponge | Self::Staghorn | Self::Tubeworm | Self::Lantern => 0.4,
            Self::Anemone | Self::Fern => 0.7,
            Self::Brain | Self::Pebbles | Self::Star | Self::Urchin => 1.0,
        }
    }

    /// The greatest size on sand, in metres. Machines see through plants, so where they walk a plant must be too low or
    /// too thin to hide one.
    pub(super) fn max_height_on_sand(self) -> f32 {
        match self {
            Self::Kelp | Self::GiantKelp | Self::Fan | Self::SeaPen | Self::Lantern | Self::Jelly => f32::MAX,
            _ => 1.0,
        }
    }

    /// The height of a glowing plant's light, as a fraction of the plant's size.
    pub(super) fn light_height(self) -> f32 {
        match self {
            Self::Jelly => deep::JELLY_HEIGHT,
            Self::Lantern | Self::Tubeworm | Self::SeaPen => 0.68,
            _ => 0.4,
        }
    }

    /// The darkness of the plant's baked shadow, from 0 to 1.
    pub(super) fn shadow_darkness(self) -> f32 {
        match self {
            Self::Pebbles | Self::Star | Self::Jelly => 0.0,
            Self::Grass | Self::SeaPen | Self::Lantern => 0.16,
            Self::Fan | Self::Kelp | Self::GiantKelp | Self::Urchin => 0.3,
            Self::Staghorn | Self::Anemone | Self::Fern | Self::Tubeworm => 0.55,
            Self::Plate | Self::Brain | Self::Sponge => 0.75,
        }
    }
}
