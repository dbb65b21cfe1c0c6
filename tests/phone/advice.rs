//! A newcomer's hints, and that advice comes one piece at a time.

use glam::{Vec2, Vec3};
use shoalfire::app::platform::Insets;
use shoalfire::app::store::{MatchRecord, PlayerIdentity, Store};
use shoalfire::app::{Launch, Shortcut};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{Hole, MatchPhase, ModeState};
use shoalfire::view::hud::{Coaching, Hud};
use tempfile::TempDir;

use crate::hud::{assert_cases_fit, set_mode};
use crate::scene::{test_ui, StagedMatch};
use crate::test_phone::{run_for, test_launch, TestPhone};

/// A deathmatch, with a school 14 m ahead.
fn facing_a_school(scene: &mut StagedMatch) {
    scene.hud = Hud::new(Coaching { ideas: true, hints: false });
    set_mode(scene, ModeState::Deathmatch, MatchPhase::Playing);
    scene.diver().body.position = scene.snapshot.cover.schools[0].centre() + Vec3::new(0.0, 1.0, 14.0);
}

fn add_flash(scene: &mut StagedMatch) {
    let cover = &mut scene.snapshot.cover;
    cover.holes.push(Hole { id: 1, centre: cover.schools[0].centre(), radius: 1.5, tick: 0, velocity: Vec3::X });
}

#[test]
fn each_of_the_three_ideas_has_its_moment_and_fits_in_every_language() {
    assert_cases_fit(&[
        ("A school hides you", facing_a_school),
        ("That silver flash", |scene| {
            facing_a_school(scene);
            add_flash(scene);
        }),
        ("No cover?", |scene| {
            facing_a_school(scene);
            scene.diver().health = 60;
        }),
    ]);
}

#[test]
fn an_idea_whose_moment_never_comes_is_still_given_once_within_a_minute() {
    let (mut scene, mut ui) = (StagedMatch::new(true), test_ui());
    facing_a_school(&mut scene);
    let ideas = ["A school hides", "Watch the schools", "No cover?"];
    let mut given = Vec::from_iter((0..120_u8).filter_map(|second| {
        scene.frame(1.0, &mut ui);
        Some((ideas.into_iter().find(|idea| ui.painter.painted_lines().any(|line| line.text.contains(idea)))?, second))
    }));
    given.dedup_by_key(|&mut (idea, _)| idea);
    assert_eq!(given, [(ideas[0], 0), (ideas[1], 35), (ideas[2], 50)]);
}

/// A phone in a solo survival of the game's own waves, whose store is first changed by `prepare`.
fn diving(tutorial: bool, prepare: impl FnOnce(&mut Store)) -> TestPhone {
    let folder = TempDir::new().unwrap();
    prepare(&mut Store::open(Some(folder.path())));
    let shortcut = Some(Shortcut::Play { setup: MatchSetup::for_mode("survival"), seed: Some(1), tutorial });
    let (mut launch, path) = (Launch { shortcut, ..test_launch() }, "modes/survival.ron");
    launch.assets.insert(path, built_in_assets().text(path).unwrap().to_owned());
    // The lesson needs a school on the floor.
    let level = launch.assets.text("levels/reef.ron").unwrap().replace("fusilier_school", "sardine_school");
    launch.assets.insert("levels/reef.ron", level);
    let mut phone = TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, Insets::default());
    phone.wait_for("match");
    phone
}

/// Each piece of advice in the next `seconds`, in turn. Panics if two show at once.
fn advice_given(phone: &mut TestPhone, seconds: u16) -> Vec<&'static str> {
    let pieces = ["Keep moving", "Drag to move", "Drag here to look", "Machines are coming", "COVER"];
    let mut given = Vec::new();
    for _ in 0..seconds * 5 {
        run_for(&mut [&mut *phone], 0.2);
        let now = Vec::from_iter(pieces.into_iter().filter(|piece| phone.shows(piece)));
        assert!(now.len() < 2, "{now:?} show at once");
        given.extend(now);
    }
    given.dedup();
    given
}

#[test]
fn in_wave_one_and_in_the_lesson_a_newcomer_gets_one_piece_of_advice_at_a_time() {
    assert_eq!(advice_given(&mut diving(false, |_| {}), 12), ["Keep moving", "Drag to move", "Machines are coming"]);
    assert_eq!(advice_given(&mut diving(true, |_| {}), 12), ["COVER", "Drag to move", "COVER"]);
}

#[test]
fn someone_who_has_had_the_lesson_or_played_a_match_is_spared_its_ideas() {
    let taught: fn(&mut Store) = |store| store.mark_tutorial_done(&PlayerIdentity::Guest);
    for prepare in [taught, |store| _ = store.add_match(&PlayerIdentity::Guest, MatchRecord::default())] {
        assert!(!advice_given(&mut diving(false, prepare), 12).contains(&"Machines are coming"));
    }
}
