//! How each kind of machine fights.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use shoalfire::engine::geometry::{angle_between, direction, horizontal, yaw_of};
use shoalfire::game::components::{Body, Buttons, HitZone, Mood, Stance};
use shoalfire::game::messages::{Command, Event};

use crate::scenario::{going, holding, new_game, Scenario, CONTENT, LAGOON, NARROWS, RANGE, REEF};

/// The bearing of an entity from the diver, in radians.
fn bearing(scene: &Scenario, id: u32) -> f32 {
    yaw_of(scene.entity(id).position - scene.feet())
}

fn has_mood(id: u32, mood: Mood) -> impl Fn(&Scenario) -> bool {
    move |scene| scene.entity(id).mood == mood
}

fn is_behind_rock(scene: &Scenario, id: u32) -> bool {
    !scene.game.level().solids.is_clear(scene.eye(), scene.entity(id).chest(&CONTENT))
}

fn beams(scene: &Scenario) -> usize {
    scene.count_events(|event| matches!(event, Event::Beamed { .. }))
}

#[test]
fn skitters_that_come_in_single_file_surround_a_diver_and_leap_one_at_a_time() {
    let mut range = Scenario::on(&RANGE);
    let pack = [0_u8, 1, 2, 3, 4, 5]
        .map(|place| range.add_machine("skitter", Vec3::NEG_Z * (16.0 + f32::from(place) * 1.5), Vec3::ZERO));
    let widest_gap = |range: &Scenario| {
        let mut bearings = pack.map(|id| bearing(range, id));
        bearings.sort_by(f32::total_cmp);
        (0..6).map(|index| (bearings[(index + 1) % 6] - bearings[index]).rem_euclid(TAU)).fold(0.0, f32::max)
    };
    let is_near = |range: &Scenario| pack.iter().all(|&id| range.entity(id).position.distance(range.feet()) < 7.0);
    let mut most_crouching = 0;
    let watch = |range: &Scenario| {
        most_crouching =
            most_crouching.max(pack.iter().filter(|&&id| range.entity(id).stance == Stance::WindingUp).count());
        range.idle()
    };
    let seconds = range.play_until(8.0, watch, |range| is_near(range) && widest_gap(range) < TAU / 3.0);
    assert!(seconds.is_some() && range.diver().health >= 50, "they left a gap of {}", widest_gap(&range));
    assert!(most_crouching <= 2, "{most_crouching} crouched at once");

    // No skitter is stuck behind another for good: each gets to leap.
    let mut have_leapt = Vec::new();
    let watch = |range: &Scenario| {
        have_leapt.extend(pack.iter().filter(|&&id| range.entity(id).stance == Stance::Attacking).copied());
        going(direction(range.snapshot.tick as f32 / 25.0, 0.0), Vec3::X)
    };
    range.play_until(10.0, watch, |range| range.game.own_diver(range.player).is_none());
    assert!(pack.iter().all(|id| have_leapt.contains(id)));
}

#[test]
fn a_lancer_takes_cover_after_a_stagger_and_comes_out_to_shoot() {
    let mut range = Scenario::on(&RANGE);
    range.move_diver(Vec3::new(6.0, 0.0, 4.0));
    range.equip("harpoon");
    let lancer = range.add_machine("lancer", Vec3::new(21.0, 0.0, 13.0), range.feet());
    range.tick(holding(Buttons::FIRE, range.aiming_at(range.entity(lancer).position + Vec3::Y * 1.4)));
    assert!(!is_behind_rock(&range, lancer) && range.damage_to(lancer) > 45.0);
    range.play_until(6.0, Scenario::idle, |range| is_behind_rock(range, lancer)).expect("it hides");
    let hidden = range.play_until(9.0, Scenario::idle, |range| !is_behind_rock(range, lancer)).expect("it comes out");
    assert!(
        hidden > 1.5 && beams(&range) == 0 && range.entity(lancer).mood == Mood::Hunting,
        "{hidden} s, {:?}, {}",
        range.entity(lancer),
        beams(&range)
    );
    range.play_until(5.0, Scenario::idle, |range| beams(range) > 0).expect("it shoots");
}

