//! Hitscan shots, hitboxes, reloads and melee, on a flat range with targets that stand still.

use glam::Vec3;
use shoalfire::game::components::{Ammo, Body, Buttons, DiverState, HitZone, Stance};
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::rules::{step, StepEvents};
use shoalfire::game::{ticks, TICK_SECONDS};

use crate::scenario::{assert_near, holding, Scenario, CONTENT, RANGE};

/// The damage of one shot at a dummy `distance` metres away.
fn damage(weapon: &str, buttons: Buttons, distance: f32) -> f32 {
    let mut range = Scenario::on(&RANGE);
    let dummy = range.add_machine("dummy", Vec3::NEG_Z * distance, Vec3::ZERO);
    range.equip(weapon);
    range.tick(holding(buttons, range.idle()));
    range.damage_to(dummy)
}

/// Holds `buttons` on a diver outside any match, and returns the events of each tick.
fn hold(state: &mut DiverState, buttons: Buttons, seconds: f32) -> Vec<StepEvents> {
    let (mut body, command) = (Body::default(), Command { buttons, weapon: state.weapon, ..Command::default() });
    (0..ticks(seconds)).map(|_| step(&mut body, state, &command, &CONTENT.diver, &RANGE)).collect()
}

fn shots(events: &[StepEvents]) -> usize {
    events.iter().filter(|events| events.shot.is_some()).count()
}

fn state_holding(weapon: u8) -> DiverState {
    DiverState { weapon, ..DiverState::new(&CONTENT.diver) }
}

#[test]
fn each_weapon_does_its_damage_within_its_range() {
    for (weapon, buttons, distance, expected) in [
        ("needler", Buttons::FIRE, 30.0, 12.0),
        ("harpoon", Buttons::FIRE, 30.0, 80.0),
        ("scatter", Buttons::FIRE, 5.0, 81.0),
        ("scatter", Buttons::FIRE, 30.0, 0.0),
        ("needler", Buttons::STRIKE, 2.5, 56.0),
        ("needler", Buttons::STRIKE, 4.0, 0.0),
    ] {
        assert_near(damage(weapon, buttons, distance), expected, 0.01);
    }
    assert!((9.0..45.0).contains(&damage("scatter", Buttons::FIRE, 20.0)), "the Scatter thins with distance");
}

#[test]
fn a_held_trigger_fires_at_the_weapons_rate() {
    for (weapon, expected) in [(0, 27), (1, 3), (2, 5)] {
        assert_eq!(shots(&hold(&mut state_holding(weapon), Buttons::FIRE, 2.95)), expected);
    }
}

#[test]
fn the_needlers_spread_grows_while_it_fires_and_then_closes() {
    let mut state = state_holding(0);
    let at_rest = state.spread(&CONTENT.diver);
    let burst = Vec::from_iter(hold(&mut state, Buttons::FIRE, 2.0).iter().filter_map(|events| events.shot));
    assert!(burst.is_sorted_by_key(|shot| shot.spread) && burst.last().unwrap().spread > at_rest * 5.0);
    for shot in burst {
        let ray = shot.rays(CONTENT.diver.weapon(0)).next().unwrap();
        assert!(ray.direction.distance(shot.aim().direction) <= shot.spread, "the crosshair shows the real spread");
    }
    hold(&mut state, Buttons::NONE, 0.6);
    assert_eq!(state.spread(&CONTENT.diver), at_rest);
}

#[test]
fn a_weak_point_takes_double_and_a_plate_a_quarter() {
    for (height, facing, zone, expected) in [
        (2.08, Vec3::ZERO, HitZone::Armour, 3.0),
        (2.08, Vec3::NEG_Z * 20.0, HitZone::Body, 12.0),
        (1.4, Vec3::ZERO, HitZone::Body, 12.0),
        (2.72, Vec3::ZERO, HitZone::Weak, 24.0),
    ] {
        let mut range = Scenario::on(&RANGE);
        let lancer = range.add_machine("sentry", Vec3::NEG_Z * 8.0, facing);
        range.tick(holding(Buttons::FIRE, range.aiming_at(Vec3::new(0.0, height, -8.0))));
        assert_near(range.damage_to(lancer), expected, 0.01);
        assert_eq!(range.count_events(|event| matches!(event, Event::Hit { zone: hit, .. } if *hit == zone)), 1);
    }
}

