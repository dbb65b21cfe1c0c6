//! One diver's rules, as their upgrades have changed them.

use std::ops::Deref;
use std::sync::Arc;

use super::figures::Operation;
use super::{Loadout, Offer, Perks};
use crate::engine::ecs::Handle;
use crate::game::body::Body;
use crate::game::content::Content;
use crate::game::diver::{step, Command, Deeds, DiverRules, Suit};
use crate::game::level::Level;
use crate::game::Game;

/// The rules for one loadout. They are worked out again only when that changes, and are cheap to copy.
#[derive(Clone, Debug)]
pub struct Outfit {
    loadout: Loadout,
    rules: Arc<DiverRules>,
}

impl Outfit {
    /// That of a diver who holds `loadout`.
    pub fn new(content: &Content, loadout: Loadout) -> Self {
        let mut rules = content.diver.clone();
        for operation in [Operation::Plus, Operation::Times] {
            let changes = loadout.iter().filter_map(|id| content.upgrade(id)).flat_map(|upgrade| &upgrade.changes);
            changes.filter(|change| change.operation == operation).for_each(|change| change.apply(&mut rules));
        }
        Self { loadout, rules: Arc::new(rules) }
    }

    /// Makes it that of `loadout`.
    pub fn fit(&mut self, content: &Content, loadout: Loadout) {
        if loadout != self.loadout {
            *self = Self::new(content, loadout);
        }
    }

    /// Takes any upgrade that the command picks, and steps the diver by the rules that result. The server and
    /// prediction both call this, so an upgrade starts to work with the same command on each.
    pub fn step(
        &mut self,
        body: &mut Body,
        suit: &mut Suit,
        command: &Command,
        content: &Content,
        level: &Level,
    ) -> Deeds {
        self.fit(content, suit.upgrades);
        if let Some(pick) = suit.offer.iter().find(|&id| Some(id) == command.pick) {
            let lures_before = self.abilities.lures;
            (suit.upgrades, suit.offer) = (suit.upgrades.with(pick), Offer::default());
            self.fit(content, suit.upgrades);
            suit.lures = suit.lures.saturating_add(self.abilities.lures.saturating_sub(lures_before));
            suit.hold_to(self);
        }
        step(body, suit, command, self, level)
    }
}

impl Deref for Outfit {
    type Target = DiverRules;

    fn deref(&self) -> &DiverRules {
        &self.rules
    }
}

impl Game {
    /// That of a diver, living or fallen.
    pub(in crate::game) fn outfit(&self, diver: Handle) -> Option<Outfit> {
        self.world.get::<Outfit>(diver).map(|outfit| Outfit::clone(&outfit))
    }

    /// Whatever is no diver has none.
    pub(in crate::game) fn perks(&self, body: Handle) -> Perks {
        self.world.get::<Outfit>(body).map(|outfit| outfit.perks).unwrap_or_default()
    }
}
