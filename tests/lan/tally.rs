//! What a room remembers of its evening, and the handicap and the names that go with that.

use shoalfire::net::room::{Room, Tally};
use shoalfire::net::session::SessionState;

use crate::lobby::lobby;
use crate::sim_room::{machine, GuestScript, SimRoom};
use crate::watchers::playing;

/// Each line of the room's tally: its name, its results, and whether that person is still there.
pub fn tally_of(room: &Room) -> Vec<(String, Tally, bool)> {
    room.tally().iter().map(|line| (line.name.to_owned(), line.tally, line.member.is_some())).collect()
}

const WON: Tally = Tally { matches: 1, wins: 1, points: 100 };
const LOST: Tally = Tally { matches: 1, wins: 0, points: 0 };

/// A hosted room's lobby, after Ann has beaten the hosting player in a duel.
fn after_a_duel() -> SimRoom {
    let mut room = lobby(&["Ann"]);
    let mut setup = room.server.room().setup;
    setup.mode = "duel".to_owned();
    room.session(0).configure(setup).unwrap();
    room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::turns());
    room.defeat(0);
    room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::Watches);
    (0..2).for_each(|guest| room.session(guest).set_ready(false));
    room.within(26.0, |room| room.state(1) == SessionState::Lobby);
    room
}

#[test]
fn someone_who_leaves_stays_in_the_tally_and_has_it_back_on_returning_and_a_namesake_does_not() {
    let mut room = after_a_duel();
    room.session(1).leave();
    room.run(0.5);
    assert_eq!(tally_of(room.session(0).room()), [("Ann".to_owned(), WON, false), ("Hana".to_owned(), LOST, true)]);
    let namesake = room.join("Ann", GuestScript::Watches);
    room.wait_for_admission(namesake);
    let again = room.join_from(machine(50), room.guests[1].request.clone(), GuestScript::Watches);
    room.wait_for_admission(again);
    assert_eq!([namesake, again].map(|guest| room.member(guest).tally), [Tally::default(), WON]);
    assert_eq!(room.server.room().tally().len(), 3);
}

#[test]
fn a_dedicated_room_that_has_stood_empty_for_half_an_hour_begins_a_new_evening() {
    let mut room = playing("duel", 2);
    room.defeat(0);
    (0..2).for_each(|guest| room.session(guest).leave());
    room.guests.clear();
    room.run(1_700.0);
    assert_eq!(room.server.room().tally().len(), 2);
    room.run(110.0);
    assert!(room.server.room().tally().is_empty());
}

#[test]
fn the_handicap_is_off_until_the_host_asks_and_then_helps_whoever_is_behind_for_all_to_see() {
    let mut room = after_a_duel();
    let handicaps = |room: &mut SimRoom| Vec::from_iter(room.session(1).room().members.iter().map(|it| it.handicap));
    room.session(1).set_handicap(true);
    room.run(0.3);
    assert_eq!(handicaps(&mut room), [0, 0]);
    room.session(0).set_handicap(true);
    room.run(0.3);
    assert_eq!(handicaps(&mut room), [50, 0]);
    room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::turns());
    room.wait_for_divers();
    room.within(6.0, |room| room.state(1) == SessionState::Playing);
    room.run(0.5);
    let shown = room.client(1).interpolated();
    assert_eq!([0, 1].map(|guest| shown.player_state(room.slot(guest)).handicap), [50, 0]);
}

#[test]
fn a_new_name_keeps_the_tally_and_the_last_result_and_is_never_anothers() {
    let mut room = after_a_duel();
    for (wanted, given) in [(" Zoë\u{7} ", "Zoë"), ("HANA", "HANA 2")] {
        room.session(1).rename(wanted);
        room.run(0.3);
        let seen = room.session(0).room();
        assert_eq!(
            (tally_of(seen).remove(0), seen.scoreboard.lines[0].name.as_str()),
            ((given.to_owned(), WON, true), given)
        );
    }
    room.session(0).start();
    room.within(4.0, |room| room.state(1) == SessionState::Loading);
    room.session(1).rename("Later");
    room.run(0.3);
    assert_eq!(room.names(), ["Hana", "HANA 2"]);
}
