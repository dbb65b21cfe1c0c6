//! Playing by thumb: creeping among fish, the optional buttons, and warnings of what the thumbs and the HUD hide.

use glam::{Vec2, Vec3};
use shoalfire::app::input::InputEvent;
use shoalfire::app::store::{Store, TouchLayout};
use shoalfire::app::touch::{is_at_school, PlacedLayout, TouchButton, TouchControls};
use shoalfire::engine::geometry::yaw_of;
use shoalfire::game::components::{Body, Stance};
use shoalfire::game::messages::Event;
use shoalfire::view::hud::Obstruction;
use shoalfire::view::paint::{Painter, Rect};

use crate::scene::{test_ui, StagedMatch, ME, OTHER, TEST_LEVEL};
use crate::test_phone::TestPhone;

const SCREEN: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(640.0, 360.0) };

#[test]
fn the_stick_sneaks_before_a_runner_would_scare_a_school_but_not_for_one_who_passes_or_leaves() {
    let (rules, mut cover) = (&TEST_LEVEL.0.content.diver, StagedMatch::new(false).snapshot.cover);
    cover.schools.truncate(1);
    cover.schools[0].spine.fill(rules.frame.chest_above(Vec3::ZERO));
    let sneaks = |gap: f32, heading: Vec3| {
        let body = Body::at(Vec3::X * (cover.schools[0].radius + gap), 0.0);
        is_at_school(&Body { velocity: heading * 5.0, ..body }, rules, &cover)
    };
    let scare = rules.abilities.run_scare;
    assert!(sneaks(-0.5, Vec3::ZERO) && sneaks(-0.5, Vec3::X) && sneaks(scare + 0.5, Vec3::NEG_X));
    assert!(!sneaks(2.0, Vec3::Z) && !sneaks(2.0, Vec3::X) && !sneaks(scare + 2.0, Vec3::NEG_X));
}

#[test]
fn optional_buttons_are_added_moved_kept_and_removed() {
    let mut phone = TestPhone::new("Ada");
    let on_disk = |phone: &TestPhone| {
        let layout = Store::open(Some(phone.folder.path())).layout;
        PlacedLayout::new(&layout, phone.shell.ui().painter.safe_area())
    };
    for key in ["login-guest", "menu-settings", "settings-layout", "layout-more"] {
        phone.tap(key);
    }
    ["layout-second-fire", "layout-weapons", "settings-done"].into_iter().for_each(|key| phone.tap(key));
    let added = Vec::from_iter(on_disk(&phone).buttons().skip(6).map(|(button, _)| button));
    assert_eq!(added, [TouchButton::SecondFire, TouchButton::Slot(0), TouchButton::Slot(1), TouchButton::Slot(2)]);

    let from = on_disk(&phone).circle(TouchButton::SecondFire).center;
    let to = from + Vec2::new(90.0, 30.0);
    phone.send(&[InputEvent::FingerDown(0, from), InputEvent::FingerMoved(0, to), InputEvent::FingerUp(0)]);
    assert!(on_disk(&phone).circle(TouchButton::SecondFire).center.distance(to) < 1.0);

    ["layout-more", "layout-second-fire"].into_iter().for_each(|key| phone.tap(key));
    assert_eq!(on_disk(&phone).buttons().count(), 9);
    phone.tap("layout-reset-all");
    assert_eq!((phone.screen(), phone.shell.store().layout), ("layout", TouchLayout::default()));
}

#[test]
fn the_kill_feed_keeps_clear_of_the_weapon_buttons() {
    let (mut scene, mut ui, mut layout) = (StagedMatch::new(false), test_ui(), TouchLayout::default());
    (layout.weapon1.shown, layout.weapon3.shown) = (true, true);
    let placed = PlacedLayout::new(&layout, SCREEN);
    (ui.touch, scene.obstructions) = (true, TouchControls::default().obstructions(&placed).collect());
    scene.events.push(Event::Revived { player: OTHER, by: ME, points: 50 });
    (0..2).for_each(|_| _ = scene.frame(0.5, &mut ui));
    let name = ui.painter.painted_lines().find(|line| line.text == "Magdalena").unwrap();
    assert!(name.area.max.x < placed.circle(TouchButton::Slot(0)).bounds().min.x);
}

/// The points at which the HUD gains something solid when a Lancer that is seen at `place` winds up.
fn warning_of_attack_from(place: Vec2, obstructions: &[Obstruction]) -> Vec<Vec2> {
    let (mut scene, mut ui) = (StagedMatch::new(false), test_ui());
    (ui.touch, scene.obstructions) = (true, obstructions.to_vec());
    let camera = scene.frame(0.0, &mut ui);
    let across = (place / SCREEN.size() * 2.0 - 1.0) * Vec2::new(1.0, -1.0) * camera.tan_half_fov;
    let chest = camera.eye + across.extend(-1.0) * 8.0;
    scene.add("diver", Vec3::ZERO);
    let lancer = scene.add("lancer", Vec3::ZERO);
    lancer.position += chest - lancer.chest(&TEST_LEVEL.0.content);
    lancer.yaw = yaw_of(camera.eye - chest);

    let grid = Vec::from_iter((0..75 * 75).map(|index| Vec2::new((index % 75) as f32, (index / 75) as f32) * 4.0));
    let grid = Vec::from_iter(grid.into_iter().map(|offset| SCREEN.center() - 149.7 + offset));
    let start = Painter::default().mark();
    let [calm, attacking] = [Stance::Ready, Stance::WindingUp].map(|stance| {
        scene.snapshot.entities[1].stance = stance;
        scene.frame(0.0, &mut ui);
        Vec::from_iter(grid.iter().map(|&point| ui.painter.opacity_since(start, point)))
    });
    (0..grid.len()).filter(|&index| attacking[index] > calm[index] + 0.5).map(|index| grid[index]).collect()
}

#[test]
fn an_attack_from_under_a_thumb_or_the_hud_is_announced_where_it_can_be_seen() {
    let placed = PlacedLayout::new(&TouchLayout::default(), SCREEN);
    let resting = Vec::from_iter(TouchControls::default().obstructions(&placed));
    // A thumb that has dragged up to where the warning would be.
    let dragged =
        [&resting[..], &[Obstruction { from: SCREEN.max, to: Vec2::new(410.0, 110.0), radius: 50.0 }]].concat();
    let (fire, score_panel, health_bar) =
        (placed.circle(TouchButton::Fire).center, Vec2::new(580.0, 30.0), Vec2::new(320.0, 332.0));
    for (place, obstructions) in [
        (fire, &resting[..]),
        (placed.stick_home(), &resting),
        (Vec2::new(450.0, 150.0), &dragged),
        (score_panel, &[]),
        (health_bar, &[]),
    ] {
        let warning = warning_of_attack_from(place, obstructions);
        assert!(warning.len() > 8, "no warning of {place}");
        assert!(warning.iter().all(|&point| obstructions.iter().all(|cover| cover.distance(point) > 0.0)), "{place}");
    }
    for (place, obstructions) in [(SCREEN.center(), &resting[..]), (Vec2::new(450.0, 150.0), &resting), (fire, &[])] {
        assert_eq!(warning_of_attack_from(place, obstructions), [], "{place} is in plain view");
    }
}
