//! Clicks, keys, the wheel and the trackpad.

use super::*;

#[test]
fn a_click_or_a_tap_between_two_ticks_fires_once() {
    let mut harness = ControlsHarness::new();
    let tap = [FingerDown(0, harness.centre_of(TouchButton::Fire)), FingerUp(0)];
    for press in [[ButtonDown(MouseButton::Left), ButtonUp(MouseButton::Left)], tap] {
        harness.frame(&press);
        assert_eq!([harness.tick(&[]).buttons, harness.tick(&[]).buttons], [Buttons::FIRE, Buttons::NONE]);
    }
}

#[test]
fn creeping_diagonally_is_no_faster_than_creeping_ahead() {
    assert!((0.48..=0.5).contains(&ControlsHarness::new().tick(&[Key::W, Key::D, Key::C].map(key)).stick().length()));
}

#[test]
fn the_wheel_wraps_and_a_key_for_no_weapon_does_nothing() {
    assert_eq!(ControlsHarness::new().tick(&[Wheel(1.0), key(Key::Key5)]).weapon, 2);
}

#[test]
fn a_trackpad_changes_weapon_once_for_each_notch_that_its_deltas_add_up_to() {
    let mut harness = ControlsHarness::new();
    assert_eq!([(); 8].map(|()| harness.tick(&[Wheel(-0.25)]).weapon), [0, 0, 0, 1, 1, 1, 1, 2]);
}
