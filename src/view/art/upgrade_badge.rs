//! The badge of an upgrade: its icon, in the colour of its family.

use glam::Vec2;

use super::vector_icon::VectorIcon;
use crate::engine::content::{Assets, ContentError};
use crate::game::content::{Content, UpgradeFamily};
use crate::view::paint::palette::{AMBER, CORAL, LAGOON};
use crate::view::paint::{Color, Painter};
use crate::view::strings::Strings;

/// An upgrade as the menus show it: name, family colour and icon.
#[derive(Clone, Debug)]
pub struct UpgradeBadge {
    name: String,
    family: UpgradeFamily,
    icon: VectorIcon,
}

impl UpgradeBadge {
    /// Reads the badge of every upgrade, in order of `UpgradeId`.
    pub fn read_all(assets: &Assets, content: &Content) -> Result<Vec<Self>, ContentError> {
        let read = |name: &str, family| {
            let file = assets.node(&format!("upgrades/{name}.ron"))?;
            Ok(Self { name: name.to_owned(), family, icon: VectorIcon::read(&file)? })
        };
        content.upgrades().map(|(_, upgrade)| read(&upgrade.name, upgrade.family)).collect()
    }

    /// The upgrade's translated name.
    pub fn title(&self, strings: &Strings) -> String {
        strings.title(&self.name)
    }

    /// The upgrade's translated description, if the strings have one.
    pub fn description(&self, strings: &Strings) -> String {
        strings.description(&self.name)
    }

    /// The string key of the upgrade's family, and the family's colour.
    pub fn family(&self) -> (&'static str, Color) {
        match self.family {
            UpgradeFamily::Shoal => ("family-shoal", LAGOON),
            UpgradeFamily::Weapon => ("family-weapon", CORAL),
            UpgradeFamily::Suit => ("family-suit", AMBER),
        }
    }

    /// Paints the badge as a disc, in dp. An upgrade without an icon gets a fish.
    pub fn paint(&self, centre: Vec2, radius: f32, painter: &mut Painter) {
        self.icon.paint_badge(centre, radius, self.family().1, painter);
    }
}
