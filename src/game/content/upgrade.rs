//! Upgrades, which a diver picks between waves. Each is a file that modifies the stats of the diver and their weapons,
//! and may grant perks.

use nanoserde::DeRon;

use super::modifiers::StatModifier;
use crate::engine::content::{Assets, ContentError, FromRon, RonNode};
use crate::game::components::{DiverRules, MAX_UPGRADES};

/// The category of an upgrade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum UpgradeFamily {
    /// Cover, scares, lures and the shark. Every offer has one of these, while any is left.
    Shoal,
    /// Weapon stats.
    Weapon,
    /// The diver's movement and survival.
    Suit,
}

impl FromRon for UpgradeFamily {}

/// The contents of `upgrades/NAME.ron`.
#[derive(Clone, Debug)]
pub struct Upgrade {
    /// The file's name without its extension, which is also the key of the upgrade's strings.
    pub name: String,
    pub family: UpgradeFamily,
    pub modifiers: Vec<StatModifier>,
}

impl Upgrade {
    /// Reads every upgrade, in order of name. An upgrade's place in that order is its id.
    pub fn read_all(assets: &Assets, diver: &DiverRules) -> Result<Vec<Self>, ContentError> {
        let files = assets.nodes("upgrades")?;
        if let Some(file) = files.values().nth(MAX_UPGRADES) {
            return Err(file.error(format!("there may be {MAX_UPGRADES} upgrades at most")));
        }
        files.into_iter().map(|(name, file)| Self::read(name, &file, assets, diver)).collect()
    }

    fn read(name: String, file: &RonNode, assets: &Assets, diver: &DiverRules) -> Result<Self, ContentError> {
        file.allow_fields(&["family", "plus", "times", "perks", "icon"])?;
        Ok(Self {
            name,
            family: file.require("family")?.read()?,
            modifiers: StatModifier::read_all(file, assets, diver)?,
        })
    }
}
