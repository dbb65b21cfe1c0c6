//! Places pickups, drops them from wrecks, and gives them to divers.

use glam::Vec3;
use hecs::Without;

use crate::engine::ecs::{DeferredChanges, Tag, World};
use crate::engine::random::Random;
use crate::game::components::{Body, Combatant, DiverState, Drops, Health, Pickup, Taken, MAX_PLAYERS};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Event;
use crate::game::rules::DiverStats;
use crate::game::state::EntitySets;
use crate::game::ticks;

/// A diver collects a pickup within this many metres of their feet or chest.
const PICKUP_RADIUS: f32 = 1.5;

/// Spawns the level's pickups.
pub fn spawn_pickups(content: &Content, level: &Level, changes: &mut DeferredChanges) {
    for spot in &level.def.pickups {
        let Some(blueprint) = content.blueprints.named(&spot.blueprint) else { continue };
        changes.spawn(blueprint, (Body::at(level.pickup_position(spot), 0.0),));
    }
}

/// Rolls and spawns the loot of each entity that has just gained [`Drops`].
pub fn spawn_drops(
    content: &Content,
    sets: &EntitySets,
    world: &World,
    random: &mut Random,
    changes: &mut DeferredChanges,
) {
    for &wreck in sets.dropping.entered() {
        let Some((drops, body)) = world.get::<Drops>(wreck).zip(world.copied::<Body>(wreck)) else { continue };
        for (name, chance) in &drops.chances {
            if let Some(blueprint) = content.blueprints.named(name).filter(|_| random.chance(*chance)) {
                let velocity = (random.in_ball() * 2.0).with_y(3.0);
                changes.spawn(blueprint, (Body { velocity, ..Body::at(body.position + Vec3::Y * 0.4, 0.0) },));
            }
        }
    }
}

/// Gives each pickup to the first diver in reach who can use it.
pub fn collect_pickups(
    content: &Content,
    sets: &EntitySets,
    world: &mut World,
    changes: &mut DeferredChanges,
    events: &mut Vec<Event>,
) {
    // Cache the divers' positions, since looking each up for each pickup would dominate this system's cost.
    let mut places = [[Vec3::INFINITY; 2]; MAX_PLAYERS];
    for (place, &diver) in places.iter_mut().zip(sets.divers.members()) {
        if let Some(body) = world.copied::<Body>(diver) {
            *place = [body.position, body.chest(&content.diver.frame)];
        }
    }
    for &item in sets.pickups.members() {
        let Some((&pickup, &Body { position, .. })) = world.query_one::<Without<(&Pickup, &Body), &Tag<Taken>>>(item)
        else {
            continue;
        };
        let is_near = |place: &[Vec3; 2]| {
            place.iter().any(|point| point.distance_squared(position) < PICKUP_RADIUS * PICKUP_RADIUS)
        };
        let mut near = sets.divers.members().iter().zip(&places).filter(|(_, place)| is_near(place));
        let taker = near.find(|(&diver, _)| {
            let parts = world.query_one::<(&mut Health, &mut DiverState, &DiverStats)>(diver);
            parts.is_some_and(|(health, state, stats)| health.remaining() > 0.0 && pickup.give(health, state, stats))
        });
        let Some((taker, _)) = taker else { continue };
        events.push(Event::PickedUp { diver: taker.id(), pickup: Combatant::of(world, item).blueprint });
        match pickup.respawn_seconds {
            Some(seconds) => changes.hold_tag::<Taken>(item, ticks(seconds)),
            None => changes.despawn(item),
        }
    }
}