#[test]
fn a_lancer_flanks_to_the_side_that_a_diver_is_not_facing() {
    for side in [-1.0, 1.0] {
        let mut lagoon = Scenario::on(&LAGOON);
        lagoon.move_diver(Vec3::Z * 18.0);
        let lancer = lagoon.add_machine("lancer", Vec3::new(14.0, 0.0, 18.0), lagoon.feet());
        let start = bearing(&lagoon, lancer);
        let stare = |_: &Scenario| going(Vec3::ZERO, direction(start - side * 0.9, 0.0));
        lagoon.play_until(9.0, stare, |lagoon| beams(lagoon) == 2).unwrap();
        let before = bearing(&lagoon, lancer);
        lagoon.play_until(12.0, stare, |lagoon| beams(lagoon) == 3).expect("it shoots from its new place");
        let swing = angle_between(before, bearing(&lagoon, lancer));
        assert!(swing * side > 0.8, "it went {swing} round");
    }
}

#[test]
fn of_two_lancers_in_a_squad_one_keeps_firing_while_the_other_flanks() {
    let mut range = Scenario::on(&RANGE);
    range.move_diver(Vec3::NEG_X * 12.0);
    let pair = range.add_squad([("lancer", Vec3::new(-14.0, 0.0, -14.0)), ("lancer", Vec3::new(-10.0, 0.0, -14.0))]);
    let dodge = |range: &Scenario| {
        let is_locked = pair.iter().any(|&id| range.entity(id).stance == Stance::Locked);
        going(Vec3::X * f32::from(is_locked) * if beams(range).is_multiple_of(2) { 0.6 } else { -0.6 }, Vec3::NEG_Z)
    };
    range.play_until(12.0, dodge, |range| beams(range) == 4).unwrap();
    let before = pair.map(|id| range.entity(id).position);
    range.play_until(3.5, dodge, |range| beams(range) == 5).expect("one stays to fire");
    assert!(pair.iter().zip(before).any(|(&id, before)| range.entity(id).position.distance(before) > 6.0));
}

#[test]
fn a_lancer_loses_a_diver_who_creeps_into_a_school_and_searches_where_it_last_saw_them() {
    let mut lagoon = Scenario::on(&LAGOON);
    let centre = |lagoon: &Scenario| horizontal(lagoon.snapshot.cover.schools[0].centre());
    lagoon.move_diver(centre(&lagoon) + Vec3::Z * 3.6);
    let lancer = lagoon.add_machine("lancer", lagoon.feet() + Vec3::Z * 21.0, lagoon.feet());
    lagoon.play_until(2.0, Scenario::idle, has_mood(lancer, Mood::Hunting)).unwrap();
    let creep = |lagoon: &Scenario| going(horizontal(centre(lagoon) - lagoon.feet()).clamp_length_max(0.49), Vec3::X);
    let is_hidden = |lagoon: &Scenario| {
        lagoon.snapshot.visibility(&lagoon.entity(lagoon.diver().id), lagoon.entity(lancer).chest(&CONTENT), &CONTENT)
            < 0.25
    };
    lagoon.play_until(3.0, creep, is_hidden).unwrap();
    let lost_at = lagoon.feet();
    lagoon.play_until(2.0, creep, has_mood(lancer, Mood::Suspicious)).expect("it loses them");
    let is_there = |lagoon: &Scenario| lagoon.entity(lancer).position.distance(lost_at) < 3.0;
    assert!(lagoon.play_until(14.0, creep, is_there).is_some(), "{:?} is not at {lost_at}", lagoon.entity(lancer));
    assert!(lagoon.entity(lancer).mood == Mood::Suspicious && lagoon.feet().distance(lost_at) > 6.0);
}

