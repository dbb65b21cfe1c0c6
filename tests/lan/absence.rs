//! Phone calls, dead spots and one-way networks.

use glam::Vec2;
use shoalfire::game::components::Buttons;
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::state::MatchPhase;
use shoalfire::net::disconnect::{DisconnectReason, LinkProblem};
use shoalfire::net::host::RoomServer;
use shoalfire::net::session::SessionState;

use crate::sim_network::LinkConditions;
use crate::sim_room::{host_options, machine, GuestScript, SimRoom, CONTENT, RANGE, REEF};

const ANN: usize = 0;
const BOB: usize = 1;

/// Walks in a circle and fires now and then.
fn circle_walker() -> GuestScript {
    GuestScript::Steers(Box::new(|shown, own| Command {
        buttons: Buttons::FIRE.when(shown.tick % 60 < 6),
        ..Command::new(Vec2::Y, own.body.yaw + 0.03, -1.0)
    }))
}

fn pair(mode: &str) -> SimRoom {
    let mut room = SimRoom::new(host_options(mode, &RANGE));
    for name in ["Ann", "Bob"] {
        let guest = room.join(name, circle_walker());
        room.wait_for_admission(guest);
    }
    room.wait_for_divers();
    room.run(6.0);
    room
}

fn sees_ann(room: &SimRoom) -> bool {
    room.client(BOB).interpolated().diver(room.slot(ANN)).is_some()
}

/// Whether Ann is in control again, her client shows the present, and her mate Bob sees her.
fn is_back(room: &SimRoom) -> bool {
    is_in_control(room) && sees_ann(room)
}

fn is_in_control(room: &SimRoom) -> bool {
    let is_current = room.game().ticks() - room.client(ANN).interpolated().tick < 30;
    room.state(ANN) == SessionState::Playing && room.client(ANN).own_diver().is_some() && is_current
}

fn cut_off(room: &mut SimRoom) {
    room.network.state().cuts = vec![(machine(1), machine(2)), (machine(2), machine(1))];
}

#[test]
fn after_a_phone_call_a_player_is_back_within_three_seconds_with_slot_and_score() {
    for (call_seconds, conditions) in [(60.0, LinkConditions::default()), (120.0, LinkConditions::BAD_WIFI)] {
        let mut room = pair("quiet");
        room.network.state().conditions = conditions;
        room.guests[ANN].script = GuestScript::Sleeps;
        room.run(4.5);
        let (slot, before) = (room.slot(ANN), room.player(ANN).state);
        assert!(sees_ann(&room) && before.shots > 0);
        room.within(1.2, |room| !sees_ann(room));
        room.run(call_seconds - 5.0);
        assert!(room.session(BOB).room().members[ANN].is_away);

        room.guests[ANN].script = GuestScript::idles();
        room.within(3.0, |room| {
            assert_eq!(room.state(ANN), SessionState::Playing, "her network was never at fault");
            is_back(room)
        });
        assert_eq!((room.slot(ANN), room.client(ANN).interpolated().player_state(slot)), (slot, before));
        assert_eq!((room.names().len(), room.game().players().iter().len()), (2, 2));
        assert_eq!(room.session(ANN).reconnects(), 1);

        room.guests[ANN].script = circle_walker();
        room.within(2.0, |room| room.player(ANN).state.shots > before.shots);
    }
}

#[test]
fn the_effects_of_a_long_absence_do_not_all_play_on_return() {
    let mut room = SimRoom::new(host_options("survival", &REEF));
    (0..4).for_each(|_| _ = room.join("Diver", GuestScript::Fights));
    room.wait_for_divers();
    room.run(15.0);
    room.guests[ANN].script = GuestScript::Sleeps;
    let (received_before, happened_before) = (room.guests[ANN].received_events.len(), room.server_events.len());
    room.run(40.0);
    room.guests[ANN].script = GuestScript::Fights;
    room.within(3.0, is_back);
    let shots = |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Fired { .. })).count();
    let (received, missed) =
        (shots(&room.guests[ANN].received_events[received_before..]), shots(&room.server_events[happened_before..]));
    assert!(missed > 40 && received * 5 < missed, "{received} of {missed} shots played");
}

#[test]
fn a_dead_spot_is_reported_and_survived() {
    let mut room = pair("quiet");
    cut_off(&mut room);
    room.within(2.5, |room| {
        matches!(room.state(ANN), SessionState::Reconnecting { problem: LinkProblem::Silence, .. })
    });
    room.run(115.0);
    room.network.state().cuts.clear();
    room.within(3.0, is_back);
    assert_eq!(room.session(ANN).reconnects(), 1);
}

