//! Teams in a room: dealing them, the evening's tally, latecomers, and a change of host.

use std::collections::BTreeMap;

use shoalfire::game::components::Team::{self, First, Second};
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::game::state::{EndReason, MatchPhase, MatchState, PlayerState, Winner};
use shoalfire::game::Game;
use shoalfire::net::host::HostOptions;
use shoalfire::net::migration::HostDevice::Phone;
use shoalfire::net::room::{Room, RoomStage, Tally};

use crate::sim_party::SimParty;
use crate::sim_room::{host_options, GuestScript, SimRoom, RANGE};

fn team_deathmatch(is_dedicated: bool, bots: usize) -> HostOptions {
    let mut options = HostOptions { is_dedicated, ..host_options("deathmatch", &RANGE) };
    (options.setup.teams, options.setup.bots) = (true, bots);
    options
}

/// A lobby of so many people, of whom guest 0 is the hosting player.
fn lobby(people: usize, bots: usize) -> SimRoom {
    let mut room = SimRoom::new(team_deathmatch(false, bots));
    room.join_as_host("P0", GuestScript::Watches);
    room.wait_for_admission(0);
    for guest in 1..people {
        room.join(&format!("P{guest}"), GuestScript::Watches);
        room.wait_for_admission(guest);
    }
    room.run(0.3);
    room
}

fn dealt(room: &Room) -> Vec<Team> {
    room.members.iter().map(|member| member.team).collect()
}

fn set_team(room: &mut SimRoom, by: usize, guest: usize, team: Team) {
    let member = room.session(guest).me().unwrap().id;
    room.session(by).set_team(member, team);
    room.run(0.3);
}

fn start(room: &mut SimRoom) {
    room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::idles());
    room.wait_for_divers();
}

/// Each player's team, by name.
pub fn sides(game: &Game) -> BTreeMap<String, Option<Team>> {
    game.players().iter().map(|player| (player.name.clone(), player.state.team)).collect()
}

pub fn team_sizes(game: &Game) -> [usize; 2] {
    Team::ALL.map(|team| game.players().on_team(team).count())
}

#[test]
fn only_the_host_deals_the_teams_and_bots_and_latecomers_even_them_out() {
    let mut room = lobby(3, 2);
    assert_eq!(dealt(room.session(2).room()), [First, Second, First]);
    set_team(&mut room, 1, 1, First);
    room.session(1).shuffle_teams();
    room.run(0.3);
    assert_eq!(dealt(room.session(2).room()), [First, Second, First]);
    (0..3).for_each(|guest| set_team(&mut room, 0, guest, Second));
    assert_eq!(dealt(room.session(2).room()), [Second; 3]);

    start(&mut room);
    assert_eq!([0, 1, 2].map(|guest| room.player(guest).state.team), [Some(Second); 3]);
    assert_eq!(team_sizes(room.game()), [2, 3]);
    set_team(&mut room, 0, 1, First);
    let late = room.join("Late", GuestScript::idles());
    room.wait_for_divers();
    room.run(0.3);
    assert_eq!(
        (team_sizes(room.game()), dealt(room.session(late).room())),
        ([3, 3], vec![Second, Second, Second, First])
    );
}

#[test]
fn a_team_with_nobody_to_play_against_is_split() {
    let mut room = lobby(2, 0);
    set_team(&mut room, 0, 1, First);
    start(&mut room);
    assert_eq!(team_sizes(room.game()), [1, 1]);
}

/// Ends the match with these scores, by guest.
fn finish_with(room: &mut SimRoom, scores: &[u32]) {
    for (guest, &score) in scores.iter().enumerate() {
        let slot = room.slot(guest);
        room.server.game_mut().unwrap().credit(slot, &PlayerState { score, ..PlayerState::default() });
    }
    room.guests.iter_mut().for_each(|guest| guest.script = GuestScript::Watches);
    room.session(0).stop();
    room.within(20.0, |room| room.server.room().stage == RoomStage::Results);
    room.run(0.3);
}

