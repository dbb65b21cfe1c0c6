//! Who is playing. A player, and their score, outlasts any one body.

use super::health::{is_alive, Health};
use super::lives::Kept;
use super::upgrades::Loadout;
use super::Game;
use crate::engine::ecs::{Handle, World};

/// The most divers in a match.
pub const MAX_PLAYERS: usize = 16;

/// A player's slot. It is also the component that marks their body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub u8);

/// A player's line on the scoreboard: what they have done in this match, and how they stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for what it counts")]
pub struct Tally {
    /// Points; in a deathmatch, kills; in a duel, rounds won.
    pub score: u32,
    /// Of machines and divers.
    pub kills: u32,
    pub deaths: u32,
    pub shots: u32,
    /// Shots of which any ray hit.
    pub hits: u32,
    /// Kills from inside a school, of a machine that was off its guard.
    pub ambushes: u32,
    /// Fallen mates whom they have brought back.
    pub revives: u32,
    /// What they have picked. Each new body gets it.
    pub upgrades: Loadout,
    /// How far mates have got with reviving them, in percent.
    pub revival: u8,
    /// Whether the server steers them.
    pub is_bot: bool,
    /// Whether they have dropped out for now, and have no body in the match.
    pub is_away: bool,
    /// The tick from which a new body is theirs, if one is due.
    pub returns_at: Option<u32>,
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
    /// Counts up through the match, and so tells them from an earlier player in the same slot.
    pub(super) serial: u32,
    /// Their latest body, living or dead.
    pub(super) body: Option<Handle>,
    /// Their living diver while it is out of the match: they are away, or about to resume a run.
    pub(super) kept: Option<Kept>,
}

impl Player {
    /// Whether the server steers them.
    pub fn is_bot(&self) -> bool {
        self.tally.is_bot
    }

    /// Whether they have dropped out for now. See [`Game::set_away`].
    pub fn is_away(&self) -> bool {
        self.tally.is_away
    }

    /// Whether their diver has died, and they have yet to get another.
    pub(super) fn is_down(&self, world: &World) -> bool {
        self.body.is_some_and(|body| !is_alive(world, body))
    }
}

/// Everyone in the match, in order of slot.
#[derive(Clone, Debug, Default)]
pub struct Players {
    list: Vec<Player>,
    ever_joined: u32,
}

impl Players {
    /// The player in a slot.
    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.list.iter().find(|player| player.id == id)
    }

    /// All of them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.list.iter()
    }

    /// How many are not away.
    pub(super) fn present(&self) -> usize {
        self.iter().filter(|player| !player.is_away()).count()
    }

    pub(super) fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.list.iter_mut().find(|player| player.id == id)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.list.iter_mut()
    }
}

impl Game {
    /// Adds a player in the lowest free slot, at any time. Their diver appears in the next tick.
    /// Gives `None` if the mode has no room for another.
    pub fn join(&mut self, name: &str) -> Option<PlayerId> {
        let slot =
            (0..*self.standing.kind.divers().end()).find(|&slot| self.players.get(PlayerId(slot as u8)).is_none())?;
        let (id, tally) = (PlayerId(slot as u8), Tally { returns_at: Some(self.tick), ..Tally::default() });
        self.players.ever_joined += 1;
        let serial = self.players.ever_joined;
        self.players.list.insert(slot, Player { id, name: name.to_owned(), tally, serial, body: None, kept: None });
        Some(id)
    }

    /// Removes a player with their body and tally, and frees their slot.
    pub fn leave(&mut self, player: PlayerId) {
        if let Some(body) = self.players.get(player).and_then(|player| player.body) {
            // The body lasts until the end of the next tick, when the slot may be another's. Nothing may hurt it.
            if let Some(health) = self.world.fetch::<&mut Health>(body) {
                health.lost = health.points;
            }
            self.changes.despawn(body);
        }
        self.players.list.retain(|other| other.id != player);
    }

    /// Takes a player's body out of the match in the next tick, or puts it back as it was. Their slot and tally stay.
    pub fn set_away(&mut self, player: PlayerId, away: bool) {
        if let Some(player) = self.players.get_mut(player) {
            player.tally.is_away = away;
        }
    }
}
