//! Health, ammunition and lures: lying about the level, or dropped by wrecks.

use glam::Vec3;
use nanoserde::DeRon;

use super::body::Body;
use super::diver::{DiverRules, Suit};
use super::events::Event;
use super::health::Health;
use super::players::MAX_PLAYERS;
use super::upgrades::Outfit;
use super::{ticks, Game};
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::Tag;

/// A diver takes what lies within this many metres of their feet or chest.
const REACH: f32 = 1.5;

/// What a diver gains by touching this.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Pickup {
    /// Points of health.
    #[nserde(default)]
    pub health: f32,
    /// A share of every weapon's full reserve.
    #[nserde(default)]
    pub ammo: f32,
    /// A number of lures.
    #[nserde(default)]
    pub lures: u8,
    /// How long it takes to come back; without this it is gone for good.
    pub respawn_seconds: Option<f32>,
}

impl Record for Pickup {
    const LIMITS: &'static [Limit] =
        &[("health", 0.0..=60_000.0), ("ammo", 0.0..=1.0), ("lures", 0.0..=9.0), ("respawn_seconds", 0.1..=3_600.0)];
}

impl Pickup {
    /// Gives what the diver has room for, and says whether that was anything.
    pub fn give(&self, health: &mut Health, suit: &mut Suit, rules: &DiverRules) -> bool {
        let before = (health.lost, *suit);
        health.heal(self.health);
        suit.lures = suit.lures.saturating_add(self.lures).min(rules.abilities.lures);
        for (ammo, slot) in suit.ammo.iter_mut().zip(0..rules.slots()) {
            let full = rules.weapon(slot).reserve;
            ammo.reserve = ammo.reserve.saturating_add((f32::from(full) * self.ammo).ceil() as u16).min(full);
        }
        before != (health.lost, *suit)
    }
}

/// The tag of a pickup that has yet to come back.
pub struct Taken;

/// What falls out of an entity when it gains this component.
#[derive(Clone, Debug, DeRon)]
pub struct Drops {
    /// Blueprints, each with its own chance from 0 to 1.
    pub chances: Vec<(String, f32)>,
}

impl Record for Drops {
    const LIMITS: &'static [Limit] = &[("chances", 0.0..=1.0)];
}

/// Lays out the level's pickups.
pub(super) fn place(game: &mut Game) {
    for spot in &game.level.plan.pickups {
        let Some(blueprint) = game.content.blueprints.named(&spot.blueprint) else { continue };
        game.changes.spawn(blueprint, (Body::at(game.level.place_of(spot), 0.0),));
    }
}

/// Throws out whatever new wrecks drop.
pub(super) fn spill(game: &mut Game) {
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

/// Gives each pickup to the first diver in reach who has a use for it.
pub(super) fn collect(game: &mut Game) {
    // Looking each diver up again for each pickup would cost more than all the rest.
    let mut places = [[Vec3::INFINITY; 2]; MAX_PLAYERS];
    for (place, &diver) in places.iter_mut().zip(game.sets.divers.members()) {
        if let Some(body) = game.world.copied::<Body>(diver) {
            *place = [body.position, body.chest(&game.content.diver.frame)];
        }
    }
    for &item in game.sets.pickups.members() {
        let Some((&pickup, &Body { position, .. }, None)) =
            game.world.fetch::<(&Pickup, &Body, Option<&Tag<Taken>>)>(item)
        else {
            continue;
        };
        let is_near = |place: &[Vec3; 2]| place.iter().any(|point| point.distance_squared(position) < REACH * REACH);
        let mut near = game.sets.divers.members().iter().zip(&places).filter(|(_, place)| is_near(place));
        let taker = near.find(|(&diver, _)| {
            let parts = game.world.fetch::<(&mut Health, &mut Suit, &Outfit)>(diver);
            parts.is_some_and(|(health, suit, rules)| health.left() > 0.0 && pickup.give(health, suit, rules))
        });
        let Some((taker, _)) = taker else { continue };
        game.events.push(Event::PickedUp { diver: taker.id(), pickup: game.party(item).blueprint });
        match pickup.respawn_seconds {
            Some(seconds) => game.changes.hold::<Taken>(item, ticks(seconds)),
            None => game.changes.despawn(item),
        }
    }
}
