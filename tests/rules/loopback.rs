//! [`Loopback`]: a test fixture of a client and a server on the in-memory link, in simulated time.

use std::collections::HashMap;
use std::mem::{discriminant, Discriminant};

use shoalfire::game::bot::{Bot, BotView};
use shoalfire::game::messages::{Command, Event, OwnDiver, Snapshot};
use shoalfire::game::state::PlayerState;
use shoalfire::game::{ticks, Game, TICK_SECONDS};
use shoalfire::net::client::Client;
use shoalfire::net::link::{Delivery, Link, MemoryLink};
use shoalfire::net::server::Server;

use crate::scenario::CONTENT;

/// Tampers with each message in transit, and returns the messages that arrive in its place.
pub type Tamper = Box<dyn FnMut(Delivery, Vec<u8>) -> Vec<Vec<u8>> + Send>;

struct TamperedLink(MemoryLink, Tamper);

impl Link for TamperedLink {
    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        for message in (self.1)(delivery, message) {
            self.0.send(delivery, message);
        }
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.0.receive()
    }

    fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}

pub fn untampered() -> Tamper {
    Box::new(|_, message| vec![message])
}

pub struct Loopback {
    pub server: Server,
    pub client: Client,
    /// Seconds by which the client's clock is ahead of the server's.
    server_time_owed: f32,
    pub server_events: Vec<Event>,
    pub client_events: Vec<Event>,
}

impl Loopback {
    pub fn perfect(game: Game) -> Self {
        Self::new(game, untampered(), untampered())
    }

    pub fn new(game: Game, to_server: Tamper, to_client: Tamper) -> Self {
        Self::joining(Server::new(game, 0, 1), to_server, to_client)
    }

    pub fn joining(mut server: Server, to_server: Tamper, to_client: Tamper) -> Self {
        let ((near, far), game) = (MemoryLink::pair(), server.game());
        let client = Client::new(TamperedLink(near, to_server), game.content().clone(), game.level().clone());
        server.add_client("Ann", TamperedLink(far, to_client));
        Self { server, client, server_time_owed: 0.0, server_events: Vec::new(), client_events: Vec::new() }
    }

    pub fn play(&mut self, seconds: f32, fps: f32, mut steer: impl FnMut(&Snapshot, &OwnDiver) -> Command) {
        for _ in 0..(seconds * fps) as u32 {
            self.server_time_owed += 1.0 / fps;
            while self.server_time_owed >= TICK_SECONDS {
                self.server_time_owed -= TICK_SECONDS;
                self.run_server(TICK_SECONDS);
            }
            self.client.update(1.0 / fps, &mut steer);
            self.client_events.extend(self.client.events());
        }
    }

    /// Runs the server alone.
    pub fn run_server(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds) {
            self.server.tick();
            self.server_events.extend(self.server.game().events());
        }
    }

    /// Lets a bot play at the client's end.
    pub fn play_with_bot(&mut self, seconds: f32, fps: f32) {
        let (mut bot, level) = (Bot::new(1), self.client.level.clone());
        self.play(seconds, fps, |snapshot, &own| {
            bot.think(&BotView { snapshot, own, content: &CONTENT, level: &level })
        });
    }

    /// Stands still until the client has received every event up to now, and returns how many there are.
    fn catch_up(&mut self, fps: f32) -> usize {
        let count = self.server_events.len();
        self.play(1.0, fps, |_, _| Command::default());
        count
    }

    pub fn player_state(&self) -> PlayerState {
        self.client.interpolated().player_state(self.client.player().unwrap())
    }

    #[track_caller]
    pub fn assert_each_event_arrived_once(&mut self, fps: f32) {
        let settled = self.catch_up(fps);
        let [least, received, most] =
            [&self.server_events[..settled], &self.client_events, &self.server_events].map(count_by_kind);
        assert!(most.len() >= 3, "too few kinds of event happened: {most:?}");
        assert!(
            received.keys().all(|kind| most.contains_key(kind)),
            "the client received an event that never happened"
        );
        for (kind, most) in most {
            let [least, received] = [&least, &received].map(|counts| counts.get(&kind).copied().unwrap_or(0));
            assert!((least..=most).contains(&received), "{kind:?}: received {received}, not {least} to {most}");
        }
    }
}

fn count_by_kind(events: &[Event]) -> HashMap<Discriminant<Event>, usize> {
    let mut counts = HashMap::new();
    // The server adds `KilledBy` for a victim; it is no event of the match.
    let events = events.iter().filter(|event| !matches!(event, Event::KilledBy { .. }));
    events.for_each(|event| *counts.entry(discriminant(event)).or_default() += 1);
    counts
}