#[test]
fn the_harpoon_passes_through_one_body_and_the_needler_through_none() {
    for (weapon, expected) in [("harpoon", [true, true, false]), ("needler", [true, false, false])] {
        let mut range = Scenario::on(&RANGE);
        let [far, near, middle] =
            [15.0, 5.0, 10.0].map(|gap| range.add_machine("dummy", Vec3::NEG_Z * gap, Vec3::ZERO));
        range.equip(weapon);
        range.tick(holding(Buttons::FIRE, range.idle()));
        assert_eq!([near, middle, far].map(|dummy| range.damage_to(dummy) > 0.0), expected);
    }
}

#[test]
fn rock_stops_a_shot() {
    let mut range = Scenario::on(&RANGE);
    let dummy = range.add_machine("dummy", Vec3::X * 28.0, Vec3::ZERO);
    range.play(2.0, |range| holding(Buttons::FIRE, range.aiming_at(Vec3::new(28.0, 1.6, 0.0))));
    let player = range.snapshot.player_state(range.player);
    assert_eq!((range.damage_to(dummy), player.shots, player.hits), (0.0, 18, 0));
}

#[test]
fn a_kill_scores_once_and_leaves_a_wreck_that_goes() {
    let mut range = Scenario::on(&RANGE);
    let lancer = range.add_machine("sentry", Vec3::NEG_Z * 8.0, Vec3::ZERO);
    range.play(2.0, |range| holding(Buttons::FIRE, range.aiming_at(Vec3::new(0.0, 2.72, -8.0))));
    let player = range.snapshot.player_state(range.player);
    assert_eq!((player.kills, player.score, range.entity(lancer).stance), (1, 150, Stance::Dead));
    assert_eq!(range.count_events(|event| matches!(event, Event::Hit { fatal: true, .. })), 1);
    range.play(3.5, Scenario::idle);
    assert!(range.snapshot.entity(lancer).is_none());
}

#[test]
fn a_reload_takes_its_time_and_loses_no_round() {
    for (reserve, expected) in [(120, Ammo { magazine: 30, reserve: 101 }), (4, Ammo { magazine: 15, reserve: 0 })] {
        let mut state = state_holding(0);
        state.ammo[0] = Ammo { magazine: 11, reserve };
        assert!(hold(&mut state, Buttons::RELOAD, TICK_SECONDS)[0].began_reload);
        assert_eq!(shots(&hold(&mut state, Buttons::FIRE, 1.45)), 0);
        assert!(hold(&mut state, Buttons::NONE, 0.1).iter().any(|events| events.finished_reload));
        assert_eq!(state.ammo_in_hand(), expected);
        assert!(!hold(&mut state, Buttons::RELOAD, TICK_SECONDS)[0].began_reload, "there is nothing to gain");
    }
}

#[test]
fn changing_weapon_cancels_a_reload_and_never_hurries_the_next_shot() {
    let mut range = Scenario::on(&RANGE);
    range.equip("harpoon");
    range.tick(holding(Buttons::FIRE, range.idle()));
    range.tick(holding(Buttons::RELOAD, range.idle()));
    range.tick(Command { weapon: 0, ..range.idle() });
    range.play(0.9, |range| Command { weapon: 1, ..holding(Buttons::FIRE, range.idle()) });
    range.play(3.0, Scenario::idle);
    assert_eq!(range.diver().state.ammo[1], Ammo { magazine: 3, reserve: 16 });
}

#[test]
fn an_empty_magazine_clicks_and_reloads_if_it_can() {
    for (reserve, clicks, fired) in [(10, 1, true), (0, 5, false)] {
        let mut state = state_holding(0);
        state.ammo[0] = Ammo { magazine: 0, reserve };
        let events = hold(&mut state, Buttons::FIRE, 1.9);
        assert_eq!((events.iter().filter(|events| events.dry_fired).count(), shots(&events) > 0), (clicks, fired));
    }
}

#[test]
fn with_no_ammunition_at_all_the_trigger_strikes() {
    let mut state = DiverState { ammo: Default::default(), ..state_holding(0) };
    let shot = hold(&mut state, Buttons::FIRE, TICK_SECONDS)[0].shot.unwrap();
    assert_eq!(CONTENT.diver.weapon(shot.weapon).name, "strike");
}
