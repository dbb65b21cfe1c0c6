//! The shark: what it hunts, whom it bites, and whose side it is on.

use glam::Vec3;
use shoalfire::engine::geometry::horizontal;
use shoalfire::game::components::{Buttons, Stance};
use shoalfire::game::messages::{Command, EntityState, Event};

use crate::arena::Arena;
use crate::scenario::{going, holding, new_game, Scenario, BAY, CONTENT, RANGE, REEF};

fn shark(bay: &Scenario) -> EntityState {
    bay.entities_of("shark").next().unwrap()
}

fn bites(bay: &Scenario) -> usize {
    bay.count_events(|event| matches!(event, Event::SharkBit { .. }))
}

/// Throws a lure, and returns where it lands.
fn throw_lure(bay: &mut Scenario) -> Vec3 {
    bay.tick(holding(Buttons::LURE, going(Vec3::ZERO, Vec3::X)));
    bay.play(1.8, Scenario::idle);
    bay.entities_of("lure").next().unwrap().position
}

#[test]
fn the_shark_lives_in_the_reef_in_every_mode_and_is_in_no_wave() {
    for mode in ["survival", "salvage", "deathmatch", "duel"] {
        let arena = Arena::started(&REEF, mode, 2);
        let animals = Vec::from_iter(arena.snapshot.entities.iter().filter(|entity| entity.neutral));
        assert!(
            animals.len() == 1
                && arena.snapshot.is_target(animals[0], None)
                && !arena.snapshot.is_enemy(animals[0], None)
        );
    }
    let wave = |level| Arena::started(level, "survival", 1).match_state().mode.survival().unwrap().machines_left;
    assert_eq!(wave(&BAY), wave(&RANGE));
}

#[test]
fn the_shark_hunts_a_school_when_hungry_rests_between_and_leaves_a_diver_alone() {
    let mut bay = Scenario::on(&BAY);
    bay.play(20.0, Scenario::idle);
    assert_eq!(bites(&bay), 0, "it starts fed");
    let (mut last, mut slow_ticks) = (shark(&bay).position, 0);
    bay.play(280.0, |bay| {
        let entity = shark(bay);
        assert!(!bay.snapshot.is_enemy(&entity, None));
        slow_ticks += u32::from(entity.position.distance(std::mem::replace(&mut last, entity.position)) * 60.0 < 1.5);
        if let [Event::SharkBit { at, .. }, later @ ..] = bay.game.events() {
            assert!(later.contains(&Event::Scared { at: *at }), "it bites where there are no fish");
        }
        bay.idle()
    });
    println!("{} bites, and {} s of rest", bites(&bay), slow_ticks / 60);
    assert!((5..25).contains(&bites(&bay)) && (15..150).contains(&(slow_ticks / 60)) && bay.hits_taken() == 0);
}

#[test]
fn the_shark_bites_a_diver_who_stays_at_a_lure_and_misses_one_who_sidesteps_its_wind_up() {
    for seed in 0..6 {
        let dodges = seed % 2 == 1;
        let mut bay = Scenario::new(new_game(&BAY, "quiet", seed));
        bay.play(seed as f32 * 3.0, Scenario::idle);
        let lure = throw_lure(&mut bay);
        bay.move_diver(lure + Vec3::Z);
        bay.play_until(12.0, Scenario::idle, |bay| shark(bay).stance == Stance::WindingUp).expect("it comes");
        assert!(bay.snapshot.is_enemy(&shark(&bay), None));
        bay.play(0.4, Scenario::idle);
        let aside = horizontal(shark(&bay).position - bay.feet()).normalize().cross(Vec3::Y) * f32::from(dodges);
        bay.play_until(2.0, |_| going(aside, Vec3::X), |bay| bites(bay) > 0).unwrap();
        bay.play(0.1, Scenario::idle);
        assert_eq!(
            (bay.hits_taken(), bay.snapshot.is_enemy(&shark(&bay), None)),
            (usize::from(!dodges), false),
            "seed {seed}"
        );
    }
}

#[test]
fn the_shark_bites_a_machine_at_a_lure_and_the_thrower_scores() {
    let mut bay = Scenario::on(&BAY);
    let lure = throw_lure(&mut bay);
    assert!(lure.distance(bay.feet()) > 6.0);
    let sentry = bay.add_machine("sentry", lure + Vec3::X, Vec3::X * 99.0);
    bay.play_until(14.0, Scenario::idle, |bay| bay.entity(sentry).health == 0.0).expect("it is bitten");
    let killer = CONTENT.blueprints.named("shark").unwrap().id;
    assert_eq!(bay.count_events(|event| matches!(event, Event::Died { killer: by, .. } if by.blueprint == killer)), 1);
    assert_eq!((bay.snapshot.player_state(bay.player).score, bay.hits_taken()), (150, 0));
}

#[test]
fn the_shark_swims_through_an_unattended_lure_and_bites_nobody() {
    let mut bay = Scenario::on(&BAY);
    let lure = throw_lure(&mut bay);
    bay.play_until(14.0, Scenario::idle, |bay| horizontal(shark(bay).position - lure).length() < 2.5)
        .expect("it passes");
    assert_eq!(bay.hits_taken(), 0);
}

#[test]
fn shots_drive_the_shark_from_a_lure_and_cost_it_no_health() {
    let mut bay = Scenario::on(&BAY);
    let lure = throw_lure(&mut bay);
    bay.move_diver(lure);
    bay.play_until(12.0, Scenario::idle, |bay| shark(bay).stance == Stance::WindingUp).unwrap();
    let shoot =
        |bay: &Scenario| -> Command { holding(Buttons::FIRE, bay.aiming_at(shark(bay).position + Vec3::Y * 0.6)) };
    bay.play(0.7, shoot);
    bay.play(3.5, Scenario::idle);
    assert!(shark(&bay).position.distance(lure) > 15.0 && shark(&bay).health == 1.0 && bay.hits_taken() == 0);
}
