//! The thumb that moves and the thumb that looks.

use super::*;

#[test]
fn the_stick_centres_where_the_thumb_lands_and_has_a_wide_band_for_creeping() {
    let mut harness = ControlsHarness::new();
    assert_eq!(harness.tick(&[FingerDown(3, LEFT)]).stick(), Vec2::ZERO);
    for (dp, forward) in [(3.0, 0.0), (20.0, 0.5), (39.0, 0.5), (64.0, 1.0), (200.0, 1.0)] {
        assert_eq!(harness.tick(&[FingerMoved(3, LEFT - Vec2::Y * dp)]).stick(), Vec2::Y * forward, "at {dp} dp");
    }
    assert_eq!(
        harness.tick(&[FingerMoved(3, LEFT - Vec2::Y * 50.0)]).stick(),
        Vec2::NEG_Y,
        "the stick trailed the thumb"
    );
    assert_eq!(harness.look_degrees(), Vec2::ZERO);
}

#[test]
fn in_a_school_a_thumb_that_was_running_creeps_until_it_pushes_further() {
    let mut harness = ControlsHarness::new();
    harness.tick(&[FingerDown(0, LEFT)]);
    assert_eq!(harness.push(150.0), 1.0);
    harness.at_school = true;
    assert_eq!(harness.tick(&[]).stick().y, 0.5);
    assert_eq!([170.0, 180.0, 170.0, 155.0, 170.0].map(|dp| harness.push(dp)), [0.5, 1.0, 1.0, 0.5, 0.5]);
    harness.at_school = false;
    assert_eq!([harness.wait(0.2).stick().y, harness.wait(0.4).stick().y], [0.5, 1.0]);
    (harness.at_school, harness.settings.auto_creep) = (true, false);
    assert_eq!(harness.tick(&[]).stick().y, 1.0);
}

#[test]
fn a_thumb_with_no_room_to_push_runs_from_a_school_at_the_screens_edge() {
    let (mut harness, start) = (ControlsHarness { at_school: true, ..ControlsHarness::new() }, LEFT.with_y(265.0));
    harness.tick(&[FingerDown(0, start)]);
    assert_eq!([345.0, 355.0].map(|y| harness.tick(&[FingerMoved(0, start.with_y(y))]).stick().y), [-0.5, -1.0]);
    harness.at_school = false;
    harness.wait(0.5);
    harness.at_school = true;
    assert_eq!(harness.tick(&[]).stick().y, -0.5, "a thumb that was there already has not pushed");
}

#[test]
fn a_cancelled_gesture_releases_move_look_and_fire_by_the_next_tick() {
    for interruption in [FingersCancelled, FocusLost] {
        let mut harness = ControlsHarness::new();
        harness.frame(&[
            FingerDown(0, LEFT),
            FingerDown(1, RIGHT),
            FingerDown(2, harness.centre_of(TouchButton::Fire)),
        ]);
        let before = harness.tick(&[FingerMoved(0, LEFT + Vec2::X * 70.0), FingerMoved(1, RIGHT + Vec2::X * 30.0)]);
        assert!(before.stick() == Vec2::X && before.buttons == Buttons::FIRE && harness.look_degrees().x > 3.0);
        let after = harness.tick(&[interruption, FingerMoved(1, RIGHT + Vec2::X * 90.0)]);
        assert_eq!(after, before.released());
    }
}

#[test]
fn a_thumb_aims_from_every_button_and_a_screens_width_turns_120_degrees() {
    // A slide from the mark button picks a phrase instead.
    for (control, _) in ControlsHarness::with_every_button().placed.without(TouchButton::Mark).buttons() {
        let mut harness = ControlsHarness::with_every_button();
        let start = harness.centre_of(control);
        harness.tick(&[
            FingerDown(0, start),
            FingerMoved(0, start - Vec2::X * 100.0),
            FingerMoved(0, start - Vec2::X * 400.0),
        ]);
        assert!((harness.look_degrees().x + 60.0).abs() < 1.0, "{control:?} turned {}", harness.look_degrees());
        let fires = matches!(control, TouchButton::Fire | TouchButton::SecondFire);
        assert_eq!(harness.tick(&[]).buttons.contains(Buttons::FIRE), fires);
    }
}

#[test]
fn a_tap_with_jitter_does_not_turn() {
    let mut harness = ControlsHarness::new();
    for start in [harness.centre_of(TouchButton::Fire), RIGHT] {
        let jitter = [(3.0, 0.0), (-3.0, 3.0), (3.0, 3.0)].map(|offset| FingerMoved(0, start + Vec2::from(offset)));
        harness.tick(&[&[FingerDown(0, start)], &jitter[..], &[FingerUp(0)]].concat());
        assert!(harness.look_degrees().length() < 0.2, "{}", harness.look_degrees());
    }
}

#[test]
fn four_fingers_work_at_once() {
    let mut harness = ControlsHarness::new();
    let places =
        [LEFT, harness.centre_of(TouchButton::Fire), harness.centre_of(TouchButton::Jump), LEFT - Vec2::Y * 120.0];
    harness.frame(&Vec::from_iter((0..).zip(places).map(|(finger, at)| FingerDown(finger, at))));
    let command = harness.tick(&[FingerMoved(0, LEFT - Vec2::X * 64.0), FingerMoved(3, places[3] - Vec2::Y * 40.0)]);
    assert_eq!((command.stick(), command.buttons), (Vec2::NEG_X, Buttons::FIRE | Buttons::JUMP));
    assert!(harness.look_degrees().y > 5.0);
    assert_eq!(harness.tick(&[FingerUp(1)]).buttons, Buttons::JUMP);
}

#[test]
fn a_left_handed_layout_swaps_the_thumbs() {
    let mut harness = ControlsHarness::new();
    let usual = harness.centre_of(TouchButton::Fire);
    harness.placed = PlacedLayout::new(&TouchLayout { left_handed: true, ..TouchLayout::default() }, SCREEN);
    assert_eq!(harness.centre_of(TouchButton::Fire), usual.with_x(800.0 - usual.x));
    assert_eq!(harness.tick(&[FingerDown(0, usual), FingerMoved(0, usual + Vec2::X * 64.0)]).stick(), Vec2::X);
}
