//! What a mode lets a diver do, and what it gives them to do it with.

use super::diver::MAX_WEAPONS;
use super::diver_state::{Ammo, DiverState};
use super::role::Role;
use crate::engine::ecs::BlueprintId;

/// The component that holds how a mode has equipped a diver. The default leaves them as their blueprint has it.
#[derive(Clone, Copy, Debug)]
pub struct Kit {
    pub role: Role,
    /// The slot of the only weapon, and its rounds. With `None`, the diver has every weapon.
    pub only_weapon: Option<(u8, u16)>,
    /// How many times the diver can press the lure's button before a restock.
    pub lures: Option<u8>,
    /// What the lure's button sends, if not a lure.
    pub gadget: Option<BlueprintId>,
    /// Multiplies the damage of the diver's hits.
    pub damage_scale: f32,
    /// Multiplies the radius of the hole that the diver opens by running.
    pub scare_scale: f32,
    /// How long a school that the diver's team has lured follows them while they carry the strongbox.
    pub follow_seconds: f32,
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            role: Role::Armed,
            only_weapon: None,
            lures: None,
            gadget: None,
            damage_scale: 1.0,
            scare_scale: 1.0,
            follow_seconds: 0.0,
        }
    }
}

impl Kit {
    /// `state`, of a diver who has just spawned, with this equipment.
    pub fn equip(&self, mut state: DiverState) -> DiverState {
        if let Some((slot, magazine)) = self.only_weapon {
            (state.weapon, state.ammo) = (slot, [Ammo::default(); MAX_WEAPONS]);
            state.ammo[usize::from(slot)].magazine = magazine;
        }
        DiverState { role: self.role, lures: self.lures.unwrap_or(state.lures), ..state }
    }
}
