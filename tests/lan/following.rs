//! Followers and victims: whom the server lets them follow, and what it tells them.

use std::sync::Arc;

use glam::Vec2;
use shoalfire::engine::geometry::yaw_of;
use shoalfire::engine::random::Random;
use shoalfire::game::components::{Body, Buttons, PlayerId, Team};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Event, Snapshot};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::MatchPhase;
use shoalfire::game::ticks;
use shoalfire::net::protocol::ToClient;
use shoalfire::net::server::Server;

use crate::hidden::{tells_of, TappedClient};
use crate::sim_room::{CONTENT, RANGE, REEF};

/// A server and its clients, the players first.
pub struct Party {
    pub server: Server,
    pub guests: Vec<TappedClient>,
    /// What each guest goes on sending.
    pub commands: Vec<Command>,
}

impl Party {
    pub fn new(setup: MatchSetup, level: &Arc<Level>, players: usize, watchers: usize) -> Self {
        let mut server = Server::new(setup.create_game(&CONTENT, level.clone(), 1).unwrap(), 0, 1);
        let mut guests = Vec::from_iter((0..players).map(|_| TappedClient::join(&mut server)));
        guests.extend((0..watchers).map(|_| TappedClient::watch(&mut server)));
        Self { server, commands: vec![Command::default(); guests.len()], guests }
    }

    /// A deathmatch on the range whose spawn shields have run out. Even slots are one team, if it has teams.
    pub fn on_the_range(teams: bool, places: &[(f32, f32)], watchers: usize) -> Self {
        let setup = MatchSetup { teams, ..MatchSetup::for_mode("deathmatch") };
        let mut party = Self::new(setup, &RANGE, places.len(), watchers);
        party.run(7.0);
        for (slot, &place) in (0..).zip(places) {
            assert_eq!(party.truth().are_mates(PlayerId(0), PlayerId(slot)), slot == 0 || (teams && slot % 2 == 0));
            party.place(slot, place);
        }
        party.run(1.0);
        party
    }

    /// The range's wall is at x = 20.
    pub fn place(&mut self, slot: u8, place: (f32, f32)) {
        self.server.game_mut().place_diver(PlayerId(slot), Body::at(RANGE.on_floor(place.into()), 0.0)).unwrap();
    }

    /// Returns what each guest was sent.
    pub fn tick(&mut self) -> Vec<Vec<ToClient>> {
        self.server.tick();
        self.guests.iter_mut().zip(&self.commands).map(|(guest, &command)| guest.exchange(command)).collect()
    }

    pub fn run(&mut self, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| _ = self.tick());
    }

    pub fn truth(&self) -> Snapshot {
        let mut truth = Snapshot::default();
        self.server.game().capture(&mut truth);
        truth
    }

    /// Whether `guest` is told of the diver in `slot` during the next `seconds`.
    pub fn learns_of(&mut self, guest: usize, slot: u8, seconds: f32) -> bool {
        let mut learns = false;
        for _ in 0..ticks(seconds) {
            let (messages, truth) = (self.tick(), self.truth());
            learns |= messages[guest].iter().any(|message| tells_of(message, truth.diver(PlayerId(slot)).unwrap()));
        }
        learns
    }

    /// Whom `guest` follows after asking for `slot`.
    fn ask_to_follow(&mut self, guest: usize, slot: u8) -> Option<u8> {
        self.guests[guest].client.follow(Some(PlayerId(slot)));
        self.run(0.1);
        self.guests[guest].client.followed().map(|player| player.0)
    }
}

/// The part of a tick's messages that says where anything is.
fn knowledge(messages: &[ToClient]) -> (Vec<Snapshot>, Vec<(u32, Event)>) {
    let (mut snapshots, mut told) = (Vec::new(), Vec::new());
    for message in messages {
        match message {
            ToClient::Snapshot(packet) => snapshots.push(packet.snapshot()),
            ToClient::Events { events, .. } => told.extend(events),
            ToClient::Roster { .. } | ToClient::Feats { .. } => {}
        }
    }
    (snapshots, told)
}

#[test]
fn a_watcher_is_told_exactly_what_the_followed_player_is() {
    let (mut party, mut random) = (Party::new(MatchSetup::for_mode("deathmatch"), &REEF, 3, 1), Random::new(1));
    party.server.set_bots(6);
    let (mut culled, mut events) = (0, 0);
    for slot in [2, 0, 1, 2, 1, 0, 2, 0] {
        assert_eq!(party.ask_to_follow(3, slot), Some(slot));
        party.commands.fill_with(|| Command::new(Vec2::Y, random.signed() * 3.0, 0.0));
        for _ in 0..ticks(2.0) {
            let messages = party.tick();
            let (snapshots, told) = knowledge(&messages[3]);
            let divers = |snapshot: &Snapshot| snapshot.entities.iter().filter(|it| it.player.is_some()).count();
            (culled, events) = (culled + snapshots.iter().filter(|it| divers(it) < 9).count(), events + told.len());
            assert!((snapshots, told) == knowledge(&messages[usize::from(slot)]));
        }
    }
    assert!(culled > 200 && events > 10, "{culled} snapshots left a rival out, and {events} events came");
}

