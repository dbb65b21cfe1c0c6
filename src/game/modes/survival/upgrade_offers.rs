//! Deals the upgrades from which divers pick between waves.

use super::schedule::{stream, Draw};
use crate::engine::random::mix_bits;
use crate::game::components::{DiverState, Loadout, PlayerId, UpgradeId, UpgradeOffer, MAX_PLAYERS};
use crate::game::content::{StatModifier, Upgrade, UpgradeFamily};
use crate::game::modes::context::ModeContext;

/// Makes an offer to each living diver who holds fewer than `earned` upgrades, so a latecomer catches up pick by pick.
/// Returns whether anyone who is present has yet to choose.
pub fn offer_upgrades(context: &mut ModeContext, earned: usize, seed: u32) -> bool {
    let mut is_anyone_choosing = false;
    for id in (0..MAX_PLAYERS as u8).map(PlayerId) {
        let Some(player) = context.players.get(id) else { continue };
        let (held, body) = (player.state.upgrades, player.body);
        if player.is_away() || held.len() >= earned || available_upgrades(context, held).is_empty() {
            continue;
        }
        is_anyone_choosing = true;
        let needs_offer = body
            .and_then(|diver| context.world.copied::<DiverState>(diver))
            .is_some_and(|state| state.offer.is_empty());
        let Some(diver) = body.filter(|_| needs_offer) else { continue };
        let offer = draw_offer(context, held, id, seed);
        if let Some(state) = context.world.query_one::<&mut DiverState>(diver) {
            state.offer = offer;
        }
    }
    is_anyone_choosing
}

/// The upgrades that are not in `held`, and that would have an effect in this level.
fn available_upgrades(context: &ModeContext, held: Loadout) -> Loadout {
    let has_shark = !context.sets.sharks.members().is_empty();
    let is_useful = |upgrade: &Upgrade| {
        !upgrade.modifiers.is_empty() && (has_shark || !upgrade.modifiers.iter().any(StatModifier::needs_shark))
    };
    let useful = context.content.upgrades().filter(|&(id, upgrade)| !held.has(id) && is_useful(upgrade));
    useful.map(|(id, _)| id).collect()
}

/// Each pick has its own order of all upgrades, and is offered the first that the player lacks. So on one seed, what a
/// player took earlier changes as few cards as it can.
fn draw_offer(context: &ModeContext, held: Loadout, player: PlayerId, seed: u32) -> UpgradeOffer {
    let deal = stream(seed, Draw::Offer, [held.len() as u16, player.0.into()]).bits();
    let (mut deck, mut offer) = (available_upgrades(context, held), UpgradeOffer::default());
    let is_of_shoal =
        |&id: &UpgradeId| context.content.upgrade(id).is_some_and(|upgrade| upgrade.family == UpgradeFamily::Shoal);
    for (place, card) in offer.0.iter_mut().enumerate() {
        let of_shoal = Loadout::from_iter(deck.iter().filter(is_of_shoal));
        let pile = if place == 0 && !of_shoal.is_empty() { of_shoal } else { deck };
        *card = pile.iter().min_by_key(|&id| mix_bits(deal ^ u64::from(id)));
        deck = deck.iter().filter(|&id| Some(id) != *card).collect();
    }
    offer
}
