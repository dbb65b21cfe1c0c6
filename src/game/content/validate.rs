//! Content validation beyond single values: every reference names something suitable, and totals stay in bounds.

use glam::Vec2;

use super::catalogue::Content;
use super::level_def::{LevelDef, Rock};
use super::modes::ModeConfig;
use crate::engine::content::{ContentError, RonNode};
use crate::engine::ecs::Blueprint;
use crate::game::components::{Brain, Drops, Swimmer, Walker};

/// The most rocks, mounds, spawns, pickups or schools that a level may list.
const MAX_LEVEL_ITEMS: usize = 200;
/// The most ground that a level's rocks may cover, overlaps and all, in square metres. Baking takes time in proportion.
const MAX_ROCK_AREA: f32 = 100_000.0;
/// The components that a mode needs of a machine, besides a way to move, and of a crate.
const MACHINE_COMPONENTS: [&str; 5] = ["Frame", "Hull", "Health", "Senses", "Brain"];
const CRATE_COMPONENTS: [&str; 4] = ["Frame", "Hull", "Health", "Crate"];
/// The components that a level needs of an animal.
const ANIMAL_COMPONENTS: [&str; 5] = ["Frame", "Hull", "Health", "Swimmer", "Shark"];
/// The dormant groups that the game switches on.
const DORMANT_GROUPS: [&str; 2] = ["death", "landed"];

impl Content {
    pub(super) fn check_blueprint(&self, blueprint: &Blueprint) -> Result<(), ContentError> {
        let components = blueprint.source.field_or_self("components");
        if let Some(brain) = blueprint.get::<Brain>().filter(|brain| !self.trees.contains_key(&brain.tree)) {
            return Err(components.field_or_self("Brain").field_or_self("tree").unknown_name_error(
                "tree",
                &brain.tree,
                self.trees.keys(),
            ));
        }
        if blueprint.get::<Brain>().is_some()
            && blueprint.get::<Walker>().is_some() == blueprint.get::<Swimmer>().is_some()
        {
            return Err(components
                .field_or_self("Brain")
                .error("a machine needs either a `Walker` or a `Swimmer` component"));
        }
        if let Some(mortar) = components.field("Mortar") {
            self.require(mortar.field_or_self("charge"), &["Charge"])?;
        }
        if let Some(lure) = components.field("Diver").and_then(|diver| diver.field("lure")) {
            self.require(lure, &["Frame", "Lure"])?;
        }
        blueprint.source.field("dormant").map(|groups| groups.allow_fields(&DORMANT_GROUPS)).transpose()?;
        let dormant = blueprint.source.field("dormant").map_or(Ok(&[][..]), RonNode::fields)?;
        let groups = dormant.iter().map(|(_, group)| group).chain([components]);
        let mut drops =
            groups.filter_map(|group| group.field("Drops")).flat_map(|drops| drops.field_or_self("chances").items());
        drops.try_for_each(|chance| {
            let link = &chance.items()[0];
            // A drop with `Drops` of its own would drop more as it spawned, and so could multiply without end.
            match self.component::<Drops>(&link.read::<String>()?) {
                Some(_) => Err(link.error("what is dropped cannot have `Drops` of its own")),
                None => self.require(link, &["Frame", "Pickup"]),
            }
        })
    }

    pub(super) fn read_level(&self, file: &RonNode) -> Result<LevelDef, ContentError> {
        let parsed: LevelDef = file.read()?;
        let vents = parsed.vents.iter().map(|vent| 4.0 * vent.radius * vent.radius);
        if parsed.rocks.iter().map(footprint_area).chain(vents).sum::<f32>() > MAX_ROCK_AREA {
            return Err(file
                .field_or_self("rocks")
                .error(format!("rocks and vents may cover {MAX_ROCK_AREA} square metres at most")));
        }
        let schools = file.field_or_self("schools").items().iter().flat_map(RonNode::fields).flatten();
        if let Some((name, list)) =
            file.fields()?.iter().chain(schools).find(|(_, list)| list.items().len() > MAX_LEVEL_ITEMS)
        {
            return Err(list.error(format!("`{name}` may list {MAX_LEVEL_ITEMS} at most")));
        }
        for spawns in ["diver_spawns", "machine_spawns"] {
            at_least(1, file.field_or_self(spawns), "spawn point")?;
        }
        for pickup in file.field_or_self("pickups").items() {
            self.require(pickup.field_or_self("blueprint"), &["Pickup"])?;
        }
        for school in file.field_or_self("schools").items() {
            self.require(school.field_or_self("blueprint"), &["School"])?;
            at_least(2, school.field_or_self("route"), "points")?;
        }
        for animal in file.field("animals").map_or(&[][..], RonNode::items) {
            self.require(animal.field_or_self("blueprint"), &ANIMAL_COMPONENTS)?;
        }
        Ok(parsed)
    }

    pub(super) fn read_mode(&self, file: &RonNode) -> Result<ModeConfig, ContentError> {
        let parsed = ModeConfig::read(file)?;
        let rules = file.variant().map_or(file, |(_, rules)| rules);
        let require_each = |list: &[RonNode], components: &[&str]| {
            list.iter().try_for_each(|entry| self.require(&entry.items()[0], components))
        };
        match parsed {
            ModeConfig::Survival(_) => {
                for wave in at_least(1, rules.field_or_self("waves"), "wave")? {
                    require_each(at_least(1, wave, "kind of machine")?, &MACHINE_COMPONENTS)?;
                }
                if let Some(machine) = rules.field("lesson").and_then(|lesson| lesson.field("machine")) {
                    self.require(machine, &MACHINE_COMPONENTS)?;
                }
            }
            ModeConfig::Salvage(_) => {
                require_each(at_least(1, rules.field_or_self("crate_kinds"), "kind of crate")?, &CRATE_COMPONENTS)?;
                require_each(rules.field_or_self("squads").items(), &MACHINE_COMPONENTS)?;
            }
            ModeConfig::Deathmatch(_) | ModeConfig::Duel(_) => {}
        }
        Ok(parsed)
    }

    /// Checks that `link` names a blueprint that has all of `components`.
    fn require(&self, link: &RonNode, components: &[&str]) -> Result<(), ContentError> {
        let name: String = link.read()?;
        let blueprint = self.blueprints.named(&name).ok_or_else(|| {
            link.unknown_name_error("blueprint", &name, self.blueprints.iter().map(|blueprint| &blueprint.name))
        })?;
        match components
            .iter()
            .find(|component| blueprint.source.field_or_self("components").field(component).is_none())
        {
            Some(missing) => Err(link.error(format!("\"{name}\" needs a `{missing}` component to be used here"))),
            None => Ok(()),
        }
    }
}

/// The area of a rock's bounding rectangle, in square metres.
fn footprint_area(rock: &Rock) -> f32 {
    match *rock {
        Rock::Boulder { radius, .. } | Rock::Stack { radius, .. } | Rock::Table { radius, .. } => 4.0 * radius * radius,
        Rock::Arch { from, to, radius, .. }
        | Rock::Ramp { from, to, radius, .. }
        | Rock::Wall { from, to, radius, .. } => 2.0 * radius * (2.0 * radius + Vec2::from(from).distance(to.into())),
    }
}

pub(super) fn at_least<'a>(count: usize, list: &'a RonNode, what: &str) -> Result<&'a [RonNode], ContentError> {
    Some(list.items())
        .filter(|items| items.len() >= count)
        .ok_or_else(|| list.error(format!("this needs at least {count} {what}")))
}
