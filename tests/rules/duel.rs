//! Duel: one against one, round by round.

use glam::{Vec2, Vec3};
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::state::{EndReason, MatchPhase, Winner};

use crate::arena::{Arena, ANN, BEN};
use crate::scenario::{assert_near, new_game, CONTENT, LAGOON, RANGE, REEF};

fn scores(arena: &Arena) -> [u32; 2] {
    [ANN, BEN].map(|player| arena.player_state(player).score)
}

fn outcome(arena: &Arena) -> (Option<EndReason>, Option<Winner>) {
    (arena.match_state().end_reason, arena.match_state().winner)
}

#[test]
fn a_death_ends_the_round_and_three_rounds_win() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    for (round, (winner, loser)) in (1..).zip([(ANN, BEN), (BEN, ANN), (BEN, ANN), (ANN, BEN)]) {
        duel.kill(winner, loser);
        let match_state = duel.match_state();
        assert_eq!(
            (match_state.phase, match_state.mode.round().unwrap(), match_state.winner),
            (MatchPhase::RoundOver, round, Some(Winner::Player(winner)))
        );
        assert_near(duel.wait_for(MatchPhase::Playing), 6.0, 0.02);
        assert!(duel.feet(ANN).distance(duel.feet(BEN)) > 25.0);
        assert_eq!((duel.diver(loser).health, duel.diver(winner).state.ammo[0].magazine), (100, 30));
    }
    duel.kill(BEN, ANN);
    assert_eq!((scores(&duel), outcome(&duel)), ([2, 3], (Some(EndReason::ScoreReached), Some(Winner::Player(BEN)))));
}

#[test]
fn divers_who_kill_each_other_at_once_draw_the_round() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.place(ANN, 0.0, 3.0);
    duel.place(BEN, 0.0, 0.0);
    let volley = [(ANN, BEN), (BEN, ANN)]
        .map(|(shooter, target)| (shooter, duel.firing_at(shooter, duel.chest(target) - Vec3::Y * 0.4)));
    (0..120).for_each(|_| duel.tick(&volley));
    assert_eq!(duel.count_events(|event| *event == Event::RoundEnded { winner: None }), 1);
    assert_eq!((scores(&duel), [ANN, BEN].map(|player| duel.player_state(player).deaths)), ([0, 0], [1, 1]));
    duel.wait_for(MatchPhase::Playing);
    assert_eq!(duel.match_state().mode.round().unwrap(), 2);
}

#[test]
fn late_in_a_round_fish_hide_nobody() {
    let mut duel = Arena::started(&LAGOON, "duel", 2);
    let is_ben_seen = |duel: &mut Arena| {
        let school = duel.snapshot.cover.schools[0];
        let (middle, along) = (school.centre(), (school.spine[0] - school.spine[3]).normalize());
        duel.place(BEN, middle.x, middle.z);
        duel.snapshot.is_seen(duel.snapshot.diver(BEN).unwrap(), middle + along * 12.0, &CONTENT, &LAGOON)
    };
    duel.wait(49.0);
    assert!(!is_ben_seen(&mut duel) && !duel.match_state().mode.reveals_rivals());
    duel.wait(2.0);
    assert!(is_ben_seen(&mut duel) && duel.match_state().mode.reveals_rivals());
}

#[test]
fn when_time_runs_out_the_healthier_wins_and_three_draws_end_the_match() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.place(ANN, 0.0, 5.0);
    duel.place(BEN, 0.0, 0.0);
    duel.shoot(BEN, duel.chest(ANN));
    assert_near(duel.wait_for(MatchPhase::RoundOver), 75.0, 0.3);
    assert_eq!(scores(&duel), [0, 1]);
    duel.wait_for(MatchPhase::Over);
    assert_eq!(
        (duel.match_state().mode.round().unwrap(), outcome(&duel)),
        (4, (Some(EndReason::Stalemate), Some(Winner::Player(BEN))))
    );
}

#[test]
fn a_duel_pauses_while_a_player_is_away_and_resumes_unchanged() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.place(ANN, 0.0, 5.0);
    duel.place(BEN, 0.0, 0.0);
    duel.shoot(ANN, duel.chest(BEN));
    duel.wait(10.0);
    let state = |duel: &Arena| {
        (duel.feet(ANN), duel.feet(BEN), duel.diver(BEN).health, duel.match_state().seconds_left(duel.snapshot.tick))
    };
    let before = state(&duel);

    duel.game.set_away(BEN, true);
    duel.tick(&[]);
    duel.hold(ANN, Command::new(Vec2::Y, 0.0, 0.0), 100.0);
    assert!(duel.match_state().paused && duel.snapshot.diver(BEN).is_none());
    duel.game.set_away(BEN, false);
    assert_near(duel.wait_for(MatchPhase::Playing), 3.0, 0.02);
    assert_eq!((state(&duel), duel.match_state().mode.round().unwrap(), before.2), (before, 1, 88));
}

#[test]
fn going_away_does_not_undo_a_death() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.kill(ANN, BEN);
    duel.game.set_away(BEN, true);
    duel.wait(60.0);
    assert_eq!((scores(&duel), duel.match_state().mode.round().unwrap(), duel.match_state().paused), ([1, 0], 2, true));
    duel.game.set_away(BEN, false);
    duel.wait_for(MatchPhase::Playing);
    assert_eq!(duel.diver(BEN).health, 100);
}

#[test]
fn a_duel_waits_for_a_second_diver_and_has_no_room_for_a_third() {
    let mut duel = Arena::new(new_game(&RANGE, "duel", 1), 1, 0);
    duel.wait(30.0);
    assert!(duel.match_state().paused);
    assert_eq!([duel.game.join("Ben"), duel.game.join("Cat")], [Some(BEN), None]);
    assert_near(duel.wait_for(MatchPhase::Playing), 3.0, 0.02);
}

#[test]
fn a_person_who_leaves_forfeits_even_if_a_bot_takes_the_slot() {
    let mut duel = Arena::started(&RANGE, "duel", 2);
    duel.kill(BEN, ANN);
    duel.game.leave(BEN);
    duel.bots.fill(&mut duel.game, 2);
    duel.tick(&[]);
    assert_eq!(outcome(&duel), (Some(EndReason::Forfeit), Some(Winner::Player(ANN))));
}

#[test]
fn a_person_who_replaces_a_bot_restarts_the_duel() {
    let mut duel = Arena::new(new_game(&REEF, "duel", 1), 0, 2);
    duel.wait_until(300.0, |duel| duel.match_state().mode.round() == Some(3)).unwrap();
    let newcomer = duel.bots.join_human(&mut duel.game, "Ann").unwrap();
    duel.wait_for(MatchPhase::Playing);
    assert_eq!(
        (scores(&duel), duel.match_state().mode.round().unwrap(), duel.diver(newcomer).health),
        ([0, 0], 1, 100)
    );
}
