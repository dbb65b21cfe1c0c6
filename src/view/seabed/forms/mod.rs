//! The shapes of coral and plants. Each stands on its origin, is about 1 across or high, and is dyed by its instance.

mod coral;
mod deep;
mod weed;

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::random::Random;
use crate::view::sculpt::{Sculpt, Skin};

/// A way to grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Form {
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

/// Both are grown from the same random numbers, so that one can replace the other unnoticed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Fine,
    Coarse,
}

impl Form {
    pub(super) fn sculpt(self, detail: Detail, seed: u64) -> Sculpt {
        let mut plant = Plant { shape: Sculpt::default(), random: Random::new(seed), detail };
        match self {
            Self::Staghorn => plant.staghorn(),
            Self::Fan => plant.rib(Vec3::ZERO, 0.0, 0),
            Self::Plate => plant.plates(),
            Self::Brain => plant.domes(),
            Self::Sponge => plant.pipes(),
            Self::Anemone => plant.anemone(),
            Self::Kelp => plant.kelp(),
            Self::Grass => plant.grass(),
            Self::Pebbles => plant.pebbles(),
            Self::Star => plant.star(),
            Self::GiantKelp => plant.giant_kelp(),
            Self::Fern => plant.fern(),
            Self::Urchin => plant.urchins(),
            Self::Tubeworm => plant.tubeworms(),
            Self::SeaPen => plant.sea_pen(),
            Self::Lantern => plant.lanterns(),
            Self::Jelly => plant.jelly(),
        }
        plant.shape
    }

    /// From 0, if it grows straight up, to 1, if it lies on whatever slope it finds.
    pub(super) fn clinging(self) -> f32 {
        match self {
            Self::Kelp | Self::GiantKelp | Self::Grass | Self::Jelly => 0.0,
            Self::Plate | Self::SeaPen => 0.15,
            Self::Fan | Self::Sponge | Self::Staghorn | Self::Tubeworm | Self::Lantern => 0.4,
            Self::Anemone | Self::Fern => 0.7,
            Self::Brain | Self::Pebbles | Self::Star | Self::Urchin => 1.0,
        }
    }

    /// Machines see through growth, so where they walk it must stay too low or too thin to hide one.
    pub(super) fn tallest_on_sand(self) -> f32 {
        match self {
            Self::Kelp | Self::GiantKelp | Self::Fan | Self::SeaPen | Self::Lantern | Self::Jelly => f32::MAX,
            _ => 1.0,
        }
    }

    /// How far up it the middle of its light is, if it shines.
    pub(super) fn heart(self) -> f32 {
        match self {
            Self::Jelly => deep::JELLY_HEIGHT,
            Self::Lantern | Self::Tubeworm | Self::SeaPen => 0.68,
            _ => 0.4,
        }
    }

    /// How dark its shadow is.
    pub(super) fn shadow(self) -> f32 {
        match self {
            Self::Pebbles | Self::Star | Self::Jelly => 0.0,
            Self::Grass | Self::SeaPen | Self::Lantern => 0.16,
            Self::Fan | Self::Kelp | Self::GiantKelp | Self::Urchin => 0.3,
            Self::Staghorn | Self::Anemone | Self::Fern | Self::Tubeworm => 0.55,
            Self::Plate | Self::Brain | Self::Sponge => 0.75,
        }
    }
}

/// Living tissue, `rise` of the way from its shaded root to its tip. `pale` washes the dye out.
fn flesh(rise: f32, pale: f32, sway: f32) -> Skin {
    Skin { dye: 1.0 - pale, sway, openness: 0.35 + 0.65 * rise, ..Skin::plain(Vec3::splat(0.62 + 0.38 * rise)) }
}

struct Plant {
    shape: Sculpt,
    random: Random,
    detail: Detail,
}

impl Plant {
    fn pick<T>(&self, fine: T, coarse: T) -> T {
        match self.detail {
            Detail::Fine => fine,
            Detail::Coarse => coarse,
        }
    }
}
