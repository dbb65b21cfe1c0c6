//! Pickups in the level, and those that wrecks drop.

use glam::Vec3;
use shoalfire::game::components::Buttons;
use shoalfire::game::messages::Event;

use crate::scenario::{holding, Scenario, RANGE};

const AMMO: Vec3 = Vec3::new(-20.0, 0.0, -10.0);
const HEALTH: Vec3 = Vec3::new(-20.0, 0.0, 0.0);
const LURES: Vec3 = Vec3::new(-20.0, 0.0, 10.0);

fn visit(range: &mut Scenario, place: Vec3) {
    range.move_diver(place);
    range.play(0.1, Scenario::idle);
}

#[test]
fn a_diver_who_needs_nothing_takes_nothing() {
    let mut range = Scenario::on(&RANGE);
    for place in [AMMO, HEALTH, LURES] {
        visit(&mut range, place);
    }
    assert_eq!(range.count_events(|event| matches!(event, Event::PickedUp { .. })), 0);
}

#[test]
fn ammunition_fills_the_reserve_and_comes_back_in_half_a_minute() {
    let mut range = Scenario::on(&RANGE);
    let reserve = |range: &Scenario| range.diver().state.ammo[0].reserve;
    range.play_until(30.0, |range| holding(Buttons::FIRE, range.idle()), |range| reserve(range) == 30).unwrap();
    visit(&mut range, AMMO);
    assert_eq!((reserve(&range), range.entities_of("ammo_cache").count()), (90, 0));
    let wait = range.play_until(40.0, Scenario::idle, |range| reserve(range) != 90).unwrap();
    assert_eq!((reserve(&range), wait.round()), (120, 30.0));
}

#[test]
fn only_a_pickup_heals() {
    let mut range = Scenario::on(&RANGE);
    range.add_machine("lancer", Vec3::NEG_Z * 12.0, Vec3::ZERO);
    range.play_until(20.0, Scenario::idle, |range| range.hits_taken() == 2).unwrap();
    range.move_diver(Vec3::X * 26.0);
    range.play(3.0, Scenario::idle);
    assert_eq!(range.diver().health, 60);
    visit(&mut range, HEALTH);
    assert_eq!(range.diver().health, 95);
}

#[test]
fn a_diver_has_two_lures_and_can_find_another() {
    let mut range = Scenario::on(&RANGE);
    for _ in 0..3 {
        range.play(0.5, |range| holding(Buttons::LURE, range.idle()));
        range.tick(range.idle());
    }
    assert_eq!((range.diver().state.lures, range.entities_of("lure").count()), (0, 2));
    visit(&mut range, LURES);
    assert_eq!(range.diver().state.lures, 1);
}

#[test]
fn wrecks_drop_supplies_that_settle_and_can_be_taken() {
    let mut range = Scenario::on(&RANGE);
    range.equip("harpoon");
    for _ in 0..4 {
        range.add_machine("sentry", Vec3::NEG_Z * 8.0, Vec3::ZERO);
        range.tick(holding(Buttons::FIRE, range.aiming_at(Vec3::new(0.0, 2.72, -8.0))));
        range.play(2.5, |range| holding(Buttons::RELOAD, range.idle()));
    }
    let scrap = range.entities_of("ammo_scrap").next().expect("four Lancers drop some ammunition");
    assert!(scrap.position.y.abs() < 0.05);
    visit(&mut range, scrap.position);
    assert!(range.diver().state.ammo[1].reserve > 12 && range.snapshot.entity(scrap.id).is_none());
}
