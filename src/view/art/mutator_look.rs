//! How a mutator looks: its badge, and what it does to each scenery's water.

use std::collections::BTreeMap;

use glam::Vec2;

use super::vector_icon::VectorIcon;
use crate::engine::content::{ContentError, RonNode};
use crate::view::paint::{Color, Painter};
use crate::view::seabed::Water;

/// The colour of whatever has to do with mutators, which no family of upgrades has.
pub const MUTATOR_COLOR: Color = Color::hex(0xb79bff);

pub struct MutatorLook {
    icon: VectorIcon,
    /// The changed water by the scenery's name; empty if the mutator leaves the water alone.
    waters: BTreeMap<String, Water>,
}

impl MutatorLook {
    /// Reads the `icon` and `water` of a mutator's `file`.
    pub fn read(file: &RonNode, sceneries: &BTreeMap<String, RonNode>) -> Result<Self, ContentError> {
        let changed = sceneries.iter().filter_map(|(name, scenery)| {
            Some(Water::read_changed(scenery, file.field("water")?).map(|water| (name.clone(), water)))
        });
        Ok(Self { icon: VectorIcon::read(file)?, waters: changed.collect::<Result<_, _>>()? })
    }

    pub fn water(&self, scenery: &str) -> Option<&Water> {
        self.waters.get(scenery)
    }

    /// Paints the badge as a disc, in dp.
    pub fn paint(&self, centre: Vec2, radius: f32, color: Color, painter: &mut Painter) {
        self.icon.paint_badge(centre, radius, color, painter);
    }
}
