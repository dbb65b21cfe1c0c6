//! The players in a match. A player, and their score, outlasts any one body.

use crate::engine::ecs::{Handle, World};
use crate::game::components::{is_alive, Body, DiverState, Health, Loadout, Outfit, PlayerId, Team, MAX_PLAYERS};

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
    /// Kills from hiding: of a machine that was off its guard, or with the first shots at a rival.
    pub ambushes: u32,
    /// Fallen teammates whom the player has revived.
    pub revives: u32,
    /// The longest that fish have hidden the player without a break, in seconds. It lags by up to 10 s.
    pub longest_hidden: u32,
    /// The range of the player's longest ambush kill, in metres.
    pub longest_ambush: u32,
    /// How much more damage the player's diver can take, in percent.
    pub handicap: u8,
    /// `None` in a match without teams.
    pub team: Option<Team>,
    /// The upgrades that the player has picked. Each new body gets them.
    pub upgrades: Loadout,
    pub outfit: Outfit,
    /// How far teammates have got with reviving the player.
    pub revival_percent: u8,
    pub is_bot: bool,
    /// Whether the player has dropped out for now, and has no body in the match.
    pub is_away: bool,
    /// The tick at which the player respawns, if a respawn is due.
    pub respawn_tick: Option<u32>,
}

impl PlayerState {
    /// Unites two histories of one player: the greater of each counter, and the fuller set of upgrades.
    pub fn merge(&mut self, other: &PlayerState) {
        let mut other = *other;
        self.counters().into_iter().zip(other.counters()).for_each(|(own, other)| *own = (*own).max(*other));
        if other.upgrades.len() > self.upgrades.len() {
            self.upgrades = other.upgrades;
        }
    }

    /// The numbers that only grow during a match.
    pub(in crate::game) fn counters(&mut self) -> [&mut u32; 9] {
        let Self { score, kills, deaths, shots, hits, ambushes, revives, longest_hidden, longest_ambush, .. } = self;
        [score, kills, deaths, shots, hits, ambushes, revives, longest_hidden, longest_ambush]
    }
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
    /// Whether the player came with a score from earlier in the match.
    pub has_rejoined: bool,
    /// Whether the player's next diver is a corpse, because they left the match while they were down.
    pub rejoins_fallen: bool,
    /// For how many seconds fish have hidden the player: just now, and at most.
    pub hidden_seconds: (u32, u32),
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
    /// The names of those who left while they waited for a revival, and where each lay. Oldest first.
    fallen_leavers: Vec<(String, Body)>,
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

    /// The players of one team, in order of slot.
    pub fn on_team(&self, team: Team) -> impl Iterator<Item = &Player> {
        self.iter().filter(move |player| player.state.team == Some(team))
    }

    /// The team for a newcomer: the one with fewer players, or else with fewer people, or else with the lower score.
    pub fn smaller_team(&self, scores: [u32; 2]) -> Team {
        let strength = |&team: &Team| {
            let people = self.on_team(team).filter(|player| !player.is_bot()).count();
            (self.on_team(team).count(), people, scores[team.index()])
        };
        Team::ALL.into_iter().min_by_key(strength).unwrap_or_default()
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.list.iter_mut().find(|player| player.id == id)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.list.iter_mut()
    }

    /// Adds a player in the lowest free slot below `capacity`, who is due a body at `tick`.
    pub fn add(&mut self, name: &str, capacity: usize, tick: u32) -> Option<PlayerId> {
        (0..capacity).find_map(|slot| self.add_at(PlayerId(slot as u8), name, capacity, tick))
    }

    /// Adds a player in the slot `id`, if it is free and below `capacity`, who is due a body at `tick`.
    pub fn add_at(&mut self, id: PlayerId, name: &str, capacity: usize, tick: u32) -> Option<PlayerId> {
        let index = self.list.binary_search_by_key(&id.0, |player| player.id.0).err();
        let index = index.filter(|_| usize::from(id.0) < capacity)?;
        self.ever_joined += 1;
        let player = Player {
            id,
            name: name.to_owned(),
            state: PlayerState { respawn_tick: Some(tick), ..PlayerState::default() },
            serial: self.ever_joined,
            body: None,
            stored_diver: None,
            has_rejoined: false,
            rejoins_fallen: false,
            hidden_seconds: (0, 0),
        };
        self.list.insert(index, player);
        Some(id)
    }

    /// Remembers a player who is about to leave, if they are down and no respawn is due.
    pub fn note_if_fallen(&mut self, id: PlayerId, world: &World) {
        let Some(player) = self.get(id).filter(|player| player.state.respawn_tick.is_none()) else { return };
        let corpse = player.body.filter(|_| player.is_down(world)).and_then(|diver| world.copied::<Body>(diver));
        let yet_to_appear = player.stored_diver.filter(|_| player.rejoins_fallen).map(|stored| stored.body);
        let leaver = corpse.or(yet_to_appear).map(|body| (player.name.clone(), body));
        self.fallen_leavers.extend(leaver);
        self.fallen_leavers.drain(..self.fallen_leavers.len().saturating_sub(MAX_PLAYERS));
    }

    /// Where the player of this name lay, if they left while they were down.
    pub fn take_fallen_leaver(&mut self, name: &str) -> Option<Body> {
        self.fallen_leavers.extract_if(.., |(leaver, _)| leaver == name).last().map(|(_, body)| body)
    }

    /// Lets those who left while they were down return on their feet.
    pub fn forget_fallen_leavers(&mut self) {
        self.fallen_leavers.clear();
        for player in self.list.iter_mut().filter(|player| player.rejoins_fallen) {
            (player.rejoins_fallen, player.state.respawn_tick) = (false, Some(0));
        }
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
