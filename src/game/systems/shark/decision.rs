//! Spawns sharks, and runs their AI.

use glam::Vec3;

use super::actions::SharkAgent;
use super::prey::{nearest_lure, prey_at, prey_in_the_open};
use crate::engine::ai::TreeState;
use crate::engine::ecs::{DeferredChanges, World};
use crate::engine::geometry::yaw_of;
use crate::engine::random::Random;
use crate::game::components::{Body, Frame, Intent, LagCompensation, Locomotion, Shark, SharkBlackboard, Swimmer};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::state::{Cover, EntitySets, MatchPhase, MatchState};
use crate::game::TICK_SECONDS;

/// Spawns each of the level's animals at its swimming altitude, and over the machines' spawns those that mutators add.
pub fn spawn_sharks(content: &Content, level: &Level, changes: &mut DeferredChanges) {
    let added = Vec::from_iter(content.active_mutators().iter().flat_map(|mutator| &mutator.animals));
    let spawns = &level.def.machine_spawns;
    let placed = (0..added.len()).map(|index| (added[index], spawns[index * spawns.len() / added.len()]));
    let animals = level.def.animals.iter().map(|def| (&def.blueprint, def.at)).chain(placed);
    let count = level.def.animals.len() + added.len();
    for (index, (name, at)) in animals.enumerate() {
        let Some(blueprint) = content.blueprints.named(name) else { continue };
        let Some(swimmer) = blueprint.get::<Swimmer>() else { continue };
        let position = swimmer.hover_point_over(level.on_top(at.into()) + Vec3::Y, level);
        let (body, progress) = (Body::at(position, yaw_of(-position)), TreeState::new(&content.shark_tree));
        // The sharks begin to prowl one after another.
        let share = (index + 1) as f32 / count as f32;
        let prowl_wait_seconds = blueprint.get::<Shark>().map_or(0.0, |shark| shark.prowl_seconds * share);
        let blackboard = SharkBlackboard { prowl_wait_seconds, ..SharkBlackboard::default() };
        let (intent, locomotion) = <(Intent, Locomotion)>::default();
        changes.spawn(blueprint, (body, LagCompensation::new(&body), progress, blackboard, intent, locomotion));
    }
}

/// Ticks every shark's AI: smells for lures, picks a drive, and runs the behaviour tree to set the intent.
pub fn decide(
    content: &Content,
    level: &Level,
    match_state: &MatchState,
    cover: &Cover,
    sets: &EntitySets,
    world: &mut World,
    random: &mut Random,
) {
    type Parts<'a> = (&'a mut SharkBlackboard, &'a mut TreeState, &'a mut Intent, &'a Locomotion, &'a Frame);
    let is_in_play = match_state.phase == MatchPhase::Playing && !match_state.paused;
    let is_in_play = is_in_play && match_state.mode.tutorial().is_none();
    for &handle in sets.sharks.members() {
        let Some((shark, body)) = &world.copied::<Shark>(handle).zip(world.copied::<Body>(handle)) else { continue };
        let lure = nearest_lure(sets, world, shark, body.position);
        let is_rested = || world.get::<SharkBlackboard>(handle).is_some_and(|it| it.prowl_wait_seconds <= 0.0);
        let prey = match lure {
            Some(lure) => prey_at(sets, world, shark, lure),
            None if is_in_play && shark.prowl_range > 0.0 && is_rested() => {
                prey_in_the_open(sets, world, (level, cover), shark, body.position)
            }
            None => None,
        };
        let Some((blackboard, progress, intent, locomotion, frame)) = world.query_one::<Parts>(handle) else {
            continue;
        };
        (blackboard.lure, blackboard.prey) = (lure, prey);
        blackboard.prowl_wait_seconds -= TICK_SECONDS * f32::from(is_in_play);
        let has_scent = lure.is_some() || prey.is_some();
        let drive = blackboard.needs.choose_drive(shark, intent.speed_fraction, has_scent, !cover.schools.is_empty());
        *intent = Intent::default();
        let mut agent = SharkAgent { drive, blackboard, intent, locomotion, shark, body, frame, level, cover, random };
        content.shark_tree.tick(progress, &mut agent, TICK_SECONDS);
    }
}
