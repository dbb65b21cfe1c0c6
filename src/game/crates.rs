//! Salvage crates. Any hit costs a crate one point of health, whatever the weapon.

use nanoserde::DeRon;

use super::body::Body;
use super::events::Event;
use super::health::{Damage, Health};
use super::Game;
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::{Handle, World};

/// The `Crate` component. Its `Health` counts hits, and its bounty is the score for breaking it.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Crate {
    /// The scale of the crate's hitboxes and model once one more hit would break it.
    pub small_scale: f32,
    /// Whether this is a gold crate, which is announced as a prize.
    #[nserde(default)]
    pub gold: bool,
}

impl FromRon for Crate {
    const LIMITS: &'static [FieldLimit] = &[("small_scale", 0.1..=1.0)];
}

/// Whether an entity is a crate that one more hit would break, or that is broken.
pub(super) fn is_small(world: &World, entity: Handle) -> bool {
    world.has::<Crate>(entity) && world.copied::<Health>(entity).is_none_or(|health| health.remaining() <= 1.0)
}

/// The scale of an entity's hitboxes: 1, except for a shrunken crate.
pub(super) fn scale_of(world: &World, entity: Handle) -> f32 {
    world.copied::<Crate>(entity).filter(|_| is_small(world, entity)).map_or(1.0, |kind| kind.small_scale)
}

/// Scores a crate for whoever broke it.
pub(super) fn credit_salvage(game: &mut Game, damage: &Damage, points: u32) {
    if let Some(tally) = game.player_state_of(damage.attacker) {
        tally.score = tally.score.saturating_add(points);
    }
    let player = game.combatant(damage.attacker).player;
    if let Some((player, (body, kind))) = player.zip(game.world.query_one::<(&Body, &Crate)>(damage.victim)) {
        game.events.push(Event::Salvaged { player, at: body.position, points, gold: kind.gold });
    }
}
