//! The choice of an upgrade between waves: when the cards open, and how the choice reaches the server.

use crate::app::input::Key;
use crate::app::screens::upgrades::{self, UpgradeCards};
use crate::app::viewport::FrameIo;
use crate::game::components::{UpgradeId, UpgradeOffer};
use crate::game::state::MatchPhase;
use crate::net::client::Client;
use crate::view::art::Art;

/// The cards open this long after a wave is cleared, so that its banner can be read first.
const OPEN_DELAY_SECONDS: f32 = 1.8;
/// If the player has not chosen by this many seconds before the next wave, the first card is chosen for them.
const AUTO_PICK_SECONDS: u32 = 4;

#[derive(Default)]
pub struct UpgradePicker {
    /// The latest choice. Every command repeats it, so packet loss cannot lose it.
    pub pick: Option<UpgradeId>,
    /// The offer whose cards are showing.
    open: Option<UpgradeOffer>,
    seconds_resting: f32,
}

impl UpgradePicker {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Opens or closes the cards as the match requires. `seconds` of match time have passed.
    pub fn update(&mut self, client: &Client, seconds: f32) {
        let is_resting = client.interpolated().match_state.phase == MatchPhase::Countdown;
        self.seconds_resting = if is_resting { self.seconds_resting + seconds } else { 0.0 };
        let offer = client.own_diver().map(|diver| diver.state.offer).filter(|offer| !offer.is_empty());
        let unanswered = offer.filter(|offer| offer.iter().all(|id| Some(id) != self.pick));
        self.open = unanswered.filter(|_| self.is_open() || self.seconds_resting > OPEN_DELAY_SECONDS);
        if let Some(offer) = self.open.take_if(|_| seconds_left(client) == 0) {
            self.pick = offer.iter().next();
        }
    }

    /// Shows the cards if they are open, with a countdown if `has_deadline`.
    pub fn show(&mut self, client: &Client, has_deadline: bool, art: &Art, io: &mut FrameIo) {
        let Some((offer, diver)) = self.open.zip(client.own_diver()) else { return };

        let cards = UpgradeCards {
            offered: &art.badges(offer.iter()),
            held: &art.badges(diver.state.upgrades.iter()),
            seconds_left: has_deadline.then(|| seconds_left(client)),
            hotkey: [Key::Key1, Key::Key2, Key::Key3].into_iter().position(|key| io.input.pressed(key)),
        };
        if let Some(index) = upgrades::choose(io.ui, cards) {
            (self.pick, self.open) = (offer.iter().nth(index), None);
            io.presenter.sounds.play("upgrade");
        }
    }
}

fn seconds_left(client: &Client) -> u32 {
    client.interpolated().match_state.seconds_left(client.interpolated().tick).saturating_sub(AUTO_PICK_SECONDS)
}
