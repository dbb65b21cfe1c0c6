//! Reads every content file into a [`Content`], and digests those that affect the rules.

use std::collections::BTreeMap;

use super::catalogue::Content;
use super::difficulty::Difficulty;
use super::machine_tree::MachineTree;
use super::modes::ModeConfig;
use super::mutator::Mutator;
use super::references::at_least;
use super::shark_tree;
use super::upgrade::Upgrade;
use crate::engine::ai::Senses;
use crate::engine::content::{Assets, ContentError, ContentHasher, RonNode};
use crate::engine::ecs::{Blueprint, Blueprints, ComponentTypes};
use crate::game::components::{
    Bait, Beam, Bell, Brain, Charge, Cloak, Crate, Diver, DiverRules, Drops, Expires, Frame, Health, Hull, Intake,
    Leap, Look, Loose, Lure, Mortar, Net, Perks, Phases, Pickup, Pulse, School, Scout, Shark, Slam, Strongbox, Swimmer,
    Walker, Weapon, MAX_WEAPONS,
};

/// The name of the blueprint that every player's body is spawned from.
const DIVER: &str = "diver";
/// Blueprint fields that are left out of the digest: only the view reads them, or they say how the blueprint was
/// merged.
const UNHASHED_FIELDS: [&str; 5] = ["Look", "species", "share", "extends", "template"];

impl Content {
    /// Loads and validates all content, stopping at the first error.
    pub fn load(assets: &Assets) -> Result<Self, ContentError> {
        let blueprints = Blueprints::read(&assets.nodes("blueprints")?, &component_types())?;
        let diver_blueprint = blueprints
            .named(DIVER)
            .ok_or_else(|| ContentError::in_file("blueprints/diver.ron", "the diver cannot be a template"))?
            .clone();
        let tree_files = assets.nodes("trees")?;
        let read_tree = |(name, file): (&String, &RonNode)| Ok((name.clone(), MachineTree::read(file, &tree_files)?));
        let diver = read_diver(&diver_blueprint, assets)?;
        let mut content = Self {
            plain_diver: diver.clone(),
            diver,
            trees: tree_files.iter().map(read_tree).collect::<Result<_, ContentError>>()?,
            shark_tree: shark_tree::build_tree(),
            blueprints,
            diver_blueprint,
            levels: BTreeMap::new(),
            modes: BTreeMap::new(),
            upgrades: Vec::new(),
            difficulty_scale: Difficulty::ALL
                .iter()
                .map(|difficulty| assets.read(&format!("difficulties/{}.ron", difficulty.name())))
                .collect::<Result<_, _>>()?,
            mutators: BTreeMap::new(),
            active_mutators: Vec::new(),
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
            content.modes.insert(name, ModeConfig::read(&file, &content.blueprints)?);
        }
        content.mutators = Mutator::read_all(assets, &content.diver, &content.blueprints)?;
        content.digest = content.digest_rules(assets)?;
        Ok(content)
    }

    fn digest_rules(&self, assets: &Assets) -> Result<u64, ContentError> {
        let mut digest = ContentHasher::default();
        for blueprint in self.blueprints.iter() {
            digest.add_text(&blueprint.name);
            digest.add_node(&blueprint.source, &UNHASHED_FIELDS);
        }
        for weapon in &self.diver.weapons {
            digest.add_node(&assets.node(&format!("weapons/{}.ron", weapon.name))?, &[]);
        }
        for folder in ["trees", "levels", "modes", "upgrades", "difficulties", "mutators"] {
            for (name, file) in assets.nodes(folder)? {
                digest.add_text(&name);
                digest.add_node(&file, &["icon", "water"]);
            }
        }
        Ok(digest.finish())
    }
}

fn component_types() -> ComponentTypes {
    ComponentTypes::default()
        .with::<Bait>("Bait")
        .with::<Beam>("Beam")
        .with::<Bell>("Bell")
        .with::<Brain>("Brain")
        .with::<Charge>("Charge")
        .with::<Cloak>("Cloak")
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
        .with::<Net>("Net")
        .with::<Phases>("Phases")
        .with::<Pickup>("Pickup")
        .with::<Pulse>("Pulse")
        .with::<School>("School")
        .with::<Scout>("Scout")
        .with::<Senses>("Senses")
        .with::<Shark>("Shark")
        .with::<Slam>("Slam")
        .with::<Strongbox>("Strongbox")
        .with::<Swimmer>("Swimmer")
        .with::<Walker>("Walker")
}

fn read_diver(blueprint: &Blueprint, assets: &Assets) -> Result<DiverRules, ContentError> {
    let components = blueprint.source.field_or_self("components");
    let health = components.require("Health")?.read()?;
    components.require("Hull")?;
    let abilities = components.require("Diver")?;
    let slots = at_least(1, abilities.field_or_self("weapons"), "weapon")?;
    if slots.len() > MAX_WEAPONS {
        return Err(abilities
            .field_or_self("weapons")
            .error(format!("a diver can carry {MAX_WEAPONS} weapons at most")));
    }
    let read_weapon = |link: &RonNode| {
        let name: String = link.read()?;
        if !assets.names("weapons").any(|known| known == name) {
            return Err(link.unknown_name_error("weapon", &name, assets.names("weapons")));
        }
        let weapon = assets.read(&format!("weapons/{name}.ron"))?;
        Ok(Weapon { name, ..weapon })
    };
    let weapons = slots.iter().chain([abilities.field_or_self("strike")]).map(read_weapon).collect::<Result<_, _>>()?;
    Ok(DiverRules {
        abilities: abilities.read()?,
        frame: components.require("Frame")?.read()?,
        health,
        weapons,
        perks: Perks::default(),
        sight: 1.0,
    })
}
