//! All the rules that live in `assets/`, read and checked once, so that no system need doubt them.

mod fit;

use std::collections::BTreeMap;
use std::sync::Arc;

use fit::at_least;
use hecs::Component;
use nanoserde::DeRon;

use super::body::{Frame, Loose};
use super::crates::Crate;
use super::difficulty::{Difficulty, Odds};
use super::diver::{Diver, DiverRules, MAX_WEAPONS};
use super::health::{Expires, Health};
use super::level::LevelPlan;
use super::machines::{Beam, Brain, Charge, Leap, MachineTree, Mortar, Phases, Scout, Slam, Swimmer, Walker};
use super::modes::ModePlan;
use super::pickups::{Drops, Pickup};
use super::schools::{Bait, Intake, Lure, School};
use super::shark::{self, Shark, SharkTree};
use super::upgrades::{Perks, Upgrade, UpgradeId};
use super::weapons::{Hull, Weapon};
use crate::engine::ai::Senses;
use crate::engine::content::{Assets, Digest, Fault, Node, Record};
use crate::engine::ecs::{Blueprint, BlueprintId, Blueprints, ComponentTypes};

/// The blueprint that every player's body comes from.
const DIVER: &str = "diver";
/// The fields of a merged blueprint that only the view reads, or that say how it was put together.
const NOT_RULES: [&str; 5] = ["Look", "species", "share", "extends", "template"];

/// The `Look` component. The rules ignore it; the view draws the entity with it.
#[derive(Clone, Debug, DeRon)]
pub struct Look {
    /// The name of a file in `models/`.
    pub model: String,
}

impl Record for Look {}

/// Blueprints, trees, weapons, levels, modes, upgrades and difficulties.
pub struct Content {
    /// Everything that can be spawned.
    pub blueprints: Blueprints,
    /// The diver and their weapons.
    pub diver: DiverRules,
    pub(super) trees: BTreeMap<String, MachineTree>,
    pub(super) shark_tree: SharkTree,
    diver_blueprint: Arc<Blueprint>,
    levels: BTreeMap<String, (LevelPlan, Node)>,
    modes: BTreeMap<String, ModePlan>,
    upgrades: Vec<Upgrade>,
    /// In the order of [`Difficulty::ALL`].
    odds: Vec<Odds>,
    digest: u64,
}

impl Content {
    /// Reads all of it, and stops at the first fault.
    pub fn load(assets: &Assets) -> Result<Self, Fault> {
        let blueprints = Blueprints::read(&assets.nodes("blueprints")?, &component_types())?;
        let diver_blueprint = blueprints
            .named(DIVER)
            .ok_or_else(|| Fault::in_file("blueprints/diver.ron", "the diver cannot be a template"))?
            .clone();
        let tree_files = assets.nodes("trees")?;
        let read_tree = |(name, file): (&String, &Node)| Ok((name.clone(), MachineTree::read(file, &tree_files)?));
        let mut content = Self {
            diver: read_diver(&diver_blueprint, assets)?,
            trees: tree_files.iter().map(read_tree).collect::<Result<_, Fault>>()?,
            shark_tree: shark::tree(),
            blueprints,
            diver_blueprint,
            levels: BTreeMap::new(),
            modes: BTreeMap::new(),
            upgrades: Vec::new(),
            odds: Difficulty::ALL
                .iter()
                .map(|difficulty| assets.read(&format!("difficulties/{}.ron", difficulty.name())))
                .collect::<Result<_, _>>()?,
            digest: 0,
        };
        content.upgrades = Upgrade::read_all(assets, &content.diver)?;
        content.blueprints.iter().try_for_each(|blueprint| content.check_blueprint(blueprint))?;
        // A weapon that nobody carries yet is checked all the same.
        assets.nodes("weapons")?.values().try_for_each(|file| file.read::<Weapon>().map(drop))?;
        for (name, file) in assets.nodes("levels")? {
            content.levels.insert(name, (content.read_level(&file)?, file));
        }
        for (name, file) in assets.nodes("modes")? {
            content.modes.insert(name, content.read_mode(&file)?);
        }
        content.digest = content.digest_rules(assets)?;
        Ok(content)
    }

    /// A fingerprint of all that affects the rules. Programs can play together only if theirs are equal.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// In alphabetical order.
    pub fn mode_names(&self) -> impl Iterator<Item = &str> {
        self.modes.keys().map(String::as_str)
    }

    /// In alphabetical order.
    pub fn level_names(&self) -> impl Iterator<Item = &str> {
        self.levels.keys().map(String::as_str)
    }

    /// The mode with this name, or a fault that lists those there are.
    pub fn mode(&self, name: &str) -> Result<&ModePlan, Fault> {
        choose("mode", name, &self.modes)
    }

