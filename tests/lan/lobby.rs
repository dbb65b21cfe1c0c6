//! From the lobby through a match and round again.

use shoalfire::game::content::modes::{MatchLimits, ModeKind};
use shoalfire::game::content::Difficulty;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::EndReason;
use shoalfire::net::disconnect::DisconnectReason;
use shoalfire::net::host::HostOptions;
use shoalfire::net::room::{ChatPhrase, MatchId, RoomStage};
use shoalfire::net::session::SessionState;

use crate::sim_network::LinkConditions;
use crate::sim_room::{host_options, GuestScript, SimRoom, RANGE, REEF};

/// A room with a hosting player, who is guest 0, and other guests. None does anything unbidden.
pub fn lobby(others: &[&str]) -> SimRoom {
    let mut room = SimRoom::new(HostOptions { is_dedicated: false, ..host_options("quiet", &RANGE) });
    let host = room.join_as_host("Hana", GuestScript::Watches);
    assert_eq!(room.wait_for_admission(host), SessionState::Lobby);
    for name in others {
        let guest = room.join(name, GuestScript::Watches);
        assert_eq!(room.wait_for_admission(guest), SessionState::Lobby);
    }
    room.run(0.3);
    room
}

fn countdown(room: &SimRoom) -> Option<f32> {
    match room.state(1) {
        SessionState::Countdown { seconds_left } => Some(seconds_left),
        _ => None,
    }
}

fn set_ready(room: &mut SimRoom, guest: usize, is_ready: bool) {
    room.session(guest).set_ready(is_ready);
    room.run(0.3);
}

#[test]
fn the_countdown_follows_the_ready_marks() {
    let mut room = lobby(&["Ann", "Bob"]);
    set_ready(&mut room, 1, true);
    set_ready(&mut room, 2, true);
    assert_eq!(countdown(&room), None, "the hosting player may still be choosing");
    assert_eq!(
        Vec::from_iter(room.session(0).room().members.iter().map(|member| member.is_ready)),
        [false, true, true]
    );

    set_ready(&mut room, 2, false);
    set_ready(&mut room, 0, true);
    assert!(countdown(&room).unwrap() > 15.0, "Bob gets a while");
    set_ready(&mut room, 1, false);
    assert_eq!(countdown(&room), None, "one ready diver is too few");

    set_ready(&mut room, 1, true);
    set_ready(&mut room, 2, true);
    let left = countdown(&room).unwrap();
    let taken = room.within(3.0, |room| room.state(1) == SessionState::Loading);
    assert!((taken - left).abs() < 0.2, "it showed {left} s and took {taken}");
}

#[test]
fn a_dedicated_host_counts_its_bots_as_ready_divers() {
    for (bots, stage) in [(0, RoomStage::Lobby), (2, RoomStage::Playing)] {
        let mut host = host_options("quiet", &RANGE);
        host.setup.bots = bots;
        let mut room = SimRoom::new(host);
        room.run(5.0);
        assert_eq!(room.server.room().stage, RoomStage::Lobby, "bots never start by themselves");
        room.join("Ann", GuestScript::idles());
        room.run(5.0);
        assert_eq!(room.server.room().stage, stage);
        assert!(room.server.game().is_none_or(|game| game.players().iter().len() == 3));
    }
}

#[test]
fn only_the_hosting_player_sets_up_starts_stops_and_kicks() {
    let mut room = lobby(&["Ann", "Bob"]);
    let limits = MatchLimits { score: Some(7), seconds: Some(45) };
    let choice = MatchSetup {
        mode: "deathmatch".to_owned(),
        level: "range".to_owned(),
        difficulty: Difficulty::Hard,
        bots: 2,
        limits,
        teams: true,
        mutators: vec!["night".to_owned()],
        day: None,
    };
    let bob = room.session(2).me().unwrap().id;
    room.session(1).configure(choice.clone()).unwrap();
    room.session(1).kick(bob);
    room.session(1).start();
    room.run(1.0);
    assert_eq!((room.state(2), room.server.room().setup.mode.as_str()), (SessionState::Lobby, "quiet"));

    set_ready(&mut room, 1, true);
    room.session(0).configure(choice.clone()).unwrap();
    room.run(0.3);
    assert_eq!(room.session(2).room().setup, choice);
    assert!(!room.session(1).me().unwrap().is_ready, "she was ready for another mode");

    room.session(0).start();
    room.within(0.5, |room| countdown(room).is_some());
    room.session(0).stop();
    room.within(0.5, |room| room.state(1) == SessionState::Lobby);

    room.session(0).start();
    room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::idles());
    room.wait_for_divers();
    let match_state = room.client(2).interpolated().match_state;
    assert_eq!(
        (match_state.mode.kind(), match_state.score_limit, room.game().players().iter().len()),
        (ModeKind::Deathmatch, Some(7), 5)
    );
    room.session(1).stop();
    room.run(0.5);
    assert_eq!(room.state(2), SessionState::Playing);
    room.session(0).stop();
    room.within(0.5, |room| matches!(room.state(2), SessionState::Results { .. }));
    assert_eq!(room.session(2).room().scoreboard.lines.len(), 5);
}

