//! The server: it owns the match, obeys its clients' commands, and tells them what follows.

mod inbox;
mod thread;

use std::collections::VecDeque;

use inbox::Inbox;
pub use thread::ServerThread;

use super::link::Link;
use super::protocol::{Frame, ToClient, ToServer, KEPT_FRAMES, MAX_EVENTS};
use crate::engine::name;
use crate::engine::profile::scope;
use crate::game::bot::Crew;
use crate::game::diver::Command;
use crate::game::events::Event;
use crate::game::players::PlayerId;
use crate::game::snapshot::Snapshot;
use crate::game::Game;

/// Clients get a frame on one tick in this many: 20 a second.
pub const TICKS_PER_FRAME: u32 = 3;
/// Stands in for a name of which cleaning leaves nothing.
const NAMELESS: &str = "Diver";

/// A match and its clients. It has no clock: whoever owns it calls [`Server::tick`] sixty times a second.
pub struct Server {
    game: Game,
    crew: Crew,
    peers: Vec<Peer>,
    /// The match as the last tick left it.
    snapshot: Snapshot,
    commands: Vec<(PlayerId, Command)>,
    /// Those that clients have yet to be sent, each with its tick.
    events: Vec<(u32, Event)>,
    events_sent: u32,
}

struct Peer {
    link: Box<dyn Link>,
    /// None until it says hello.
    player: Option<PlayerId>,
    inbox: Inbox,
    /// Recent frames, oldest first, as bases for the next.
    sent: VecDeque<Frame>,
    /// The tick of the newest of them that it has.
    confirmed: u32,
}

impl Server {
    /// Serves `game`, with up to `bots` bots playing in it.
    pub fn new(mut game: Game, bots: usize, seed: u64) -> Self {
        let mut crew = Crew::new(seed);
        crew.fill(&mut game, bots);
        Self {
            game,
            crew,
            peers: Vec::new(),
            snapshot: Snapshot::default(),
            commands: Vec::new(),
            events: Vec::new(),
            events_sent: 0,
        }
    }

    /// Adds a client, who gets a diver on saying hello.
    pub fn admit(&mut self, link: impl Link + 'static) {
        self.peers.push(Peer {
            link: Box::new(link),
            player: None,
            inbox: Inbox::default(),
            sent: VecDeque::new(),
            confirmed: 0,
        });
    }

    /// The match.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Reads from the clients, advances the match by one tick, and writes to them.
    pub fn tick(&mut self) {
        self.listen();
        self.commands.clear();
        for peer in &mut self.peers {
            peer.inbox.take_due(|command| self.commands.extend(peer.player.map(|player| (player, command))));
        }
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
        let players_before = self.game.players().iter().len();
        for peer in &mut self.peers {
            while let Some(bytes) = peer.link.receive() {
                match ToServer::read(&bytes) {
                    Ok(ToServer::Hello(name)) if peer.player.is_none() => {
                        let name = name::clean(&name);
                        peer.player = self.game.join(if name.is_empty() { NAMELESS } else { &name });
                    }
                    Ok(ToServer::Input { frame, last_command, commands }) => {
                        peer.confirmed = peer.confirmed.max(frame);
                        peer.inbox.receive(last_command, &commands);
                    }
                    Ok(ToServer::Hello(_)) | Err(_) => {}
                }
            }
        }
        self.peers.retain(|peer| !peer.link.is_closed());
        if self.game.players().iter().len() != players_before {
            let names = Vec::from_iter(self.game.players().iter().map(|player| (player.id, player.name.clone())));
            for (you, link) in self.peers.iter_mut().filter_map(|peer| Some((peer.player?, &mut *peer.link))) {
                ToClient::Roster { you, names: names.clone() }.send(None, link);
            }
        }
    }

    fn report(&mut self) {
        scope!("report");
        for events in self.events.chunks(MAX_EVENTS) {
            let message = ToClient::Events { first: self.events_sent, events: events.to_vec() };
            self.peers
                .iter_mut()
                .filter(|peer| peer.player.is_some())
                .for_each(|peer| message.send(None, &mut *peer.link));
            self.events_sent = self.events_sent.wrapping_add(events.len() as u32);
        }
        self.events.clear();

        for peer in &mut self.peers {
            let Some(player) = peer.player else { continue };
            let frame =
                Frame::new(&self.snapshot, self.game.own_diver(player), peer.inbox.last_obeyed(), peer.inbox.surplus());
            let base = peer.sent.iter().find(|sent| sent.tick == peer.confirmed);
            ToClient::Frame(Box::new(frame.clone())).send(base, &mut *peer.link);
            if peer.sent.len() == KEPT_FRAMES {
                peer.sent.pop_front();
            }
            peer.sent.push_back(frame);
        }
    }
}
