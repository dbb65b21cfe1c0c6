//! The content that says how the game looks, loaded from `assets/` and validated once. Nothing here needs a GPU.

pub mod cosmetic_picture;
pub mod diver_portrait;
pub mod level_preview;
pub mod models;
pub mod mutator_look;
pub mod pictograms;
pub mod player_colors;
pub mod portrait;
pub mod species;
mod twists;
pub mod upgrade_badge;
pub mod vector_icon;
pub mod wardrobe;

use std::collections::BTreeMap;

use super::seabed::{Scenery, Water};
use crate::engine::content::{Assets, ContentError, RonNode};
use crate::game::components::{School, UpgradeId};
use crate::game::content::Content;
use level_preview::LevelPreview;
use models::Models;
use mutator_look::{MutatorBadge, MutatorLook};
use species::Species;
use upgrade_badge::UpgradeBadge;
use wardrobe::Wardrobe;

/// The scenery used by a level that has no scenery file of its own.
pub const DEFAULT_SCENERY: &str = "reef";

/// All visual content: models, fish species, scenery, upgrade badges and level previews.
pub struct Art {
    /// The models of entities and weapons.
    pub models: Models,
    /// The fish species, sorted by name.
    pub species: Vec<Species>,
    pub wardrobe: Wardrobe,
    /// One badge for each upgrade, indexed by `UpgradeId`.
    badges: Vec<UpgradeBadge>,
    mutators: BTreeMap<String, MutatorLook>,
    previews: BTreeMap<String, LevelPreview>,
    default_scenery: Scenery,
    sceneries: BTreeMap<String, Scenery>,
}

impl Art {
    /// Loads all visual content, and checks that every model and species that `content` refers to exists.
    pub fn load(assets: &Assets, content: &Content) -> Result<Self, ContentError> {
        let species = assets.nodes("species")?;
        for blueprint in content.blueprints.iter() {
            if let Some(school) = blueprint.get::<School>().filter(|school| !species.contains_key(&school.species)) {
                let reference =
                    blueprint.source.field_or_self("components").field_or_self("School").field_or_self("species");
                return Err(reference.unknown_name_error("species", &school.species, species.keys()));
            }
        }
        let models = Models::load(assets, content)?;
        let read_scenery = |(name, file): (String, RonNode)| {
            let scenery = Scenery::read(&file)?;
            let mut animals = scenery.visitors.iter().zip(file.field_or_self("visitors").items());
            match animals.find(|(animal, _)| models.named(&animal.model).is_none()) {
                Some((animal, node)) => {
                    Err(node.field_or_self("model").unknown_name_error("model", &animal.model, models.names()))
                }
                None => Ok((name, scenery)),
            }
        };
        let mut art = Self {
            mutators: BTreeMap::new(),
            previews: BTreeMap::new(),
            species: species.iter().map(|(name, file)| Species::read(name, file)).collect::<Result<_, _>>()?,
            wardrobe: Wardrobe::load(assets, &models)?,
            badges: UpgradeBadge::read_all(assets, content)?,
            default_scenery: Scenery::read(&assets.node(&format!("scenery/{DEFAULT_SCENERY}.ron"))?)?,
            sceneries: assets.nodes("scenery")?.into_iter().map(read_scenery).collect::<Result<_, ContentError>>()?,
            models,
        };
        for name in content.level_names() {
            art.previews.insert(name.to_owned(), LevelPreview::new(name, content, &art.scenery(name).water)?);
        }
        let sceneries = assets.nodes("scenery")?;
        for (name, file) in assets.nodes("mutators")? {
            art.mutators.insert(name.clone(), MutatorLook::read(&name, &file, &sceneries)?);
        }
        Ok(art)
    }

    /// The top-down preview of the level with this name.
    pub fn preview(&self, level: &str) -> Option<&LevelPreview> {
        self.previews.get(level)
    }

    /// The badges of these upgrades, in the same order.
    pub fn badges(&self, upgrades: impl Iterator<Item = UpgradeId>) -> Vec<UpgradeBadge> {
        upgrades.filter_map(|id| self.badges.get(usize::from(id)).cloned()).collect()
    }

    /// The badges of the mutators with these names, in the same order.
    pub fn mutator_badges<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Vec<&MutatorBadge> {
        names.into_iter().filter_map(|name| Some(&self.mutators.get(name)?.badge)).collect()
    }

    /// The water of the level with this name, as the first of the active mutators of `content` that changes it has it.
    pub fn water(&self, level: &str, content: &Content) -> &Water {
        self.water_under(level, content.active_mutator_names())
    }

    /// The same, for the mutators with these names.
    pub fn water_under<'a>(&self, level: &str, mutators: impl IntoIterator<Item = &'a String>) -> &Water {
        let scenery = if self.sceneries.contains_key(level) { level } else { DEFAULT_SCENERY };
        let changed = mutators.into_iter().find_map(|name| self.mutators.get(name)?.waters.get(scenery));
        changed.unwrap_or(&self.scenery(level).water)
    }

    /// The scenery of the level with this name, or the default scenery if the level has none.
    pub fn scenery(&self, level: &str) -> &Scenery {
        self.sceneries.get(level).unwrap_or(&self.default_scenery)
    }
}
