//! Everything in `assets/` that says how the game looks, read and checked once.

use std::collections::BTreeMap;

use super::chart::Chart;
use super::emblem::Emblem;
use super::figures::Models;
use super::fish::Species;
use super::seabed::Scenery;
use crate::engine::content::{Assets, Fault, Node};
use crate::game::content::Content;
use crate::game::schools::School;
use crate::game::upgrades::UpgradeId;

/// A level that has no scenery of its own borrows this.
const USUAL_SCENERY: &str = "reef";

/// Models, species, scenery, the badges of upgrades and the charts of levels.
pub struct Art {
    /// For figures and weapons.
    pub models: Models,
    /// In order of name.
    pub species: Vec<Species>,
    /// In order of their upgrades' ids.
    emblems: Vec<Emblem>,
    charts: BTreeMap<String, Chart>,
    usual_scenery: Scenery,
    sceneries: BTreeMap<String, Scenery>,
}

impl Art {
    /// Reads all of it, and checks that it has whatever `content` names.
    pub fn load(assets: &Assets, content: &Content) -> Result<Self, Fault> {
        let species = assets.nodes("species")?;
        for blueprint in content.blueprints.iter() {
            if let Some(school) = blueprint.get::<School>().filter(|school| !species.contains_key(&school.species)) {
                let link = blueprint.source.at("components").at("School").at("species");
                return Err(link.unknown("species", &school.species, species.keys()));
            }
        }
        let models = Models::load(assets, content)?;
        let read_scenery = |(name, file): (String, Node)| {
            let scenery = Scenery::read(&file)?;
            let mut visitors = scenery.visitors.iter().zip(file.at("visitors").items());
            match visitors.find(|(visitor, _)| models.named(&visitor.model).is_none()) {
                Some((visitor, node)) => Err(node.at("model").unknown("model", &visitor.model, models.names())),
                None => Ok((name, scenery)),
            }
        };
        let mut art = Self {
            charts: BTreeMap::new(),
            species: species.iter().map(|(name, file)| Species::read(name, file)).collect::<Result<_, _>>()?,
            emblems: Emblem::read_all(assets, content)?,
            usual_scenery: Scenery::read(&assets.node(&format!("scenery/{USUAL_SCENERY}.ron"))?)?,
            sceneries: assets.nodes("scenery")?.into_iter().map(read_scenery).collect::<Result<_, Fault>>()?,
            models,
        };
        for name in content.level_names() {
            art.charts.insert(name.to_owned(), Chart::of(name, content, &art.scenery(name).water)?);
        }
        Ok(art)
    }

    /// The level with this name, from above.
    pub fn chart(&self, level: &str) -> Option<&Chart> {
        self.charts.get(level)
    }

    /// How these upgrades look.
    pub fn emblems(&self, upgrades: impl Iterator<Item = UpgradeId>) -> Vec<Emblem> {
        upgrades.filter_map(|id| self.emblems.get(usize::from(id)).cloned()).collect()
    }

    /// How the level with this name looks.
    pub fn scenery(&self, level: &str) -> &Scenery {
        self.sceneries.get(level).unwrap_or(&self.usual_scenery)
    }
}
