//! What hiding gains a diver against a rival, and what waiting costs them.

use glam::Vec3;
use shoalfire::game::components::School;
use shoalfire::game::messages::Event;

use crate::arena::{Arena, ANN, BEN};
use crate::scenario::{new_game, CONTENT, LAGOON, LEVELS};

/// A deathmatch in which Ann is in the first school, or so many metres from its middle, and Ben stands in the open.
fn beside_school(offset: f32) -> Arena {
    let mut arena = Arena::started(&LAGOON, "deathmatch", 2);
    arena.wait(3.0);
    keep_places(&mut arena, offset);
    arena
}

fn keep_places(arena: &mut Arena, offset: f32) {
    let school = arena.snapshot.cover.schools[0];
    for (player, aside) in [(ANN, offset), (BEN, 12.0)] {
        let Vec3 { x, z, .. } = school.centre() + school.flank() * aside;
        arena.place(player, x, z);
    }
}

fn damage_of_a_shot(arena: &mut Arena) -> u16 {
    let before = arena.diver(BEN).health;
    arena.shoot(ANN, arena.feet(BEN) + Vec3::Y * 0.8);
    before - arena.diver(BEN).health
}

#[test]
fn opening_fire_from_hiding_hurts_half_as_much_again_until_the_surprise_is_gone() {
    assert_eq!(damage_of_a_shot(&mut beside_school(5.0)), 12);
    let mut arena = beside_school(0.0);
    assert_eq!([(); 4].map(|()| damage_of_a_shot(&mut arena)), [18, 18, 18, 12]);
    assert_eq!(arena.count_events(|event| matches!(event, Event::Hit { ambush: true, .. })), 3);
    arena.wait(3.0);
    keep_places(&mut arena, 0.0);
    assert_eq!(damage_of_a_shot(&mut arena), 18);
}

#[test]
fn a_handicap_of_half_lets_a_diver_take_half_as_much_again() {
    let mut arena = beside_school(5.0);
    arena.game.set_handicap(BEN, 50);
    assert_eq!(damage_of_a_shot(&mut arena), 8);
}

#[test]
fn the_longest_time_in_hiding_is_counted_and_told_too_seldom_to_betray_anyone() {
    let (mut arena, mut told) = (beside_school(0.0), Vec::new());
    for (seconds, offset) in [(12, 0.0), (2, 6.0), (6, 0.0), (10, 6.0)] {
        for _ in 0..seconds * 30 {
            keep_places(&mut arena, offset);
            told.push(arena.snapshot.player_state(ANN).longest_hidden);
        }
    }
    told.dedup();
    assert!(told.len() <= 3 && (11..=13).contains(told.last().unwrap()), "{told:?}");
    assert_eq!(arena.snapshot.player_state(BEN).longest_hidden, 0);
}

#[test]
fn the_range_of_an_ambush_kill_is_kept() {
    let mut arena = beside_school(0.0);
    while arena.diver(BEN).health > 18 {
        damage_of_a_shot(&mut arena);
    }
    arena.wait(3.0);
    keep_places(&mut arena, 0.0);
    arena.shoot(ANN, arena.feet(BEN) + Vec3::Y * 0.8);
    assert_eq!([ANN, BEN].map(|player| arena.snapshot.player_state(player).longest_ambush), [12, 0]);
}

#[test]
fn a_diver_who_only_waits_in_a_school_is_marked_until_they_leave_it_and_one_who_hits_is_not() {
    let wait = |arena: &mut Arena, seconds: u32, offset: f32| {
        (0..seconds * 30).for_each(|_| keep_places(arena, offset));
        arena.snapshot.diver(ANN).unwrap().marked
    };
    let mut arena = beside_school(0.0);
    assert!(!wait(&mut arena, 15, 0.0));
    damage_of_a_shot(&mut arena);
    assert!(!wait(&mut arena, 19, 0.0) && wait(&mut arena, 2, 0.0));
    assert_eq!(damage_of_a_shot(&mut arena), 12, "a marked diver ambushes nobody");
    assert!(wait(&mut arena, 21, 0.0) && !wait(&mut arena, 3, 6.0));
}

#[test]
fn a_mode_adds_low_schools_that_start_apart_and_leaves_the_high_ones_alone() {
    for level in LEVELS.iter() {
        let [usual, crowded] = ["survival", "deathmatch"].map(|mode| {
            let schools = Arena::new(new_game(level, mode, 1), 1, 0).snapshot.cover.schools;
            let is_low = |blueprint| CONTENT.component_of(blueprint).is_some_and(School::hugs_floor);
            schools.into_iter().partition::<Vec<_>, _>(|school| is_low(school.blueprint))
        });
        assert_eq!((crowded.0.len(), crowded.1.len()), (12, usual.1.len()));
        for (index, school) in crowded.0.iter().enumerate().skip(usual.0.len()) {
            assert!(
                crowded.0[..index].iter().all(|other| other.spine[0].distance(school.spine[0]) > 8.0),
                "{}",
                level.name
            );
        }
    }
}
