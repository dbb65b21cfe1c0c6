//! Deathmatch: divers against divers, with respawns.

use glam::{Vec2, Vec3};
use shoalfire::game::components::{Buttons, PlayerId};
use shoalfire::game::content::modes::MatchLimits;
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::state::{EndReason, MatchPhase, Winner};
use shoalfire::game::ticks;

use crate::arena::{Arena, ANN, BEN, CAT};
use crate::scenario::{assert_near, holding, new_game, CONTENT, RANGE, REEF};
use shoalfire::game::setup::MatchSetup;

/// A deathmatch on the range with these limits, and three divers whose spawn shields have run out.
fn with_limits(score: u32, seconds: u32) -> Arena {
    let limits = MatchLimits { score: Some(score), seconds: Some(seconds) };
    let setup = MatchSetup { limits, ..MatchSetup::for_mode("deathmatch") };
    let mut arena = Arena::new(setup.create_game(&CONTENT, RANGE.clone(), 1).unwrap(), 3, 0).after_countdown();
    arena.wait(3.0);
    arena
}

#[test]
fn during_the_countdown_a_diver_looks_around_but_neither_moves_nor_fires() {
    let mut arena = Arena::new(new_game(&RANGE, "deathmatch", 1), 2, 0);
    let (start, charge) = (arena.feet(ANN), holding(Buttons::FIRE, Command::new(Vec2::Y, 1.0, 0.0)));
    arena.hold(ANN, charge, 2.9);
    assert_eq!((arena.feet(ANN), arena.player_state(ANN).shots), (start, 0));
    assert_eq!(arena.match_state().seconds_left(arena.snapshot.tick), 1);
    assert_near(arena.diver(ANN).body.yaw, 1.0, 0.01);
    arena.hold(ANN, charge, 1.0);
    assert!(arena.feet(ANN).distance(start) > 3.0 && arena.player_state(ANN).shots > 0);
    assert_eq!(arena.count_events(|event| *event == Event::Started), 1);
}

#[test]
fn a_client_cannot_escape_a_freeze_by_lying_about_its_view_tick() {
    let mut arena = Arena::new(new_game(&RANGE, "duel", 1), 1, 0);
    arena.wait(2.5);
    let start = arena.diver(ANN).body.position;
    for view_tick_sixteenths in [0, u32::MAX].repeat(30) {
        arena.game.tick(&[(ANN, Command { view_tick_sixteenths, ..Command::new(Vec2::Y, 0.0, 0.0) })]);
    }
    assert_eq!(arena.diver(ANN).body.position, start);
}

#[test]
fn a_kill_names_both_divers_and_the_weapon_and_the_counts_outlast_the_bodies() {
    let mut arena = with_limits(10, 300);
    arena.kill(ANN, BEN);
    let Some(&Event::Died { victim, killer, weapon, points, .. }) = arena.events.last() else { panic!("nobody died") };
    assert_eq!((killer.player, victim.player, weapon, points), (Some(ANN), Some(BEN), Some(0), 1));
    assert_eq!(arena.player_state(BEN).respawn_tick, Some(arena.snapshot.tick + ticks(3.0)));
    assert_near(arena.wait_until(9.0, |arena| arena.is_alive(BEN)).unwrap(), 3.0, 0.02);

    let earned = arena.player_state(ANN);
    assert!(earned.hits >= 9 && earned.shots >= earned.hits);
    arena.kill(BEN, ANN);
    arena.wait(3.1);
    let (ann, ben) = (arena.player_state(ANN), arena.player_state(BEN));
    assert_eq!([ann.score, ann.kills, ann.deaths, ann.shots, ann.hits], [1, 1, 1, earned.shots, earned.hits]);
    assert_eq!([ben.score, ben.deaths, arena.diver(ANN).health.into()], [1, 1, 100]);
}

#[test]
fn a_respawned_diver_is_shielded_until_they_fire_or_time_runs_out() {
    for fires in [false, true] {
        let mut arena = with_limits(10, 300);
        arena.kill(ANN, BEN);
        arena.wait_until(9.0, |arena| arena.is_alive(BEN)).unwrap();
        arena.place(BEN, 0.0, 0.0);
        arena.shoot(ANN, arena.chest(BEN));
        assert!(arena.snapshot.diver(BEN).unwrap().shielded && !arena.is_enemy(ANN, BEN));
        assert_eq!(arena.diver(BEN).health, 100);
        if fires {
            arena.shoot(BEN, Vec3::Y * 50.0);
        } else {
            assert_near(arena.wait_until(9.0, |arena| arena.is_enemy(ANN, BEN)).unwrap(), 2.27, 0.05);
        }
        arena.shoot(ANN, arena.chest(BEN));
        assert_eq!(arena.diver(BEN).health, 88);
    }
}

