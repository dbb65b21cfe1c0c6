//! Schools of fish as cover and as radar.

use glam::{Vec2, Vec3, Vec3Swizzles};
use shoalfire::engine::geometry::horizontal;
use shoalfire::game::components::{Buttons, Mood, School};
use shoalfire::game::messages::{Command, Event, Snapshot};
use shoalfire::game::rules::visibility::VISIBLE_TRANSPARENCY;
use shoalfire::game::state::SchoolShape;
use shoalfire::game::ticks;

use crate::levels::check_every_level;
use crate::scenario::{assert_near, going, holding, new_game, Scenario, CONTENT, LAGOON};

/// Longer than the school takes to pass the watcher.
const WATCH_SECONDS: f32 = 25.0;

fn sardines(lagoon: &Scenario) -> SchoolShape {
    lagoon.snapshot.cover.schools[0]
}

fn in_school() -> Scenario {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.move_diver(horizontal(sardines(&lagoon).centre()));
    lagoon
}

/// A command that creeps to stay at `offset` from the centre of the school.
fn creeping(lagoon: &Scenario, offset: Vec3) -> Command {
    let heading = horizontal(sardines(lagoon).centre() + offset - lagoon.feet()).clamp_length_max(0.49);
    Command { weapon: lagoon.diver().state.weapon, ..going(heading, Vec3::X) }
}

/// A command that runs to and fro without leaving the school.
fn running(lagoon: &Scenario) -> Command {
    let end = if (lagoon.snapshot.tick / 45).is_multiple_of(2) { 3.0 } else { -3.0 };
    going(horizontal(sardines(lagoon).centre() + Vec3::X * end - lagoon.feet()).normalize(), Vec3::X)
}

/// Seconds until a sentry, which stands beside the school's route and out of earshot, hunts the diver.
fn time_to_be_seen(offset: Vec3, steer: impl Fn(&Scenario) -> Command) -> f32 {
    let mut lagoon = in_school();
    lagoon.move_diver(lagoon.feet() + offset);
    let watcher = lagoon.add_machine("sentry", Vec3::new(0.0, 0.0, 14.0), Vec3::ZERO);
    lagoon
        .play_until(WATCH_SECONDS, steer, |lagoon| lagoon.entity(watcher).mood == Mood::Hunting)
        .unwrap_or(WATCH_SECONDS)
}

#[test]
fn a_diver_creeping_in_a_school_is_seen_much_later_than_one_in_the_open_and_a_runner_is_given_away() {
    let beside = Vec3::Z * 4.0;
    let open = time_to_be_seen(beside, |lagoon| creeping(lagoon, beside));
    let hidden = time_to_be_seen(Vec3::ZERO, |lagoon| creeping(lagoon, Vec3::ZERO));
    let runner = time_to_be_seen(Vec3::ZERO, running);
    println!("seen after {open:.2} s in the open, {hidden:.2} s creeping in a school, {runner:.2} s running in it");
    assert!(open < 1.5 && runner < 2.0 && hidden > open * 10.0);
}

#[test]
fn running_and_boosting_scare_fish_and_creeping_does_not() {
    let scares = |steer: fn(&Scenario) -> Command| {
        let mut lagoon = in_school();
        lagoon.play(1.0, steer);
        let scares = lagoon.count_events(|event| matches!(event, Event::Scared { .. }));
        assert_eq!(sardines(&lagoon).alarm > 0.0, scares > 0);
        scares
    };
    assert_eq!(scares(|_| going(Vec3::X * 0.5, Vec3::X)), 0);
    assert!(scares(running) > 0);
    assert!(scares(|lagoon| holding(Buttons::BOOST, lagoon.idle())) > 0);
}

