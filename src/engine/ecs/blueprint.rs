//! Entities as data.
//!
//! ```text
//! (
//!     extends: "machine",                        // start from another blueprint, and merge field by field
//!     components: (Health: (points: 36)),
//!     dormant: (death: (Expires: (seconds: 4))), // configured now, switched on by `Changes::wake`
//! )
//! ```
//!
//! A blueprint with `template: true` exists only to be extended, and may leave fields unset.

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::{BuiltEntityClone, Component, EntityBuilderClone};

use crate::engine::content::{did_you_mean, Fault, Node, Record};

/// A blueprint's place among all blueprints by name. Programs with the same files agree on it.
pub type BlueprintId = u16;

/// The most blueprints in a line of `extends`.
const MAX_LINEAGE: usize = 16;
/// The most values in a blueprint. Each one that extends it holds a copy.
const MAX_VALUES: usize = 1_000;

type ReadComponent = fn(&Node, &mut EntityBuilderClone) -> Result<(), Fault>;

/// The components that blueprints may name.
#[derive(Default)]
pub struct ComponentTypes {
    readers: BTreeMap<&'static str, ReadComponent>,
}

impl ComponentTypes {
    /// Lets blueprints give a `T` under `name`.
    pub fn with<T: Record + Component + Clone>(mut self, name: &'static str) -> Self {
        self.readers.insert(name, |node, builder| node.read::<T>().map(|component| _ = builder.add(component)));
        self
    }

    fn read(&self, components: &Node) -> Result<EntityBuilderClone, Fault> {
        let mut builder = EntityBuilderClone::new();
        for (name, node) in components.fields()? {
            let reader = self.readers.get(name.as_str()).ok_or_else(|| {
                node.fault(format!("there is no component called `{name}`{}", did_you_mean(name, self.readers.keys())))
            })?;
            reader(node, &mut builder)?;
        }
        Ok(builder)
    }
}

/// A recipe for an entity.
pub struct Blueprint {
    /// Its number on the wire.
    pub id: BlueprintId,
    /// Its file's name, without the extension.
    pub name: String,
    /// What it was read from, merged with its ancestors, for faults that only its users can see.
    pub source: Node,
    pub(super) active: BuiltEntityClone,
    pub(super) dormant: BTreeMap<String, BuiltEntityClone>,
    /// The same as `active`, in the form that hecs lets one look into.
    inspectable: EntityBuilderClone,
}

impl Blueprint {
    /// One of the components that an entity from this blueprint starts with.
    pub fn get<T: Component>(&self) -> Option<&T> {
        self.inspectable.get::<&T>()
    }
}

/// Every blueprint that can be spawned.
pub struct Blueprints {
    /// Sorted by name.
    all: Vec<Arc<Blueprint>>,
}

impl Blueprints {
    /// Resolves `extends` and reads every component, so that spawning cannot fail later.
    pub fn read(files: &BTreeMap<String, Node>, types: &ComponentTypes) -> Result<Self, Fault> {
        let mut all = Vec::new();
        for (name, file) in files {
            file.allow_fields(&["extends", "template", "components", "dormant"])?;
            let source = merge_ancestors(name, files)?;
            if file.field("template").map_or(Ok(false), Node::read)? {
                continue;
            }
            let inspectable = types.read(source.require("components")?)?;
            let mut dormant = BTreeMap::new();
            for (group, components) in source.field("dormant").map_or(Ok(&[][..]), Node::fields)? {
                dormant.insert(group.clone(), types.read(components)?.build());
            }
            let (id, name, active) = (all.len() as BlueprintId, name.clone(), inspectable.clone().build());
            all.push(Arc::new(Blueprint { id, name, source, active, dormant, inspectable }));
        }
        Ok(Self { all })
    }

    /// The blueprint with this name.
    pub fn named(&self, name: &str) -> Option<&Arc<Blueprint>> {
        self.all.binary_search_by(|blueprint| blueprint.name.as_str().cmp(name)).ok().map(|index| &self.all[index])
    }

    /// The blueprint with this number, which may have come from outside.
    pub fn get(&self, id: BlueprintId) -> Option<&Arc<Blueprint>> {
        self.all.get(usize::from(id))
    }

    /// All of them, in the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Blueprint>> {
        self.all.iter()
    }
}

/// The file called `name`, laid over the one that it extends, and so on up.
fn merge_ancestors(name: &str, files: &BTreeMap<String, Node>) -> Result<Node, Fault> {
    let mut lineage = vec![name.to_owned()];
    let mut oldest = &files[name];
    while let Some(link) = oldest.field("extends") {
        let parent: String = link.read()?;
        if lineage.contains(&parent) {
            return Err(
                link.fault(format!("blueprints extend each other in a circle: {} → {parent}", lineage.join(" → ")))
            );
        }
        oldest = files.get(&parent).ok_or_else(|| link.unknown("blueprint", &parent, files.keys()))?;
        if lineage.len() >= MAX_LINEAGE {
            return Err(
                link.fault(format!("a line of blueprints that extend one another may be {MAX_LINEAGE} long at most"))
            );
        }
        lineage.push(parent);
    }
    let mut merged = oldest.clone();
    for file in lineage.iter().rev().map(|name| &files[name]) {
        merged.overlay(file);
        if merged.count() > MAX_VALUES {
            return Err(file.fault(format!("a blueprint may hold {MAX_VALUES} values at most, with those it inherits")));
        }
    }
    Ok(merged)
}
