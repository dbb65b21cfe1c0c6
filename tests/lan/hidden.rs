//! Hidden means unknown: all that a client receives is decoded, and searched for the rivals whom it cannot see.
//!
//! Nothing here calls the code that culls. Who is hidden is judged by the sight rule of the crosshair and the picture.

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use shoalfire::engine::geometry::direction;
use shoalfire::engine::random::Random;
use shoalfire::game::bot::{Bot, BotView};
use shoalfire::game::components::{Body, Buttons, PlayerId};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, EntityState, Event, Snapshot};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::{ticks, TICK_SECONDS};
use shoalfire::net::client::Client;
use shoalfire::net::link::{Delivery, Link, MemoryLink};
use shoalfire::net::protocol::{SnapshotPacket, ToClient, MAX_BASELINES, TICKS_PER_SNAPSHOT};
use shoalfire::net::server::Server;

use crate::decoders::damaged;
use crate::sim_room::{CONTENT, RANGE, REEF};

/// A rival is *well hidden* if none of them shows from anywhere within this many metres of the viewer's eye. That is
/// how far a boost carries the viewer while a snapshot is on its way to their screen, on a link with no delay.
const PEEK_DISTANCE: f32 = 2.0;
/// Less of a rival than this shows through the fish. It is a little under the least that is drawn.
const UNDRAWN_TRANSPARENCY: f32 = 0.17;

/// A client, with a tap on its link.
pub struct TappedClient {
    /// A watcher has the default.
    pub player: PlayerId,
    pub client: Client,
    to_client: MemoryLink,
    to_server: MemoryLink,
    baselines: Vec<SnapshotPacket>,
}

impl TappedClient {
    pub fn join(server: &mut Server) -> Self {
        Self::connect(server, |server, link| server.add_client("Diver", link).unwrap())
    }

    pub fn watch(server: &mut Server) -> Self {
        Self::connect(server, |server, link| server.add_watcher(link).player().unwrap_or_default())
    }

    /// Plays one tick with `command`, and returns what came from the server.
    pub fn exchange(&mut self, command: Command) -> Vec<ToClient> {
        let bytes = self.relay();
        self.client.update(TICK_SECONDS, |_, _| command);
        self.relay();
        bytes.iter().map(|bytes| self.decode(bytes)).collect()
    }

    fn connect(server: &mut Server, add: impl FnOnce(&mut Server, MemoryLink) -> PlayerId) -> Self {
        let ((client_end, to_client), (to_server, server_end)) = (MemoryLink::pair(), MemoryLink::pair());
        let client = Client::new(client_end, server.game().content().clone(), server.game().level().clone());
        let player = add(server, server_end);
        Self { player, client, to_client, to_server, baselines: Vec::new() }
    }

    /// Passes messages both ways, and returns those from the server.
    fn relay(&mut self) -> Vec<Vec<u8>> {
        while let Some(bytes) = self.to_client.receive() {
            self.to_server.send(Delivery::Unreliable, bytes);
        }
        let messages = Vec::from_iter(std::iter::from_fn(|| self.to_server.receive()));
        messages.iter().for_each(|bytes| self.to_client.send(Delivery::Reliable, bytes.clone()));
        messages
    }

    fn decode(&mut self, bytes: &[u8]) -> ToClient {
        let message = ToClient::read(bytes, &self.baselines).unwrap();
        if let ToClient::Snapshot(packet) = &message {
            self.baselines.drain(..self.baselines.len().saturating_sub(MAX_BASELINES));
            self.baselines.push(*packet.clone());
        }
        message
    }
}

fn deathmatch(level: &Arc<Level>, seed: u64) -> Server {
    Server::new(MatchSetup::for_mode("deathmatch").create_game(&CONTENT, level.clone(), seed).unwrap(), 0, seed)
}

/// Whether a message holds the rival's body, its id, or a shot or a hit at its place.
pub fn tells_of(message: &ToClient, rival: &EntityState) -> bool {
    let body = Body::at(rival.position, 0.0).capsule(&CONTENT.diver.frame);
    let is_named = |event: &Event| match *event {
        Event::Fired { shooter, shot } => shooter == rival.id || body.distance(shot.origin) < 0.0,
        Event::Hit { attacker, victim, .. } if [attacker, victim].contains(&rival.id) => true,
        Event::PickedUp { diver, .. } => diver == rival.id,
        Event::KilledBy { killer, .. } => killer.id == rival.id,
        _ => false,
    };
    match message {
        ToClient::Roster { .. } | ToClient::Feats { .. } => false,
        ToClient::Events { events, .. } => events.iter().any(|(_, event)| is_named(event)),
        ToClient::Snapshot(packet) => {
            packet.snapshot().entities.iter().any(|entity| entity.id == rival.id || entity.player == rival.player)
        }
    }
}

