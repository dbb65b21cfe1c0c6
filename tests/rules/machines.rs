//! Enemy AI: what machines perceive, how they reach a diver, and how their attacks are dodged.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use shoalfire::engine::geometry::{direction, horizontal};
use shoalfire::engine::random::Random;
use shoalfire::game::components::{Body, Buttons, Mood, Stance};
use shoalfire::game::content::Rock;
use shoalfire::game::messages::{Command, Event};

use crate::scenario::{going, holding, new_game, Scenario, RANGE, REEF};

#[test]
fn a_machine_hears_a_runner_behind_it_and_a_far_shot_but_not_a_creeper() {
    for (distance, stick, buttons, expected) in [
        (6.0, 0.5, Buttons::NONE, Mood::Calm),
        (6.0, 1.0, Buttons::NONE, Mood::Suspicious),
        (12.0, 1.0, Buttons::NONE, Mood::Calm),
        (22.0, 0.0, Buttons::FIRE, Mood::Suspicious),
        (30.0, 0.0, Buttons::FIRE, Mood::Calm),
    ] {
        let mut range = Scenario::on(&RANGE);
        let sentry = range.add_machine("sentry", Vec3::NEG_Z * distance, Vec3::NEG_Z * 99.0);
        range.play(1.0, |_| holding(buttons, going(Vec3::NEG_X * stick, Vec3::NEG_X)));
        assert_eq!(range.entity(sentry).mood, expected, "at {distance} m with {stick} of the stick");
    }
}

#[test]
fn a_machine_does_not_see_through_rock() {
    let mut range = Scenario::on(&RANGE);
    range.move_diver(Vec3::X * 14.0);
    let [behind, before] = [26.0, -8.0].map(|x| range.add_machine("sentry", Vec3::X * x, Vec3::X * 14.0));
    range.play(3.0, Scenario::idle);
    assert_eq!([behind, before].map(|id| range.entity(id).mood), [Mood::Calm, Mood::Hunting]);
}

#[test]
fn a_machine_walks_round_a_wall_to_a_noise_and_attacks() {
    for kind in ["skitter", "lancer"] {
        let mut range = Scenario::on(&RANGE);
        range.move_diver(Vec3::X * 14.0);
        range.add_machine(kind, Vec3::X * 26.0, Vec3::X * 99.0);
        range.tick(holding(Buttons::FIRE, range.idle()));
        assert!(range.play_until(15.0, Scenario::idle, |range| range.hits_taken() > 0).is_some(), "{kind}");
    }
}

#[test]
fn a_machine_searches_where_it_last_saw_a_diver_and_gives_up() {
    let mut range = Scenario::on(&RANGE);
    let place = Vec3::NEG_X * 20.0;
    range.move_diver(place);
    let lancer = range.add_machine("lancer", place + Vec3::Z * 15.0, place);
    let is_in = |mood| move |range: &Scenario| range.entity(lancer).mood == mood;
    range.play_until(2.0, Scenario::idle, is_in(Mood::Hunting)).unwrap();
    range.move_diver(Vec3::X * 28.0);
    range.play_until(2.0, Scenario::idle, is_in(Mood::Suspicious)).unwrap();
    range.play_until(15.0, Scenario::idle, |range| range.entity(lancer).position.distance(place) < 2.5).unwrap();
    range.play_until(20.0, Scenario::idle, is_in(Mood::Calm)).unwrap();
}

#[test]
fn a_machine_whose_target_died_does_not_turn_on_whatever_took_the_slot() {
    // A living diver that is replaced gets a new entity within one tick, before the machine can look again.
    for hits_taken in [1, 5] {
        let mut range = Scenario::on(&RANGE);
        let lancer = range.add_machine("lancer", Vec3::NEG_Z * 12.0, Vec3::ZERO);
        let is_hunting = |range: &Scenario| range.entity(lancer).mood == Mood::Hunting;
        range.play_until(30.0, Scenario::idle, |range| range.hits_taken() == hits_taken).unwrap();
        assert!(is_hunting(&range));

        // The old body is removed just before the new one is made, so hecs gives the new one its slot.
        range.game.force_respawn(range.player);
        range.tick(Command::default());
        range.move_diver(Vec3::new(26.0, 0.0, 2.0));
        range.play(0.05, Scenario::idle);
        assert_eq!(range.entities_of("diver").count(), 1);
        assert_eq!(range.play_until(10.0, Scenario::idle, is_hunting), None);
        assert!(range.entity(lancer).position.x < 12.0 && range.diver().health == 100);
    }
}

