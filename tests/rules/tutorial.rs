//! The tutorial, played through by a script that follows each prompt and knows only what the screen shows.

use std::sync::Arc;

use glam::Vec3;
use shoalfire::engine::geometry::horizontal;
use shoalfire::engine::nav::{RoutePlanner, RouteStep};
use shoalfire::game::components::Buttons;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::state::{MatchPhase, PlayerState, TutorialStep};

use crate::scenario::{going, holding, new_game, Scenario, CONTENT, RANGE, REEF};

/// A newcomer reads each prompt for this many seconds before they act.
const READING_SECONDS: f32 = 5.0;

fn start_tutorial(level: &Arc<Level>, seed: u64) -> Scenario {
    Scenario::new(new_game(level, "survival", seed).with_tutorial())
}

/// The heading that leads to `place`, round any rock.
fn heading_to(scene: &Scenario, place: Vec3) -> Vec3 {
    let (level, feet) = (scene.game.level(), scene.feet());
    let grid = level.nav_grid(&CONTENT.diver.frame);
    match RoutePlanner::default().plan(grid, feet, place).follow(grid, feet, place) {
        RouteStep::Walk(corner) if !grid.is_walk_open(feet, place) => horizontal(corner - feet).normalize_or_zero(),
        _ => horizontal(place - feet).clamp_length_max(1.0),
    }
}

fn current_step(scene: &Scenario) -> Option<TutorialStep> {
    scene.snapshot.match_state.mode.tutorial().map(|tutorial| tutorial.step)
}

/// The id of the school or machine that the current step is about.
fn focus(scene: &Scenario) -> u32 {
    scene.snapshot.match_state.mode.tutorial().map_or(0, |tutorial| tutorial.focus)
}

fn follow_prompt(scene: &Scenario) -> Command {
    let cover = &scene.snapshot.cover;
    let school = cover.schools.iter().find(|school| school.id == focus(scene));
    let ground = |point: Vec3| scene.game.level().on_floor(glam::Vec2::new(point.x, point.z));
    // A tap of the trigger each half second.
    let shooting_at = |point: Vec3| holding(Buttons::FIRE.when(scene.snapshot.tick % 30 < 12), scene.aiming_at(point));
    match (current_step(scene), school) {
        (Some(TutorialStep::Hide | TutorialStep::Screen), Some(school)) => {
            let pace = if school.distance(scene.eye()) > 3.0 { 1.0 } else { 0.49 };
            going(heading_to(scene, ground(school.centre())) * pace, Vec3::X)
        }
        (Some(TutorialStep::Ambush), _) => {
            scene.snapshot.entity(focus(scene)).map_or(scene.idle(), |enemy| shooting_at(enemy.chest(&CONTENT)))
        }
        (Some(TutorialStep::Radar), Some(school)) => {
            let is_in_view = scene.game.level().solids.is_clear(scene.eye(), school.centre());
            if school.distance(scene.eye()) > 9.0 || !is_in_view {
                return going(heading_to(scene, ground(school.centre())), Vec3::X);
            }
            // The script fires only at a machine that a scare has exposed.
            let is_exposed = |enemy: &_| {
                scene.snapshot.is_enemy(enemy, None)
                    && scene.snapshot.is_seen(enemy, scene.eye(), &CONTENT, scene.game.level())
            };
            // Until then it creeps towards the latest flash of fish.
            let flash = cover.holes.iter().rfind(|hole| school.distance(hole.centre) < hole.radius);
            let closer =
                going(heading_to(scene, ground(flash.map_or(school.centre(), |hole| hole.centre))) * 0.49, Vec3::X);
            scene
                .snapshot
                .entities
                .iter()
                .copied()
                .find(is_exposed)
                .map_or(closer, |enemy| shooting_at(enemy.chest(&CONTENT)))
        }
        (Some(TutorialStep::Lure), _) => holding(Buttons::LURE, going(Vec3::ZERO, horizontal(-scene.feet()))),
        _ => scene.idle(),
    }
}

