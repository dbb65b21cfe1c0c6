//! Finds the content files that the game uses, by following names outwards from the modes, the levels and the diver.

use std::collections::BTreeSet;

use crate::app::challenges;
use crate::engine::content::{Assets, ContentError, RonNode};
use crate::game::built_in::BUILT_IN_FILES;
use crate::game::content::{Content, Difficulty};
use crate::view::art::models::{ARMS_MODEL, ROLE_MODELS};
use crate::view::art::player_colors::CREST_MODELS;
use crate::view::art::{wardrobe, DEFAULT_SCENERY};
use crate::view::audio::BED_PREFIX;

/// The folders in which every file is offered to players, whatever its name.
pub const LISTED_FOLDERS: [&str; 4] = ["modes", "levels", "upgrades", "mutators"];
/// The folders whose files are shown to players by a `title-` message.
pub const TITLED_FOLDERS: [&str; 8] =
    ["modes", "levels", "weapons", "blueprints", "upgrades", "mutators", challenges::FOLDER, wardrobe::FOLDER];
/// The endings of the sounds that are played for a model, after its name.
const VOICES: [&str; 4] = ["step", "windup", "attack", "alert"];

/// The files that can make a difference to the game, each as its folder and name.
pub struct Usage<'a> {
    assets: &'a Assets,
    content: &'a Content,
    used: BTreeSet<(&'static str, String)>,
    /// Used files whose own references have yet to be followed.
    pending: Vec<(&'static str, String)>,
}

impl<'a> Usage<'a> {
    pub fn of(assets: &'a Assets, content: &'a Content) -> Result<Self, ContentError> {
        let mut usage = Self { assets, content, used: BTreeSet::new(), pending: Vec::new() };
        for folder in LISTED_FOLDERS {
            assets.names(folder).for_each(|name| usage.add(folder, name));
        }
        Difficulty::ALL.iter().for_each(|difficulty| usage.add("difficulties", difficulty.name()));
        let sounds = BUILT_IN_FILES.iter().filter_map(|(path, _)| path.strip_prefix("sounds/")?.strip_suffix(".ron"));
        sounds.for_each(|name| usage.add("sounds", name));
        usage.add("blueprints", &content.diver_blueprint().name);
        usage.add("models", ARMS_MODEL);
        CREST_MODELS.iter().chain(ROLE_MODELS).for_each(|name| usage.add("models", name));
        usage.add("scenery", DEFAULT_SCENERY);
        for weapon in &content.diver.weapons {
            ["weapons", "sounds"].iter().for_each(|folder| usage.add(folder, &weapon.name));
        }
        (0..content.diver.slots()).for_each(|slot| usage.add("models", &content.diver.weapon(slot).name));
        usage.follow_pending()
    }

    /// Adds every file in `folder`, and all that those refer to.
    pub fn with_all_of(mut self, folder: &'static str) -> Result<Self, ContentError> {
        let assets = self.assets;
        assets.names(folder).for_each(|name| self.add(folder, name));
        self.follow_pending()
    }

    /// Adds the challenges and the cosmetics, which are each player's own affair, and no part of a room's mod.
    pub fn with_locker(self) -> Result<Self, ContentError> {
        [challenges::FOLDER, wardrobe::FOLDER].into_iter().try_fold(self, Self::with_all_of)
    }

    fn follow_pending(mut self) -> Result<Self, ContentError> {
        while let Some((folder, name)) = self.pending.pop() {
            self.follow(folder, &name)?;
        }
        Ok(self)
    }

    /// The names in `folder` that the game looks for, whether or not there is a file for each.
    pub fn names<'b>(&'b self, folder: &'b str) -> impl Iterator<Item = &'b str> {
        self.used.iter().filter(move |(known, _)| *known == folder).map(|(_, name)| name.as_str())
    }

    fn add(&mut self, folder: &'static str, name: &str) {
        if self.used.insert((folder, name.to_owned())) && self.assets.contains(&format!("{folder}/{name}.ron")) {
            self.pending.push((folder, name.to_owned()));
        }
    }

    fn follow(&mut self, folder: &str, name: &str) -> Result<(), ContentError> {
        let file = || self.assets.node(&format!("{folder}/{name}.ron"));
        match folder {
            "modes" | "scenery" => self.add_references(&file()?, "blueprints"),
            "mutators" => file()?.field("animals").into_iter().for_each(|it| self.add_references(it, "blueprints")),
            "trees" => self.add_references(&file()?, "trees"),
            wardrobe::FOLDER => self.add_references(&file()?, "models"),
            "levels" => {
                self.add_references(&file()?, "blueprints");
                self.add("scenery", name);
                self.add("sounds", &format!("{BED_PREFIX}{name}"));
            }
            "blueprints" => {
                // A template's values count only where a blueprint inherits them, but it may extend another.
                if let Some(blueprint) = self.content.blueprints.named(name) {
                    self.add_references(&blueprint.source, "blueprints");
                } else if let Some(parent) = file()?.field("extends") {
                    self.add_references(parent, "blueprints");
                }
                self.add("sounds", &format!("{name}_alert"));
            }
            "models" => VOICES.iter().for_each(|voice| self.add("sounds", &format!("{name}_{voice}"))),
            _ => {}
        }
        Ok(())
    }

    /// Adds the file that each text in `node` names: one in `usual_folder`, unless its field says otherwise.
    fn add_references(&mut self, node: &RonNode, usual_folder: &'static str) {
        node.for_each_text("", &mut |field, name| match field {
            "model" => self.add("models", name),
            "species" => self.add("species", name),
            "tree" => self.add("trees", name),
            "weapons" | "strike" => {}
            _ => self.add(usual_folder, name),
        });
    }
}

/// Why the game would not use a well-formed file in `folder`.
pub fn cause_of_disuse(folder: &str) -> &'static str {
    match folder {
        "weapons" => "blueprints/diver.ron carries no weapon of this name",
        "blueprints" => "no mode, level or blueprint in use names it",
        "trees" => "no machine or tree in use names it",
        "models" => "no blueprint, weapon or scenery in use has a model of this name",
        "species" => "no school in use is of this species",
        "scenery" => "there is no level of this name",
        "difficulties" => "the difficulties are easy, normal and hard",
        _ => "the game plays no sound of this name",
    }
}
