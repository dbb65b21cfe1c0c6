//! What each player may know. A follower shares the [`Interest`] of the player whom they follow, and so cannot know more.

use super::remote_client::RemoteClient;
use crate::engine::profile::scope;
use crate::game::components::PlayerId;
use crate::game::rules::interest::{Interest, Situation, Viewer};
use crate::game::rules::visibility::sight_range;
use crate::game::Game;

#[derive(Default)]
pub struct Interests {
    /// For each person and each bot who is followed: their slot, their serial number and their interest.
    kept: Vec<(PlayerId, u32, Interest)>,
    /// Hides nothing.
    unfiltered: Interest,
}

impl Interests {
    pub fn update(&mut self, game: &Game, clients: &[RemoteClient], situation: Situation) {
        scope!("interest");
        let owner = |player: PlayerId| clients.iter().find(|client| client.role == player.into());
        let is_needed = |id| owner(id).is_some() || clients.iter().any(|client| client.viewer() == Some(id));
        let needed = || game.players().iter().filter(|player| is_needed(player.id));
        self.kept.retain(|&(_, serial, _)| needed().any(|player| player.serial == serial));
        for player in needed() {
            if self.kept.iter().all(|&(id, ..)| id != player.id) {
                self.kept.push((player.id, player.serial, Interest::default()));
            }
        }
        let range = sight_range(&situation.content.diver);
        for &mut (player, _, ref mut interest) in &mut self.kept {
            let lag_seconds = owner(player).map_or(0.0, RemoteClient::lag_seconds);
            interest.update(&Viewer { player, diver: game.own_diver(player), lag_seconds, range }, situation);
        }
    }

    /// The interest of `viewer` as of the last update. Without one, nothing is hidden.
    pub fn of(&self, viewer: Option<PlayerId>) -> &Interest {
        self.kept.iter().find(|&&(id, ..)| Some(id) == viewer).map_or(&self.unfiltered, |(.., interest)| interest)
    }
}
