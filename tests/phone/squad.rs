//! The squad's list and arrows, marks, and quick chat in a match.

use glam::{Vec2, Vec3};
use shoalfire::app::input::{InputEvent, Key, Modifiers, PadAxis, PadButton, PadReport};
use shoalfire::app::store::TouchLayout;
use shoalfire::app::touch::{PlacedLayout, TouchButton, TouchControls};
use shoalfire::game::components::{PlayerId, Team};
use shoalfire::game::messages::{Event, Mark, MarkKind};
use shoalfire::game::state::{MatchPhase, ModeState, PlayerState};
use shoalfire::net::room::ChatPhrase;
use shoalfire::net::session::ChatLine;
use shoalfire::view::hud::ChatWheel;
use shoalfire::view::paint::{Painter, Rect};

use crate::hud::{assert_cases_fit, set_mode, set_teams};
use crate::lan::playing;
use crate::scene::{test_ui, StagedMatch, ME, OTHER};
use crate::support::namespaces::on_a_private_network;
use crate::support::text_fit::{text_faults, LANGUAGES};
use crate::test_phone::{run_for, run_until, TestPhone};

/// Gives the player so many mates, of whom the last is down, with a full feed and chat.
fn add_mates(scene: &mut StagedMatch, count: u8) {
    scene.snapshot.players = Vec::from_iter((0..=count).map(|slot| (PlayerId(slot), PlayerState::default())));
    scene.add("diver", Vec3::ZERO).player = Some(ME);
    for slot in 1..=count {
        let mate = scene.add("diver", Vec3::new(slot.into(), 0.0, 4.0));
        (mate.player, mate.health) = (Some(PlayerId(slot)), f32::from(count - slot) / f32::from(count));
    }
    scene.marks.push(Mark { by: OTHER, ..Mark::default() });
    let line = ChatLine { name: "Magdalena".to_owned(), phrase: ChatPhrase::GoodGame, age_seconds: 1.0 };
    scene.chat = vec![line; 3];
}

#[test]
fn no_word_of_a_squad_of_any_size_is_cut_or_covered_in_any_language() {
    assert_cases_fit(&[
        ("Grace", |scene| add_mates(scene, 3)),
        ("Good game", |scene| add_mates(scene, 8)),
        ("+8", |scene| add_mates(scene, 15)),
        ("Wave 5", |scene| {
            add_mates(scene, 7);
            scene.events.push(Event::WaveBegan { wave: 5 });
        }),
    ]);
}

#[test]
fn a_mate_out_of_view_has_an_arrow_on_their_side_clear_of_the_thumbs_and_a_rival_has_none() {
    let screen = Rect::new(Vec2::ZERO, Vec2::new(640.0, 360.0));
    let placed = PlacedLayout::new(&TouchLayout::default(), screen);
    for (side, are_mates) in [(-1.0, true), (1.0, true), (1.0, false)] {
        let (mut scene, mut ui) = (StagedMatch::new(false), test_ui());
        (ui.touch, scene.obstructions) = (true, TouchControls::default().obstructions(&placed).collect());
        if !are_mates {
            set_mode(&mut scene, ModeState::Deathmatch, MatchPhase::Playing);
            set_teams(&mut scene, Team::First);
        }
        scene.add("diver", Vec3::ZERO).player = Some(ME);
        scene.add("diver", Vec3::X * side * 9.0).player = Some(OTHER);
        scene.frame(0.1, &mut ui);
        let row = (60..320_u16).map(|across| screen.center() + Vec2::new(side * f32::from(across) + 0.3, 0.3));
        let arrow = Vec::from_iter(row.filter(|&at| ui.painter.opacity_since(Painter::default().mark(), at) > 0.6));
        assert_eq!(arrow.len() > 15, are_mates);
        let middle = arrow.get(10);
        assert!(middle.is_none_or(|&at| scene.obstructions.iter().all(|cover| cover.distance(at) > 0.0)));
    }
}

#[test]
fn a_mark_sounds_once_and_shows_where_it_is() {
    let (mut scene, mut ui) = (StagedMatch::new(false), test_ui());
    let at = scene.diver().body.position + Vec3::new(3.0, 1.0, -10.0);
    scene.marks.push(Mark { by: OTHER, kind: MarkKind::Place, at, ..Mark::default() });
    let camera = scene.frame(0.1, &mut ui);
    assert_eq!(scene.hud.sounds(), ["mark"]);
    scene.frame(0.1, &mut ui);
    let sign = camera.project_to_screen(ui.painter.screen(), at).unwrap() - Vec2::Y * 20.0;
    assert!(scene.hud.sounds().is_empty() && ui.painter.opacity_since(Painter::default().mark(), sign) > 0.9);
}

#[test]
fn the_wheel_fits_in_every_language() {
    let mut ui = test_ui();
    for code in LANGUAGES {
        ui.strings.set_language(code);
        ui.painter.begin(Vec2::new(640.0, 360.0));
        ChatWheel::default().paint(Vec2::new(276.0, 180.0), &ui.strings, &mut ui.painter);
        assert_eq!((ui.painter.painted_lines().count(), text_faults(&ui.painter)), (8, Vec::new()));
    }
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn one_gesture_of_any_device_says_a_phrase_to_the_room_even_from_the_dead() {
    on_a_private_network(|| {
        let (mut host, mut guest) = playing();
        run_for(&mut [&mut host, &mut guest], 3.5);
        let heading = |phone: &TestPhone| phone.shell.view().unwrap().0.forward();
        let (before, hold) = (heading(&guest), |phone: &mut TestPhone| run_for(&mut [phone], 0.3));
        let hears = |host: &mut TestPhone, guest: &mut TestPhone, words: &str| {
            run_until(&mut [host, guest], words, |phone| phone.shows(words) && !phone.shows("Good game"));
        };
        guest.send(&[InputEvent::KeyDown(Key::E, Modifiers::default())]);
        hold(&mut guest);
        guest.send(&[InputEvent::MouseMoved(Vec2::X * 80.0)]);
        guest.send(&[InputEvent::KeyUp(Key::E)]);
        hears(&mut host, &mut guest, "Nice shot!");

        guest.pad_reports(&[PadReport::Button(PadButton::LeftStick, true), PadReport::Axis(PadAxis::RightY, 1.0)]);
        hold(&mut guest);
        guest.pad_reports(&[PadReport::Axis(PadAxis::RightY, 0.0)]);
        guest.pad_reports(&[PadReport::Button(PadButton::LeftStick, false)]);
        hears(&mut host, &mut guest, "Follow me");
        assert!(heading(&guest).distance(before) < 0.01, "picking does not turn the view");

        host.on_server(|game| (0..2).for_each(|slot| _ = game.kill_diver(PlayerId(slot))));
        run_until(&mut [&mut host, &mut guest], "the deaths", |phone| phone.shows("Back in"));
        let placed = PlacedLayout::new(&TouchLayout::default(), guest.shell.ui().painter.safe_area());
        let at = placed.circle(TouchButton::Mark).center;
        guest.send(&[InputEvent::FingerDown(0, at), InputEvent::FingerMoved(0, at - Vec2::X * 40.0)]);
        guest.send(&[InputEvent::FingerUp(0)]);
        hears(&mut host, &mut guest, "Thanks!");
    });
}
