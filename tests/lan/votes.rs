//! Voting on the next match.

use std::collections::BTreeSet;

use shoalfire::game::setup::MatchSetup;
use shoalfire::net::host::HostOptions;
use shoalfire::net::room::RoomStage;
use shoalfire::net::session::SessionState;

use crate::lobby::lobby;
use crate::sim_room::{host_options, GuestScript, SimRoom, CONTENT, RANGE};
use crate::watchers::playing;

fn dedicated(options: HostOptions, people: usize) -> SimRoom {
    let mut room = SimRoom::new(options);
    (0..people).for_each(|_| _ = room.join("Ann", GuestScript::Watches));
    room.run(1.5);
    room
}

fn vote(room: &mut SimRoom, votes: &[(usize, usize)]) {
    votes.iter().for_each(|&(guest, choice)| room.session(guest).vote(choice));
    room.run(0.3);
}

#[test]
fn a_ballot_has_three_modes_that_suit_the_room_and_adds_no_bots() {
    for (seed, people) in (1..=12).zip([2, 3, 6, 12].into_iter().cycle()) {
        let room =
            dedicated(HostOptions { seed: Some(seed), ..host_options("deathmatch", &RANGE) }, people).server.room();
        assert_eq!(room.ballot[0], room.setup);
        assert_eq!(BTreeSet::from_iter(room.ballot.iter().map(|option| &option.mode)).len(), 3);
        for option in &room.ballot[1..] {
            let range = option.resolve_mode(&CONTENT).unwrap().player_range();
            assert!(*range.start() <= people && people <= range.end() * 3, "{option:?} for {people}");
            assert!(option.bots == 0 && option.level != "range");
        }
    }
}

#[test]
fn on_a_dedicated_host_the_most_votes_choose_the_match_and_start_it() {
    let mut room = dedicated(host_options("deathmatch", &RANGE), 3);
    let ballot = room.session(0).room().ballot.clone();
    vote(&mut room, &[(0, 1), (1, 0)]);
    assert_eq!(room.session(2).room().setup, ballot[1], "a tie goes to a change");
    vote(&mut room, &[(0, 2), (2, 2)]);
    room.within(3.0, |room| room.state(1) == SessionState::Loading);
    assert_eq!(room.session(1).match_to_load(), Some(&ballot[2]));
    vote(&mut room, &[(0, 0), (1, 0), (2, 0)]);
    assert_eq!(room.server.room().setup, ballot[2], "the vote is over");
}

#[test]
fn a_host_that_is_told_not_to_has_no_vote() {
    let mut room = dedicated(HostOptions { has_votes: false, ..host_options("deathmatch", &RANGE) }, 2);
    vote(&mut room, &[(0, 1), (1, 1)]);
    let room = room.server.room();
    assert!(room.ballot.is_empty() && room.setup.mode == "deathmatch" && room.stage == RoomStage::Lobby);
}

#[test]
fn a_majority_needs_no_hosting_player_who_can_still_overrule_it() {
    let mut room = lobby(&["Ann", "Bob"]);
    assert!(room.session(1).room().ballot.is_empty());
    room.session(1).call_vote();
    room.run(0.3);
    assert!(room.session(1).room().ballot.is_empty(), "only the hosting player calls one");
    for overrules_by_choosing in [false, true] {
        room.session(0).call_vote();
        room.run(0.3);
        vote(&mut room, &[(1, 1), (2, 1)]);
        assert!(matches!(room.state(1), SessionState::Countdown { seconds_left } if seconds_left > 15.0));
        match overrules_by_choosing {
            true => {
                room.session(0).configure(MatchSetup { level: "range".to_owned(), ..MatchSetup::default() }).unwrap()
            }
            false => room.session(0).stop(),
        }
        room.run(1.0);
        assert!(room.state(1) == SessionState::Lobby && room.session(1).room().ballot.is_empty());
    }
    assert_eq!(room.server.room().setup.level, "range");
}

#[test]
fn the_results_wait_for_slow_voters_and_stay_on_show_in_the_lobby() {
    for (voters, seconds) in [(&[(0, 2)][..], 25.0), (&[(0, 2), (1, 2)], 10.0)] {
        let mut room = playing("duel", 2);
        room.guests[1].script = GuestScript::Watches;
        room.defeat(0);
        let ballot = room.session(0).room().ballot.clone();
        vote(&mut room, voters);
        assert_eq!(room.server.room().setup.mode, "duel", "the results are still those of the duel");
        let waited = room.within(26.0, |room| matches!(room.state(0), SessionState::Countdown { .. }));
        assert!((waited - seconds).abs() < 1.0, "{waited}");
        let room = room.session(1).room();
        assert_eq!((&room.setup, room.scoreboard.lines[0].name.as_str()), (&ballot[2], "P1"));
    }
}