/// The fraction of one machine's attacks that hit a diver who steers by the machine's stance and the direction to it.
fn hit_rate(kind: &str, steer: impl Fn(Stance, Vec3) -> Vec3) -> f32 {
    let mut landed = 0;
    for trial in 0..20 {
        let mut range = Scenario::new(new_game(&RANGE, "quiet", trial));
        // A machine's left or right bias comes from its id, so use up some ids first.
        for _ in 0..trial {
            range.game.force_respawn(range.player);
            range.tick(Command::default());
        }
        range.move_diver(Vec3::new(-5.0, 0.0, -18.0));
        let id = range.add_machine(kind, Vec3::new(-5.0, 0.0, -26.0 - trial as f32 * 0.1), Vec3::ZERO);
        let mut steer = |range: &Scenario| {
            let towards = horizontal(range.entity(id).position - range.feet()).normalize();
            going(steer(range.entity(id).stance, towards), towards)
        };
        range.tick(holding(Buttons::FIRE, going(Vec3::ZERO, Vec3::X)));
        range.play_until(3.0, Scenario::idle, |range| range.entity(id).mood == Mood::Hunting).unwrap();
        range.play_until(10.0, &mut steer, |range| range.entity(id).stance == Stance::Attacking).expect("it attacks");
        range.play_until(3.0, &mut steer, |range| range.entity(id).stance != Stance::Attacking);
        landed += range.hits_taken();
    }
    landed as f32 / 20.0
}

#[test]
fn a_skitter_bites_a_diver_who_stands_or_backs_away_and_misses_one_who_steps_aside() {
    assert!(hit_rate("skitter", |_, _| Vec3::ZERO) > 0.9);
    assert!(hit_rate("skitter", |_, towards| -towards * 0.5) > 0.9);
    assert!(hit_rate("skitter", |_, _| Vec3::Z) > 0.7);
    for cue in [Stance::WindingUp, Stance::Attacking] {
        let dodge =
            |stance, towards: Vec3| towards.cross(Vec3::Y) * f32::from([cue, Stance::Attacking].contains(&stance));
        assert!(hit_rate("skitter", dodge) < 0.1, "stepping aside at {cue:?}");
    }
}

#[test]
fn a_lancer_hits_a_diver_who_keeps_on_and_misses_one_who_moves_when_its_aim_locks() {
    let aside = |towards: Vec3| towards.cross(Vec3::Y);
    assert_eq!(hit_rate("lancer", |_, _| Vec3::ZERO), 1.0);
    assert!(hit_rate("lancer", |_, towards| aside(towards) * 0.5) > 0.8);
    assert_eq!(hit_rate("lancer", |stance, towards| aside(towards) * f32::from(stance == Stance::Locked)), 0.0);
}

#[test]
fn every_attack_is_telegraphed_for_half_a_second_and_a_stagger_stops_it() {
    for kind in ["skitter", "lancer"] {
        for buttons in [Buttons::NONE, Buttons::FIRE] {
            let mut range = Scenario::on(&RANGE);
            range.equip(if kind == "skitter" { "needler" } else { "harpoon" });
            let id = range.add_machine(kind, Vec3::NEG_Z * 10.0, Vec3::ZERO);
            range.play_until(9.0, Scenario::idle, |range| range.entity(id).stance == Stance::WindingUp).unwrap();
            let height = if kind == "skitter" { 0.6 } else { 1.4 };
            let point = range.entity(id).position + Vec3::Y * height + direction(range.entity(id).yaw, 0.0) * 0.4;
            range.tick(holding(buttons, range.aiming_at(point)));
            let warning = range.play_until(2.0, Scenario::idle, |range| {
                matches!(range.entity(id).stance, Stance::Attacking | Stance::Hurt)
            });
            let expected = if buttons == Buttons::FIRE { Stance::Hurt } else { Stance::Attacking };
            assert_eq!(range.entity(id).stance, expected, "{kind}");
            assert!(expected == Stance::Hurt || warning.unwrap() >= 0.5, "{kind}");
        }
    }
}

/// The top of each rock, and places on the cliffs.
fn perches() -> Vec<Vec3> {
    let tops = REEF.def.rocks.iter().map(Rock::summit);
    let cliffs = (0..16_u8).map(|step| direction(f32::from(step) * TAU / 16.0, 0.0).xz() * (REEF.boundary() - 0.5));
    tops.chain(cliffs).map(|place| REEF.on_top(place)).collect()
}

#[test]
fn no_perch_is_safe_from_the_first_wave() {
    let mut safe = Vec::new();
    for (perch, seed) in perches().into_iter().zip(0..) {
        let mut reef = Scenario::new(new_game(&REEF, "survival", seed));
        reef.move_diver(perch + Vec3::Y * 0.3);
        if reef.play_until(90.0, Scenario::idle, |reef| reef.hits_taken() > 0).is_none() {
            safe.push(reef.feet());
        }
    }
    assert!(safe.is_empty(), "nothing reaches {safe:?}");
}

#[test]
fn a_machine_from_any_spawn_point_reaches_a_diver_anywhere_on_the_floor() {
    let mut random = Random::new(1);
    for seed in 0..30 {
        let mut reef = Scenario::new(new_game(&REEF, "survival", seed));
        let feet = REEF.open_spot_near(Vec3::ZERO, 62.0, &mut random);
        reef.game.place_diver(reef.player, Body::at(feet, 0.0));
        assert!(reef.play_until(60.0, Scenario::idle, |reef| reef.hits_taken() > 0).is_some(), "{feet} is safe");
        assert_eq!(reef.count_events(|event| matches!(event, Event::WaveBegan { .. })), 1);
    }
}