    /// The level with this name and the file that it came from, or a fault that lists those there are.
    pub fn level(&self, name: &str) -> Result<(&LevelPlan, &Node), Fault> {
        choose("level", name, &self.levels).map(|(plan, source)| (plan, source))
    }

    /// Every upgrade, in order of id.
    pub fn upgrades(&self) -> impl Iterator<Item = (UpgradeId, &Upgrade)> {
        (0..).zip(&self.upgrades)
    }

    /// The upgrade with this id.
    pub fn upgrade(&self, id: UpgradeId) -> Option<&Upgrade> {
        self.upgrades.get(usize::from(id))
    }

    /// The id of the upgrade with this name.
    pub fn upgrade_named(&self, name: &str) -> Option<UpgradeId> {
        self.upgrades().find(|(_, upgrade)| upgrade.name == name).map(|(id, _)| id)
    }

    /// What a difficulty comes down to.
    pub fn odds(&self, difficulty: Difficulty) -> Odds {
        self.odds[difficulty as usize]
    }

    /// One component of the blueprint with this name.
    pub fn component<T: Component>(&self, blueprint: &str) -> Option<&T> {
        self.blueprints.named(blueprint)?.get()
    }

    /// The same, of the blueprint with this id.
    pub fn component_of<T: Component>(&self, blueprint: BlueprintId) -> Option<&T> {
        self.blueprints.get(blueprint)?.get()
    }

    pub(super) fn diver_blueprint(&self) -> &Arc<Blueprint> {
        &self.diver_blueprint
    }

    fn digest_rules(&self, assets: &Assets) -> Result<u64, Fault> {
        let mut digest = Digest::default();
        for blueprint in self.blueprints.iter() {
            digest.text(&blueprint.name);
            digest.node(&blueprint.source, &NOT_RULES);
        }
        for weapon in &self.diver.weapons {
            digest.node(&assets.node(&format!("weapons/{}.ron", weapon.name))?, &[]);
        }
        for folder in ["trees", "levels", "modes", "upgrades", "difficulties"] {
            for (name, file) in assets.nodes(folder)? {
                digest.text(&name);
                digest.node(&file, &["icon"]);
            }
        }
        Ok(digest.value())
    }
}

fn component_types() -> ComponentTypes {
    ComponentTypes::default()
        .with::<Bait>("Bait")
        .with::<Beam>("Beam")
        .with::<Brain>("Brain")
        .with::<Charge>("Charge")
        .with::<Crate>("Crate")
        .with::<Diver>("Diver")
        .with::<Drops>("Drops")
        .with::<Expires>("Expires")
        .with::<Frame>("Frame")
        .with::<Health>("Health")
        .with::<Hull>("Hull")
        .with::<Intake>("Intake")
        .with::<Leap>("Leap")
        .with::<Look>("Look")
        .with::<Loose>("Loose")
        .with::<Lure>("Lure")
        .with::<Mortar>("Mortar")
        .with::<Phases>("Phases")
        .with::<Pickup>("Pickup")
        .with::<School>("School")
        .with::<Scout>("Scout")
        .with::<Senses>("Senses")
        .with::<Shark>("Shark")
        .with::<Slam>("Slam")
        .with::<Swimmer>("Swimmer")
        .with::<Walker>("Walker")
}

fn read_diver(blueprint: &Blueprint, assets: &Assets) -> Result<DiverRules, Fault> {
    let components = blueprint.source.at("components");
    let health = components.require("Health")?.read()?;
    components.require("Hull")?;
    let abilities = components.require("Diver")?;
    let slots = at_least(1, abilities.at("weapons"), "weapon")?;
    if slots.len() > MAX_WEAPONS {
        return Err(abilities.at("weapons").fault(format!("a diver can carry {MAX_WEAPONS} weapons at most")));
    }
    let read_weapon = |link: &Node| {
        let name: String = link.read()?;
        if !assets.names("weapons").any(|known| known == name) {
            return Err(link.unknown("weapon", &name, assets.names("weapons")));
        }
        let weapon = assets.read(&format!("weapons/{name}.ron"))?;
        Ok(Weapon { name, ..weapon })
    };
    let weapons = slots.iter().chain([abilities.at("strike")]).map(read_weapon).collect::<Result<_, _>>()?;
    Ok(DiverRules {
        abilities: abilities.read()?,
        frame: components.require("Frame")?.read()?,
        health,
        weapons,
        perks: Perks::default(),
    })
}

fn choose<'a, T>(kind: &str, name: &str, known: &'a BTreeMap<String, T>) -> Result<&'a T, Fault> {
    known.get(name).ok_or_else(|| {
        let choices = Vec::from_iter(known.keys().map(String::as_str)).join(", ");
        Fault::in_file(
            &format!("{kind}s/{}.ron", name.escape_debug()),
            format!("there is no such {kind}; the choices are: {choices}"),
        )
    })
}
