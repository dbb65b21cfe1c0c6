//! Who plays and who watches: the queue for slots, winner-stays-on, and idlers.

use shoalfire::game::state::{EndReason, MatchPhase};
use shoalfire::net::room::Participation::{Idles, Plays, Waits, Watches};
use shoalfire::net::session::SessionState;

use crate::sim_network::LinkConditions;
use crate::sim_room::{host_options, GuestScript, SimRoom, RANGE};

/// A dedicated room of `mode` in which so many people have just begun to play. They are called P0, P1 and so on.
pub fn playing(mode: &str, people: usize) -> SimRoom {
    let mut room = SimRoom::new(host_options(mode, &RANGE));
    for index in 0..people {
        let guest = room.join(&format!("P{index}"), GuestScript::turns());
        room.wait_for_admission(guest);
    }
    room.within(15.0, |room| (0..people).all(|guest| room.state(guest) == SessionState::Playing));
    room.run(0.5);
    room
}

fn players(room: &SimRoom) -> Vec<String> {
    let mut names = Vec::from_iter(room.game().players().iter().map(|player| player.name.clone()));
    names.sort();
    names
}

fn has_diver(room: &SimRoom, guest: usize) -> bool {
    room.guests[guest].bot.client.as_ref().is_some_and(|client| client.own_diver().is_some())
}

#[test]
fn a_newcomer_watches_a_running_duel_without_disturbing_it() {
    let mut room = playing("duel", 2);
    room.run(4.0);
    let late = room.join("Late", GuestScript::Fights);
    room.run(2.0);
    assert_eq!((room.member(late).participation, room.client(late).player()), (Waits, None));
    assert_eq!(players(&room), ["P0", "P1"]);
    assert!(room.game().ticks() - room.client(late).interpolated().tick < 30 && !has_diver(&room, late));
    room.session(late).leave();
    room.run(1.0);
    assert_eq!(room.game().match_state().phase, MatchPhase::Playing);
}

#[test]
fn the_winner_of_a_duel_stays_on_and_the_others_take_turns() {
    let mut room = playing("duel", 4);
    for (pair, loser) in [(["P0", "P1"], 0), (["P1", "P2"], 2), (["P1", "P3"], 1), (["P0", "P3"], 0)] {
        room.within(20.0, |room| room.state(0) == SessionState::Playing);
        assert_eq!(players(&room), pair);
        room.defeat(loser);
        assert_eq!(room.member(loser).participation, Waits);
    }
}

#[test]
fn in_a_crowded_room_those_who_watched_play_next() {
    let mut room = playing("survival", 10);
    room.within(20.0, |room| room.game().match_state().phase == MatchPhase::Playing);
    assert_eq!(Vec::from_iter((7..10).map(|guest| room.member(guest).participation)), [Plays, Waits, Waits]);
    for guest in 0..8 {
        let slot = room.slot(guest);
        room.server.game_mut().unwrap().kill_diver(slot);
    }
    room.within(10.0, |room| matches!(room.state(0), SessionState::Results { .. }));
    room.within(20.0, |room| room.state(0) == SessionState::Playing);
    assert_eq!(players(&room), ["P0", "P1", "P2", "P3", "P4", "P5", "P8", "P9"]);
}

#[test]
fn a_slot_that_falls_free_goes_to_whoever_has_waited_longest_but_not_in_a_decided_duel() {
    let mut room = playing("quiet", 10);
    room.network.state().conditions = LinkConditions::BAD_WIFI;
    room.session(3).leave();
    room.within(2.0, |room| has_diver(room, 8));
    assert_eq!(room.member(9).participation, Waits);

    let mut room = playing("duel", 3);
    room.run(4.0);
    room.session(0).leave();
    room.within(4.0, |room| matches!(room.state(1), SessionState::Results { .. }));
    let outcome = room.server.room().scoreboard;
    assert_eq!((outcome.match_state.end_reason, outcome.lines.len()), (Some(EndReason::Forfeit), 2));
}

#[test]
fn someone_who_chooses_to_watch_and_then_to_play_has_their_score_and_can_move() {
    let mut room = playing("deathmatch", 3);
    room.guests[0].script = GuestScript::Fights;
    room.within(60.0, |room| room.player(0).state.score > 0);
    room.guests[0].script = GuestScript::turns();
    room.run(1.0);
    let score = room.player(0).state.score;
    room.network.state().conditions = LinkConditions::BAD_WIFI;
    for _ in 0..3 {
        room.session(0).set_watching(true);
        room.within(2.0, |room| room.client(0).player().is_none());
        assert_eq!((room.member(0).participation, players(&room).len()), (Watches, 2));
        room.session(0).set_watching(false);
        let waited = room.within(18.0, |room| has_diver(room, 0));
        assert!(waited > 13.0, "no quick way to a fresh body, or to a look at the others: {waited}");
    }
    let yaw = |room: &SimRoom| room.game().own_diver(room.slot(0)).unwrap().body.yaw;
    let before = yaw(&room);
    room.run(1.0);
    assert_ne!(yaw(&room), before);
    assert_eq!(room.player(0).state.score, score);
}

#[test]
fn an_idler_in_a_duel_is_moved_to_the_watchers_and_the_third_plays_next() {
    let mut room = playing("duel", 3);
    room.guests[0].script = GuestScript::idles();
    let seconds = room.within(40.0, |room| room.member(0).participation == Idles);
    assert!(seconds > 29.0, "{seconds}");
    room.run(1.0);
    assert!(room.client(0).player().is_none() && room.game().match_state().end_reason == Some(EndReason::Forfeit));
    room.guests[0].script = GuestScript::Watches;
    room.within(30.0, |room| has_diver(room, 2));
    assert_eq!((players(&room), room.member(0).participation), (vec!["P1".to_owned(), "P2".to_owned()], Idles));
    room.session(0).set_watching(false);
    room.within(1.0, |room| room.member(0).participation == Waits);
}

#[test]
fn with_nobody_waiting_an_idler_has_longer_and_a_room_of_idlers_is_left_alone() {
    let mut room = playing("quiet", 2);
    room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::idles());
    room.run(100.0);
    assert_eq!(players(&room).len(), 2);

    let mut room = playing("quiet", 2);
    room.guests[0].script = GuestScript::idles();
    assert!(room.within(95.0, |room| room.member(0).participation == Idles) > 85.0);
}

#[test]
fn bots_that_only_made_up_the_numbers_leave_as_people_come() {
    let mut room = playing("hunt", 2);
    let bots = |room: &SimRoom| room.game().players().iter().filter(|player| player.is_bot()).count();
    assert_eq!(bots(&room), 1);
    room.join("Late", GuestScript::turns());
    room.run(2.0);
    assert_eq!((bots(&room), players(&room).len()), (0, 3));
}
