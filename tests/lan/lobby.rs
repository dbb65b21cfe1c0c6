//! From the lobby through a match and round again.

use shoalfire::game::difficulty::Difficulty;
use shoalfire::game::modes::{Ending, Limits, ModeKind};
use shoalfire::net::failure::Failure;
use shoalfire::net::host::HostPlan;
use shoalfire::net::room::{Phrase, Round, Setup, SetupFault, Stage};
use shoalfire::net::session::State;

use crate::air::Weather;
use crate::party::{plan, Habit, Party, RANGE, REEF};

/// A room with a hosting player, who is guest 0, and other guests. None does anything unbidden.
fn lobby(others: &[&str]) -> Party {
    let mut party = Party::new(HostPlan { is_dedicated: false, ..plan("quiet", &RANGE) });
    let host = party.invite_host("Hana", Habit::Watches);
    assert_eq!(party.settle(host), State::Lobby);
    for name in others {
        let guest = party.invite(name, Habit::Watches);
        assert_eq!(party.settle(guest), State::Lobby);
    }
    party.run(0.3);
    party
}

fn countdown(party: &Party) -> Option<f32> {
    match party.state(1) {
        State::Countdown { seconds_left } => Some(seconds_left),
        _ => None,
    }
}

fn mark(party: &mut Party, guest: usize, is_ready: bool) {
    party.session(guest).set_ready(is_ready);
    party.run(0.3);
}

#[test]
fn the_countdown_follows_the_ready_marks() {
    let mut party = lobby(&["Ann", "Bob"]);
    mark(&mut party, 1, true);
    mark(&mut party, 2, true);
    assert_eq!(countdown(&party), None, "the hosting player may still be choosing");
    assert_eq!(
        Vec::from_iter(party.session(0).room().members.iter().map(|member| member.is_ready)),
        [false, true, true]
    );

    mark(&mut party, 2, false);
    mark(&mut party, 0, true);
    assert!(countdown(&party).unwrap() > 15.0, "Bob gets a while");
    mark(&mut party, 1, false);
    assert_eq!(countdown(&party), None, "one ready diver is too few");

    mark(&mut party, 1, true);
    mark(&mut party, 2, true);
    let left = countdown(&party).unwrap();
    let taken = party.within(3.0, |party| party.state(1) == State::Loading);
    assert!((taken - left).abs() < 0.2, "it showed {left} s and took {taken}");
}

#[test]
fn a_dedicated_host_counts_its_bots_as_ready_divers() {
    for (bots, stage) in [(0, Stage::Lobby), (2, Stage::Playing)] {
        let mut host = plan("quiet", &RANGE);
        host.setup.bots = bots;
        let mut party = Party::new(host);
        party.run(5.0);
        assert_eq!(party.keeper.room().stage, Stage::Lobby, "bots never start by themselves");
        party.invite("Ann", Habit::idles());
        party.run(5.0);
        assert_eq!(party.keeper.room().stage, stage);
        assert!(party.keeper.game().is_none_or(|game| game.players().iter().len() == 3));
    }
}

#[test]
fn only_the_hosting_player_sets_up_starts_stops_and_kicks() {
    let mut party = lobby(&["Ann", "Bob"]);
    let limits = Limits { score: Some(7), seconds: Some(45) };
    let choice = Setup {
        mode: "deathmatch".to_owned(),
        level: "range".to_owned(),
        difficulty: Difficulty::Hard,
        bots: 2,
        limits,
    };
    let bob = party.session(2).me().unwrap().id;
    party.session(1).configure(choice.clone()).unwrap();
    party.session(1).kick(bob);
    party.session(1).start();
    party.run(1.0);
    assert_eq!((party.state(2), party.keeper.room().setup.mode.as_str()), (State::Lobby, "quiet"));

    let duel = Setup { mode: "duel".to_owned(), ..choice.clone() };
    assert!(matches!(party.session(0).configure(duel), Err(SetupFault::TooManyPeople { most: 2 })));
    mark(&mut party, 1, true);
    party.session(0).configure(choice.clone()).unwrap();
    party.run(0.3);
    assert_eq!(party.session(2).room().setup, choice);
    assert!(!party.session(1).me().unwrap().is_ready, "she was ready for another mode");

    party.session(0).start();
    party.within(0.5, |party| countdown(party).is_some());
    party.session(0).stop();
    party.within(0.5, |party| party.state(1) == State::Lobby);

    party.session(0).start();
    party.guests.iter_mut().for_each(|guest| guest.habit = Habit::idles());
    party.begin();
    let standing = party.client(2).shown().standing;
    assert_eq!(
        (standing.kind, standing.score_limit, party.game().players().iter().len()),
        (ModeKind::Deathmatch, Some(7), 5)
    );
    party.session(1).stop();
    party.run(0.5);
    assert_eq!(party.state(2), State::Playing);
    party.session(0).stop();
    party.within(0.5, |party| matches!(party.state(2), State::Results { .. }));
    assert_eq!(party.session(2).room().scoreboard.lines.len(), 5);
}

