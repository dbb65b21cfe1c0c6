//! Phone calls, dead spots and one-way networks.

use glam::Vec2;
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::events::Event;
use shoalfire::game::modes::Phase;
use shoalfire::net::failure::{Failure, Trouble};
use shoalfire::net::host::Keeper;
use shoalfire::net::session::{Guest, State};

use crate::air::Weather;
use crate::party::{machine, plan, Habit, Party, CONTENT, RANGE, REEF};

const ANN: usize = 0;
const BOB: usize = 1;

/// Walks in a circle and fires now and then.
fn stroller() -> Habit {
    Habit::Steers(Box::new(|shown, own| Command {
        buttons: Buttons::FIRE.when(shown.tick % 60 < 6),
        ..Command::new(Vec2::Y, own.body.yaw + 0.03, -1.0)
    }))
}

fn pair(mode: &str) -> Party {
    let mut party = Party::new(plan(mode, &RANGE));
    for name in ["Ann", "Bob"] {
        let guest = party.invite(name, stroller());
        party.settle(guest);
    }
    party.begin();
    party.run(6.0);
    party
}

fn sees_ann(party: &Party) -> bool {
    party.client(BOB).shown().diver(party.slot(ANN)).is_some()
}

/// Whether Ann is in control again, and her screen shows the present.
fn is_back(party: &Party) -> bool {
    let is_current = party.game().ticks() - party.client(ANN).shown().tick < 30;
    party.state(ANN) == State::Playing && party.client(ANN).own().is_some() && is_current && sees_ann(party)
}

fn cut_off(party: &mut Party) {
    party.air.medium().cuts = vec![(machine(1), machine(2)), (machine(2), machine(1))];
}

#[test]
fn after_a_phone_call_a_player_is_back_within_three_seconds_with_slot_and_score() {
    for (call_seconds, weather) in [(60.0, Weather::default()), (120.0, Weather::BAD_WIFI)] {
        let mut party = pair("quiet");
        party.air.medium().weather = weather;
        party.guests[ANN].habit = Habit::Sleeps;
        party.run(4.5);
        let (slot, tally) = (party.slot(ANN), party.player(ANN).tally);
        assert!(sees_ann(&party) && tally.shots > 0);
        party.within(1.2, |party| !sees_ann(party));
        party.run(call_seconds - 5.0);
        assert!(party.session(BOB).room().members[ANN].is_away);

        party.guests[ANN].habit = Habit::idles();
        party.within(3.0, |party| {
            assert_eq!(party.state(ANN), State::Playing, "her network was never at fault");
            is_back(party)
        });
        assert_eq!((party.slot(ANN), party.client(ANN).shown().tally(slot)), (slot, tally));
        assert_eq!((party.names().len(), party.game().players().iter().len()), (2, 2));
        assert_eq!(party.session(ANN).reconnects(), 1);

        party.guests[ANN].habit = stroller();
        party.within(2.0, |party| party.player(ANN).tally.shots > tally.shots);
    }
}

#[test]
fn the_effects_of_a_long_absence_do_not_all_play_on_return() {
    let mut party = Party::new(plan("survival", &REEF));
    (0..4).for_each(|_| _ = party.invite("Diver", Habit::Fights));
    party.begin();
    party.run(15.0);
    party.guests[ANN].habit = Habit::Sleeps;
    let (told_before, happened_before) = (party.guests[ANN].told.len(), party.happened.len());
    party.run(40.0);
    party.guests[ANN].habit = Habit::Fights;
    party.within(3.0, is_back);
    let shots = |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Fired { .. })).count();
    let (told, missed) = (shots(&party.guests[ANN].told[told_before..]), shots(&party.happened[happened_before..]));
    assert!(missed > 40 && told * 5 < missed, "{told} of {missed} shots played");
}

#[test]
fn a_dead_spot_is_reported_and_survived() {
    let mut party = pair("quiet");
    cut_off(&mut party);
    party.within(2.5, |party| matches!(party.state(ANN), State::Reconnecting { trouble: Trouble::Silence, .. }));
    party.run(115.0);
    party.air.medium().cuts.clear();
    party.within(3.0, is_back);
    assert_eq!(party.session(ANN).reconnects(), 1);
}