#[test]
fn chat_reaches_everyone_in_order_and_cannot_flood() {
    let mut room = lobby(&["Ann"]);
    room.network.state().conditions = LinkConditions::BAD_WIFI;
    ChatPhrase::ALL.into_iter().for_each(|phrase| room.session(1).say(phrase));
    room.run(1.5);
    room.session(0).say(ChatPhrase::Goodbye);
    room.run(1.5);
    for guest in &room.guests {
        let heard = Vec::from_iter(guest.bot.session.chat().iter().map(|line| (line.name.as_str(), line.phrase)));
        let said = ChatPhrase::ALL[..4].iter().map(|&phrase| ("Ann", phrase)).chain([("Hana", ChatPhrase::Goodbye)]);
        assert_eq!(heard, Vec::from_iter(said));
    }
}

#[test]
fn the_roster_shows_each_round_trip() {
    let mut room = lobby(&["Ann"]);
    room.network.state().conditions.delay = 0.05;
    room.run(8.0);
    let ping = room.session(0).room().members[1].ping_ms;
    assert!((100..=140).contains(&ping), "{ping} ms");
}

#[test]
fn loading_waits_for_everyone_but_not_for_ever() {
    let mut room = lobby(&["Slow"]);
    room.guests[0].script = GuestScript::idles();
    room.session(0).start();
    room.within(4.0, |room| room.state(0) == SessionState::Loading);
    room.run(10.0);
    assert_eq!((room.state(0), room.session(0).match_to_load()), (SessionState::Loading, None));
    room.within(6.0, |room| room.state(0) == SessionState::Playing);

    assert_eq!(room.state(1), SessionState::Loading);
    assert!(room.session(1).enter_match(REEF.clone()).is_none(), "that is not the level");
    room.guests[1].script = GuestScript::idles();
    room.wait_for_divers();
    assert_eq!(room.client(0).name(room.slot(1)), "Slow");
}

#[test]
fn a_match_that_nobody_loads_is_called_off() {
    let mut room = lobby(&[]);
    room.session(0).start();
    room.within(4.0, |room| room.state(0) == SessionState::Loading);
    room.within(91.0, |room| room.state(0) == SessionState::Lobby);
}

#[test]
fn a_dedicated_host_goes_round_and_everyone_gets_each_scoreboard() {
    let mut host = host_options("salvage", &REEF);
    host.setup.limits.seconds = Some(20);
    let mut room = SimRoom::new(host);
    room.network.state().conditions = LinkConditions::BAD_WIFI;
    let [ann, bob] = ["Ann", "Bob"].map(|name| room.join(name, GuestScript::Fights));
    for round in 1..=2 {
        room.within(20.0, |room| [ann, bob].iter().all(|&guest| room.state(guest) == SessionState::Playing));
        assert!(room.session(ann).room().scoreboard.lines.is_empty());
        room.within(30.0, |room| {
            [ann, bob].iter().all(|&guest| matches!(room.state(guest), SessionState::Results { .. }))
        });
        let truth = room.server.room();
        assert_eq!(
            (truth.match_id, truth.scoreboard.match_state.end_reason),
            (MatchId(round), Some(EndReason::TimeUp))
        );
        assert!(truth.scoreboard.lines[0].state.score > 0);
        for guest in [ann, bob] {
            assert_eq!(room.session(guest).room().scoreboard, truth.scoreboard);
            assert_eq!(room.session(guest).reconnects(), 0);
        }
        // Neither asks for the rematch: the host does.
        room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::Watches);
        room.run(0.5);
        (0..2).for_each(|guest| room.session(guest).set_ready(false));
        room.within(30.0, |room| room.state(ann) == SessionState::Loading);
        assert!(room.client(ann).is_disconnected());
        room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::Fights);
    }
}

#[test]
fn a_late_comer_takes_a_bots_place_and_a_leaver_stays_on_the_scoreboard() {
    let mut host = host_options("quiet", &RANGE);
    host.setup.bots = 7;
    let mut room = SimRoom::new(host);
    let ann = room.join("Ann", GuestScript::idles());
    room.wait_for_divers();
    let bots =
        |room: &SimRoom| room.client(ann).interpolated().players.iter().filter(|(_, state)| state.is_bot).count();
    assert_eq!(bots(&room), 7);

    let late = room.join("Late", GuestScript::idles());
    room.wait_for_divers();
    room.run(0.5);
    assert_eq!((bots(&room), room.client(ann).name(room.slot(late))), (6, "Late"));
    room.session(late).leave();
    room.run(0.5);
    assert_eq!((bots(&room), room.names()), (7, vec!["Ann".to_owned()]));

    room.server.close();
    room.run(0.5);
    let last = room.session(ann).room().scoreboard.lines.last().cloned().unwrap();
    assert_eq!((last.name.as_str(), last.has_left), ("Late", true));
}

#[test]
fn when_the_host_leaves_everyone_gets_the_scoreboard_and_the_reason() {
    for seed in 1..=10 {
        let mut room = SimRoom::new(HostOptions { seed: Some(seed), ..host_options("survival", &REEF) });
        room.network.state().conditions = LinkConditions::BAD_WIFI;
        let guests = ["Ann", "Bob", "Cy"].map(|name| room.join(name, GuestScript::Fights));
        room.wait_for_divers();
        room.run(12.0);
        room.server.close();
        room.within(1.0, |room| {
            guests.iter().all(|&guest| room.state(guest) == SessionState::Ended(DisconnectReason::HostLeft))
        });
        let truth = room.server.room().scoreboard;
        assert_eq!(truth.lines.len(), 3);
        assert!(room.guests.iter().all(|guest| guest.bot.scoreboard() == truth));
    }
}
