//! One against one, round by round.

use glam::{Vec2, Vec3};
use shoalfire::game::diver::Command;
use shoalfire::game::events::Event;
use shoalfire::game::modes::{Ending, Phase};
use shoalfire::game::players::PlayerId;

use crate::arena::{Arena, ANN, BEN};
use crate::scenario::{assert_near, game, CONTENT, LAGOON, RANGE, REEF};

fn scores(arena: &Arena) -> [u32; 2] {
    [ANN, BEN].map(|player| arena.tally(player).score)
}

fn outcome(arena: &Arena) -> (Option<Ending>, Option<PlayerId>) {
    (arena.standing().ending, arena.standing().winner)
}

#[test]
fn a_death_ends_the_round_and_three_rounds_win() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    for (round, (winner, loser)) in (1..).zip([(ANN, BEN), (BEN, ANN), (BEN, ANN), (ANN, BEN)]) {
        duel.kill(winner, loser);
        let standing = duel.standing();
        assert_eq!((standing.phase, standing.round, standing.winner), (Phase::RoundOver, round, Some(winner)));
        assert_near(duel.wait_for(Phase::Fighting), 6.0, 0.02);
        assert!(duel.feet(ANN).distance(duel.feet(BEN)) > 25.0);
        assert_eq!((duel.diver(loser).health, duel.diver(winner).suit.ammo[0].magazine), (100, 30));
    }
    duel.kill(BEN, ANN);
    assert_eq!((scores(&duel), outcome(&duel)), ([2, 3], (Some(Ending::ScoreReached), Some(BEN))));
}

#[test]
fn divers_who_kill_each_other_at_once_draw_the_round() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.place(ANN, 0.0, 3.0);
    duel.place(BEN, 0.0, 0.0);
    let volley = [(ANN, BEN), (BEN, ANN)]
        .map(|(shooter, mark)| (shooter, duel.firing_at(shooter, duel.chest(mark) - Vec3::Y * 0.4)));
    (0..120).for_each(|_| duel.tick(&volley));
    assert_eq!(duel.count(|event| *event == Event::RoundEnded { winner: None }), 1);
    assert_eq!((scores(&duel), [ANN, BEN].map(|player| duel.tally(player).deaths)), ([0, 0], [1, 1]));
    duel.wait_for(Phase::Fighting);
    assert_eq!(duel.standing().round, 2);
}

#[test]
fn late_in_a_round_fish_hide_nobody() {
    let mut duel = Arena::started(&LAGOON, "duel", 2);
    let is_ben_seen = |duel: &mut Arena| {
        let school = duel.now.cover.schools[0];
        let (middle, along) = (school.middle(), (school.spine[0] - school.spine[3]).normalize());
        duel.place(BEN, middle.x, middle.z);
        duel.now.is_seen(duel.now.diver(BEN).unwrap(), middle + along * 12.0, &CONTENT, &LAGOON)
    };
    duel.wait(49.0);
    assert!(!is_ben_seen(&mut duel) && !duel.standing().exposed);
    duel.wait(2.0);
    assert!(is_ben_seen(&mut duel) && duel.standing().exposed);
}

#[test]
fn when_time_runs_out_the_healthier_wins_and_three_draws_end_the_match() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.place(ANN, 0.0, 5.0);
    duel.place(BEN, 0.0, 0.0);
    duel.shoot(BEN, duel.chest(ANN));
    assert_near(duel.wait_for(Phase::RoundOver), 75.0, 0.3);
    assert_eq!(scores(&duel), [0, 1]);
    duel.wait_for(Phase::Over);
    assert_eq!((duel.standing().round, outcome(&duel)), (4, (Some(Ending::Stalemate), Some(BEN))));
}

#[test]
fn it_stands_still_while_one_is_away_and_goes_on_as_it_was() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.place(ANN, 0.0, 5.0);
    duel.place(BEN, 0.0, 0.0);
    duel.shoot(ANN, duel.chest(BEN));
    duel.wait(10.0);
    let state = |duel: &Arena| {
        (duel.feet(ANN), duel.feet(BEN), duel.diver(BEN).health, duel.standing().seconds_left(duel.now.tick))
    };
    let before = state(&duel);

    duel.game.set_away(BEN, true);
    duel.tick(&[]);
    duel.hold(ANN, Command::new(Vec2::Y, 0.0, 0.0), 100.0);
    assert!(duel.standing().paused && duel.now.diver(BEN).is_none());
    duel.game.set_away(BEN, false);
    assert_near(duel.wait_for(Phase::Fighting), 3.0, 0.02);
    assert_eq!((state(&duel), duel.standing().round, before.2), (before, 1, 88));
}

#[test]
fn going_away_does_not_undo_a_death() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.kill(ANN, BEN);
    duel.game.set_away(BEN, true);
    duel.wait(60.0);
    assert_eq!((scores(&duel), duel.standing().round, duel.standing().paused), ([1, 0], 2, true));
    duel.game.set_away(BEN, false);
    duel.wait_for(Phase::Fighting);
    assert_eq!(duel.diver(BEN).health, 100);
}

#[test]
fn it_waits_for_a_second_diver_and_has_no_room_for_a_third() {
    let mut duel = Arena::of(game(&RANGE, "duel", 1), 1, 0);
    duel.wait(30.0);
    assert!(duel.standing().paused);
    assert_eq!([duel.game.join("Ben"), duel.game.join("Cat")], [Some(BEN), None]);
    assert_near(duel.wait_for(Phase::Fighting), 3.0, 0.02);
}

#[test]
fn a_person_who_leaves_forfeits_even_if_a_bot_takes_the_slot() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.kill(BEN, ANN);
    duel.game.leave(BEN);
    duel.crew.fill(&mut duel.game, 2);
    duel.tick(&[]);
    assert_eq!(outcome(&duel), (Some(Ending::Forfeit), Some(ANN)));
}

#[test]
fn a_person_who_takes_the_place_of_a_bot_starts_level() {
    let mut duel = Arena::of(game(&REEF, "duel", 1), 0, 2);
    duel.wait_until(300.0, |duel| duel.standing().round == 3).unwrap();
    let newcomer = duel.crew.admit(&mut duel.game, "Ann").unwrap();
    duel.wait_for(Phase::Fighting);
    assert_eq!((scores(&duel), duel.standing().round, duel.diver(newcomer).health), ([0, 0], 1, 100));
}
