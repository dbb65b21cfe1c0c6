//! The pick between waves: when the cards come up, and how the answer reaches the diver.

use crate::app::context::Context;
use crate::app::input::Key;
use crate::app::screens::upgrades::{self, Hand};
use crate::game::modes::Phase;
use crate::game::upgrades::{Offer, UpgradeId};
use crate::net::client::Client;

/// The news of a cleared wave has the screen for this many seconds first.
const NEWS_SECONDS: f32 = 1.8;
/// Where others are waiting, the first card is picked this many seconds before the next wave.
const LAST_SECONDS: u32 = 4;

#[derive(Default)]
pub struct Refit {
    /// The latest answer. Every command repeats it, so it cannot be lost.
    pub pick: Option<UpgradeId>,
    /// The cards that are up.
    open: Option<Offer>,
    seconds_resting: f32,
}

impl Refit {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Follows the match through `seconds` of it.
    pub fn update(&mut self, client: &Client, seconds: f32) {
        let is_resting = client.shown().standing.phase == Phase::Resting;
        self.seconds_resting = if is_resting { self.seconds_resting + seconds } else { 0.0 };
        let offer = client.own().map(|diver| diver.suit.offer).filter(|offer| !offer.is_empty());
        let unanswered = offer.filter(|offer| offer.iter().all(|id| Some(id) != self.pick));
        self.open = unanswered.filter(|_| self.is_open() || self.seconds_resting > NEWS_SECONDS);
        if let Some(offer) = self.open.take_if(|_| seconds_left(client) == 0) {
            self.pick = offer.iter().next();
        }
    }

    /// Shows the cards, if they are up. They count down only if the match `goes_on` meanwhile.
    pub fn show(&mut self, client: &Client, goes_on: bool, context: &mut Context) {
        let Some((offer, diver)) = self.open.zip(client.own()) else { return };
        let Context { ui, library, input, .. } = context;
        let hand = Hand {
            offered: &library.art.emblems(offer.iter()),
            held: &library.art.emblems(diver.suit.upgrades.iter()),
            seconds_left: goes_on.then(|| seconds_left(client)),
            keyed: [Key::Key1, Key::Key2, Key::Key3].into_iter().position(|key| input.pressed(key)),
        };
        if let Some(place) = upgrades::choose(ui, hand) {
            (self.pick, self.open) = (offer.iter().nth(place), None);
            context.sea.sounds.play("upgrade");
        }
    }
}

fn seconds_left(client: &Client) -> u32 {
    client.shown().standing.seconds_left(client.shown().tick).saturating_sub(LAST_SECONDS)
}