#[test]
fn divers_are_enemies_only_in_versus_modes_and_only_enemies_are_hurt() {
    for (mode, are_enemies) in [("quiet", false), ("salvage", false), ("deathmatch", true), ("duel", true)] {
        let mut arena = Arena::new(new_game(&RANGE, mode, 1), 2, 0);
        assert!(!arena.is_enemy(ANN, BEN), "{mode}");
        arena.wait(6.5);
        arena.place(ANN, 0.0, 5.0);
        arena.place(BEN, 0.0, 0.0);
        arena.shoot(ANN, arena.chest(BEN));
        assert_eq!([arena.is_enemy(ANN, BEN), arena.diver(BEN).health < 100], [are_enemies; 2], "{mode}");
        assert!(!arena.is_enemy(ANN, ANN) && arena.diver(ANN).health == 100, "{mode}");
    }
}

#[test]
fn sixteen_start_apart_and_the_dead_respawn_far_from_every_enemy() {
    let clearance = |arena: &Arena, id: PlayerId| {
        let others = arena
            .snapshot
            .entities
            .iter()
            .filter(|other| other.health > 0.0 && other.player.is_some_and(|other| other != id));
        others.map(|other| other.position.distance(arena.feet(id))).fold(f32::MAX, f32::min)
    };
    let full = Arena::new(new_game(&REEF, "deathmatch", 1), 16, 0);
    assert!((0..16).all(|slot| clearance(&full, PlayerId(slot)) > 12.0));

    let (mut arena, mut was_alive, mut gaps) =
        (Arena::new(new_game(&REEF, "deathmatch", 1), 0, 4), [true; 4], Vec::new());
    arena.wait_until(300.0, |arena| {
        for (was_alive, id) in was_alive.iter_mut().zip((0..).map(PlayerId)) {
            if !std::mem::replace(was_alive, arena.is_alive(id)) && *was_alive {
                gaps.push(clearance(arena, id));
            }
        }
        gaps.len() >= 20
    });
    assert!(gaps.len() >= 20 && gaps.iter().all(|&gap| gap > 20.0), "{gaps:?}");
}

#[test]
fn the_score_limit_ends_the_match_and_then_nothing_counts() {
    let mut arena = with_limits(2, 300);
    arena.kill(ANN, BEN);
    assert_eq!((arena.match_state().phase, arena.match_state().score_limit), (MatchPhase::Playing, Some(2)));
    arena.place(CAT, -20.0, -20.0);
    arena.wait(6.0);
    arena.kill(ANN, BEN);
    assert_eq!(
        (arena.match_state().end_reason, arena.match_state().winner),
        (Some(EndReason::ScoreReached), Some(Winner::Player(ANN)))
    );

    let board = arena.snapshot.players.clone();
    arena.place(CAT, 0.0, -5.0);
    arena.hold(CAT, arena.firing_at(CAT, arena.chest(ANN)), 5.0);
    assert_eq!((&arena.snapshot.players, arena.diver(ANN).health), (&board, 100));
}

#[test]
fn when_time_runs_out_the_leader_wins_and_a_tie_is_a_draw() {
    for winner in [Some(Winner::Player(BEN)), None] {
        let mut arena = with_limits(10, 20);
        if winner.is_some() {
            arena.kill(BEN, ANN);
        }
        arena.wait_for(MatchPhase::Over);
        assert_eq!(arena.snapshot.tick, ticks(3.0 + 20.0));
        assert_eq!((arena.match_state().end_reason, arena.match_state().winner), (Some(EndReason::TimeUp), winner));
    }
}

#[test]
fn limits_from_a_host_are_clamped() {
    let wild = MatchLimits { score: Some(0), seconds: Some(u32::MAX) };
    let limits = ["survival", "salvage", "deathmatch", "duel"]
        .map(|mode| CONTENT.mode(mode).unwrap().with_limits(wild).limits());
    let day = Some(86_400);
    assert_eq!(
        limits.map(|limits| (limits.score, limits.seconds)),
        [(None, None), (None, day), (Some(1), day), (Some(1), None)]
    );
}