/// The living viewer's eye and the living rival's body, if the crosshair and the bots would count the rival as unseen.
fn unseen<'a>(truth: &'a Snapshot, [viewer, rival]: [PlayerId; 2], level: &Level) -> Option<(Vec3, &'a EntityState)> {
    let living = |player| truth.diver(player).filter(|diver| diver.health > 0.0);
    let (eye, rival) = (living(viewer)?.position + Vec3::Y * CONTENT.diver.frame.eye, living(rival)?);
    (!truth.is_seen(rival, eye, &CONTENT, level)).then_some((eye, rival))
}

fn is_well_hidden(truth: &Snapshot, eye: Vec3, rival: &EntityState, level: &Level) -> bool {
    let round = |count: u8| (0..count).map(move |step| direction(f32::from(step) / f32::from(count) * TAU, 0.0));
    let peeks = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().flat_map(|share| round(16).map(move |way| way * share));
    let eyes = peeks.flat_map(|peek| [-0.3, 0.0, 0.7].map(|up| eye + peek * PEEK_DISTANCE + Vec3::Y * up));
    let outline = round(12).map(|way| way * 0.6).chain([Vec3::ZERO]);
    let parts = outline.flat_map(|out| [0.2, 1.45, 2.0].map(|up| rival.position + out + Vec3::Y * up));
    eyes.filter(|&eye| truth.visibility(rival, eye, &CONTENT) >= UNDRAWN_TRANSPARENCY)
        .all(|eye| parts.clone().all(|part| !level.solids.is_clear(eye, part)))
}

/// Counts of a creeping rival, over 5 m from a viewer, in one update of that viewer.
#[derive(Debug, Default)]
struct Cases {
    /// The rival has been unseen for a second.
    unseen: u32,
    /// Those of `unseen` in which fish alone hide the rival.
    behind_fish: u32,
    /// Those of `unseen` in which the client was told of the rival.
    told: u32,
    /// Those of `told` in which the rival had been well hidden for a second.
    told_of_well_hidden: u32,
    /// The rival has been well hidden for a second. Judging that is slow, so this counts one case in `SAMPLE`.
    well_hidden_samples: u32,
}

const SAMPLE: u32 = 500;

/// Plays a deathmatch of four bots who fight and four who creep, and counts the unseen creepers who are in a message.
fn search_a_match(level: &Arc<Level>, seed: u64, seconds: f32, cases: &mut Cases) {
    let mut server = deathmatch(level, seed);
    let mut guests = Vec::from_iter((0..8).map(|index| (TappedClient::join(&mut server), Bot::new(seed * 8 + index))));
    let is_creeper = |player: PlayerId| player.0 % 2 == 1;
    // The last second, and for how many of its updates each rival has been unseen by each viewer.
    let (mut history, mut unseen_for) = (VecDeque::new(), [[0; 8]; 8]);
    let second = (ticks(1.0) / TICKS_PER_SNAPSHOT) as usize + 1;
    for _ in 0..ticks(seconds) {
        server.tick();
        let is_update = server.game().ticks().is_multiple_of(TICKS_PER_SNAPSHOT);
        if is_update {
            let mut truth = Snapshot::default();
            server.game().capture(&mut truth);
            history.push_front(truth);
            history.truncate(second);
        }
        for (guest, bot) in &mut guests {
            let (viewer, bytes) = (guest.player, guest.relay());
            let messages = Vec::from_iter(bytes.iter().map(|bytes| guest.decode(bytes)));
            guest.client.update(TICK_SECONDS, |snapshot, &own| {
                let command = bot.think(&BotView { snapshot, own, content: &CONTENT, level });
                let creep = Command { stick: command.stick.map(|axis| axis / 2), buttons: Buttons::NONE, ..command };
                [command, creep][usize::from(is_creeper(viewer))]
            });
            guest.relay();

            for rival in (0..8).map(PlayerId).filter(|&rival| is_update && is_creeper(rival) && rival != viewer) {
                let count = &mut unseen_for[usize::from(viewer.0)][usize::from(rival.0)];
                let now = unseen(&history[0], [viewer, rival], level);
                *count = if now.is_some() { *count + 1 } else { 0 };
                let is_far =
                    |body: &EntityState| body.position.distance(history[0].diver(viewer).unwrap().position) > 5.0;
                let Some((eye, body)) = now.filter(|(_, body)| *count >= second && is_far(body)) else { continue };
                let was_well_hidden = || {
                    history.iter().all(|truth| {
                        let (eye, body) = unseen(truth, [viewer, rival], level).unwrap();
                        // One who has only waited in a school is marked to everyone.
                        !body.marked && is_well_hidden(truth, eye, body, level)
                    })
                };
                cases.unseen += 1;
                cases.behind_fish += u32::from(level.solids.is_clear(eye, body.chest(&CONTENT)));
                if messages.iter().any(|message| tells_of(message, body)) {
                    cases.told += 1;
                    if was_well_hidden() {
                        println!("seed {seed}, tick {}: {viewer:?} knows of {body:?}", history[0].tick);
                        cases.told_of_well_hidden += 1;
                    }
                } else if cases.unseen.is_multiple_of(SAMPLE) {
                    cases.well_hidden_samples += u32::from(was_well_hidden());
                }
            }
        }
    }
}