#[test]
fn chat_reaches_everyone_in_order_and_cannot_flood() {
    let mut party = lobby(&["Ann"]);
    party.air.medium().weather = Weather::BAD_WIFI;
    Phrase::ALL.into_iter().for_each(|phrase| party.session(1).say(phrase));
    party.run(1.5);
    party.session(0).say(Phrase::Goodbye);
    party.run(1.5);
    for guest in &party.guests {
        let heard = Vec::from_iter(guest.pilot.session.chat().iter().map(|line| (line.name.as_str(), line.phrase)));
        let said = Phrase::ALL[..4].iter().map(|&phrase| ("Ann", phrase)).chain([("Hana", Phrase::Goodbye)]);
        assert_eq!(heard, Vec::from_iter(said));
    }
}

#[test]
fn the_roster_shows_each_round_trip() {
    let mut party = lobby(&["Ann"]);
    party.air.medium().weather.delay = 0.05;
    party.run(8.0);
    let ping = party.session(0).room().members[1].ping_ms;
    assert!((100..=140).contains(&ping), "{ping} ms");
}

#[test]
fn loading_waits_for_everyone_but_not_for_ever() {
    let mut party = lobby(&["Slow"]);
    party.guests[0].habit = Habit::idles();
    party.session(0).start();
    party.within(4.0, |party| party.state(0) == State::Loading);
    party.run(10.0);
    assert_eq!((party.state(0), party.session(0).match_to_load()), (State::Loading, None));
    party.within(6.0, |party| party.state(0) == State::Playing);

    assert_eq!(party.state(1), State::Loading);
    assert!(party.session(1).loaded(REEF.clone()).is_none(), "that is not the level");
    party.guests[1].habit = Habit::idles();
    party.begin();
    assert_eq!(party.client(0).name(party.slot(1)), "Slow");
}

#[test]
fn a_match_that_nobody_loads_is_called_off() {
    let mut party = lobby(&[]);
    party.session(0).start();
    party.within(4.0, |party| party.state(0) == State::Loading);
    party.within(91.0, |party| party.state(0) == State::Lobby);
}

#[test]
fn a_dedicated_host_goes_round_and_everyone_gets_each_scoreboard() {
    let mut host = plan("salvage", &REEF);
    host.setup.limits.seconds = Some(20);
    let mut party = Party::new(host);
    party.air.medium().weather = Weather::BAD_WIFI;
    let [ann, bob] = ["Ann", "Bob"].map(|name| party.invite(name, Habit::Fights));
    for round in 1..=2 {
        party.within(20.0, |party| [ann, bob].iter().all(|&guest| party.state(guest) == State::Playing));
        assert!(party.session(ann).room().scoreboard.lines.is_empty());
        party.within(30.0, |party| [ann, bob].iter().all(|&guest| matches!(party.state(guest), State::Results { .. })));
        let truth = party.keeper.room();
        assert_eq!((truth.round, truth.scoreboard.standing.ending), (Round(round), Some(Ending::TimeUp)));
        assert!(truth.scoreboard.lines[0].tally.score > 0);
        for guest in [ann, bob] {
            assert_eq!(party.session(guest).room().scoreboard, truth.scoreboard);
            assert_eq!(party.session(guest).reconnects(), 0);
        }
        // Neither asks for the rematch: the host does.
        party.guests.iter_mut().for_each(|guest| guest.habit = Habit::Watches);
        party.run(0.5);
        (0..2).for_each(|guest| party.session(guest).set_ready(false));
        party.within(15.0, |party| party.state(ann) == State::Loading);
        assert!(party.client(ann).is_cut_off());
        party.guests.iter_mut().for_each(|guest| guest.habit = Habit::Fights);
    }
}

#[test]
fn a_late_comer_takes_a_bots_place_and_a_leaver_stays_on_the_scoreboard() {
    let mut host = plan("quiet", &RANGE);
    host.setup.bots = 7;
    let mut party = Party::new(host);
    let ann = party.invite("Ann", Habit::idles());
    party.begin();
    let bots = |party: &Party| party.client(ann).shown().tallies.iter().filter(|(_, tally)| tally.is_bot).count();
    assert_eq!(bots(&party), 7);

    let late = party.invite("Late", Habit::idles());
    party.begin();
    party.run(0.5);
    assert_eq!((bots(&party), party.client(ann).name(party.slot(late))), (6, "Late"));
    party.session(late).leave();
    party.run(0.5);
    assert_eq!((bots(&party), party.names()), (7, vec!["Ann".to_owned()]));

    party.keeper.close();
    party.run(0.5);
    let last = party.session(ann).room().scoreboard.lines.last().cloned().unwrap();
    assert_eq!((last.name.as_str(), last.has_left), ("Late", true));
}

#[test]
fn when_the_host_leaves_everyone_gets_the_scoreboard_and_the_reason() {
    for seed in 1..=10 {
        let mut party = Party::new(HostPlan { seed: Some(seed), ..plan("survival", &REEF) });
        party.air.medium().weather = Weather::BAD_WIFI;
        let guests = ["Ann", "Bob", "Cy"].map(|name| party.invite(name, Habit::Fights));
        party.begin();
        party.run(12.0);
        party.keeper.close();
        party.within(1.0, |party| guests.iter().all(|&guest| party.state(guest) == State::Ended(Failure::HostLeft)));
        let truth = party.keeper.room().scoreboard;
        assert_eq!(truth.lines.len(), 3);
        assert!(party.guests.iter().all(|guest| guest.pilot.scoreboard() == truth));
    }
}
