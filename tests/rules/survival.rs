//! Co-op survival: reviving, respawning, and the end of the match.

use shoalfire::engine::geometry::{angle_between, yaw_of};
use shoalfire::game::components::PlayerId;
use shoalfire::game::messages::{EntityState, Event};
use shoalfire::game::modes::Checkpoint;
use shoalfire::game::state::{EndReason, MatchPhase};

use crate::arena::{Arena, ANN, BEN, CAT};
use crate::scenario::{assert_near, edited_assets, new_game, Scenario, CONTENT, RANGE, REEF};

/// Ann lies fallen in the middle of the range, far from Ben. The wave is one harmless machine.
fn ann_is_down(machine: &str) -> Arena {
    let assets = edited_assets("modes/survival.ron", "[(\"skitter\", 3)],", &format!("[(\"{machine}\", 1)],"));
    let mut arena = Arena::started_with(&assets, &RANGE, "survival", 1);
    arena.game.join("Ben").unwrap();
    arena.tick(&[]);
    arena.place(BEN, 0.0, 20.0);
    arena.game.kill_diver(ANN).unwrap();
    arena.wait(3.0);
    arena
}

#[test]
fn the_first_wave_comes_from_ahead_and_gives_a_diver_who_stands_still_half_a_minute() {
    for seed in 0..8 {
        let mut reef = Scenario::new(new_game(&REEF, "survival", seed));
        reef.play_until(9.0, Scenario::idle, |reef| reef.snapshot.match_state.mode.wave() == Some(1)).unwrap();
        let first_bite = reef.play_until(30.0, Scenario::idle, |reef| reef.hits_taken() > 0).unwrap();
        let is_in_view = |skitter: EntityState| angle_between(0.0, yaw_of(skitter.position - reef.feet())).abs() < 1.2;
        assert!(reef.entities_of("skitter").all(is_in_view), "seed {seed}");
        let rest =
            reef.play_until(90.0, Scenario::idle, |reef| reef.snapshot.match_state.phase == MatchPhase::Over).unwrap();
        println!("bitten after {first_bite:.1} s, and dead {rest:.1} s later");
        assert!(first_bite + rest > 30.0);
    }
}

#[test]
fn eight_start_together_and_a_late_joiner_spawns_beside_a_teammate() {
    let full = Arena::new(new_game(&REEF, "survival", 1), 8, 0);
    let places = Vec::from_iter((0..8).map(|slot| full.feet(PlayerId(slot))));
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| (1.0..7.0).contains(&other.distance(*place))), "{places:?}");
    }
    let mut arena = ann_is_down("sentry");
    arena.game.join("Cat").unwrap();
    arena.tick(&[]);
    assert!(arena.feet(CAT).distance(arena.feet(BEN)) < 4.0);
}

#[test]
fn a_teammate_who_stands_by_for_three_seconds_revives_the_fallen_where_they_lie() {
    let mut arena = ann_is_down("sentry");
    let place = arena.feet(ANN);
    arena.place(BEN, 2.0, 0.0);
    assert_near(arena.wait_until(9.0, |arena| arena.is_alive(ANN)).unwrap(), 3.0, 0.05);
    assert!(arena.feet(ANN).distance(place) < 0.01 && arena.snapshot.diver(ANN).unwrap().shielded);
    assert_eq!((arena.diver(ANN).health, arena.player_state(ANN).revival_percent), (50, 0));
    assert_eq!((arena.player_state(BEN).revives, arena.player_state(BEN).score), (1, 100));
    assert_eq!(arena.count_events(|event| *event == Event::Revived { player: ANN, by: BEN, points: 100 }), 1);
}

#[test]
fn revive_progress_drains_while_the_teammate_steps_away() {
    let mut arena = ann_is_down("sentry");
    for (distance, seconds, percent) in [(3.0, 5.0, 0.0), (2.0, 2.4, 80.0), (3.0, 0.9, 50.0), (2.0, 0.6, 70.0)] {
        arena.place(BEN, distance, 0.0);
        arena.wait(seconds);
        assert_near(arena.player_state(ANN).revival_percent.into(), percent, 1.0);
    }
}

#[test]
fn a_bot_comes_from_afar_to_revive() {
    let mut arena = ann_is_down("runner");
    arena.bots.fill(&mut arena.game, 3);
    arena.wait_until(12.0, |arena| arena.is_alive(ANN)).unwrap();
    assert_eq!(arena.player_state(CAT).revives, 1);
}

#[test]
fn the_fallen_respawn_at_full_health_when_the_wave_is_cleared() {
    let mut arena = ann_is_down("sentry");
    let machine = arena.snapshot.entities.iter().find(|entity| arena.snapshot.is_enemy(entity, None)).copied().unwrap();
    arena.place(BEN, machine.position.x, machine.position.z - 4.0);
    while arena.match_state().phase == MatchPhase::Playing {
        assert!(!arena.is_alive(ANN) && arena.player_state(BEN).shots < 30);
        arena.shoot(BEN, machine.chest(&CONTENT));
    }
    assert_eq!((arena.diver(ANN).health, arena.player_state(ANN).score), (100, 100));
    assert!(arena.feet(ANN).distance(arena.feet(BEN)) < 5.0);
}

#[test]
fn survival_ends_when_the_last_diver_falls_leaves_or_keeps_a_fallen_person_waiting() {
    let departures: [fn(&mut Arena); 3] =
        [|arena| _ = arena.game.kill_diver(BEN), |arena| arena.game.leave(BEN), |arena| arena.game.set_away(BEN, true)];
    for depart in departures {
        let mut arena = ann_is_down("sentry");
        assert_eq!(arena.match_state().phase, MatchPhase::Playing);
        depart(&mut arena);
        arena.wait(0.1);
        assert_eq!(
            (arena.match_state().phase, arena.match_state().end_reason),
            (MatchPhase::Over, Some(EndReason::AllDown))
        );
    }
}

#[test]
fn survival_also_ends_when_the_last_diver_falls_before_or_between_waves() {
    for (cleared, seconds) in [(0, 4.0), (3, 0.1)] {
        let mut game = new_game(&RANGE, "survival", 1);
        game.join("Ann").unwrap();
        game.resume(ANN, &Checkpoint { cleared, health: 100, ..Checkpoint::default() });
        let mut arena = Arena::new(game, 0, 0);
        arena.game.kill_diver(ANN).unwrap();
        arena.wait(seconds);
        assert_eq!(arena.match_state().end_reason, Some(EndReason::AllDown));
    }
}

#[test]
fn survival_waits_for_the_only_person_even_after_their_bots_have_fallen() {
    let mut arena = Arena::new(new_game(&REEF, "survival", 1), 1, 1).after_countdown();
    arena.game.set_away(ANN, true);
    arena.game.kill_diver(BEN).unwrap();
    arena.wait(100.0);
    assert_eq!((arena.match_state().phase, arena.match_state().paused), (MatchPhase::Playing, true));
    arena.game.set_away(ANN, false);
    arena.wait(0.1);
    assert_eq!(
        (arena.match_state().phase, arena.match_state().paused, arena.is_alive(ANN)),
        (MatchPhase::Playing, false, true)
    );
}
