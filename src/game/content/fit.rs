//! The checks that go beyond one value: that every name leads to something that suits, and that totals stay in bounds.

use glam::Vec2;

use super::Content;
use crate::engine::content::{Fault, Node};
use crate::engine::ecs::Blueprint;
use crate::game::level::{LevelPlan, Rock};
use crate::game::machines::{Brain, Swimmer, Walker};
use crate::game::modes::ModePlan;
use crate::game::pickups::Drops;

/// The most rocks, mounds, spawns, pickups or schools that a level may list.
const MAX_LEVEL_ITEMS: usize = 200;
/// The most ground that a level's rocks may cover, overlaps and all, in square metres. Baking takes time in proportion.
const MAX_ROCK_AREA: f32 = 100_000.0;
/// The components that a mode needs of a machine, besides a way to move, and of a crate.
const MACHINE: [&str; 5] = ["Frame", "Hull", "Health", "Senses", "Brain"];
const CRATE: [&str; 4] = ["Frame", "Hull", "Health", "Crate"];
/// Those that a level needs of an animal.
const ANIMAL: [&str; 5] = ["Frame", "Hull", "Health", "Swimmer", "Shark"];
/// The dormant groups that the game switches on.
const WOKEN: [&str; 2] = ["death", "landed"];

impl Content {
    pub(super) fn check_blueprint(&self, blueprint: &Blueprint) -> Result<(), Fault> {
        let components = blueprint.source.at("components");
        if let Some(brain) = blueprint.get::<Brain>().filter(|brain| !self.trees.contains_key(&brain.tree)) {
            return Err(components.at("Brain").at("tree").unknown("tree", &brain.tree, self.trees.keys()));
        }
        if blueprint.get::<Brain>().is_some()
            && blueprint.get::<Walker>().is_some() == blueprint.get::<Swimmer>().is_some()
        {
            return Err(components.at("Brain").fault("a machine needs either a `Walker` or a `Swimmer` component"));
        }
        if let Some(mortar) = components.field("Mortar") {
            self.require(mortar.at("charge"), &["Charge"])?;
        }
        if let Some(lure) = components.field("Diver").and_then(|diver| diver.field("lure")) {
            self.require(lure, &["Frame", "Lure"])?;
        }
        blueprint.source.field("dormant").map(|groups| groups.allow_fields(&WOKEN)).transpose()?;
        let dormant = blueprint.source.field("dormant").map_or(Ok(&[][..]), Node::fields)?;
        let groups = dormant.iter().map(|(_, group)| group).chain([components]);
        let mut drops = groups.filter_map(|group| group.field("Drops")).flat_map(|drops| drops.at("chances").items());
        drops.try_for_each(|chance| {
            let link = &chance.items()[0];
            // It would spill as it appeared, and so could multiply without end.
            match self.component::<Drops>(&link.read::<String>()?) {
                Some(_) => Err(link.fault("what is dropped cannot have `Drops` of its own")),
                None => self.require(link, &["Frame", "Pickup"]),
            }
        })
    }

    pub(super) fn read_level(&self, file: &Node) -> Result<LevelPlan, Fault> {
        let plan: LevelPlan = file.read()?;
        let vents = plan.vents.iter().map(|vent| 4.0 * vent.radius * vent.radius);
        if plan.rocks.iter().map(ground_under).chain(vents).sum::<f32>() > MAX_ROCK_AREA {
            return Err(file
                .at("rocks")
                .fault(format!("rocks and vents may cover {MAX_ROCK_AREA} square metres at most")));
        }
        let schools = file.at("schools").items().iter().flat_map(Node::fields).flatten();
        if let Some((name, list)) =
            file.fields()?.iter().chain(schools).find(|(_, list)| list.items().len() > MAX_LEVEL_ITEMS)
        {
            return Err(list.fault(format!("`{name}` may list {MAX_LEVEL_ITEMS} at most")));
        }
        for spawns in ["diver_spawns", "machine_spawns"] {
            at_least(1, file.at(spawns), "spawn point")?;
        }
        for pickup in file.at("pickups").items() {
            self.require(pickup.at("blueprint"), &["Pickup"])?;
        }
        for school in file.at("schools").items() {
            self.require(school.at("blueprint"), &["School"])?;
            at_least(2, school.at("route"), "points")?;
        }
        for animal in file.field("animals").map_or(&[][..], Node::items) {
            self.require(animal.at("blueprint"), &ANIMAL)?;
        }
        Ok(plan)
    }

    pub(super) fn read_mode(&self, file: &Node) -> Result<ModePlan, Fault> {
        let plan = ModePlan::read(file)?;
        let rules = file.variant().map_or(file, |(_, rules)| rules);
        let require_each = |list: &[Node], components: &[&str]| {
            list.iter().try_for_each(|entry| self.require(&entry.items()[0], components))
        };
        match plan {
            ModePlan::Survival(_) => {
                for wave in at_least(1, rules.at("waves"), "wave")? {
                    require_each(at_least(1, wave, "kind of machine")?, &MACHINE)?;
                }
                if let Some(machine) = rules.field("lesson").and_then(|lesson| lesson.field("machine")) {
                    self.require(machine, &MACHINE)?;
                }
            }
            ModePlan::Salvage(_) => {
                require_each(at_least(1, rules.at("crate_kinds"), "kind of crate")?, &CRATE)?;
                require_each(rules.at("squads").items(), &MACHINE)?;
            }
            ModePlan::Deathmatch(_) | ModePlan::Duel(_) => {}
        }
        Ok(plan)
    }

    /// Checks that `link` names a blueprint that has all of `components`.
    fn require(&self, link: &Node, components: &[&str]) -> Result<(), Fault> {
        let name: String = link.read()?;
        let blueprint = self
            .blueprints
            .named(&name)
            .ok_or_else(|| link.unknown("blueprint", &name, self.blueprints.iter().map(|blueprint| &blueprint.name)))?;
        match components.iter().find(|component| blueprint.source.at("components").field(component).is_none()) {
            Some(missing) => Err(link.fault(format!("\"{name}\" needs a `{missing}` component to be used here"))),
            None => Ok(()),
        }
    }
}

/// Of the rectangle round it.
fn ground_under(rock: &Rock) -> f32 {
    match *rock {
        Rock::Boulder { radius, .. } | Rock::Stack { radius, .. } | Rock::Table { radius, .. } => 4.0 * radius * radius,
        Rock::Arch { from, to, radius, .. }
        | Rock::Ramp { from, to, radius, .. }
        | Rock::Wall { from, to, radius, .. } => 2.0 * radius * (2.0 * radius + Vec2::from(from).distance(to.into())),
    }
}

pub(super) fn at_least<'a>(count: usize, list: &'a Node, what: &str) -> Result<&'a [Node], Fault> {
    Some(list.items())
        .filter(|items| items.len() >= count)
        .ok_or_else(|| list.fault(format!("this needs at least {count} {what}")))
}
