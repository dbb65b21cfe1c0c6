//! What the accessibility settings do to the picture and the HUD.

use glam::Vec3;
use shoalfire::app::widgets::Ui;
use shoalfire::game::components::{HitZone, Mood, Stance};
use shoalfire::game::messages::Event;
use shoalfire::game::rules::StepEvents;
use shoalfire::view::accessibility::Accessibility;
use shoalfire::view::paint::Painter;

use crate::scene::{test_ui, StagedMatch, BODY};
use crate::support::text_fit::{text_faults, LANGUAGES};

const FRAME: f32 = 1.0 / 60.0;
const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -7.0);

/// A diver who has been standing for a while, and whose own entity has the first id.
fn settled_scene(accessibility: Accessibility) -> (StagedMatch, Ui) {
    let (mut scene, mut ui) = (StagedMatch::new(false), test_ui());
    ui.painter.accessibility = accessibility;
    scene.add("diver", Vec3::ZERO);
    scene.frame(1.0, &mut ui);
    (scene, ui)
}

fn hit(attacker: u32, victim: u32, at: Vec3) -> Event {
    Event::Hit { attacker, victim, zone: HitZone::Body, at, from: at + Vec3::X, ambush: false, fatal: false }
}

#[test]
fn with_reduced_motion_nothing_but_the_player_moves_the_view() {
    let moves = |reduced_motion| {
        let (mut scene, mut ui) = settled_scene(Accessibility { reduced_motion, ..Accessibility::default() });
        let (still, at) = (scene.frame(FRAME, &mut ui), scene.diver().body.position);
        let diver = scene.diver();
        (diver.body.grounded, diver.body.velocity, diver.state.boost_left) = (true, Vec3::X * 5.0, 1.0);
        scene.events = vec![hit(9, BODY, at), Event::Blasted { at, radius: 3.0 }];
        scene.step_events = vec![StepEvents { landed: true, ..StepEvents::default() }];
        let cameras = Vec::from_iter((0..30).map(|_| scene.frame(FRAME, &mut ui)));
        [
            cameras.iter().any(|camera| camera.eye != still.eye),
            cameras.iter().any(|camera| camera.rotation != still.rotation),
            cameras.iter().any(|camera| camera.tan_half_fov != still.tan_half_fov),
        ]
    };
    assert_eq!([moves(false), moves(true)], [[true; 3], [false; 3]]);
}

#[test]
fn with_reduced_motion_a_screen_fades_in_where_it_will_stay() {
    for reduced_motion in [false, true] {
        let mut ui = test_ui();
        ui.painter.accessibility.reduced_motion = reduced_motion;
        ui.begin_screen("menu");
        assert_eq!((ui.painter.opacity, ui.painter.offset.y == 0.0), (0.0, reduced_motion));
    }
}

#[test]
fn reduced_flashes_dim_a_blast_and_a_blow() {
    let brightest = |reduced_flashes| {
        let (mut scene, mut ui) = settled_scene(Accessibility { reduced_flashes, ..Accessibility::default() });
        let lancer = *scene.add("lancer", AHEAD);
        scene.frame(FRAME, &mut ui);
        scene.events = vec![hit(BODY, lancer.id, lancer.position), Event::Blasted { at: lancer.position, radius: 3.0 }];
        scene.frame(FRAME, &mut ui);
        let draw_list = &scene.scene_state.draw_list;
        let glare = draw_list.sprites.iter().map(|sprite| sprite.additive_brightness()).fold(0.0, f32::max);
        Vec3::new(
            draw_list.dynamic_light().w,
            glare,
            draw_list.pieces.iter().map(|(_, instance)| instance.flash).fold(0.0, f32::max),
        )
    };
    let (usual, reduced) = (brightest(false), brightest(true));
    assert!(usual.min_element() > 0.5 && (reduced / usual).max_element() < 0.45, "{usual} became {reduced}");
}

