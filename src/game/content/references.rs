//! Checks that the blueprint names in a content file lead to something suitable.

use crate::engine::content::{ContentError, RonNode};
use crate::engine::ecs::Blueprints;

/// The components that a mode needs of a machine, besides a way to move.
pub const MACHINE_COMPONENTS: [&str; 5] = ["Frame", "Hull", "Health", "Senses", "Brain"];
/// The components that a level or a mutator needs of an animal.
pub const ANIMAL_COMPONENTS: [&str; 5] = ["Frame", "Hull", "Health", "Swimmer", "Shark"];

/// Checks that `link` names a blueprint that has all of `components`.
pub fn require(blueprints: &Blueprints, link: &RonNode, components: &[&str]) -> Result<(), ContentError> {
    let name: String = link.read()?;
    let names = || blueprints.iter().map(|blueprint| &blueprint.name);
    let blueprint = blueprints.named(&name).ok_or_else(|| link.unknown_name_error("blueprint", &name, names()))?;
    let present = blueprint.source.field_or_self("components");
    match components.iter().find(|component| present.field(component).is_none()) {
        Some(missing) => Err(link.error(format!("\"{name}\" needs a `{missing}` component to be used here"))),
        None => Ok(()),
    }
}

/// Applies [`require`] to the name in each `(name, count)` pair of `list`.
pub fn require_each(blueprints: &Blueprints, list: &[RonNode], components: &[&str]) -> Result<(), ContentError> {
    list.iter().try_for_each(|entry| require(blueprints, &entry.items()[0], components))
}

/// The items of `list`, or an error that calls them `what` if there are fewer than `count`.
pub fn at_least<'a>(count: usize, list: &'a RonNode, what: &str) -> Result<&'a [RonNode], ContentError> {
    Some(list.items())
        .filter(|items| items.len() >= count)
        .ok_or_else(|| list.error(format!("this needs at least {count} {what}")))
}
