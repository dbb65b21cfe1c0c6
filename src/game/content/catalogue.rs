//! [`Content`], and look-ups in it by name and by id.

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::Component;

use super::difficulty::{Difficulty, DifficultyScale};
use super::level_def::LevelDef;
use super::machine_tree::MachineTree;
use super::modes::ModeConfig;
use super::mutator::Mutator;
use super::shark_tree::SharkTree;
use super::upgrade::Upgrade;
use crate::engine::content::{ContentError, RonNode};
use crate::engine::ecs::{Blueprint, BlueprintId, Blueprints};
use crate::game::components::{DiverRules, UpgradeId};

/// All validated rules data: blueprints, behaviour trees, weapons, levels, modes, upgrades, mutators and difficulties.
#[derive(Clone)]
pub struct Content {
    /// Everything that can be spawned.
    pub blueprints: Blueprints,
    /// The diver's base stats and weapons, with the active mutators and before upgrades.
    pub diver: DiverRules,
    pub(in crate::game) trees: BTreeMap<String, MachineTree>,
    pub(in crate::game) shark_tree: SharkTree,
    pub(super) diver_blueprint: Arc<Blueprint>,
    pub(super) levels: BTreeMap<String, (LevelDef, RonNode)>,
    pub(super) modes: BTreeMap<String, ModeConfig>,
    pub(super) upgrades: Vec<Upgrade>,
    /// One for each difficulty, in the order of [`Difficulty::ALL`].
    pub(super) difficulty_scale: Vec<DifficultyScale>,
    pub(super) mutators: BTreeMap<String, Mutator>,
    pub(super) active_mutators: Vec<Mutator>,
    /// `diver` without any mutator.
    pub(super) plain_diver: DiverRules,
    pub(super) digest: u64,
}

impl Content {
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

    /// Every mutator, in order of name.
    pub fn mutators(&self) -> impl Iterator<Item = &Mutator> + Clone {
        self.mutators.values()
    }

    /// The mutator called `name`, or an error that lists the valid names.
    pub fn mutator(&self, name: &str) -> Result<&Mutator, ContentError> {
        find_by_name("mutator", name, &self.mutators)
    }

    /// The mutators that [`Self::mutated`] has switched on, in order of name.
    pub fn active_mutators(&self) -> &[Mutator] {
        &self.active_mutators
    }

    pub fn active_mutator_names(&self) -> impl Iterator<Item = &String> {
        self.active_mutators.iter().map(|mutator| &mutator.name)
    }

    /// Whether an active mutator makes the weapon in `slot` kill with one hit.
    pub fn is_lethal(&self, slot: u8) -> bool {
        self.active_mutators.iter().any(|mutator| mutator.lethal_slots.contains(&slot))
    }

    /// This content with the mutators of these names switched on, and no others. Its digest and its ids are the same.
    pub fn mutated(self: &Arc<Self>, names: &[String]) -> Arc<Self> {
        let wanted = self.mutators().filter(|mutator| names.contains(&mutator.name));
        if wanted.clone().map(|it| &it.name).eq(self.active_mutator_names()) {
            return self.clone();
        }
        let active_mutators = Vec::from_iter(wanted.cloned());
        let diver = Mutator::apply_all(&active_mutators, self.plain_diver.clone());
        Arc::new(Self { diver, active_mutators, ..Self::clone(self) })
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

    pub fn diver_blueprint(&self) -> &Arc<Blueprint> {
        &self.diver_blueprint
    }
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
