//! Blueprints (prefabs): entities as data, with inheritance.
//!
//! ```text
//! (
//!     extends: "machine",                        // start from another blueprint, and merge field by field
//!     components: (Health: (points: 36)),
//!     dormant: (death: (Expires: (seconds: 4))), // configured now, added by `DeferredChanges::activate`
//! )
//! ```
//!
//! A blueprint with `template: true` exists only to be extended, and may leave fields unset.

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::{BuiltEntityClone, Component, EntityBuilderClone};

use crate::engine::content::{did_you_mean, ContentError, FromRon, RonNode};

/// A blueprint's index among all blueprints sorted by name. Programs with the same files agree on it.
pub type BlueprintId = u16;

/// The most blueprints in a chain of `extends`.
const MAX_INHERITANCE_DEPTH: usize = 16;
/// The most values in a blueprint. Every blueprint that extends it holds a copy of them.
const MAX_VALUES: usize = 1_000;

type ReadComponent = fn(&RonNode, &mut EntityBuilderClone) -> Result<(), ContentError>;

/// The registry of components that blueprints may name.
#[derive(Default)]
pub struct ComponentTypes {
    readers: BTreeMap<&'static str, ReadComponent>,
}

impl ComponentTypes {
    /// Registers the component `T` under `name`.
    pub fn with<T: FromRon + Component + Clone>(mut self, name: &'static str) -> Self {
        self.readers.insert(name, |node, builder| node.read::<T>().map(|component| _ = builder.add(component)));
        self
    }

    fn read(&self, components: &RonNode) -> Result<EntityBuilderClone, ContentError> {
        let mut builder = EntityBuilderClone::new();
        for (name, node) in components.fields()? {
            let reader = self.readers.get(name.as_str()).ok_or_else(|| {
                node.error(format!("there is no component called `{name}`{}", did_you_mean(name, self.readers.keys())))
            })?;
            reader(node, &mut builder)?;
        }
        Ok(builder)
    }
}

/// A prefab: the components that an entity starts with, and dormant groups that can be added later.
pub struct Blueprint {
    /// Identifies the blueprint in snapshots.
    pub id: BlueprintId,
    /// The name of the blueprint's file, without the extension.
    pub name: String,
    /// The parsed file merged with its ancestors, so that later checks can report a file and line.
    pub source: RonNode,
    pub(super) active: BuiltEntityClone,
    pub(super) dormant: BTreeMap<String, BuiltEntityClone>,
    /// The same components as `active`, in the form that hecs can look components up in.
    inspectable: EntityBuilderClone,
}

impl Blueprint {
    /// One of the components that an entity from this blueprint starts with.
    pub fn get<T: Component>(&self) -> Option<&T> {
        self.inspectable.get::<&T>()
    }
}

/// Every blueprint that can be spawned.
#[derive(Clone)]
pub struct Blueprints {
    /// Sorted by name.
    all: Vec<Arc<Blueprint>>,
}

impl Blueprints {
    /// Resolves `extends` and reads every component, so that spawning cannot fail later.
    pub fn read(files: &BTreeMap<String, RonNode>, types: &ComponentTypes) -> Result<Self, ContentError> {
        let mut all = Vec::new();
        for (name, file) in files {
            file.allow_fields(&["extends", "template", "components", "dormant"])?;
            let source = merge_ancestors(name, files)?;
            if file.field("template").map_or(Ok(false), RonNode::read)? {
                continue;
            }
            let inspectable = types.read(source.require("components")?)?;
            let mut dormant = BTreeMap::new();
            for (group, components) in source.field("dormant").map_or(Ok(&[][..]), RonNode::fields)? {
                dormant.insert(group.clone(), types.read(components)?.build());
            }
            let (id, name, active) = (all.len() as BlueprintId, name.clone(), inspectable.clone().build());
            all.push(Arc::new(Blueprint { id, name, source, active, dormant, inspectable }));
        }
        Ok(Self { all })
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Blueprint>> {
        self.all.binary_search_by(|blueprint| blueprint.name.as_str().cmp(name)).ok().map(|index| &self.all[index])
    }

    /// The blueprint with this id. An id from the network may be out of range.
    pub fn get(&self, id: BlueprintId) -> Option<&Arc<Blueprint>> {
        self.all.get(usize::from(id))
    }

    /// Every blueprint, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Blueprint>> {
        self.all.iter()
    }
}

/// The file called `name`, merged over the file that it extends, and so on up the chain.
fn merge_ancestors(name: &str, files: &BTreeMap<String, RonNode>) -> Result<RonNode, ContentError> {
    let mut chain = vec![name.to_owned()];
    let mut ancestor = &files[name];
    while let Some(link) = ancestor.field("extends") {
        let parent: String = link.read()?;
        if chain.contains(&parent) {
            return Err(
                link.error(format!("blueprints extend each other in a circle: {} → {parent}", chain.join(" → ")))
            );
        }
        ancestor = files.get(&parent).ok_or_else(|| link.unknown_name_error("blueprint", &parent, files.keys()))?;
        if chain.len() >= MAX_INHERITANCE_DEPTH {
            return Err(link.error(format!(
                "a line of blueprints that extend one another may be {MAX_INHERITANCE_DEPTH} long at most"
            )));
        }
        chain.push(parent);
    }
    let mut merged = ancestor.clone();
    for file in chain.iter().rev().map(|name| &files[name]) {
        merged.overlay(file);
        if merged.count() > MAX_VALUES {
            return Err(file.error(format!("a blueprint may hold {MAX_VALUES} values at most, with those it inherits")));
        }
    }
    Ok(merged)
}