#[test]
fn a_runners_newest_hole_keeps_up_with_them_and_the_older_ones_narrow_into_a_wake() {
    let mut lagoon = in_school();
    let [head, .., tail] = sardines(&lagoon).spine;
    let ahead = horizontal(head - tail).normalize();
    lagoon.move_diver(horizontal(tail));
    lagoon.play(0.6, |_| going(ahead, Vec3::X));
    for _ in 0..ticks(1.2) {
        lagoon.tick(going(ahead, Vec3::X));
        let cover = &lagoon.snapshot.cover;
        let newest = cover.holes.last().unwrap();
        assert!(horizontal(newest.centre_at(cover.tick) - lagoon.feet()).length() < 0.5);
        assert!(newest.velocity.normalize().dot(ahead) > 0.95 && cover.holes.len() <= 5);
    }
    let cover = &lagoon.snapshot.cover;
    let wake = Vec::from_iter(cover.holes.iter().rev().skip(1).map(|hole| hole.sphere_at(cover.tick).radius));
    assert!(wake.len() >= 3 && wake.is_sorted_by(|nearer, further| nearer > further), "{wake:?}");
}

#[test]
fn a_diver_near_the_edge_sees_out_better_than_they_are_seen() {
    let mut lagoon = in_school();
    lagoon.move_diver(lagoon.feet() + Vec3::Z * 0.9);
    let watcher = lagoon.add_machine("sentry", lagoon.feet() + Vec3::Z * 12.0, lagoon.feet());
    let (watcher, diver) = (lagoon.entity(watcher), lagoon.entity(lagoon.diver().id));
    assert!(lagoon.snapshot.visibility(&watcher, lagoon.eye(), &CONTENT) > 0.95);
    assert!(lagoon.snapshot.visibility(&diver, watcher.chest(&CONTENT), &CONTENT) < VISIBLE_TRANSPARENCY);
}

#[test]
fn firing_shows_a_hidden_diver_for_a_second() {
    let mut lagoon = in_school();
    let is_shown = |lagoon: &Scenario| {
        lagoon.snapshot.is_seen(&lagoon.entity(lagoon.diver().id), lagoon.eye() + Vec3::Z * 12.0, &CONTENT, &LAGOON)
    };
    assert!(!is_shown(&lagoon));
    // The second shot comes while the first still reveals the diver, and its reveal must not end with the first's.
    lagoon.play(0.2, |lagoon| {
        holding(Buttons::FIRE, going(Vec3::ZERO, Vec3::NEG_Z).with_view_tick(lagoon.snapshot.tick.into()))
    });
    let shown = lagoon.play_until(3.0, |lagoon| creeping(lagoon, Vec3::ZERO), |lagoon| !is_shown(lagoon));
    assert_near(shown.unwrap(), 0.93, 0.05);
}

#[test]
fn the_scatter_blows_a_hole_that_shows_who_is_inside_and_then_closes() {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.equip("scatter");
    let centre = sardines(&lagoon).spine[1];
    lagoon.move_diver(horizontal(centre) + Vec3::Z * 10.0);
    let mut transparency = |seconds: f32, buttons: Buttons| {
        lagoon.play(seconds, |lagoon| holding(buttons, lagoon.aiming_at(centre)));
        lagoon.snapshot.cover.transparency(lagoon.eye(), centre)
    };
    assert!(transparency(0.1, Buttons::NONE) < 0.1);
    assert!(transparency(0.3, Buttons::FIRE) > 0.9);
    assert!(transparency(2.5, Buttons::NONE) < 0.1);
}

#[test]
fn a_machine_that_walks_through_a_school_gives_itself_away() {
    let mut lagoon = Scenario::on(&LAGOON);
    let centre = horizontal(sardines(&lagoon).centre());
    lagoon.move_diver(centre + Vec3::Z * 16.0);
    lagoon.add_machine("skitter", centre - Vec3::Z * 4.0, centre);
    lagoon.play(3.0, |lagoon| holding(Buttons::FIRE, lagoon.aiming_at(lagoon.eye() + Vec3::X)));
    assert!(lagoon.count_events(|event| matches!(event, Event::Scared { at } if at.distance(centre) < 7.0)) > 0);
}