#[test]
fn one_way_packets_are_reported_within_five_seconds() {
    let directions =
        [((machine(2), machine(1)), LinkProblem::OneWay), ((machine(1), machine(2)), LinkProblem::Silence)];
    for (cut, expected) in directions {
        let mut room = pair("quiet");
        room.network.state().cuts = vec![cut];
        room.within(
            5.0,
            |room| matches!(room.state(ANN), SessionState::Reconnecting { problem, .. } if problem == expected),
        );
        room.within(4.0, |room| !sees_ann(room));
        room.run(60.0);
        room.network.state().cuts.clear();
        room.within(3.0, is_back);

        room.network.state().cuts = vec![cut];
        room.within(130.0, |room| matches!(room.state(ANN), SessionState::Ended(_)));
        room.within(2.0, |room| room.names() == ["Bob"]);
    }
}

#[test]
fn a_place_is_given_up_after_two_minutes_and_its_player_is_told() {
    for seconds in [130.0, 300.0] {
        let mut room = pair("quiet");
        room.guests[ANN].script = GuestScript::Sleeps;
        cut_off(&mut room);
        room.run(seconds);
        assert_eq!((room.names(), room.game().players().iter().len()), (vec!["Bob".to_owned()], 1));
        room.network.state().cuts.clear();
        room.guests[ANN].script = GuestScript::idles();
        room.within(3.0, |room| room.state(ANN) == SessionState::Ended(DisconnectReason::AwayTooLong));
    }
}

#[test]
fn a_program_that_is_killed_and_started_again_gets_its_slot_and_score_and_no_double() {
    let mut room = pair("quiet");
    room.guests[ANN].script = GuestScript::Sleeps;
    room.run(1.0);
    let (slot, before) = (room.slot(ANN), room.player(ANN).state);
    let again = room.join_from(machine(2), room.guests[ANN].request.clone(), GuestScript::idles());
    room.wait_for_divers();
    room.run(0.5);
    assert_eq!((room.slot(again), room.client(again).interpolated().player_state(slot)), (slot, before));
    assert_eq!(room.names(), ["Ann", "Bob"]);
    room.guests[again].script = circle_walker();
    room.within(2.0, |room| room.player(again).state.shots > before.shots);
}

#[test]
fn a_duel_waits_for_whoever_is_away() {
    let mut room = pair("duel");
    assert_eq!(room.game().match_state().phase, MatchPhase::Playing);
    room.guests[ANN].script = GuestScript::Sleeps;
    room.within(5.5, |room| room.client(BOB).interpolated().match_state.paused);
    room.run(100.0);
    assert_eq!((room.game().match_state().paused, room.game().match_state().mode.round().unwrap()), (true, 1));
    room.guests[ANN].script = circle_walker();
    // Bob is her rival, so the wall may hide her from him.
    let goes_on = |room: &SimRoom, guest| {
        let shown = room.client(guest).interpolated();
        shown.match_state.phase == MatchPhase::Playing && !shown.player_state(room.slot(ANN)).is_away
    };
    room.within(5.0, |room| goes_on(room, ANN) && goes_on(room, BOB) && is_in_control(room));
}

#[test]
fn the_hosting_player_keeps_their_place_however_long_their_screen_is_off() {
    let mut room = SimRoom::new(host_options("quiet", &RANGE));
    room.join_as_host("Ann", GuestScript::idles());
    room.join("Bob", GuestScript::idles());
    room.wait_for_divers();
    room.guests[ANN].script = GuestScript::Sleeps;
    room.run(400.0);
    assert_eq!(room.state(BOB), SessionState::Playing);
    room.guests[ANN].script = GuestScript::idles();
    room.within(3.0, is_back);
}

#[test]
fn a_host_that_was_restarted_is_known_to_have_left() {
    let mut room = pair("quiet");
    room.session(BOB).leave();
    room.run(0.5);
    room.server =
        RoomServer::new(host_options("quiet", &RANGE), CONTENT.clone(), Box::new(room.network.socket(machine(9))))
            .unwrap();
    room.server =
        RoomServer::new(host_options("quiet", &RANGE), CONTENT.clone(), Box::new(room.network.bind(room.address)))
            .unwrap();
    room.within(3.0, |room| room.state(ANN) == SessionState::Ended(DisconnectReason::HostLeft));
}
