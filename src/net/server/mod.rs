//! The authoritative server: it owns the match, applies its clients' commands, and sends them delta snapshots and
//! events.

mod command_queue;
mod interests;
mod marks;
mod remote_client;
mod thread;

use interests::Interests;
use marks::MarkBoard;
use remote_client::RemoteClient;
pub use remote_client::{ClientRole, Presence};
pub use thread::{ServerTask, ServerThread};

use super::link::Link;
use super::protocol::{SnapshotPacket, TICKS_PER_SNAPSHOT};
use crate::engine::profile::scope;
use crate::game::bot::BotRoster;
use crate::game::components::{PlayerId, Team};
use crate::game::messages::{Command, Event, Snapshot};
use crate::game::rules::interest::Situation;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::state::PlayerState;
use crate::game::tools::Inspection;
use crate::game::{player_name, Game};

/// Replaces a player's name that is empty after cleaning.
pub const DEFAULT_NAME: &str = "Diver";

/// A match and its clients. It has no clock: its owner calls [`Server::tick`] sixty times a second.
pub struct Server {
    game: Game,
    bots: BotRoster,
    /// How many bots play, as far as people leave slots for them.
    wanted_bots: usize,
    clients: Vec<RemoteClient>,
    interests: Interests,
    marks: MarkBoard,
    /// How many watchers have ever come.
    watcher_count: u32,
    /// Every player's slot and name, as clients were last told.
    roster: Vec<(PlayerId, String)>,
    /// The match as the last tick left it.
    snapshot: Snapshot,
    commands: Vec<(PlayerId, Command)>,
    /// Events that have yet to be sent, each with its tick.
    events: Vec<(u32, Event)>,
    /// For a benchmark: keeps this many machines alive, around divers who cannot die.
    pub sustained_machines: Option<usize>,
    /// For a benchmark: tells every client everything, to show what interest management costs.
    pub tells_all: bool,
}

impl Server {
    /// Serves `game`, with up to `bots` bots playing in it.
    pub fn new(game: Game, bots: usize, seed: u64) -> Self {
        let mut server = Self {
            game,
            bots: BotRoster::new(seed),
            wanted_bots: 0,
            clients: Vec::new(),
            interests: Interests::default(),
            marks: MarkBoard::default(),
            watcher_count: 0,
            roster: Vec::new(),
            snapshot: Snapshot::default(),
            commands: Vec::new(),
            events: Vec::new(),
            sustained_machines: None,
            tells_all: false,
        };
        server.set_bots(bots);
        server
    }

    /// Serves a `game` that was resumed from `from`, with the bots that `from` lists. Before the first tick, add the
    /// people with [`Server::add_returning_client`], and then call [`Server::set_bots`].
    pub fn resume(game: Game, seed: u64, from: &Scoreboard) -> Self {
        let mut server = Self::new(game, 0, seed);
        for line in from.lines.iter().filter(|line| line.state.is_bot && !line.has_left) {
            server.wanted_bots += usize::from(server.bots.rejoin_bot(&mut server.game, line).is_some());
        }
        server
    }

    /// Keeps this many bots in the match from now on, as far as people leave slots for them.
    pub fn set_bots(&mut self, bots: usize) {
        self.wanted_bots = bots;
        let people = self.game.players().iter().filter(|player| !player.is_bot()).count();
        self.bots.fill(&mut self.game, people + bots);
    }

    pub fn wanted_bots(&self) -> usize {
        self.wanted_bots
    }

    /// Adds a client without a slot, who follows one player at a time, until the link closes.
    pub fn add_watcher(&mut self, link: impl Link + 'static) -> ClientRole {
        self.watcher_count += 1;
        let role = ClientRole::Watcher(self.watcher_count);
        self.clients.push(RemoteClient::new(link, role));
        role
    }

    /// Adds a client, who keeps their slot until the link closes. Returns `None` if the match is full of people.
    pub fn add_client(&mut self, name: &str, link: impl Link + 'static) -> Option<PlayerId> {
        let player = self.bots.join_human(&mut self.game, &valid_name(name))?;
        self.clients.push(RemoteClient::new(link, player.into()));
        Some(player)
    }

    /// Adds a client who has played in this match before, under this server or another. They get the score and upgrades
    /// of `line`, and its slot unless a person has it. Returns `None` if the match is full of people.
    pub fn add_returning_client(&mut self, line: &ScoreLine, link: impl Link + 'static) -> Option<PlayerId> {
        let line = ScoreLine { name: valid_name(&line.name), ..line.clone() };
        let player = self.bots.rejoin_human(&mut self.game, &line)?;
        self.clients.push(RemoteClient::new(link, player.into()));
        Some(player)
    }

