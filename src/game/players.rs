//! The players in a match. A player, and their score, outlasts any one body.

use super::health::{is_alive, Health};
use super::respawn::StoredDiver;
use super::upgrades::Loadout;
use super::Game;
use crate::engine::ecs::{Handle, World};

/// The most divers in a match.
pub const MAX_PLAYERS: usize = 16;

/// A player's slot. It is also the component that marks their body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub u8);

/// A player's replicated state: their line on the scoreboard, their upgrades, and whether they are in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerState {
    /// Points; in a deathmatch, kills; in a duel, rounds won.
    pub score: u32,
    /// Machines and divers killed.
    pub kills: u32,
    pub deaths: u32,
    pub shots: u32,
    /// Shots of which at least one ray hit.
    pub hits: u32,
    /// Kills from inside a school, of a machine that was off its guard.
    pub ambushes: u32,
    /// Fallen teammates whom the player has revived.
    pub revives: u32,
    /// The upgrades that the player has picked. Each new body gets them.
    pub upgrades: Loadout,
    /// How far teammates have got with reviving the player.
    pub revival_percent: u8,
    pub is_bot: bool,
    /// Whether the player has dropped out for now, and has no body in the match.
    pub is_away: bool,
    /// The tick at which the player respawns, if a respawn is due.
    pub respawn_tick: Option<u32>,
}

/// A person or a bot.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub state: PlayerState,
    /// Unique within the match, and so tells the player from an earlier one in the same slot.
    pub(super) serial: u32,
    /// The player's latest diver entity, living or dead.
    pub(super) body: Option<Handle>,
    /// The player's living diver while it is out of the world: the player is away, or about to resume a run.
    pub(super) stored_diver: Option<StoredDiver>,
}

impl Player {
    pub fn is_bot(&self) -> bool {
        self.state.is_bot
    }

    /// Whether the player has dropped out for now. See [`Game::set_away`].
    pub fn is_away(&self) -> bool {
        self.state.is_away
    }

    /// Whether the player's diver has died, and has yet to respawn.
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
    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.list.iter().find(|player| player.id == id)
    }

    /// Every player, in order of slot.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.list.iter()
    }

    /// How many players are not away.
    pub(super) fn present_count(&self) -> usize {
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
    /// Adds a player in the lowest free slot, at any time. Their diver spawns in the next tick. Returns `None` if the
    /// mode has no room for another.
    pub fn join(&mut self, name: &str) -> Option<PlayerId> {
        let slot = (0..*self.match_state.kind.player_range().end())
            .find(|&slot| self.players.get(PlayerId(slot as u8)).is_none())?;
        let (id, state) =
            (PlayerId(slot as u8), PlayerState { respawn_tick: Some(self.tick), ..PlayerState::default() });
        self.players.ever_joined += 1;
        let serial = self.players.ever_joined;
        self.players
            .list
            .insert(slot, Player { id, name: name.to_owned(), state, serial, body: None, stored_diver: None });
        Some(id)
    }

    /// Removes a player with their body and score, and frees their slot.
    pub fn leave(&mut self, player: PlayerId) {
        if let Some(body) = self.players.get(player).and_then(|player| player.body) {
            // The body lasts until the end of the next tick, when the slot may be another player's. Zero its health, so
            // that nothing can hurt it.
            if let Some(health) = self.world.query_one::<&mut Health>(body) {
                health.lost = health.points;
            }
            self.changes.despawn(body);
        }
        self.players.list.retain(|other| other.id != player);
    }

    /// Takes a player's body out of the match in the next tick, or puts it back as it was. Their slot and score stay.
    pub fn set_away(&mut self, player: PlayerId, away: bool) {
        if let Some(player) = self.players.get_mut(player) {
            player.state.is_away = away;
        }
    }
}
