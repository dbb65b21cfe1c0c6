//! Playing with a gamepad.

use glam::Vec2;
use shoalfire::app::input::{InputAction, InputEvent, Key, PadAxis, PadButton, PadReport, PadStyle};
use shoalfire::app::platform::SystemRequest;
use shoalfire::app::store::{PlayerIdentity, Store};

use crate::input_method::InputMethod::Gamepad;
use crate::test_phone::{run_for, run_until, TestPhone};

fn in_a_match() -> TestPhone {
    let mut phone = TestPhone::new("Ada");
    phone.press(Gamepad, "login-guest");
    phone.press(Gamepad, "menu-play");
    phone.wait_for("match");
    phone
}

fn eye(phone: &TestPhone) -> Vec2 {
    let position = phone.shell.view().unwrap().0.eye;
    Vec2::new(position.x, position.z)
}

/// Metres a second, once the diver is up to speed.
fn speed(phone: &mut TestPhone) -> f32 {
    run_for(&mut [&mut *phone], 0.4);
    let start = eye(phone);
    run_for(&mut [&mut *phone], 0.5);
    start.distance(eye(phone)) / 0.5
}

fn push(phone: &mut TestPhone, axis: PadAxis, value: f32) {
    phone.pad_reports(&[PadReport::Axis(axis, value)]);
}

#[test]
fn a_drifting_stick_stands_half_a_stick_creeps_and_a_whole_one_runs() {
    let mut phone = in_a_match();
    for (travel, wanted) in [(0.12, 0.0), (0.4, 2.0), (-0.65, 2.0), (1.0, 5.0)] {
        push(&mut phone, PadAxis::LeftY, travel);
        let speed = speed(&mut phone);
        assert!((speed - wanted).abs() < 0.35, "{speed} m/s at {travel}");
    }
    phone.pad_reports(&[PadReport::Axis(PadAxis::LeftY, -1.0), PadReport::Button(PadButton::LeftBumper, true)]);
    assert!((speed(&mut phone) - 2.0).abs() < 0.35, "the button creeps too");
}

#[test]
fn unplugging_pauses_and_lets_go_of_the_sticks_and_the_trigger() {
    let mut phone = in_a_match();
    let shots = |phone: &TestPhone| phone.shell.scoreboard().unwrap().lines[0].state.shots;
    phone.pad_reports(&[PadReport::Axis(PadAxis::LeftY, 1.0), PadReport::Axis(PadAxis::RightTrigger, 1.0)]);
    run_until(&mut [&mut phone], "a shot", |phone| shots(phone) > 0);
    phone.pad_reports(&[PadReport::Disconnected]);
    phone.wait_for("pause");
    phone.tap("pause-resume");
    assert!(speed(&mut phone) < 0.05);
    let before = shots(&phone);
    run_for(&mut [&mut phone], 0.6);
    assert_eq!(shots(&phone), before);
}

#[test]
fn what_is_let_go_while_the_game_is_in_the_background_is_not_held_on_its_return() {
    let mut phone = in_a_match();
    phone.pad_reports(&[PadReport::Axis(PadAxis::LeftY, 1.0), PadReport::Button(PadButton::South, true)]);
    phone.bridge.set_in_background(true);
    phone.wait_for("pause");
    phone.pad_reports(&[PadReport::Axis(PadAxis::LeftY, 0.0), PadReport::Button(PadButton::South, false)]);
    phone.bridge.set_in_background(false);
    run_for(&mut [&mut phone], 0.3);
    phone.press(Gamepad, "pause-resume");
    phone.wait_for("match");
    assert!(speed(&mut phone) < 0.05);
}

#[test]
fn a_gamepad_that_is_not_in_use_or_whose_window_is_not_in_front_changes_nothing() {
    let mut phone = in_a_match();
    phone.send(&[InputEvent::FingerDown(0, Vec2::new(500.0, 200.0)), InputEvent::FingerUp(0)]);
    phone.pad_reports(&[PadReport::Disconnected]);
    phone.send(&[]);
    assert_eq!(phone.screen(), "match");
    phone.bridge.set_has_focus(false);
    phone.wait_for("pause");
    phone.pad(PadButton::South);
    phone.send(&[]);
    assert_eq!(phone.screen(), "pause");
}

