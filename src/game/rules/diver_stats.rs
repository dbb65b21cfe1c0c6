//! One diver's stats, with their upgrades applied.

use std::ops::Deref;
use std::sync::Arc;

use super::diver_step::{step, StepEvents};
use crate::engine::ecs::{Handle, World};
use crate::game::components::{Body, DiverRules, DiverState, Loadout, Perks, UpgradeOffer};
use crate::game::content::{Content, ModifierOp};
use crate::game::level::Level;
use crate::game::messages::Command;

/// A diver's [`DiverRules`] with one loadout's modifiers applied. Cheap to clone, and recomputed only when the loadout
/// changes.
#[derive(Clone, Debug)]
pub struct DiverStats {
    loadout: Loadout,
    rules: Arc<DiverRules>,
}

impl DiverStats {
    pub fn new(content: &Content, loadout: Loadout) -> Self {
        let mut rules = content.diver.clone();
        for operation in [ModifierOp::Add, ModifierOp::Multiply] {
            let modifiers = loadout.iter().filter_map(|id| content.upgrade(id)).flat_map(|upgrade| &upgrade.modifiers);
            modifiers
                .filter(|modifier| modifier.operation == operation)
                .for_each(|modifier| modifier.apply(&mut rules));
        }
        Self { loadout, rules: Arc::new(rules) }
    }

    /// Recomputes the stats if `loadout` differs from the current one.
    pub fn set_loadout(&mut self, content: &Content, loadout: Loadout) {
        if loadout != self.loadout {
            *self = Self::new(content, loadout);
        }
    }

    /// Applies any upgrade that `command` picks, and then steps the diver with the resulting stats. The server and
    /// client-side prediction both call this, so an upgrade takes effect at the same command on each.
    pub fn step(
        &mut self,
        body: &mut Body,
        state: &mut DiverState,
        command: &Command,
        content: &Content,
        level: &Level,
    ) -> StepEvents {
        self.set_loadout(content, state.upgrades);
        if let Some(pick) = state.offer.iter().find(|&id| Some(id) == command.upgrade_pick) {
            let lures_before = self.abilities.lures;
            (state.upgrades, state.offer) = (state.upgrades.with(pick), UpgradeOffer::default());
            self.set_loadout(content, state.upgrades);
            state.lures = state.lures.saturating_add(self.abilities.lures.saturating_sub(lures_before));
            state.clamp_to_capacity(self);
        }
        step(body, state, command, self, level)
    }
}

impl Deref for DiverStats {
    type Target = DiverRules;

    fn deref(&self) -> &DiverRules {
        &self.rules
    }
}

/// The perks of `body`; all zero if it is not a diver.
pub fn perks_of(world: &World, body: Handle) -> Perks {
    world.get::<DiverStats>(body).map(|stats| stats.perks).unwrap_or_default()
}
