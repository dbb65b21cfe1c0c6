//! How a mutator looks: its badge, and what it does to each scenery's water.

use std::collections::BTreeMap;

use glam::Vec2;

use super::vector_icon::VectorIcon;
use crate::engine::content::{ContentError, RonNode};
use crate::view::paint::{Color, Painter};
use crate::view::seabed::Water;

/// The colour of whatever has to do with mutators, which no family of upgrades has.
pub const MUTATOR_COLOR: Color = Color::hex(0xb7_9b_ff);

/// A mutator as the menus and the HUD show it.
#[derive(Clone, Debug)]
pub struct MutatorBadge {
    pub name: String,
    icon: VectorIcon,
}

impl MutatorBadge {
    /// Paints the badge as a disc, in dp.
    pub fn paint(&self, centre: Vec2, radius: f32, painter: &mut Painter) {
        self.icon.paint_badge(centre, radius, MUTATOR_COLOR, painter);
    }
}

pub(super) struct MutatorLook {
    pub badge: MutatorBadge,
    /// The changed water by the scenery's name; empty if the mutator leaves the water alone.
    pub waters: BTreeMap<String, Water>,
}

impl MutatorLook {
    /// Reads the `icon` and `water` of a mutator's `file`.
    pub fn read(name: &str, file: &RonNode, sceneries: &BTreeMap<String, RonNode>) -> Result<Self, ContentError> {
        let changed = sceneries.iter().filter_map(|(name, scenery)| {
            Some(Water::read_changed(scenery, file.field("water")?).map(|water| (name.clone(), water)))
        });
        let badge = MutatorBadge { name: name.to_owned(), icon: VectorIcon::read(file)? };
        Ok(Self { badge, waters: changed.collect::<Result<_, _>>()? })
    }
}
