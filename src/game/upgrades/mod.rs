//! Upgrades: what a diver picks between waves. Each is a file that changes figures of the diver and their weapons,
//! and may grant [`Perks`].

mod figures;
mod loadout;
mod outfit;
mod perks;

use figures::Change;
pub use loadout::{Loadout, Offer, UpgradeId, MAX_UPGRADES};
use nanoserde::DeRon;
pub use outfit::Outfit;
pub use perks::Perks;
pub(super) use perks::{reward_kill, work_perks, Shock};

use super::diver::{DiverRules, Suit};
use super::players::{PlayerId, MAX_PLAYERS};
use super::Game;
use crate::engine::content::{Assets, Fault, Node, Record};

/// What an upgrade works through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Family {
    /// Cover, scares, lures and the shark. Every offer has one of these, while any is left.
    Shoal,
    /// What is shot.
    Weapon,
    /// How the diver moves and lasts.
    Suit,
}

impl Record for Family {}

/// The contents of `upgrades/NAME.ron`.
#[derive(Clone, Debug)]
pub struct Upgrade {
    /// Its file's name, which is also that of its strings.
    pub name: String,
    /// What it works through.
    pub family: Family,
    changes: Vec<Change>,
}

impl Upgrade {
    /// Reads every upgrade, in order of name. An upgrade's place in that order is its id.
    pub(super) fn read_all(assets: &Assets, diver: &DiverRules) -> Result<Vec<Self>, Fault> {
        let files = assets.nodes("upgrades")?;
        if let Some(file) = files.values().nth(MAX_UPGRADES) {
            return Err(file.fault(format!("there may be {MAX_UPGRADES} upgrades at most")));
        }
        files.into_iter().map(|(name, file)| Self::read(name, &file, assets, diver)).collect()
    }

    fn read(name: String, file: &Node, assets: &Assets, diver: &DiverRules) -> Result<Self, Fault> {
        file.allow_fields(&["family", "plus", "times", "perks", "icon"])?;
        Ok(Self { name, family: file.require("family")?.read()?, changes: Change::read_all(file, assets, diver)? })
    }
}

/// Makes an offer to each living diver who holds fewer than `earned` upgrades, so a latecomer catches up pick by pick.
/// Returns whether anyone who is present has yet to choose.
pub(super) fn deal(game: &mut Game, earned: usize) -> bool {
    let mut is_anyone_choosing = false;
    for id in (0..MAX_PLAYERS as u8).map(PlayerId) {
        let Some(player) = game.players.get(id) else { continue };
        let (held, body) = (player.tally.upgrades, player.body);
        if player.is_away() || held.len() >= earned || on_offer(game, held).is_empty() {
            continue;
        }
        is_anyone_choosing = true;
        let is_unserved =
            body.and_then(|diver| game.world.copied::<Suit>(diver)).is_some_and(|suit| suit.offer.is_empty());
        let Some(diver) = body.filter(|_| is_unserved) else { continue };
        let offer = draw(game, held);
        game.world.fetch::<&mut Suit>(diver).into_iter().for_each(|suit| suit.offer = offer);
    }
    is_anyone_choosing
}

/// Those that a diver lacks, and that would do something for them here.
fn on_offer(game: &Game, held: Loadout) -> Loadout {
    let has_shark = !game.sets.sharks.members().is_empty();
    let is_useful = |upgrade: &Upgrade| {
        !upgrade.changes.is_empty() && (has_shark || !upgrade.changes.iter().any(Change::needs_shark))
    };
    let useful = game.content.upgrades().filter(|&(id, upgrade)| !held.has(id) && is_useful(upgrade));
    useful.map(|(id, _)| id).collect()
}

fn draw(game: &mut Game, held: Loadout) -> Offer {
    let (mut deck, mut offer) = (on_offer(game, held), Offer::default());
    let is_of_shoal = |&id: &UpgradeId| game.content.upgrade(id).is_some_and(|upgrade| upgrade.family == Family::Shoal);
    for (place, card) in offer.0.iter_mut().enumerate() {
        let of_shoal = Loadout::from_iter(deck.iter().filter(is_of_shoal));
        let pile = if place == 0 && !of_shoal.is_empty() { of_shoal } else { deck };
        *card = pile.iter().nth(game.random.index(pile.len()));
        deck = deck.iter().filter(|&id| Some(id) != *card).collect();
    }
    offer
}
