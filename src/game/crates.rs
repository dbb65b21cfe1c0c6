//! Crates of salvage. Any hit costs one a single point of health, whatever the weapon.

use nanoserde::DeRon;

use super::body::Body;
use super::events::Event;
use super::health::{Damage, Health};
use super::Game;
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::{Handle, World};

/// The `Crate` component. Its `Health` counts hits, and its bounty is the score for breaking it.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Crate {
    /// What its hull and its model are scaled by, once one more hit would break it.
    pub small_scale: f32,
    /// Whether it is announced as a prize.
    #[nserde(default)]
    pub gold: bool,
}

impl Record for Crate {
    const LIMITS: &'static [Limit] = &[("small_scale", 0.1..=1.0)];
}

/// Whether an entity is a crate that one more hit breaks, or has broken.
pub(super) fn is_small(world: &World, entity: Handle) -> bool {
    world.has::<Crate>(entity) && world.copied::<Health>(entity).is_none_or(|health| health.left() <= 1.0)
}

/// What an entity's hull is scaled by.
pub(super) fn scale_of(world: &World, entity: Handle) -> f32 {
    world.copied::<Crate>(entity).filter(|_| is_small(world, entity)).map_or(1.0, |kind| kind.small_scale)
}

/// Scores a crate for whoever broke it.
pub(super) fn credit_salvage(game: &mut Game, blow: &Damage, points: u32) {
    if let Some(tally) = game.tally_of(blow.attacker) {
        tally.score = tally.score.saturating_add(points);
    }
    let player = game.party(blow.attacker).player;
    if let Some((player, (body, kind))) = player.zip(game.world.fetch::<(&Body, &Crate)>(blow.victim)) {
        game.events.push(Event::Salvaged { player, at: body.position, points, gold: kind.gold });
    }
}
