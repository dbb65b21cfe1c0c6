//! The game's rules data from `assets/`, loaded and validated once, so that systems can rely on it.

mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::Component;
use nanoserde::DeRon;
use validate::at_least;

use super::body::{Frame, Loose};
use super::crates::Crate;
use super::difficulty::{Difficulty, DifficultyScale};
use super::diver::{Diver, DiverRules, MAX_WEAPONS};
use super::health::{Expires, Health};
use super::level::LevelDef;
use super::machines::{Beam, Brain, Charge, Leap, MachineTree, Mortar, Phases, Scout, Slam, Swimmer, Walker};
use super::modes::ModeConfig;
use super::pickups::{Drops, Pickup};
use super::schools::{Bait, Intake, Lure, School};
use super::shark::{self, Shark, SharkTree};
use super::upgrades::{Perks, Upgrade, UpgradeId};
use super::weapons::{Hull, Weapon};
use crate::engine::ai::Senses;
use crate::engine::content::{Assets, ContentError, ContentHasher, FromRon, RonNode};
use crate::engine::ecs::{Blueprint, BlueprintId, Blueprints, ComponentTypes};

/// The name of the blueprint that every player's body is spawned from.
const DIVER: &str = "diver";
/// Blueprint fields that are left out of the digest: only the view reads them, or they say how the blueprint was
/// merged.
const UNHASHED_FIELDS: [&str; 5] = ["Look", "species", "share", "extends", "template"];

/// The `Look` component. The rules ignore it; the view draws the entity with it.
#[derive(Clone, Debug, DeRon)]
pub struct Look {
    /// The name of a file in `models/`.
    pub model: String,
}

impl FromRon for Look {}

/// All validated rules data: blueprints, behaviour trees, weapons, levels, modes, upgrades and difficulties.
pub struct Content {
    /// Everything that can be spawned.
    pub blueprints: Blueprints,
    /// The diver's base stats and weapons, before upgrades.
    pub diver: DiverRules,
    pub(super) trees: BTreeMap<String, MachineTree>,
    pub(super) shark_tree: SharkTree,
    diver_blueprint: Arc<Blueprint>,
    levels: BTreeMap<String, (LevelDef, RonNode)>,
    modes: BTreeMap<String, ModeConfig>,
    upgrades: Vec<Upgrade>,
    /// One for each difficulty, in the order of [`Difficulty::ALL`].
    difficulty_scale: Vec<DifficultyScale>,
    digest: u64,
}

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
        let mut content = Self {
            diver: read_diver(&diver_blueprint, assets)?,
            trees: tree_files.iter().map(read_tree).collect::<Result<_, ContentError>>()?,
            shark_tree: shark::build_tree(),
            blueprints,
            diver_blueprint,
            levels: BTreeMap::new(),
            modes: BTreeMap::new(),
            upgrades: Vec::new(),
            difficulty_scale: Difficulty::ALL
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

    /// A hash of all content that affects the rules. Programs can play together only if their digests are equal.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// The names of the modes, in alphabetical order.
    pub fn mode_names(&self) -> impl Iterator<Item = &str> {
        self.modes.keys().map(String::as_str)
    }

    /// The names of the levels, in alphabetical order.
    pub fn level_names(&self) -> impl Iterator<Item = &str> {
        self.levels.keys().map(String::as_str)
    }

    /// The mode called `name`, or an error that lists the valid names.
    pub fn mode(&self, name: &str) -> Result<&ModeConfig, ContentError> {
        find_by_name("mode", name, &self.modes)
    }

    /// The level called `name` and its parsed file, or an error that lists the valid names.
    pub fn level(&self, name: &str) -> Result<(&LevelDef, &RonNode), ContentError> {
        find_by_name("level", name, &self.levels).map(|(def, source)| (def, source))
    }

    /// Every upgrade, in order of id.
    pub fn upgrades(&self) -> impl Iterator<Item = (UpgradeId, &Upgrade)> {
        (0..).zip(&self.upgrades)
    }

    pub fn upgrade(&self, id: UpgradeId) -> Option<&Upgrade> {
        self.upgrades.get(usize::from(id))
    }

    pub fn upgrade_named(&self, name: &str) -> Option<UpgradeId> {
        self.upgrades().find(|(_, upgrade)| upgrade.name == name).map(|(id, _)| id)
    }

    pub fn difficulty_scale(&self, difficulty: Difficulty) -> DifficultyScale {
        self.difficulty_scale[difficulty as usize]
    }

    /// The `T` component of the blueprint with this name.
    pub fn component<T: Component>(&self, blueprint: &str) -> Option<&T> {
        self.blueprints.named(blueprint)?.get()
    }

    /// The `T` component of the blueprint with this id.
    pub fn component_of<T: Component>(&self, blueprint: BlueprintId) -> Option<&T> {
        self.blueprints.get(blueprint)?.get()
    }

    pub(super) fn diver_blueprint(&self) -> &Arc<Blueprint> {
        &self.diver_blueprint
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
        for folder in ["trees", "levels", "modes", "upgrades", "difficulties"] {
            for (name, file) in assets.nodes(folder)? {
                digest.add_text(&name);
                digest.add_node(&file, &["icon"]);
            }
        }
        Ok(digest.finish())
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
    })
}

fn find_by_name<'a, T>(kind: &str, name: &str, known: &'a BTreeMap<String, T>) -> Result<&'a T, ContentError> {
    known.get(name).ok_or_else(|| {
        let choices = Vec::from_iter(known.keys().map(String::as_str)).join(", ");
        ContentError::in_file(
            &format!("{kind}s/{}.ron", name.escape_debug()),
            format!("there is no such {kind}; the choices are: {choices}"),
        )
    })
}
