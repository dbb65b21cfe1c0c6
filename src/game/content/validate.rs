//! Content validation beyond single values: every reference names something suitable, and totals stay in bounds.

use glam::Vec2;

use super::catalogue::Content;
use super::level_def::{LevelDef, Rock};
use super::references::{at_least, require, ANIMAL_COMPONENTS};
use crate::engine::content::{ContentError, RonNode};
use crate::engine::ecs::Blueprint;
use crate::game::components::{Brain, Drops, Swimmer, Walker};

/// The most rocks, mounds, spawns, pickups or schools that a level may list.
const MAX_LEVEL_ITEMS: usize = 200;
/// The most ground that a level's rocks may cover, overlaps and all, in square metres. Baking takes time in proportion.
const MAX_ROCK_AREA: f32 = 100_000.0;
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
            require(&self.blueprints, mortar.field_or_self("charge"), &["Charge"])?;
        }
        if let Some(lure) = components.field("Diver").and_then(|diver| diver.field("lure")) {
            require(&self.blueprints, lure, &["Frame", "Lure"])?;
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
                None => require(&self.blueprints, link, &["Frame", "Pickup"]),
            }
        })
    }

    pub(super) fn read_level(&self, file: &RonNode) -> Result<LevelDef, ContentError> {
        let def: LevelDef = file.read()?;
        let vents = def.vents.iter().map(|vent| 4.0 * vent.radius * vent.radius);
        if def.rocks.iter().map(footprint_area).chain(vents).sum::<f32>() > MAX_ROCK_AREA {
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
            require(&self.blueprints, pickup.field_or_self("blueprint"), &["Pickup"])?;
        }
        for school in file.field_or_self("schools").items() {
            require(&self.blueprints, school.field_or_self("blueprint"), &["School"])?;
            at_least(2, school.field_or_self("route"), "points")?;
        }
        for animal in file.field("animals").map_or(&[][..], RonNode::items) {
            require(&self.blueprints, animal.field_or_self("blueprint"), &ANIMAL_COMPONENTS)?;
        }
        Ok(def)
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