#[test]
fn the_follower_of_a_bot_learns_nothing_of_a_rival_whom_rock_hides_from_it() {
    let mut party = Party::on_the_range(false, &[(28.0, 0.0)], 1);
    party.server.set_bots(1);
    party.run(0.1);
    assert_eq!(party.ask_to_follow(1, 1), Some(1));
    for (place, is_in_sight) in [((12.0, 0.0), false), ((28.0, 12.0), true)] {
        let mut learns = false;
        for step in 0..15 {
            party.place(1, place);
            learns |= party.learns_of(1, 0, 0.1) && step > 9;
        }
        assert_eq!(learns, is_in_sight);
    }
}

#[test]
fn a_player_follows_only_a_mate_and_only_while_down() {
    let mut party = Party::on_the_range(true, &[(0.0, 0.0), (28.0, 0.0), (28.0, 14.0), (-10.0, 0.0)], 0);
    assert_eq!(party.ask_to_follow(0, 2), None, "the living look through their own eyes");
    party.server.game_mut().kill_diver(PlayerId(0));
    for slot in [1, 3, 0, 9] {
        assert_eq!(party.ask_to_follow(0, slot), None);
    }
    assert!(!party.learns_of(0, 1, 0.3));
    assert_eq!(party.ask_to_follow(0, 2), Some(2));
    assert!(party.learns_of(0, 1, 0.3), "the mate sees behind the wall");
    party.run(3.0);
    assert!(party.guests[0].client.followed().is_none() && party.guests[0].client.own_diver().is_some());

    let mut party = Party::on_the_range(false, &[(0.0, 0.0), (28.0, 0.0)], 0);
    party.server.game_mut().kill_diver(PlayerId(0));
    assert_eq!(party.ask_to_follow(0, 1), None, "a free-for-all has no mates");
    assert!(!party.learns_of(0, 1, 1.0));
}

#[test]
fn a_hunter_who_waits_learns_of_no_hider_whomever_they_ask_to_follow() {
    let mut party = Party::new(MatchSetup::for_mode("hunt"), &REEF, 8, 0);
    party.run(0.5);
    let truth = party.truth();
    let on_team = |team| Vec::from_iter(truth.players.iter().filter(|it| it.1.team == Some(team)).map(|it| it.0 .0));
    let (hunters, hiders) = (on_team(Team::HUNTERS), on_team(Team::HIDERS));
    assert_eq!((truth.match_state.phase, hunters.len(), hiders.len()), (MatchPhase::Countdown, 2, 6));
    let hunter = usize::from(hunters[0]);
    for slot in 0..8 {
        assert_eq!(party.ask_to_follow(hunter, slot), (slot == hunters[1]).then_some(slot));
        assert!(hiders.iter().all(|&hider| !party.learns_of(hunter, hider, 0.1)));
    }
}

#[test]
fn a_victim_is_told_where_the_killer_stood_and_not_where_they_go() {
    let mut party = Party::on_the_range(false, &[(0.0, 0.0), (6.0, 0.0), (0.0, 20.0)], 0);
    let [victim, killer] = [0, 1].map(|slot| *party.truth().diver(PlayerId(slot)).unwrap());
    let aim = Command::new(Vec2::ZERO, yaw_of(victim.position - killer.position), -0.05);
    party.commands[1] = Command { buttons: Buttons::FIRE, ..aim };
    let mut told = Vec::new();
    for _ in 0..ticks(5.0) {
        for (guest, messages) in party.tick().iter().enumerate() {
            told.extend(knowledge(messages).1.into_iter().filter_map(|(_, event)| match event {
                Event::KilledBy { killer, .. } => Some((guest, killer)),
                _ => None,
            }));
        }
        if !told.is_empty() {
            break;
        }
    }
    let [(0, body)] = told[..] else { panic!("only the victim is told, once: {told:?}") };
    assert!(body.id == killer.id && body.position.distance(killer.position) < 0.1);
    party.commands[1] = aim;
    party.place(1, (26.0, 0.0));
    party.run(0.8);
    assert!(!party.learns_of(0, 1, 1.5));
}