    /// Merges what a player earned under another server into their score and upgrades.
    pub fn credit(&mut self, player: PlayerId, earned: &PlayerState) {
        self.game.credit(player, earned);
    }

    /// Gives a player a new link in place of their last. Returns `None` if there is no such player.
    pub fn replace_client(&mut self, player: PlayerId, link: impl Link + 'static) -> Option<PlayerId> {
        self.clients.iter_mut().find(|client| client.role == player.into())?.relink(link);
        Some(player)
    }

    /// Closes a client's link, and takes any player out of the match. A bot may take their place.
    pub fn remove_client(&mut self, role: impl Into<ClientRole>) {
        let role = role.into();
        self.clients.retain(|client| client.role != role);
        if let Some(player) = role.player() {
            self.game.leave(player);
            self.marks.remove(player);
            self.set_bots(self.wanted_bots);
        }
    }

    /// Moves a player to `team`. Bots change sides to keep the teams even.
    pub fn set_team(&mut self, player: PlayerId, team: Team) {
        self.game.set_team(player, team);
        self.set_bots(self.wanted_bots);
    }

    /// Records whether a client can be reached.
    pub fn set_presence(&mut self, role: impl Into<ClientRole>, presence: Presence) {
        let role = role.into();
        let Some(client) = self.clients.iter_mut().find(|client| client.role == role) else { return };
        client.presence = presence;
        if let Some(player) = role.player() {
            self.game.set_away(player, presence == Presence::Away);
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The match, for tests and tools that set a scene by hand.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// The inspector's view of the entity with this id, and of any bot that steers it.
    pub fn inspect(&self, id: u32) -> Option<Inspection> {
        let mut inspection = self.game.inspect(id)?;
        self.bots.inspect(&mut inspection);
        Some(inspection)
    }

    /// Reads the clients' commands, advances the match by one tick, and sends any snapshot and events that are due.
    pub fn tick(&mut self) {
        scope!("server");
        if let Some(machines) = self.sustained_machines {
            self.game.top_up_machines(machines);
        }
        self.receive_commands();
        self.sync_roster();
        self.commands.clear();
        self.clients.iter_mut().for_each(|client| client.take_due_commands(self.game.ticks(), &mut self.commands));
        self.bots.think(&self.game, &self.snapshot, &mut self.commands);
        self.game.tick(&self.commands);
        self.game.capture(&mut self.snapshot);

        self.clients.iter_mut().for_each(|client| client.send_feats(self.game.feats()));
        self.events.extend(self.game.events().iter().map(|&event| (self.snapshot.tick, event)));
        if self.snapshot.tick.is_multiple_of(TICKS_PER_SNAPSHOT) {
            self.send_updates();
        }
    }

    fn receive_commands(&mut self) {
        scope!("receive commands");
        self.clients.iter_mut().for_each(RemoteClient::receive_commands);
        let leavers =
            Vec::from_iter(self.clients.extract_if(.., |client| client.is_disconnected()).map(|client| client.role));
        for role in leavers {
            self.remove_client(role);
        }
    }

    fn sync_roster(&mut self) {
        let players = || self.game.players().iter().map(|player| (player.id, &player.name));
        let has_changed = players().ne(self.roster.iter().map(|(id, name)| (*id, name)));
        if has_changed {
            self.roster = players().map(|(id, name)| (id, name.clone())).collect();
        }
        self.clients.iter_mut().for_each(|client| client.send_roster(&self.roster, has_changed));
    }

    fn send_updates(&mut self) {
        scope!("send updates");
        let situation = Situation { snapshot: &self.snapshot, content: self.game.content(), level: self.game.level() };
        let whole = SnapshotPacket::new(&self.snapshot, None, 0, 0);
        self.clients.iter_mut().for_each(|client| client.choose_followed(&self.snapshot));
        self.interests.update(&self.game, if self.tells_all { &[] } else { &self.clients }, situation);
        for (player, aim) in self.clients.iter_mut().filter_map(RemoteClient::take_mark) {
            if let Some(mark) = self.marks.place(player, aim, self.interests.of(Some(player)), situation) {
                self.bots.show_mark(&mark, &self.snapshot);
            }
        }
        self.marks.update(&self.interests, situation);
        for client in &mut self.clients {
            let (interest, marks) =
                (self.interests.of(client.viewer()), self.marks.shown_to(client.viewer(), &self.snapshot));
            client.send_events(&self.events, interest, situation);
            client.send_snapshot(
                client.role.player().and_then(|player| self.game.own_diver(player)),
                interest,
                marks,
                &whole,
            );
        }
        self.events.clear();
    }
}

fn valid_name(name: &str) -> String {
    Some(player_name::clean(name)).filter(|name| !name.is_empty()).unwrap_or_else(|| DEFAULT_NAME.to_owned())
}