#[test]
fn one_way_packets_are_reported_within_five_seconds() {
    let directions = [((machine(2), machine(1)), Trouble::OneWay), ((machine(1), machine(2)), Trouble::Silence)];
    for (cut, expected) in directions {
        let mut party = pair("quiet");
        party.air.medium().cuts = vec![cut];
        party.within(
            5.0,
            |party| matches!(party.state(ANN), State::Reconnecting { trouble, .. } if trouble == expected),
        );
        party.within(4.0, |party| !sees_ann(party));
        party.run(60.0);
        party.air.medium().cuts.clear();
        party.within(3.0, is_back);

        party.air.medium().cuts = vec![cut];
        party.within(130.0, |party| matches!(party.state(ANN), State::Ended(_)));
        party.within(2.0, |party| party.names() == ["Bob"]);
    }
}

#[test]
fn a_place_is_given_up_after_two_minutes_and_its_player_is_told() {
    for seconds in [130.0, 300.0] {
        let mut party = pair("quiet");
        party.guests[ANN].habit = Habit::Sleeps;
        cut_off(&mut party);
        party.run(seconds);
        assert_eq!((party.names(), party.game().players().iter().len()), (vec!["Bob".to_owned()], 1));
        party.air.medium().cuts.clear();
        party.guests[ANN].habit = Habit::idles();
        party.within(3.0, |party| party.state(ANN) == State::Ended(Failure::AwayTooLong));
    }
}

#[test]
fn a_program_that_is_killed_and_started_again_gets_its_slot_and_score_and_no_double() {
    let mut party = pair("quiet");
    party.guests[ANN].habit = Habit::Sleeps;
    party.run(1.0);
    let (slot, tally) = (party.slot(ANN), party.player(ANN).tally);
    let again = party.invite_from(machine(2), Guest::new("Ann", ""), Habit::idles());
    party.begin();
    party.run(0.5);
    assert_eq!((party.slot(again), party.client(again).shown().tally(slot)), (slot, tally));
    assert_eq!(party.names(), ["Ann", "Bob"]);
    party.guests[again].habit = stroller();
    party.within(2.0, |party| party.player(again).tally.shots > tally.shots);
}

#[test]
fn a_duel_waits_for_whoever_is_away() {
    let mut party = pair("duel");
    assert_eq!(party.game().standing().phase, Phase::Fighting);
    party.guests[ANN].habit = Habit::Sleeps;
    party.within(5.5, |party| party.client(BOB).shown().standing.paused);
    party.run(100.0);
    assert_eq!((party.game().standing().paused, party.game().standing().round), (true, 1));
    party.guests[ANN].habit = stroller();
    party.within(5.0, |party| party.client(ANN).shown().standing.phase == Phase::Fighting && is_back(party));
}

#[test]
fn the_hosting_player_keeps_their_place_however_long_their_screen_is_off() {
    let mut party = Party::new(plan("quiet", &RANGE));
    party.invite_host("Ann", Habit::idles());
    party.invite("Bob", Habit::idles());
    party.begin();
    party.guests[ANN].habit = Habit::Sleeps;
    party.run(400.0);
    assert_eq!(party.state(BOB), State::Playing);
    party.guests[ANN].habit = Habit::idles();
    party.within(3.0, is_back);
}

#[test]
fn a_host_that_was_restarted_is_known_to_have_left() {
    let mut party = pair("quiet");
    party.keeper = Keeper::new(plan("quiet", &RANGE), CONTENT.clone(), Box::new(party.air.socket(machine(9)))).unwrap();
    party.keeper =
        Keeper::new(plan("quiet", &RANGE), CONTENT.clone(), Box::new(party.air.bind(party.address))).unwrap();
    party.within(3.0, |party| party.state(ANN) == State::Ended(Failure::HostLeft));
}
