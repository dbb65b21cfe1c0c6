//! Replication: copies out of the world what clients are told of it.

use std::sync::Arc;

use hecs::{Satisfies, Without};

use crate::engine::ecs::{Blueprint, Handle, Tag, World};
use crate::game::components::{
    AiState, Allegiance, Blackboard, Body, Crate, DiverState, Elite, Exposure, Health, Hull, Intent, PlayerId,
    Revealed, SharkBlackboard, Staggered, Stance, Taken,
};
use crate::game::messages::{EntityState, OwnDiver};
use crate::game::state::{Player, Players};

/// Replaces `entities` with the state of every body that clients should know of, in order of id.
pub fn capture_entities(tick: u32, world: &World, players: &Players, entities: &mut Vec<EntityState>) {
    type Parts<'a> = (
        (&'a Handle, &'a Arc<Blueprint>, &'a Body, Option<&'a Health>, Option<&'a PlayerId>, Option<&'a DiverState>),
        (Option<&'a Intent>, Option<&'a Blackboard>, Option<&'a SharkBlackboard>, Option<&'a AiState>),
        (Satisfies<&'a Hull>, Satisfies<&'a Crate>, Satisfies<&'a Tag<Staggered>>, Satisfies<&'a Tag<Revealed>>),
        (Option<&'a Allegiance>, Option<&'a Exposure>, Option<&'a Elite>),
    );
    entities.clear();
    for (identity, ai, flags, (allegiance, exposure, elite)) in &mut world.query_shared::<Without<Parts, &Tag<Taken>>>()
    {
        let (handle, blueprint, body, health, player, diver) = identity;
        let (intent, machine, shark, ai_state) = ai;
        let (has_hull, is_crate, is_staggered, revealed) = flags;
        if health.is_none() && player.and_then(|&id| players.get(id)).is_some_and(Player::is_away) {
            continue;
        }
        let stance = match intent {
            _ if health.is_none() && has_hull => Stance::Dead,
            Some(intent) => intent.stance,
            None if is_staggered => Stance::Hurt,
            None => Stance::Ready,
        };
        let mood = machine.map(Blackboard::mood).or(shark.map(SharkBlackboard::mood));
        let marked = exposure.is_some_and(|exposure| exposure.is_marked);
        entities.push(EntityState {
            id: handle.id(),
            blueprint: blueprint.id,
            position: body.position,
            yaw: body.yaw,
            pitch: body.pitch,
            health: health.map_or(0.0, Health::fraction),
            stance,
            mood: mood.filter(|_| health.is_some()).unwrap_or_default(),
            phase: ai_state.map_or(0, AiState::phase),
            elite: elite.map(|elite| elite.twist),
            neutral: shark.is_some(),
            revealed: revealed || marked,
            marked,
            shielded: diver.is_some_and(|diver| diver.is_shielded(tick))
                || (health.is_some() && elite.is_some_and(|elite| elite.shield > 0.0)),
            small: is_crate && Crate::is_small(health),
            player: player.copied(),
            team: allegiance.and_then(|allegiance| allegiance.0),
            role: diver.map(|diver| diver.role).unwrap_or_default(),
            weapon: diver.map_or(0, |diver| diver.weapon),
        });
    }
    entities.sort_unstable_by_key(|entity| entity.id);
}

/// The exact state of a diver, if it is alive.
pub fn capture_own_diver(world: &World, diver: Handle) -> Option<OwnDiver> {
    let health = world.copied::<Health>(diver)?.remaining().ceil() as u16;
    Some(OwnDiver { id: diver.id(), body: world.copied(diver)?, state: world.copied(diver)?, health })
}
