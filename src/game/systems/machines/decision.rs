//! Runs each machine's AI.

use hecs::Satisfies;

use super::agent::{Capabilities, CapabilityQuery, MachineAgent};
use super::attack_slots::AttackCoordinator;
use super::lifecycle;
use crate::engine::ai::Squads;
use crate::engine::ecs::{Tag, World};
use crate::engine::random::{mix_bits, unit_from_bits, Random};
use crate::game::components::{
    AiState, Blackboard, Body, Brain, Frame, Health, Intent, Locomotion, SquadBlackboard, Staggered,
};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Event;
use crate::game::state::{Cover, EntitySets};

/// What [`decide`] reads and writes.
pub struct MachineAi<'a> {
    pub content: &'a Content,
    pub level: &'a Level,
    pub cover: &'a Cover,
    pub sets: &'a EntitySets,
    pub world: &'a mut World,
    pub squads: &'a mut Squads<SquadBlackboard>,
    pub attacks: &'a mut AttackCoordinator,
    pub random: &'a mut Random,
    pub events: &'a mut Vec<Event>,
}

/// Ticks every machine's AI, which sets its [`Intent`]. A machine that has just died gets one last update, to clean up.
pub fn decide(MachineAi { content, level, cover, sets, world, squads, attacks, random, events }: MachineAi) {
    type Parts<'a> = (
        (&'a Brain, &'a mut AiState, &'a mut Blackboard, &'a mut Intent, &'a mut Locomotion),
        (&'a Body, &'a Frame, Option<&'a Health>, Satisfies<&'a Tag<Staggered>>, CapabilityQuery<'a>),
    );
    for &handle in sets.machines.members().iter().chain(sets.machines.left()) {
        let Some(((brain, ai, blackboard, intent, locomotion), (body, frame, health, is_staggered, capabilities))) =
            world.query_one::<Parts>(handle)
        else {
            continue;
        };
        let (Some(tree), id) = (content.trees.get(&brain.tree), blackboard.squad) else { continue };
        let Some(squad) = squads.blackboard(id) else { continue };
        *intent = Intent::default();
        let capabilities = Capabilities::from(capabilities);
        if capabilities.scout.is_none() {
            squad.fighter.learn(handle);
        }
        let machine = MachineAgent {
            handle,
            blackboard,
            squad,
            attacks,
            intent,
            locomotion,
            body,
            frame,
            capabilities,
            health,
            phase: ai.phase(),
            is_staggered,
            was_staggered: false,
            is_manoeuvring: false,
            side_bias: unit_from_bits(mix_bits(handle.id().into())) * 2.0 - 1.0,
            content,
            level,
            cover,
            random,
            events,
        };
        lifecycle::update(ai, tree, machine);
        if health.is_none() {
            squads.leave(id);
        }
    }
}
