//! Spawns sharks, and runs their AI.

use glam::Vec3;

use super::actions::SharkAgent;
use super::prey::{nearest_lure, prey_at};
use crate::engine::ai::TreeState;
use crate::engine::ecs::{DeferredChanges, World};
use crate::engine::geometry::yaw_of;
use crate::engine::random::Random;
use crate::game::components::{Body, Frame, Intent, LagCompensation, Locomotion, Shark, SharkBlackboard, Swimmer};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::state::{Cover, EntitySets};
use crate::game::TICK_SECONDS;

/// Spawns each of the level's animals at its swimming altitude.
pub fn spawn_sharks(content: &Content, level: &Level, changes: &mut DeferredChanges) {
    for def in &level.def.animals {
        let Some(blueprint) = content.blueprints.named(&def.blueprint) else { continue };
        let Some(swimmer) = blueprint.get::<Swimmer>() else { continue };
        let position = swimmer.hover_point_over(level.on_top(def.at.into()) + Vec3::Y, level);
        let (body, progress) = (Body::at(position, yaw_of(-position)), TreeState::new(&content.shark_tree));
        let (blackboard, intent, locomotion) = <(SharkBlackboard, Intent, Locomotion)>::default();
        changes.spawn(blueprint, (body, LagCompensation::new(&body), progress, blackboard, intent, locomotion));
    }
}

/// Ticks every shark's AI: smells for lures, picks a drive, and runs the behaviour tree to set the intent.
pub fn decide(
    content: &Content,
    level: &Level,
    cover: &Cover,
    sets: &EntitySets,
    world: &mut World,
    random: &mut Random,
) {
    type Parts<'a> = (&'a mut SharkBlackboard, &'a mut TreeState, &'a mut Intent, &'a Locomotion, &'a Frame);
    for &handle in sets.sharks.members() {
        let Some((shark, body)) = &world.copied::<Shark>(handle).zip(world.copied::<Body>(handle)) else { continue };
        let lure = nearest_lure(sets, world, shark, body.position);
        let prey = lure.and_then(|lure| prey_at(sets, world, shark, lure));
        let Some((blackboard, progress, intent, locomotion, frame)) = world.query_one::<Parts>(handle) else {
            continue;
        };
        (blackboard.lure, blackboard.prey) = (lure, prey);
        let drive =
            blackboard.needs.choose_drive(shark, intent.speed_fraction, lure.is_some(), !cover.schools.is_empty());
        *intent = Intent::default();
        let mut agent = SharkAgent { drive, blackboard, intent, locomotion, shark, body, frame, level, cover, random };
        content.shark_tree.tick(progress, &mut agent, TICK_SECONDS);
    }
}
