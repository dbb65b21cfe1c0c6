//! Pickups of health, ammunition, lures and points, placed in the level or dropped by wrecks.

use nanoserde::DeRon;

use super::diver::DiverRules;
use super::diver_state::DiverState;
use super::health::Health;
use super::role::Role;
use crate::engine::content::{FieldLimit, FromRon};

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
    /// The score for a hider in a hunt. Nobody else takes the pickup for it.
    #[nserde(default)]
    pub points: u32,
    /// How long the pickup takes to respawn. Without it, the pickup is gone for good.
    pub respawn_seconds: Option<f32>,
}

impl FromRon for Pickup {
    const LIMITS: &'static [FieldLimit] = &[
        ("health", 0.0..=60_000.0),
        ("ammo", 0.0..=1.0),
        ("lures", 0.0..=9.0),
        ("points", 0.0..=100_000.0),
        ("respawn_seconds", 0.1..=3_600.0),
    ];
}

impl Pickup {
    /// Gives as much as the diver has room for. Returns whether that was anything.
    pub fn give(&self, health: &mut Health, state: &mut DiverState, rules: &DiverRules) -> bool {
        let before = (health.lost, *state);
        health.heal(self.health);
        if state.role != Role::Hunter {
            state.lures = state.lures.saturating_add(self.lures).min(rules.abilities.lures.max(state.lures));
        }
        let slots = if state.role.has_every_weapon() { rules.slots() } else { 0 };
        for (ammo, slot) in state.ammo.iter_mut().zip(0..slots) {
            let full = rules.weapon(slot).reserve;
            ammo.reserve = ammo.reserve.saturating_add((f32::from(full) * self.ammo).ceil() as u16).min(full);
        }
        before != (health.lost, *state) || (self.points > 0 && state.role == Role::Hider)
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