#[test]
fn shuffle_parts_the_two_best_of_the_evening_and_offers_another_deal_each_time() {
    let mut room = lobby(4, 0);
    let shuffled = |room: &mut SimRoom| {
        room.session(0).shuffle_teams();
        room.run(0.3);
        dealt(room.session(3).room())
    };
    let (first, second) = (shuffled(&mut room), shuffled(&mut room));
    let is_with_host = |deal: &[Team]| Vec::from_iter(deal.iter().map(|&team| team == deal[0]));
    assert_ne!(is_with_host(&first), is_with_host(&second));

    start(&mut room);
    finish_with(&mut room, &[9, 1, 9, 1]);
    for _ in 0..6 {
        let deal = shuffled(&mut room);
        assert!(deal[0] != deal[2] && deal[1] != deal[3], "{deal:?}");
    }
}

#[test]
fn a_dedicated_host_deals_again_after_each_match() {
    let mut options = team_deathmatch(true, 0);
    options.setup.limits.seconds = Some(3);
    let mut room = SimRoom::new(options);
    for name in ["P0", "P1", "P2", "P3"] {
        let guest = room.join(name, GuestScript::Watches);
        room.wait_for_admission(guest);
    }
    start(&mut room);
    assert_eq!(dealt(&room.server.room()), [First, Second, First, Second]);
    finish_with(&mut room, &[9, 1, 9, 1]);
    let deal = dealt(room.session(0).room());
    assert!(deal[0] != deal[2] && deal[1] != deal[3], "{deal:?}");
}

#[test]
fn a_tally_counts_a_teams_win_and_weighs_every_mode_alike() {
    let outcome = |best: u32| {
        let line = |(name, score, team): (&str, u32, Team)| ScoreLine {
            name: name.to_owned(),
            state: PlayerState { score, team: Some(team), ..PlayerState::default() },
            ..ScoreLine::default()
        };
        let (winner, end_reason) = (Some(Winner::Team(Second)), Some(EndReason::TimeUp));
        let lines = [("Ann", best, First), ("Bob", best / 4, Second)].map(line).into();
        Scoreboard { ticks: 1, match_state: MatchState { winner, end_reason, ..MatchState::default() }, lines }
    };
    let tallies = ["Ann", "Bob", "Cy"].map(|name| {
        let mut tally = Tally::default();
        [8, 12_000, 0].into_iter().for_each(|best| tally.add(name, &outcome(best)));
        [tally.matches, tally.wins, tally.points]
    });
    assert_eq!(tallies, [[2, 0, 200], [2, 2, 50], [0; 3]]);
}

#[test]
fn teams_their_scores_and_the_tally_outlive_a_host() {
    let mut options = team_deathmatch(false, 1);
    options.setup.limits.score = Some(2);
    let mut party = SimParty::open(options);
    (0..3).for_each(|_| _ = party.join(Some(Phone)));
    party.within(90.0, |party| party.hosts().len() == 1 && party.server().room().stage == RoomStage::Results);
    let tallies = |room: Room| {
        Vec::from_iter(room.members.into_iter().filter(|it| it.name != "P0").map(|it| (it.team, it.tally)))
    };
    let mut setup = party.server().room().setup;
    setup.limits.score = Some(50);
    party.session(0).configure(setup).unwrap();
    party.within(90.0, |party| {
        party.is_playing()
            && party.game().match_state().phase == MatchPhase::Playing
            && party.game().match_state().team_scores != Some([0; 2])
    });
    party.run(0.5);
    let (before, mut old_sides, scores) =
        (tallies(party.server().room()), sides(party.game()), party.game().match_state().team_scores.unwrap());
    assert!(
        before.iter().all(|(_, tally)| tally.matches == 1) && before.iter().any(|(_, tally)| tally.wins == 1),
        "{before:?}"
    );

    party.leave(0);
    party.within(6.0, SimParty::is_playing);
    assert_eq!(tallies(party.server().room()), before);
    old_sides.retain(|name, _| ["P1", "P2", "P3"].contains(&name.as_str()));
    assert!(old_sides.iter().all(|(name, team)| sides(party.game())[name] == *team));
    assert!(party.game().match_state().team_scores.unwrap().iter().zip(scores).all(|(now, before)| *now >= before));
    assert_eq!(team_sizes(party.game()), [2, 2]);
}