#[test]
fn a_lancer_retreats_when_hurt_and_not_before() {
    let distance_after = |damage: f32| {
        let mut range = Scenario::on(&RANGE);
        let lancer = range.add_machine("lancer", Vec3::NEG_Z * 12.0, Vec3::ZERO);
        let shoot =
            |range: &Scenario| holding(Buttons::FIRE, range.aiming_at(range.entity(lancer).position + Vec3::Y * 1.4));
        range.play_until(3.0, shoot, |range| range.damage_to(lancer) >= damage).unwrap();
        range.play(3.5, Scenario::idle);
        range.entity(lancer).position.length()
    };
    assert!(distance_after(40.0) < 15.0 && distance_after(90.0) > 17.5);
}

#[test]
fn a_drifter_calls_its_own_squad_to_a_diver_whom_they_cannot_see_unless_it_is_shot_first() {
    for is_shot in [false, true] {
        let mut range = Scenario::on(&RANGE);
        range.move_diver(Vec3::NEG_X * 14.0);
        range.equip("harpoon");
        let stranger = range.add_machine("sentry", Vec3::new(27.0, 0.0, 2.0), Vec3::X * 99.0);
        let [drifter, squadmate] =
            range.add_squad([("drifter", Vec3::new(-14.0, 4.0, -13.0)), ("sentry", Vec3::new(27.0, 0.0, -2.0))]);
        range.play_until(20.0, Scenario::idle, has_mood(drifter, Mood::Hunting)).expect("its lamp finds the diver");
        assert_eq!(range.entity(squadmate).mood, Mood::Calm);
        let aim_point = range.entity(drifter).position + Vec3::Y * 0.6;
        range.tick(holding(Buttons::FIRE.when(is_shot), range.aiming_at(aim_point)));
        range.play(3.0, Scenario::idle);
        let calls = range.count_events(|event| matches!(event, Event::ScoutCalled { scout, at } if *scout == drifter && at.distance(range.feet()) < 1.0));
        // The stranger hears only the squadmate's cry, which gives it a place to search.
        let moods = [squadmate, stranger].map(|id| range.entity(id).mood);
        assert_eq!((calls, moods), if is_shot { (0, [Mood::Calm; 2]) } else { (1, [Mood::Hunting, Mood::Suspicious]) });
        assert_eq!(range.hits_taken(), 0);
    }
}

#[test]
fn a_drifter_floats_sweeps_its_lamp_and_fights_only_when_it_is_alone() {
    let mut range = Scenario::on(&RANGE);
    range.move_diver(Vec3::X * 27.0);
    let drifter = range.add_machine("drifter", Vec3::NEG_X * 25.0, Vec3::NEG_X * 99.0);
    let (mut last, mut leftmost, mut rightmost) = (range.entity(drifter).position, 0.0_f32, 0.0_f32);
    range.play(2.0, Scenario::idle);
    range.play(12.0, |range| {
        let entity = range.entity(drifter);
        let step = horizontal(entity.position - std::mem::replace(&mut last, entity.position));
        if (0.02..0.1).contains(&step.length()) {
            let aside = angle_between(yaw_of(step), entity.yaw);
            (leftmost, rightmost) = (leftmost.max(aside), rightmost.min(aside));
        }
        range.idle()
    });
    assert!(leftmost > 0.5 && rightmost < -0.5, "{leftmost} to {rightmost}");
    let entity = range.entity(drifter);
    assert!(entity.position.y > 3.0 && entity.pitch < -0.3, "{entity:?}");
    range.move_diver(RANGE.on_floor(RANGE.floor.nearest_open(entity.position.xz() * 0.7)));
    range.tick(holding(Buttons::FIRE, range.idle()));
    range.play_until(20.0, Scenario::idle, |range| range.hits_taken() > 0).expect("it shoots");
}

/// Fires one round at the height of a Bulwark's weak point, and returns the zone that it hits.
fn zone_hit(scene: &mut Scenario, id: u32) -> HitZone {
    scene.tick(holding(Buttons::FIRE, scene.aiming_at(scene.entity(id).position + Vec3::Y * 1.4)));
    let zone = |event: &Event| if let Event::Hit { zone, .. } = event { Some(*zone) } else { None };
    scene.game.events().iter().find_map(zone).expect("the round hits")
}

