//! A client and a server on the in-memory link, in simulated time.

use std::collections::HashMap;
use std::mem::{discriminant, Discriminant};

use shoalfire::game::bot::{Bot, Knowledge};
use shoalfire::game::diver::Command;
use shoalfire::game::events::Event;
use shoalfire::game::players::Tally;
use shoalfire::game::snapshot::{OwnDiver, Snapshot};
use shoalfire::game::{ticks, Game, TICK_SECONDS};
use shoalfire::net::client::Client;
use shoalfire::net::link::{Delivery, Link, MemoryLink};
use shoalfire::net::server::Server;

use crate::scenario::CONTENT;

/// What becomes of each message on its way: it gives the messages that arrive instead.
pub type Tamper = Box<dyn FnMut(Delivery, Vec<u8>) -> Vec<Vec<u8>> + Send>;

struct TamperedLink(MemoryLink, Tamper);

impl Link for TamperedLink {
    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        (self.1)(delivery, message).into_iter().for_each(|message| self.0.send(delivery, message));
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.0.receive()
    }

    fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}

pub fn faithful() -> Tamper {
    Box::new(|_, message| vec![message])
}

pub struct Session {
    pub server: Server,
    pub client: Client,
    /// Seconds that the client has lived and the server has not.
    owed: f32,
    pub happened: Vec<Event>,
    pub told: Vec<Event>,
}

impl Session {
    pub fn plain(game: Game) -> Self {
        Self::new(game, faithful(), faithful())
    }

    pub fn new(game: Game, upward: Tamper, downward: Tamper) -> Self {
        Self::joining(Server::new(game, 0, 1), upward, downward)
    }

    pub fn joining(mut server: Server, upward: Tamper, downward: Tamper) -> Self {
        let ((near, far), game) = (MemoryLink::pair(), server.game());
        let client = Client::seated(TamperedLink(near, upward), game.content().clone(), game.level().clone());
        server.admit_as("Ann", TamperedLink(far, downward));
        Self { server, client, owed: 0.0, happened: Vec::new(), told: Vec::new() }
    }

    pub fn play(&mut self, seconds: f32, fps: f32, mut steer: impl FnMut(&Snapshot, &OwnDiver) -> Command) {
        for _ in 0..(seconds * fps) as u32 {
            self.owed += 1.0 / fps;
            while self.owed >= TICK_SECONDS {
                self.owed -= TICK_SECONDS;
                self.serve(TICK_SECONDS);
            }
            self.client.update(1.0 / fps, &mut steer);
            self.told.extend(self.client.events());
        }
    }

    /// Runs the server alone.
    pub fn serve(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds) {
            self.server.tick();
            self.happened.extend(self.server.game().events());
        }
    }

    /// Lets a bot play at the client's end.
    pub fn fight(&mut self, seconds: f32, fps: f32) {
        let (mut bot, level) = (Bot::new(1), self.client.level.clone());
        self.play(seconds, fps, |snapshot, &own| {
            bot.think(&Knowledge { snapshot, own, content: &CONTENT, level: &level })
        });
    }

    /// Stands still until the client has heard of everything up to now, and gives how many events that is.
    fn catch_up(&mut self, fps: f32) -> usize {
        let count = self.happened.len();
        self.play(1.0, fps, |_, _| Command::default());
        count
    }

    pub fn tally(&self) -> Tally {
        self.client.shown().tally(self.client.player().unwrap())
    }

    #[track_caller]
    pub fn assert_told_each_event_once(&mut self, fps: f32) {
        let settled = self.catch_up(fps);
        let [least, told, most] = [&self.happened[..settled], &self.told, &self.happened].map(census);
        assert!(most.len() >= 3, "too few kinds of event happened: {most:?}");
        assert!(told.keys().all(|kind| most.contains_key(kind)), "told of what never happened");
        for (kind, most) in most {
            let [least, told] = [&least, &told].map(|counts| counts.get(&kind).copied().unwrap_or(0));
            assert!((least..=most).contains(&told), "{kind:?}: told of {told}, not {least} to {most}");
        }
    }
}

fn census(events: &[Event]) -> HashMap<Discriminant<Event>, usize> {
    let mut counts = HashMap::new();
    events.iter().for_each(|event| *counts.entry(discriminant(event)).or_default() += 1);
    counts
}