#[test]
fn a_shot_from_a_school_at_a_machine_off_its_guard_is_an_ambush() {
    for (offset, facing, expected) in [(0.0, 30.0, 24.0), (0.0, 0.0, 24.0), (4.0, 30.0, 12.0)] {
        let mut lagoon = in_school();
        lagoon.move_diver(lagoon.feet() + Vec3::Z * offset);
        let dummy = lagoon.add_machine("dummy", Vec3::Z * 14.0, Vec3::Z * facing);
        let shoot = |lagoon: &mut Scenario| {
            lagoon.tick(holding(Buttons::FIRE, lagoon.aiming_at(Vec3::new(0.0, 1.6, 14.0))));
            lagoon.play(0.6, Scenario::idle);
            lagoon.damage_to(dummy)
        };
        assert_near(shoot(&mut lagoon), expected, 0.01);
        assert_near(shoot(&mut lagoon), expected + 12.0, 0.01);
    }
}

#[test]
fn a_lancer_answers_steady_fire_from_a_school_but_not_single_shots() {
    let hits_taken = |offset: Vec3, ticks_apart: u32| {
        let mut lagoon = in_school();
        lagoon.move_diver(lagoon.feet() + offset);
        lagoon.add_machine("lancer", lagoon.feet() + Vec3::Z * 16.0, lagoon.feet());
        lagoon.play(7.0, |lagoon| {
            holding(Buttons::FIRE.when(lagoon.snapshot.tick.is_multiple_of(ticks_apart)), creeping(lagoon, offset))
        });
        lagoon.hits_taken()
    };
    assert_eq!(hits_taken(Vec3::ZERO, 90), 0);
    assert!(hits_taken(Vec3::ZERO, 30) > 0 && hits_taken(Vec3::Z * 4.0, 90) > 0);
}

#[test]
fn a_lure_balls_the_nearest_school_round_it_for_ten_seconds() {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.tick(holding(Buttons::LURE, going(Vec3::ZERO, Vec3::X)));
    lagoon.play_until(8.0, Scenario::idle, |lagoon| sardines(lagoon).ball == 1.0).expect("the school comes");
    lagoon.play(2.0, Scenario::idle);
    let lure = lagoon.entities_of("lure").next().unwrap().position;
    assert!(lagoon.snapshot.cover.concealment(lure + Vec3::Y * 1.2) > 0.95);
    assert_eq!(lagoon.snapshot.cover.schools[1].ball, 0.0);

    let held = lagoon.play_until(20.0, Scenario::idle, |lagoon| sardines(lagoon).ball < 1.0);
    assert_near(held.unwrap() + 2.0, 10.0, 0.2);
    lagoon.play(12.0, Scenario::idle);
    assert!(lagoon.entities_of("lure").count() == 0 && sardines(&lagoon).centre().distance(lure) > 4.0);
}

#[test]
fn a_creeping_diver_can_follow_each_cover_school_of_every_level_all_the_way_round() {
    check_every_level(|level, problems| {
        let has_room = |place: Vec2| level.solids.distance(level.on_floor(place) + Vec3::Y * 2.5) > 1.8;
        let low_routes = level
            .def
            .schools
            .iter()
            .filter(|school| CONTENT.component::<School>(&school.blueprint).unwrap().hugs_floor());
        let cramped = low_routes.flat_map(|school| &school.route).filter(|&&point| !has_room(point.into()));
        problems.extend(cramped.map(|point| format!("the route point {point:?} touches rock")));

        let (mut game, mut snapshot) = (new_game(level, "quiet", 1), Snapshot::default());
        for _ in 0..160 {
            (0..ticks(1.0)).for_each(|_| game.tick(&[]));
            game.capture(&mut snapshot);
            // Only the shark has opened holes here.
            snapshot.cover.holes.clear();
            for shape in &snapshot.cover.schools {
                let school = CONTENT.blueprints.get(shape.blueprint).unwrap().get::<School>().unwrap();
                let (head, feet) = (shape.spine[0], level.on_floor(shape.centre().xz()));
                if school.hugs_floor() {
                    assert!(school.speed < CONTENT.diver.abilities.creep_speed);
                    problems.extend((!has_room(head.xz())).then(|| format!("a school brushes rock at {head:.0}")));
                    let hides = snapshot.cover.concealment(feet + Vec3::Y * 1.2) > 0.9;
                    problems.extend((!hides).then(|| format!("a school hides nobody at {feet:.0}")));
                }
            }
        }
    });
}
