//! What the buttons on the screen do, and what needs none.

use super::*;

#[test]
fn the_creep_button_lasts_until_it_is_tapped_again_or_taken_away() {
    let mut harness = ControlsHarness::with_every_button();
    let at_the_rim = |harness: &mut ControlsHarness| {
        harness.tick(&[FingerDown(0, LEFT)]);
        harness.push(70.0)
    };
    for expected in [0.5, 1.0, 0.5] {
        harness.tap(TouchButton::Creep);
        harness.controls.release_all();
        assert_eq!(at_the_rim(&mut harness), expected);
    }
    harness.placed = ControlsHarness::new().placed;
    assert_eq!(at_the_rim(&mut harness), 1.0);
}

#[test]
fn the_optional_buttons_fire_reload_and_pick_a_weapon_only_once_they_are_added() {
    let (mut harness, mut plain) = (ControlsHarness::with_every_button(), ControlsHarness::new());
    for (button, buttons, weapon) in [
        (TouchButton::SecondFire, Buttons::FIRE, 0),
        (TouchButton::Reload, Buttons::RELOAD, 0),
        (TouchButton::Slot(2), Buttons::NONE, 2),
        (TouchButton::Slot(0), Buttons::NONE, 0),
    ] {
        let command = harness.tap(button);
        assert_eq!((command.buttons, command.weapon), (buttons, weapon), "{button:?}");
        let command = plain.tick(&[FingerDown(0, harness.centre_of(button)), FingerUp(0)]);
        assert_eq!((command.buttons, command.weapon), (Buttons::NONE, 0), "{button:?}");
    }
    harness.diver.ammo[usize::from(HARPOON)] = Ammo::default();
    assert_eq!(harness.tap(TouchButton::Slot(HARPOON)).weapon, 0);
    assert!(harness.placed.buttons().all(|(button, _)| button != TouchButton::Slot(3)));
}

#[test]
fn the_harpoon_zooms_while_held_and_fires_when_let_go_but_not_when_cancelled() {
    for (ending, shot) in [(FingerUp(0), Buttons::FIRE | Buttons::ZOOM), (FingersCancelled, Buttons::NONE)] {
        let mut harness = ControlsHarness::new();
        harness.diver.weapon = HARPOON;
        assert_eq!(harness.tick(&[FingerDown(0, harness.centre_of(TouchButton::Fire))]).buttons, Buttons::NONE);
        assert_eq!(harness.wait(0.5).buttons, Buttons::ZOOM);
        assert_eq!(harness.tick(&[ending]).buttons, shot);
    }
}

#[test]
fn reloading_and_striking_need_no_button() {
    let mut harness = ControlsHarness::new();
    harness.diver.ammo[0].magazine = 5;
    harness.aim = enemy(0.3);
    assert_eq!(harness.wait(4.0).buttons, Buttons::NONE, "not with an enemy in view");
    harness.aim = AimState::default();
    assert_eq!(harness.wait(3.0).buttons, Buttons::RELOAD);

    harness.diver.ammo[0].magazine = 0;
    harness.aim.nearest = Some(AimTarget { turn: Vec2::ZERO, angular_radius: 0.4, range: 1.5 });
    assert_eq!(harness.tick(&[]).buttons, Buttons::RELOAD);
    assert!(harness.tick(&[FingerDown(0, harness.centre_of(TouchButton::Fire))]).buttons.contains(Buttons::STRIKE));
}

#[test]
fn a_spent_weapon_is_skipped_and_left() {
    let mut harness = ControlsHarness::new();
    harness.diver.ammo[usize::from(HARPOON)] = Ammo::default();
    assert_eq!(harness.tick(&[FingerDown(0, harness.centre_of(TouchButton::Weapon)), FingerUp(0)]).weapon, 2);
    harness.diver.ammo[2] = Ammo::default();
    assert_eq!(harness.tick(&[]).weapon, 0);
}

#[test]
fn back_and_the_pause_button_pause() {
    let mut harness = ControlsHarness::new();
    for event in [key(Key::Back), FingerDown(0, harness.placed.pause.center)] {
        assert_eq!(harness.tick(&[event]).buttons, Buttons::NONE);
        assert!(harness.controls.wants_pause());
        harness.controls.release_all();
        assert!(!harness.controls.wants_pause());
    }
}
