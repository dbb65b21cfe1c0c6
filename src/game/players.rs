//! Who is playing. A player, and their score, outlasts any one body.

use super::body::Body;
use super::diver::Suit;
use super::weapons::History;
use super::Game;
use crate::engine::ecs::Handle;

/// The most divers in a match.
pub const MAX_PLAYERS: usize = 16;

/// A player's slot. It is also the component that marks their body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub u8);

/// What a player has done in this match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for what it counts")]
pub struct Tally {
    pub score: u32,
    pub kills: u32,
    pub deaths: u32,
    pub shots: u32,
    /// Shots of which any ray hit.
    pub hits: u32,
    /// Kills from inside a school, of a machine that was off its guard.
    pub ambushes: u32,
}

/// A person or a bot.
#[derive(Clone, Debug)]
pub struct Player {
    /// Their slot.
    pub id: PlayerId,
    /// What the scoreboard calls them.
    pub name: String,
    /// Their score and the rest.
    pub tally: Tally,
    /// Their latest body, living or dead.
    pub(super) body: Option<Handle>,
}

/// Everyone in the match, in order of slot.
#[derive(Clone, Debug, Default)]
pub struct Players(Vec<Player>);

impl Players {
    /// The player in a slot.
    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.0.iter().find(|player| player.id == id)
    }

    /// All of them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.0.iter()
    }

    pub(super) fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.0.iter_mut().find(|player| player.id == id)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.0.iter_mut()
    }
}

impl Game {
    /// Adds a player, whose diver appears in the next tick. Gives `None` if the match is full.
    pub fn join(&mut self, name: &str) -> Option<PlayerId> {
        let id = PlayerId(Some(self.players.0.len()).filter(|&count| count < MAX_PLAYERS)? as u8);
        self.players.0.push(Player { id, name: name.to_owned(), tally: Tally::default(), body: None });
        self.spawn_diver(id);
        Some(id)
    }

    /// Gives a player a new body at a spawn point, in place of any that they had.
    pub(super) fn spawn_diver(&mut self, id: PlayerId) {
        if let Some(old) = self.players.get(id).and_then(|player| player.body) {
            self.changes.despawn(old);
        }
        let spawns = &self.level.plan.diver_spawns;
        let spawn = &spawns[usize::from(id.0) % spawns.len()];
        let mut position = self.level.on_floor(spawn.at.into());
        if usize::from(id.0) >= spawns.len() {
            position = self.level.open_spot_near(position, 3.0, &mut self.random);
        }
        let body = Body::at(position, spawn.facing.to_radians());
        self.changes
            .spawn(self.content.diver_blueprint(), (id, body, History::of(&body), Suit::new(&self.content.diver)));
    }
}

/// Hands each diver that has just appeared to its player.
pub(super) fn claim_bodies(game: &mut Game) {
    for &diver in game.sets.divers.entered() {
        if let Some(player) = game.world.copied::<PlayerId>(diver).and_then(|id| game.players.get_mut(id)) {
            player.body = Some(diver);
        }
    }
}