fn search_matches(level: &Arc<Level>, seeds: u64, seconds: f32) {
    let mut cases = Cases::default();
    (1..=seeds).for_each(|seed| search_a_match(level, seed, seconds, &mut cases));
    println!("{}: {cases:?}", level.name);
    // The server errs towards telling, by a margin that this test only approximates. A short run allows no case.
    assert!(cases.told_of_well_hidden <= cases.unseen / 200_000, "the well hidden are given away: {cases:?}");
    assert!(cases.unseen > 5_000 && cases.behind_fish > 500, "hiding is too rare to test: {cases:?}");
    assert!(cases.well_hidden_samples * SAMPLE > cases.unseen / 5, "few are well hidden: {cases:?}");
    assert!(cases.told < cases.unseen / 3, "most who are merely unseen are unknown too: {cases:?}");
}

#[test]
fn a_creeping_rival_who_has_been_hidden_for_a_second_is_in_nothing_that_a_client_receives() {
    search_matches(&REEF, 2, 18.0);
}

#[test]
#[ignore = "it plays thirty deathmatches"]
fn sweep_of_hidden_rivals_on_every_level() {
    for name in ["reef", "trench", "wreck"] {
        search_matches(&Arc::new(Level::bake(&CONTENT, name, &|_| ()).unwrap()), 10, 60.0);
    }
}

#[test]
fn a_client_receives_the_same_bytes_whatever_a_hidden_rival_does() {
    let received = |x: f32, command: Command| {
        let mut server = deathmatch(&RANGE, 1);
        let mut guests = [(); 2].map(|()| TappedClient::join(&mut server));
        let mut bytes = Vec::new();
        for tick in 0..ticks(7.0) {
            if tick == 1 {
                for (player, x) in [(guests[0].player, 10.0), (guests[1].player, x)] {
                    server.game_mut().place_diver(player, Body::at(RANGE.on_floor(Vec2::new(x, 0.0)), 0.0)).unwrap();
                }
            }
            server.tick();
            bytes.extend(guests[0].relay());
            guests[1].relay();
            guests[0].client.update(TICK_SECONDS, |_, _| Command::default());
            guests[1].client.update(TICK_SECONDS, |_, _| command);
        }
        bytes
    };
    let creeping = Command { weapon: 2, buttons: Buttons::JUMP, ..Command::new(Vec2::Y * 0.3, 0.4, 0.2) };
    // The wall is at x = 20.
    assert!(received(26.0, Command::default()) == received(30.0, creeping));
    assert!(received(0.0, Command::default()) != received(0.0, creeping), "a rival in the open makes a difference");
}

#[test]
fn damaged_messages_of_a_culled_match_leave_a_client_running() {
    let game = MatchSetup::for_mode("deathmatch").create_game(&CONTENT, REEF.clone(), 1).unwrap();
    let (mut server, mut random) = (Server::new(game, 15, 1), Random::new(1));
    let (mut guest, mut sounds) = (TappedClient::join(&mut server), 0);
    for _ in 0..ticks(20.0) {
        server.tick();
        for bytes in guest.relay() {
            let ToClient::Events { events, .. } = guest.decode(&bytes) else { continue };
            sounds += events.iter().filter(|(_, event)| matches!(event, Event::Heard(_))).count();
            (0..8).for_each(|_| guest.to_client.send(Delivery::Reliable, damaged(&bytes, &mut random)));
        }
        guest.client.update(TICK_SECONDS, |_, _| Command::default());
        for event in guest.client.events() {
            assert!(!matches!(event, Event::Heard(sound) if !sound.offset().is_finite()));
        }
    }
    assert!(sounds > 20, "{sounds} sounds");
}
