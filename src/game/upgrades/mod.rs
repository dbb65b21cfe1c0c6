//! Upgrades, which a diver picks between waves. Each is a file that modifies the stats of the diver and their weapons,
//! and may grant [`Perks`].

mod loadout;
mod modifiers;
mod perks;
mod stats;

pub use loadout::{Loadout, UpgradeId, UpgradeOffer, MAX_UPGRADES};
use modifiers::StatModifier;
use nanoserde::DeRon;
pub use perks::Perks;
pub(super) use perks::{apply_perks, reward_kill, Shock};
pub use stats::DiverStats;

use super::diver::{DiverRules, DiverState};
use super::players::{PlayerId, MAX_PLAYERS};
use super::Game;
use crate::engine::content::{Assets, ContentError, FromRon, RonNode};

/// The category of an upgrade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum UpgradeFamily {
    /// Cover, scares, lures and the shark. Every offer has one of these, while any is left.
    Shoal,
    /// Weapon stats.
    Weapon,
    /// The diver's movement and survival.
    Suit,
}

impl FromRon for UpgradeFamily {}

/// The contents of `upgrades/NAME.ron`.
#[derive(Clone, Debug)]
pub struct Upgrade {
    /// The file's name without its extension, which is also the key of the upgrade's strings.
    pub name: String,
    pub family: UpgradeFamily,
    modifiers: Vec<StatModifier>,
}

impl Upgrade {
    /// Reads every upgrade, in order of name. An upgrade's place in that order is its id.
    pub(super) fn read_all(assets: &Assets, diver: &DiverRules) -> Result<Vec<Self>, ContentError> {
        let files = assets.nodes("upgrades")?;
        if let Some(file) = files.values().nth(MAX_UPGRADES) {
            return Err(file.error(format!("there may be {MAX_UPGRADES} upgrades at most")));
        }
        files.into_iter().map(|(name, file)| Self::read(name, &file, assets, diver)).collect()
    }

    fn read(name: String, file: &RonNode, assets: &Assets, diver: &DiverRules) -> Result<Self, ContentError> {
        file.allow_fields(&["family", "plus", "times", "perks", "icon"])?;
        Ok(Self {
            name,
            family: file.require("family")?.read()?,
            modifiers: StatModifier::read_all(file, assets, diver)?,
        })
    }
}

/// Makes an offer to each living diver who holds fewer than `earned` upgrades, so a latecomer catches up pick by pick.
/// Returns whether anyone who is present has yet to choose.
pub(super) fn offer_upgrades(game: &mut Game, earned: usize) -> bool {
    let mut is_anyone_choosing = false;
    for id in (0..MAX_PLAYERS as u8).map(PlayerId) {
        let Some(player) = game.players.get(id) else { continue };
        let (held, body) = (player.state.upgrades, player.body);
        if player.is_away() || held.len() >= earned || available_upgrades(game, held).is_empty() {
            continue;
        }
        is_anyone_choosing = true;
        let needs_offer =
            body.and_then(|diver| game.world.copied::<DiverState>(diver)).is_some_and(|state| state.offer.is_empty());
        let Some(diver) = body.filter(|_| needs_offer) else { continue };
        let offer = draw_offer(game, held);
        game.world.query_one::<&mut DiverState>(diver).into_iter().for_each(|state| state.offer = offer);
    }
    is_anyone_choosing
}

/// The upgrades that are not in `held`, and that would have an effect in this level.
fn available_upgrades(game: &Game, held: Loadout) -> Loadout {
    let has_shark = !game.sets.sharks.members().is_empty();
    let is_useful = |upgrade: &Upgrade| {
        !upgrade.modifiers.is_empty() && (has_shark || !upgrade.modifiers.iter().any(StatModifier::needs_shark))
    };
    let useful = game.content.upgrades().filter(|&(id, upgrade)| !held.has(id) && is_useful(upgrade));
    useful.map(|(id, _)| id).collect()
}

fn draw_offer(game: &mut Game, held: Loadout) -> UpgradeOffer {
    let (mut deck, mut offer) = (available_upgrades(game, held), UpgradeOffer::default());
    let is_of_shoal =
        |&id: &UpgradeId| game.content.upgrade(id).is_some_and(|upgrade| upgrade.family == UpgradeFamily::Shoal);
    for (place, card) in offer.0.iter_mut().enumerate() {
        let of_shoal = Loadout::from_iter(deck.iter().filter(is_of_shoal));
        let pile = if place == 0 && !of_shoal.is_empty() { of_shoal } else { deck };
        *card = pile.iter().nth(game.random.index(pile.len()));
        deck = deck.iter().filter(|&id| Some(id) != *card).collect();
    }
    offer
}