#[test]
fn a_newcomer_finishes_the_tutorial_in_under_two_minutes_on_every_level() {
    for name in ["reef", "wreck", "trench"] {
        let level = if name == "reef" { REEF.clone() } else { Arc::new(Level::bake(&CONTENT, name, &|_| ()).unwrap()) };
        let mut scene = start_tutorial(&level, 1);
        let seconds = TutorialStep::ALL.map(|step| {
            assert_eq!(current_step(&scene), Some(step), "{name}");
            scene.events.clear();
            let is_done = |scene: &Scenario| current_step(scene) != Some(step);
            let read = scene.play_until(READING_SECONDS, Scenario::idle, is_done);
            if step == TutorialStep::Radar {
                assert!(
                    scene.count_events(|event| matches!(event, Event::Scared { .. })) >= 2,
                    "{name}: the fish tell nothing"
                );
            }
            let act = || {
                READING_SECONDS
                    + scene.play_until(60.0, follow_prompt, is_done).unwrap_or_else(|| panic!("{name}: {step:?}"))
            };
            read.unwrap_or_else(act)
        });
        let total: f32 = seconds.iter().sum();
        println!("{name}: {total:.0} s, of which each step took {seconds:.0?}");
        assert!(total < 120.0);

        // The waves follow, with the diver at full health and no score.
        scene.play_until(10.0, Scenario::idle, |scene| scene.snapshot.match_state.mode.wave() == Some(1)).unwrap();
        assert_eq!((scene.snapshot.player_state(scene.player), scene.diver().health), (PlayerState::default(), 100));
        assert_eq!(
            (scene.snapshot.match_state.mode.survival().unwrap().machines_left, scene.diver().state.lures),
            (3, 2)
        );
    }
}

#[test]
fn the_tutorial_waits_for_a_player_who_does_nothing_and_cannot_kill_them() {
    let mut reef = start_tutorial(&REEF, 2);
    reef.play_until(60.0, follow_prompt, |reef| current_step(reef) == Some(TutorialStep::Ambush)).unwrap();
    reef.play(12.0, Scenario::idle);
    assert_eq!(reef.hits_taken(), 0, "the school lingers while they read");
    reef.move_diver(reef.entity(focus(&reef)).position + Vec3::X * 3.0);
    reef.play(90.0, Scenario::idle);
    assert!(reef.hits_taken() > 10, "in the open, the machine finds them");
    assert_eq!(
        (current_step(&reef), reef.snapshot.match_state.mode.wave().unwrap(), reef.diver().health),
        (Some(TutorialStep::Ambush), 0, 100)
    );
}

#[test]
fn skipping_at_any_step_leads_to_the_first_wave_with_nothing_left_over() {
    for step in TutorialStep::ALL {
        let mut reef = start_tutorial(&REEF, 3);
        reef.play_until(120.0, follow_prompt, |reef| current_step(reef) == Some(step)).unwrap();
        reef.play(0.02 * step as u8 as f32, Scenario::idle);
        reef.tick(holding(Buttons::SKIP, reef.idle()));
        reef.play(1.0, Scenario::idle);
        assert_eq!((current_step(&reef), reef.snapshot.enemies(None, &CONTENT).count()), (None, 0), "{step:?}");
        reef.play_until(10.0, Scenario::idle, |reef| reef.snapshot.match_state.phase == MatchPhase::Playing).unwrap();
    }
}

#[test]
fn a_level_with_no_school_to_hide_in_has_no_tutorial() {
    let mut range = start_tutorial(&RANGE, 1);
    range.play_until(5.0, Scenario::idle, |range| range.snapshot.match_state.mode.wave() == Some(1)).unwrap();
}

#[test]
fn a_player_who_is_killed_outright_in_the_tutorial_respawns() {
    let mut reef = start_tutorial(&REEF, 1);
    let first_body = reef.diver().id;
    reef.game.kill_diver(reef.player).unwrap();
    let is_back = |reef: &Scenario| reef.game.own_diver(reef.player).is_some_and(|diver| diver.id != first_body);
    reef.play_until(5.0, Scenario::idle, is_back).unwrap();
    assert_eq!(current_step(&reef), Some(TutorialStep::Hide));
}