#[test]
fn reduced_flashes_steady_the_lamp_of_a_machine_that_winds_up() {
    let swing = |reduced_flashes| {
        let (mut scene, mut ui) = settled_scene(Accessibility { reduced_flashes, ..Accessibility::default() });
        scene.add("lancer", AHEAD).stance = Stance::WindingUp;
        scene.frame(1.0, &mut ui);
        let mut green = || {
            scene.frame(FRAME, &mut ui);
            scene.scene_state.draw_list.pieces.iter().map(|(_, instance)| instance.tint[1]).sum::<f32>()
        };
        let greens = Vec::from_iter((0..20).map(|_| green()));
        1.0 - greens.iter().copied().fold(f32::MAX, f32::min) / greens.iter().copied().fold(0.0, f32::max)
    };
    assert!(swing(false) > 0.05 && swing(true) < 0.001, "{} and {}", swing(false), swing(true));
}

#[test]
fn with_safe_marks_a_hunting_machine_keeps_a_mark_that_a_calm_one_lacks() {
    let marks = |safe_marks, mood| {
        let (mut scene, mut ui) = settled_scene(Accessibility { safe_marks, ..Accessibility::default() });
        scene.add("lancer", AHEAD).mood = mood;
        (0..3).for_each(|_| _ = scene.frame(2.0, &mut ui));
        format!("{:?}", ui.painter.mark())
    };
    assert_eq!(marks(false, Mood::Hunting), marks(false, Mood::Calm));
    assert_ne!(marks(true, Mood::Hunting), marks(true, Mood::Calm));
}

/// The direction of a word from the crosshair, as steps right and down.
fn side_of(word: &str, painter: &Painter) -> Option<[i32; 2]> {
    let line = painter.painted_lines().find(|line| line.text == word)?;
    Some((line.area.center() - painter.screen().center()).normalize().round().as_ivec2().into())
}

#[test]
fn a_sound_is_shown_on_its_side_if_it_carries_and_only_for_a_moment() {
    let shown = |sound_cues, offset: Vec3, seconds| {
        let (mut scene, mut ui) = settled_scene(Accessibility { sound_cues, ..Accessibility::default() });
        scene.add("lancer", offset);
        scene.frame(FRAME, &mut ui);
        scene.snapshot.entities[1].stance = Stance::WindingUp;
        scene.frame(FRAME, &mut ui);
        scene.frame(seconds, &mut ui);
        side_of("ATTACK", &ui.painter)
    };
    let sides = [Vec3::NEG_Z, Vec3::X, Vec3::Z, Vec3::NEG_X].map(|direction| shown(true, direction * 9.0, 0.5));
    assert_eq!(sides, [[0, -1], [1, 0], [0, 1], [-1, 0]].map(Some));
    assert_eq!([shown(false, AHEAD, 0.5), shown(true, AHEAD * 20.0, 0.5), shown(true, AHEAD, 2.0)], [None; 3]);
}

#[test]
fn sounds_from_every_side_at_once_cover_no_other_and_the_urgent_one_wins() {
    let (mut scene, mut ui) = settled_scene(Accessibility { sound_cues: true, ..Accessibility::default() });
    let feet = scene.diver().body.position;
    for name in
        ["lure_ping", "scare", "lancer_step", "machine_suspicious", "needler", "dredger_suck", "blast", "lancer_alert"]
    {
        scene.sounds.cues.advance(9.0);
        let around = (0..16_u8).map(|step| glam::Quat::from_rotation_y(f32::from(step) * 0.39) * AHEAD * 1.3);
        around.for_each(|offset| scene.sounds.play_at(name, feet + offset));
        assert!(scene.sounds.cues.heard().len() > 8, "{name}");
        for code in LANGUAGES {
            ui.strings.set_language(code);
            scene.frame(0.0, &mut ui);
            assert_eq!(text_faults(&ui.painter), [""; 0], "{name} in {code}");
        }
    }
    scene.sounds.play_at("lancer_step", feet + AHEAD);
    scene.frame(0.0, &mut ui);
    assert!(side_of("STEPS", &ui.painter).is_none() && side_of("ALARM", &ui.painter).is_some());
}