#[test]
fn a_bulwark_keeps_its_shield_to_a_diver_until_a_lure_turns_it() {
    let mut range = Scenario::on(&RANGE);
    let bulwark = range.add_machine("bulwark", Vec3::NEG_Z * 14.0, Vec3::ZERO);
    range.play(1.0, Scenario::idle);
    assert_eq!(zone_hit(&mut range, bulwark), HitZone::Armour);

    range.move_diver(Vec3::NEG_Z * 21.0);
    range.tick(holding(Buttons::LURE, going(Vec3::ZERO, Vec3::NEG_Z)));
    range.move_diver(Vec3::ZERO);
    range.play(6.5, Scenario::idle);
    assert_eq!(zone_hit(&mut range, bulwark), HitZone::Weak);
    range.play(1.0, Scenario::idle);
    assert_eq!(zone_hit(&mut range, bulwark), HitZone::Weak, "a shot does not turn it back");
}

#[test]
fn a_bulwark_holds_a_passage_and_in_the_open_keeps_coming() {
    let place_after_a_while = |level, diver: Vec3| {
        let mut scene = Scenario::on(level);
        scene.move_diver(diver);
        let bulwark = scene.add_machine("bulwark", diver + Vec3::NEG_Z * 22.0, diver);
        scene.play(16.0, Scenario::idle);
        scene.entity(bulwark).position - diver
    };
    let held = place_after_a_while(&NARROWS, Vec3::Z * 14.0) + Vec3::Z * 14.0;
    assert!(held.x.abs() < 1.2 && held.z.abs() < 2.8, "it stands at {held}");
    assert!(place_after_a_while(&RANGE, Vec3::ZERO).length() < 5.0);
}

#[test]
fn a_slam_and_a_charge_hit_a_diver_who_stands_and_miss_one_who_runs_after_a_slow_reaction() {
    for (kind, distance) in [("bulwark", 3.0), ("bulwark", 15.0), ("dredger", 4.0), ("dredger", 20.0)] {
        for runs in [false, true] {
            let mut range = Scenario::on(&RANGE);
            let id = range.add_machine(kind, Vec3::NEG_Z * distance, Vec3::ZERO);
            range
                .play_until(5.0, Scenario::idle, |range| {
                    range.count_events(|event| matches!(event, Event::AttackTelegraphed { .. })) > 0
                })
                .unwrap();
            let Some(&Event::AttackTelegraphed { by, at, seconds, lobbed, .. }) = range.events.last() else {
                panic!("no mark")
            };
            assert!(by == id && lobbed == (distance > 10.0) && range.entity(id).stance != Stance::Ready);
            range.play(0.4, Scenario::idle);
            let has_landed = |range: &Scenario| {
                range.count_events(|event| matches!(event, Event::Blasted { at: there, .. } if *there == at)) > 0
            };
            let left = range.play_until(3.0, |_| going(Vec3::Z * f32::from(runs), Vec3::NEG_Z), has_landed).unwrap();
            assert!((left + 0.4 - seconds).abs() < 0.05, "{kind} at {distance} m");
            assert_eq!(range.hits_taken(), usize::from(!runs), "{kind} at {distance} m");
        }
    }
}

#[test]
fn no_perch_is_safe_from_any_kind_of_machine() {
    let table = REEF.on_top([26.0, -27.0].into());
    for kind in ["skitter", "lancer", "bulwark", "drifter", "dredger"] {
        let mut reef = Scenario::new(new_game(&REEF, "quiet", 1));
        reef.game.place_diver(reef.player, Body::at(table + Vec3::Y * 0.3, 0.0));
        reef.add_machine(kind, Vec3::new(22.0, 0.0, -17.0), Vec3::ZERO);
        let noisy = |reef: &Scenario| holding(Buttons::FIRE.when(reef.snapshot.tick % 300 == 30), Command::default());
        assert!(reef.play_until(40.0, noisy, |reef| reef.hits_taken() > 0).is_some(), "{kind}");
        assert!(reef.feet().y > table.y - 1.0);
    }
}
