//! Every model by name, and which one a blueprint, a weapon or a role uses.

use std::collections::BTreeMap;

use glam::Vec3;
use rayon::prelude::*;

use super::model::{Model, MODEL_TOLERANCES};
use crate::engine::content::{Assets, ContentError};
use crate::engine::ecs::BlueprintId;
use crate::game::components::{Look, Strongbox};
use crate::game::content::Content;
use crate::view::draw::mesh_builder::MeshBuilder;

/// The name of the model of the player's first-person arms.
pub const ARMS_MODEL: &str = "hands";
/// The same arms with no gun, and the lure that they hold.
pub const EMPTY_ARMS_MODEL: &str = "empty_hands";
pub const HELD_LURE_MODEL: &str = "held_lure";
/// The arms that hold a strongbox, measured from its foot.
pub const CARRYING_ARMS_MODEL: &str = "carrying_hands";
/// The helmet of a diver who has chosen none.
pub const STANDARD_HELMET_MODEL: &str = "helmet_standard";
/// The models that no content file names, since a role brings them.
pub const ROLE_MODELS: &[&str] = &[EMPTY_ARMS_MODEL, HELD_LURE_MODEL, CARRYING_ARMS_MODEL, STANDARD_HELMET_MODEL];

/// Every model, by name, and the meshes of their pieces.
pub struct Models {
    /// The finest mesh of every piece of every model, with no baked shade. Draw lists refer to a mesh by its index here.
    pub meshes: Vec<MeshBuilder>,
    /// The centre and half extents of each mesh's bounding box.
    pub bounds: Vec<(Vec3, Vec3)>,
    by_name: BTreeMap<String, Model>,
}

impl Models {
    pub fn load(assets: &Assets, content: &Content) -> Result<Self, ContentError> {
        let mut models = Self { meshes: Vec::new(), bounds: Vec::new(), by_name: BTreeMap::new() };
        for (name, file) in assets.nodes("models")? {
            let model = Model::read(name.clone(), &file, &mut models.meshes)?;
            models.by_name.insert(name, model);
        }
        models.bounds = models.meshes.iter().map(MeshBuilder::bounds).collect();
        for blueprint in content.blueprints.iter() {
            if let Some(look) = blueprint.get::<Look>().filter(|look| !models.by_name.contains_key(&look.model)) {
                let reference =
                    blueprint.source.field_or_self("components").field_or_self("Look").field_or_self("model");
                return Err(reference.unknown_name_error("model", &look.model, models.by_name.keys()));
            }
        }
        for slot in 0..content.diver.slots() {
            let name = &content.diver.weapon(slot).name;
            let path = format!("models/{name}.ron");
            if !models.by_name.contains_key(name) {
                let reference = content
                    .blueprints
                    .named("diver")
                    .map(|diver| diver.source.field_or_self("components").field_or_self("Diver"));
                let cause = format!("the weapon \"{name}\" needs a model, {path}");
                return Err(reference.map_or_else(
                    || ContentError::in_file(&path, &cause),
                    |reference| reference.field_or_self("weapons").error(&cause),
                ));
            }
            assets.node(&path)?.require("muzzle")?;
        }
        Ok(models)
    }

    /// Each of `meshes` at every level of detail, with its shade baked in. Only the renderer needs these.
    pub fn build_levels_of_detail(&self) -> Vec<[MeshBuilder; MODEL_TOLERANCES.len()]> {
        self.by_name.par_iter().flat_map_iter(|(_, model)| model.build_levels_of_detail(&self.meshes)).collect()
    }

    /// The model that a blueprint's `Look` names, if the blueprint has one.
    pub fn for_blueprint(&self, blueprint: BlueprintId, content: &Content) -> Option<&Model> {
        self.by_name.get(&content.component_of::<Look>(blueprint)?.model)
    }

    /// The model of the weapon in a slot. The melee strike has none.
    pub fn weapon(&self, slot: u8, content: &Content) -> Option<&Model> {
        self.by_name.get(&content.diver.weapon(slot).name)
    }

    /// The model that a carrier holds: that of the first blueprint of a strongbox.
    pub fn strongbox(&self, content: &Content) -> Option<&Model> {
        self.for_blueprint(
            content.blueprints.iter().find(|blueprint| blueprint.get::<Strongbox>().is_some())?.id,
            content,
        )
    }

    /// The name of every model, sorted.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.by_name.keys()
    }

    /// The model whose file has this name.
    pub fn named(&self, name: &str) -> Option<&Model> {
        self.by_name.get(name)
    }

    pub fn arms(&self) -> Option<&Model> {
        self.by_name.get(ARMS_MODEL)
    }
}
