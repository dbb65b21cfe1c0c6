//! Pickups of health, ammunition and lures, placed in the level or dropped by wrecks.

use glam::Vec3;
use nanoserde::DeRon;

use super::body::Body;
use super::diver::{DiverRules, DiverState};
use super::events::Event;
use super::health::Health;
use super::players::MAX_PLAYERS;
use super::upgrades::DiverStats;
use super::{ticks, Game};
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Tag;

/// A diver collects a pickup within this many metres of their feet or chest.
const PICKUP_RADIUS: f32 = 1.5;

/// The `Pickup` component: what a diver gains by collecting the entity.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Pickup {
    /// Health points restored.
    #[nserde(default)]
    pub health: f32,
    /// Ammunition given, as a fraction of each weapon's full reserve.
    #[nserde(default)]
    pub ammo: f32,
    /// Lures given.
    #[nserde(default)]
    pub lures: u8,
    /// How long the pickup takes to respawn. Without it, the pickup is gone for good.
    pub respawn_seconds: Option<f32>,
}

impl FromRon for Pickup {
    const LIMITS: &'static [FieldLimit] =
        &[("health", 0.0..=60_000.0), ("ammo", 0.0..=1.0), ("lures", 0.0..=9.0), ("respawn_seconds", 0.1..=3_600.0)];
}

impl Pickup {
    /// Gives as much as the diver has room for. Returns whether that was anything.
    pub fn give(&self, health: &mut Health, state: &mut DiverState, rules: &DiverRules) -> bool {
        let before = (health.lost, *state);
        health.heal(self.health);
        state.lures = state.lures.saturating_add(self.lures).min(rules.abilities.lures);
        for (ammo, slot) in state.ammo.iter_mut().zip(0..rules.slots()) {
            let full = rules.weapon(slot).reserve;
            ammo.reserve = ammo.reserve.saturating_add((f32::from(full) * self.ammo).ceil() as u16).min(full);
        }
        before != (health.lost, *state)
    }
}

/// The tag of a pickup that is waiting to respawn.
pub struct Taken;

/// The `Drops` component: the loot that spawns when an entity gains this component, usually on death.
#[derive(Clone, Debug, DeRon)]
pub struct Drops {
    /// Blueprint names, each with an independent chance from 0 to 1.
    pub chances: Vec<(String, f32)>,
}

impl FromRon for Drops {
    const LIMITS: &'static [FieldLimit] = &[("chances", 0.0..=1.0)];
}

/// Spawns the level's pickups.
pub(super) fn spawn_pickups(game: &mut Game) {
    for spot in &game.level.def.pickups {
        let Some(blueprint) = game.content.blueprints.named(&spot.blueprint) else { continue };
        game.changes.spawn(blueprint, (Body::at(game.level.pickup_position(spot), 0.0),));
    }
}

/// Rolls and spawns the loot of each entity that has just gained [`Drops`].
pub(super) fn spawn_drops(game: &mut Game) {
    for &wreck in game.sets.dropping.entered() {
        let (Some(drops), Some(body)) = (game.world.get::<Drops>(wreck), game.world.copied::<Body>(wreck)) else {
            continue;
        };
        for (name, chance) in &drops.chances {
            if let Some(blueprint) = game.content.blueprints.named(name).filter(|_| game.random.chance(*chance)) {
                let velocity = (game.random.in_ball() * 2.0).with_y(3.0);
                game.changes.spawn(blueprint, (Body { velocity, ..Body::at(body.position + Vec3::Y * 0.4, 0.0) },));
            }
        }
    }
}

/// Gives each pickup to the first diver in reach who can use it.
pub(super) fn collect_pickups(game: &mut Game) {
    // Cache the divers' positions, since looking each up for each pickup would dominate this system's cost.
    let mut places = [[Vec3::INFINITY; 2]; MAX_PLAYERS];
    for (place, &diver) in places.iter_mut().zip(game.sets.divers.members()) {
        if let Some(body) = game.world.copied::<Body>(diver) {
            *place = [body.position, body.chest(&game.content.diver.frame)];
        }
    }
    for &item in game.sets.pickups.members() {
        let Some((&pickup, &Body { position, .. }, None)) =
            game.world.query_one::<(&Pickup, &Body, Option<&Tag<Taken>>)>(item)
        else {
            continue;
        };
        let is_near = |place: &[Vec3; 2]| {
            place.iter().any(|point| point.distance_squared(position) < PICKUP_RADIUS * PICKUP_RADIUS)
        };
        let mut near = game.sets.divers.members().iter().zip(&places).filter(|(_, place)| is_near(place));
        let taker = near.find(|(&diver, _)| {
            let parts = game.world.query_one::<(&mut Health, &mut DiverState, &DiverStats)>(diver);
            parts.is_some_and(|(health, state, rules)| health.remaining() > 0.0 && pickup.give(health, state, rules))
        });
        let Some((taker, _)) = taker else { continue };
        game.events.push(Event::PickedUp { diver: taker.id(), pickup: game.combatant(item).blueprint });
        match pickup.respawn_seconds {
            Some(seconds) => game.changes.hold_tag::<Taken>(item, ticks(seconds)),
            None => game.changes.despawn(item),
        }
    }
}
