//! The lesson, played through by a script that does what each prompt says and knows only what the screen shows.

use std::sync::Arc;

use glam::Vec3;
use shoalfire::engine::geometry::level;
use shoalfire::engine::nav::{Router, Step};
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::events::Event;
use shoalfire::game::level::Level;
use shoalfire::game::modes::{Phase, Task};
use shoalfire::game::players::Tally;

use crate::scenario::{game, going, holding, Scenario, CONTENT, RANGE, REEF};

/// A newcomer reads each prompt for this many seconds before they act.
const READING_SECONDS: f32 = 5.0;

fn pupil(level: &Arc<Level>, seed: u64) -> Scenario {
    Scenario::of(game(level, "survival", seed).with_lesson())
}

/// The way to a place, round any rock.
fn way_to(scene: &Scenario, place: Vec3) -> Vec3 {
    let (level_, feet) = (scene.game.level(), scene.feet());
    let chart = level_.chart(&CONTENT.diver.frame);
    match Router::default().plan(chart, feet, place).follow(chart, feet, place) {
        Step::Walk(corner) if !chart.is_walk_open(feet, place) => level(corner - feet).normalize_or_zero(),
        _ => level(place - feet).clamp_length_max(1.0),
    }
}

fn obey(scene: &Scenario) -> Command {
    let (standing, cover) = (scene.now.standing, &scene.now.cover);
    let school = cover.schools.iter().find(|school| school.id == standing.focus);
    let ground = |point: Vec3| scene.game.level().on_floor(glam::Vec2::new(point.x, point.z));
    // A tap of the trigger each half second.
    let shooting_at = |point: Vec3| holding(Buttons::FIRE.when(scene.now.tick % 30 < 12), scene.aiming_at(point));
    match (standing.task, school) {
        (Some(Task::Hide | Task::Screen), Some(school)) => {
            let pace = if school.distance(scene.eye()) > 3.0 { 1.0 } else { 0.49 };
            going(way_to(scene, ground(school.middle())) * pace, Vec3::X)
        }
        (Some(Task::Ambush), _) => {
            scene.now.figure(standing.focus).map_or(scene.idle(), |foe| shooting_at(foe.chest(&CONTENT)))
        }
        (Some(Task::Radar), Some(school)) => {
            let is_in_view = scene.game.level().solids.is_clear(scene.eye(), school.middle());
            if school.distance(scene.eye()) > 9.0 || !is_in_view {
                return going(way_to(scene, ground(school.middle())), Vec3::X);
            }
            // It fires only at a machine that a scare has laid bare.
            let is_bared = |foe: &_| {
                scene.now.is_foe(foe, None) && scene.now.is_seen(foe, scene.eye(), &CONTENT, scene.game.level())
            };
            // Until then it creeps towards the latest flash.
            let flash = cover.holes.iter().rfind(|hole| school.distance(hole.centre) < hole.radius);
            let closer =
                going(way_to(scene, ground(flash.map_or(school.middle(), |hole| hole.centre))) * 0.49, Vec3::X);
            scene.now.figures.iter().copied().find(is_bared).map_or(closer, |foe| shooting_at(foe.chest(&CONTENT)))
        }
        (Some(Task::Lure), _) => holding(Buttons::LURE, going(Vec3::ZERO, level(-scene.feet()))),
        _ => scene.idle(),
    }
}

#[test]
fn a_newcomer_does_every_task_in_under_two_minutes_on_every_level() {
    for name in ["reef", "wreck", "trench"] {
        let level = if name == "reef" { REEF.clone() } else { Arc::new(Level::bake(&CONTENT, name, &|_| ()).unwrap()) };
        let mut scene = pupil(&level, 1);
        let seconds = Task::ALL.map(|task| {
            assert_eq!(scene.now.standing.task, Some(task), "{name}");
            scene.events.clear();
            let is_done = |scene: &Scenario| scene.now.standing.task != Some(task);
            let read = scene.play_until(READING_SECONDS, Scenario::idle, is_done);
            if task == Task::Radar {
                assert!(
                    scene.count(|event| matches!(event, Event::Scared { .. })) >= 2,
                    "{name}: the fish tell nothing"
                );
            }
            let act = || {
                READING_SECONDS + scene.play_until(60.0, obey, is_done).unwrap_or_else(|| panic!("{name}: {task:?}"))
            };
            read.unwrap_or_else(act)
        });
        let whole: f32 = seconds.iter().sum();
        println!("{name}: {whole:.0} s, of which each task took {seconds:.0?}");
        assert!(whole < 120.0);

        // The waves follow, for a diver who is whole and has yet to score.
        scene.play_until(10.0, Scenario::idle, |scene| scene.now.standing.wave == 1).unwrap();
        assert_eq!((scene.now.tally(scene.player), scene.diver().health), (Tally::default(), 100));
        assert_eq!((scene.now.standing.machines_left, scene.diver().suit.lures), (3, 2));
    }
}

#[test]
fn it_waits_for_a_player_who_does_nothing_and_cannot_kill_them() {
    let mut reef = pupil(&REEF, 2);
    reef.play_until(60.0, obey, |reef| reef.now.standing.task == Some(Task::Ambush)).unwrap();
    reef.play(12.0, Scenario::idle);
    assert_eq!(reef.wounds(), 0, "the school lingers while they read");
    reef.move_diver(reef.figure(reef.now.standing.focus).position + Vec3::X * 3.0);
    reef.play(90.0, Scenario::idle);
    assert!(reef.wounds() > 10, "in the open, the machine finds them");
    assert_eq!((reef.now.standing.task, reef.now.standing.wave, reef.diver().health), (Some(Task::Ambush), 0, 100));
}

#[test]
fn skipping_at_any_task_leads_to_the_first_wave_with_nothing_left_over() {
    for task in Task::ALL {
        let mut reef = pupil(&REEF, 3);
        reef.play_until(120.0, obey, |reef| reef.now.standing.task == Some(task)).unwrap();
        reef.play(0.02 * task as u8 as f32, Scenario::idle);
        reef.tick(holding(Buttons::SKIP, reef.idle()));
        reef.play(1.0, Scenario::idle);
        assert_eq!((reef.now.standing.task, reef.now.foes(None, &CONTENT).count()), (None, 0), "{task:?}");
        reef.play_until(10.0, Scenario::idle, |reef| reef.now.standing.phase == Phase::Fighting).unwrap();
    }
}

#[test]
fn a_level_with_no_school_to_hide_in_has_no_lesson() {
    let mut range = pupil(&RANGE, 1);
    range.play_until(5.0, Scenario::idle, |range| range.now.standing.wave == 1).unwrap();
}

#[test]
fn a_pupil_who_is_killed_outright_comes_back() {
    let mut reef = pupil(&REEF, 1);
    let first_body = reef.diver().id;
    reef.game.fell(reef.player).unwrap();
    let is_back = |reef: &Scenario| reef.game.own_diver(reef.player).is_some_and(|diver| diver.id != first_body);
    reef.play_until(5.0, Scenario::idle, is_back).unwrap();
    assert_eq!(reef.now.standing.task, Some(Task::Hide));
}