#[test]
fn the_right_stick_and_the_trigger_wreck_a_machine_and_the_gamepad_rumbles() {
    let mut phone = in_a_match();
    run_until(&mut [&mut phone], "wave 1", |phone| {
        phone.shell.scoreboard().unwrap().match_state.mode.wave() == Some(1)
    });
    // The target arrives to the right. The stick sweeps over it, and aim assist slows the sweep there.
    phone.pad_reports(&[PadReport::Axis(PadAxis::RightX, 0.5), PadReport::Axis(PadAxis::RightTrigger, 1.0)]);
    run_until(&mut [&mut phone], "a kill", |phone| phone.shell.scoreboard().unwrap().lines[0].state.kills == 1);
    assert!(phone.calls().iter().any(|call| matches!(call, SystemRequest::Rumble { pad: 1, .. })));
    assert!(!phone.calls().iter().any(|call| matches!(call, SystemRequest::Vibrate { .. })));
}

#[test]
fn the_list_of_controls_follows_the_device_that_was_last_used_and_its_labels() {
    let mut phone = in_a_match();
    phone.pad_reports(&[PadReport::Connected(PadStyle::PlayStation)]);
    phone.pad(PadButton::Start);
    phone.wait_for("pause");
    let fire_hint = |phone: &TestPhone| phone.shell.ui().strings.key_name("fire").unwrap();
    assert!(phone.shows("Left stick") && phone.shows("R2") && fire_hint(&phone) == "R2");
    phone.assert_text_fits();
    phone.key(Key::A);
    assert!(!phone.shows("Left stick") && phone.shows("Shift") && fire_hint(&phone) != "R2");
    phone.tap("pause-controls");
    assert!(phone.shows("Drag on the empty side"));
}

#[test]
fn a_rebound_button_swaps_with_its_old_action_and_is_kept() {
    let mut phone = TestPhone::new("Ada");
    ["login-guest", "menu-settings", "pad-title", "pad-advice"].into_iter().for_each(|key| phone.press(Gamepad, key));
    phone.pad(PadButton::Start);
    phone.send(&[]);
    assert_eq!(phone.screen(), "gamepad", "Start only cancels the wait");
    phone.press(Gamepad, "pad-advice");
    phone.pad(PadButton::East);
    phone.send(&[]);
    assert!(phone.screen() == "gamepad" && phone.shows("is now on RT"));
    let saved = Store::open(Some(phone.folder.path())).settings.pad_buttons;
    assert_eq!(
        [InputAction::Fire, InputAction::Boost].map(|action| saved.button(action)),
        [Some(PadButton::East), Some(PadButton::RightTrigger)]
    );
}

#[test]
fn an_account_is_made_by_gamepad_alone() {
    use PadButton::*;
    let mut phone = TestPhone::new("Ada");
    phone.press(Gamepad, "login-to-create");
    phone.press(Gamepad, "login-name");
    phone.assert_text_fits();
    let mut press = |buttons: &[PadButton]| {
        for &button in buttons {
            phone.pad(button);
            phone.send(&[]);
        }
    };
    // Q, a letter that is deleted, a space, and then a Cyrillic one.
    press(&[Down, LeftBumper, South, Right, South, West, North, LeftBumper, RightBumper, RightBumper, South, Start]);
    for _ in 0..2 {
        press(&[South; 8]);
        press(&[Start]);
    }
    phone.wait_for("menu");
    assert_eq!(phone.keyboard(), None, "the phone's own keyboard was not needed");
    let player = Store::open(Some(phone.folder.path())).remembered_player();
    assert_eq!(player, Some(PlayerIdentity::Account("Q ц".to_owned())));
}
