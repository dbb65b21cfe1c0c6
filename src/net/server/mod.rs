//! The server: it owns the match, obeys its clients' commands, and tells them what follows.

mod inbox;
mod peer;
mod thread;

use peer::Peer;
pub use peer::Presence;
pub use thread::{Errand, ServerThread};

use super::link::Link;
use super::protocol::{ToClient, MAX_EVENTS, TICKS_PER_FRAME};
use crate::engine::name;
use crate::engine::profile::scope;
use crate::game::bot::Crew;
use crate::game::diver::Command;
use crate::game::events::Event;
use crate::game::inspect::Dossier;
use crate::game::players::PlayerId;
use crate::game::snapshot::Snapshot;
use crate::game::Game;

/// Stands in for a name of which cleaning leaves nothing.
pub const NAMELESS: &str = "Diver";

/// A match and its clients. It has no clock: whoever owns it calls [`Server::tick`] sixty times a second.
pub struct Server {
    game: Game,
    crew: Crew,
    /// How many are wanted, where people leave places for them.
    bots: usize,
    peers: Vec<Peer>,
    /// Every player's slot and name, as clients were last told.
    roster: Vec<(PlayerId, String)>,
    /// The match as the last tick left it.
    snapshot: Snapshot,
    commands: Vec<(PlayerId, Command)>,
    /// Those that clients have yet to be sent, each with its tick.
    events: Vec<(u32, Event)>,
    events_sent: u32,
    /// For a benchmark: how many machines there are always to be, around divers who cannot die.
    pub sustained: Option<usize>,
}

impl Server {
    /// Serves `game`, with up to `bots` bots playing in it.
    pub fn new(game: Game, bots: usize, seed: u64) -> Self {
        let mut server = Self {
            game,
            crew: Crew::new(seed),
            bots: 0,
            peers: Vec::new(),
            roster: Vec::new(),
            snapshot: Snapshot::default(),
            commands: Vec::new(),
            events: Vec::new(),
            events_sent: 0,
            sustained: None,
        };
        server.set_bots(bots);
        server
    }

    /// Keeps this many bots in the match from now on, as far as people leave places for them.
    pub fn set_bots(&mut self, bots: usize) {
        self.bots = bots;
        let people = self.game.players().iter().filter(|player| !player.is_bot()).count();
        self.crew.fill(&mut self.game, people + bots);
    }

    /// Adds a client, who keeps their place until the link closes. Gives `None` if the match is full of people.
    pub fn admit_as(&mut self, name: &str, link: impl Link + 'static) -> Option<PlayerId> {
        let name = name::clean(name);
        let player = self.crew.admit(&mut self.game, if name.is_empty() { NAMELESS } else { &name })?;
        self.peers.push(Peer::new(link, player));
        Some(player)
    }

    /// Puts a new client in charge of a player, in place of their last. Gives `None` if there is no such player.
    pub fn readmit(&mut self, player: PlayerId, link: impl Link + 'static) -> Option<PlayerId> {
        *self.peers.iter_mut().find(|peer| peer.player == player)? = Peer::new(link, player);
        Some(player)
    }

    /// Takes a player out of the match, and closes their link. A bot may take their place.
    pub fn dismiss(&mut self, player: PlayerId) {
        self.peers.retain(|peer| peer.player != player);
        self.game.leave(player);
        self.set_bots(self.bots);
    }

    /// Says whether a player's client can be reached.
    pub fn set_presence(&mut self, player: PlayerId, presence: Presence) {
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.player == player) {
            peer.presence = presence;
            self.game.set_away(player, presence == Presence::Away);
        }
    }

    /// The match.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same, for setting a scene by hand.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// All there is to know of the body with this id, and of any bot that steers it.
    pub fn inspect(&self, id: u32) -> Option<Dossier> {
        let mut dossier = self.game.inspect(id)?;
        self.crew.inspect(&mut dossier);
        Some(dossier)
    }

    /// Reads from the clients, advances the match by one tick, and writes to them.
    pub fn tick(&mut self) {
        scope!("server");
        self.sustained.into_iter().for_each(|machines| self.game.sustain(machines));
        self.listen();
        self.call_the_roll();
        self.commands.clear();
        self.peers.iter_mut().for_each(|peer| peer.give_commands(&mut self.commands));
        self.crew.think(&self.game, &self.snapshot, &mut self.commands);
        self.game.tick(&self.commands);
        self.game.capture(&mut self.snapshot);

        self.events.extend(self.game.events().iter().map(|&event| (self.snapshot.tick, event)));
        if self.snapshot.tick.is_multiple_of(TICKS_PER_FRAME) {
            self.report();
        }
    }

    fn listen(&mut self) {
        scope!("listen");
        self.peers.iter_mut().for_each(Peer::listen);
        let leavers = Vec::from_iter(self.peers.extract_if(.., |peer| peer.is_gone()).map(|peer| peer.player));
        leavers.into_iter().for_each(|player| self.dismiss(player));
    }

    fn call_the_roll(&mut self) {
        let players = || self.game.players().iter().map(|player| (player.id, &player.name));
        let has_changed = players().ne(self.roster.iter().map(|(id, name)| (*id, name)));
        if has_changed {
            self.roster = players().map(|(id, name)| (id, name.clone())).collect();
        }
        self.peers.iter_mut().for_each(|peer| peer.tell_roster(&self.roster, has_changed));
    }

    fn report(&mut self) {
        scope!("report");
        for events in self.events.chunks(MAX_EVENTS) {
            let message = ToClient::Events { first: self.events_sent, events: events.to_vec() };
            self.peers.iter_mut().for_each(|peer| peer.tell(&message));
            self.events_sent = self.events_sent.wrapping_add(events.len() as u32);
        }
        self.events.clear();
        self.peers.iter_mut().for_each(|peer| peer.tell_frame(&self.game, &self.snapshot));
    }
}
