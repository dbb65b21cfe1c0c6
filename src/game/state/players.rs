//! The players in a match. A player, and their score, outlasts any one body.

use crate::engine::ecs::{Handle, World};
use crate::game::components::{is_alive, Body, DiverState, Health, Loadout, PlayerId};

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
    pub serial: u32,
    /// The player's latest diver entity, living or dead.
    pub body: Option<Handle>,
    /// The player's living diver while it is out of the world: the player is away, or about to resume a run.
    pub stored_diver: Option<StoredDiver>,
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
    pub fn is_down(&self, world: &World) -> bool {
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
    pub fn present_count(&self) -> usize {
        self.iter().filter(|player| !player.is_away()).count()
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.list.iter_mut().find(|player| player.id == id)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.list.iter_mut()
    }

    /// Adds a player in the lowest free slot below `capacity`, who is due a body at `tick`.
    pub fn add(&mut self, name: &str, capacity: usize, tick: u32) -> Option<PlayerId> {
        let slot = (0..capacity).find(|&slot| self.get(PlayerId(slot as u8)).is_none())?;
        let (id, state) = (PlayerId(slot as u8), PlayerState { respawn_tick: Some(tick), ..PlayerState::default() });
        self.ever_joined += 1;
        let (name, serial) = (name.to_owned(), self.ever_joined);
        self.list.insert(slot, Player { id, name, state, serial, body: None, stored_diver: None });
        Some(id)
    }

    /// The player whose diver `body` is, living or dead.
    pub fn owner_of(&mut self, world: &World, body: Handle) -> Option<&mut Player> {
        self.get_mut(world.copied(body)?)
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.list.retain(|player| player.id != id);
    }
}

/// A diver's components, held outside the world.
#[derive(Clone, Copy, Debug)]
pub struct StoredDiver {
    pub body: Body,
    pub state: DiverState,
    pub health: Health,
}
