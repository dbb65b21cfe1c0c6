//! Mutators and the dive of the day in a room: listed, played by every guest, voted on, and passed to a new host.

use std::time::Duration;

use shoalfire::engine::clock::{self, SimulatedTime};
use shoalfire::game::daily::Day;
use shoalfire::game::setup::MatchSetup;
use shoalfire::net::host::HostOptions;
use shoalfire::net::transport::{Connectionless, ServerInfo};
use shoalfire::net::version::Version;

use crate::sim_party::SimParty;
use crate::sim_room::{host_options, GuestScript, SimRoom, CONTENT, RANGE};

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[test]
fn every_guest_predicts_by_the_mutators_and_a_new_host_keeps_them() {
    let mut options = HostOptions { is_dedicated: false, ..host_options("deathmatch", &RANGE) };
    options.setup.mutators = names(&["low_gravity", "night"]);
    let mut party = SimParty::playing(options, 2);
    let check = |party: &SimParty| {
        let hosted = &party.game().content().diver;
        assert!(hosted.frame.gravity < CONTENT.diver.frame.gravity / 2.0 && hosted.sight == 0.5);
        assert!(party.players().all(|(index, _)| party.client(index).rules().frame.gravity == hosted.frame.gravity));
    };
    check(&party);
    party.kill(0);
    party.within(15.0, |party| party.hosts().len() == 1 && party.is_playing());
    assert_ne!(party.host(), 0);
    check(&party);
}

#[test]
fn a_ballot_keeps_the_hosts_mutators_where_the_mode_can_have_them() {
    let mut dropped = 0;
    for seed in 1..=6 {
        let mut options = HostOptions { seed: Some(seed), ..host_options("deathmatch", &RANGE) };
        options.setup.mutators = names(&["low_gravity", "night", "one_shot"]);
        let mut room = SimRoom::new(options);
        (0..3).for_each(|_| _ = room.join("Ann", GuestScript::Watches));
        room.run(1.0);
        let ballot = room.server.room().ballot;
        assert_eq!(ballot.len(), 3);
        for MatchSetup { mode, mutators, .. } in ballot {
            assert!(mutators.contains(&"night".to_owned()));
            assert_eq!(
                mutators.len(),
                if ["hunt", "survival", "quiet"].contains(&mode.as_str()) { 2 } else { 3 },
                "{mode}"
            );
            dropped += 3 - mutators.len();
        }
    }
    assert!(dropped > 0);
}

#[test]
fn a_room_with_the_dive_of_the_day_moves_on_at_midnight_and_offers_plain_matches_beside_it() {
    let (time, today) = (SimulatedTime::enter(), || MatchSetup::daily(Day::at(clock::since_epoch().as_secs())));
    let mut room = SimRoom::new(HostOptions { setup: today(), ..host_options("survival", &RANGE) });
    room.join("Ann", GuestScript::Watches);
    for _ in 0..2 {
        room.run(1.0);
        let seen = room.session(0).room();
        assert_eq!([&seen.setup, &seen.ballot[0]], [&today(); 2]);
        assert!(seen.ballot[1..].iter().all(|other| other.day.is_none() && other.mutators.is_empty()));
        time.advance(Duration::from_secs(86_400));
    }
}

#[test]
fn a_listing_has_as_many_mutators_as_leave_it_no_longer_than_its_request() {
    let request = Connectionless::InfoRequest { nonce: 1 }.encode().len();
    for (name_bytes, mutator_bytes) in (4..=64).flat_map(|name| [1, 13, 30, 64].map(|mutator| (name, mutator))) {
        let [release, name, mode, level] = ["x"; 4].map(|letter| letter.repeat(name_bytes));
        let version = Version { release, protocol: u32::MAX, content: u64::MAX };
        let mut info =
            ServerInfo { version, name, mode, level, players: 256, max_players: 256, ..ServerInfo::default() };
        (info.has_page, info.is_daily) = (true, true);
        info.list_mutators(&vec!["y".repeat(mutator_bytes); 8]);
        assert!(info.mutators.len() == 8 || name_bytes > 32 || mutator_bytes > 13);
        assert!(Connectionless::InfoResponse { nonce: 1, cookie: 2, info }.encode().len() <= request);
    }
}
