//! Sensitivity, the gyroscope, aim assist and auto-fire.

use super::*;

#[test]
fn looking_zoom_and_the_gyroscope_each_have_a_sensitivity() {
    // The turns of a thumb, the mouse and the gyroscope, each from the hip and through the scope.
    let turns = |[sensitivity, zoom_sensitivity, gyroscope_sensitivity]: [f32; 3]| {
        let thumb = [FingerDown(0, RIGHT), FingerMoved(0, RIGHT + Vec2::X * 50.0)];
        [&thumb[..], &[MouseMoved(Vec2::X * 40.0)], &[Tilted(Vec2::X * 0.02)]].map(|events| {
            [false, true].map(|is_zoomed| {
                let mut harness = ControlsHarness::new();
                harness.settings = Settings {
                    sensitivity,
                    zoom_sensitivity,
                    gyroscope_sensitivity,
                    gyroscope: true,
                    ..harness.settings
                };
                harness.diver.weapon = HARPOON;
                harness.magnification = if is_zoomed { harness.rules.weapon(HARPOON).zoom } else { 1.0 };
                harness.input.set_captured(true);
                harness.frame(events);
                harness.controls.look.x * harness.magnification
            })
        })
    };
    let usual = turns([1.0; 3]);
    assert!(usual.iter().all(|[hip, scope]| (scope / hip - 1.0).abs() < 1e-5), "{usual:?}");
    let ratios = |sensitivities| {
        let changed = turns(sensitivities);
        [0, 1, 2].map(|device| [0, 1].map(|zoomed| changed[device][zoomed] / usual[device][zoomed]))
    };
    assert_eq!(ratios([2.0, 1.0, 1.0]), [[2.0; 2], [2.0; 2], [1.0; 2]]);
    assert_eq!(ratios([1.0, 0.5, 1.0]), [[1.0, 0.5]; 3]);
    assert_eq!(ratios([1.0, 1.0, 2.0]), [[1.0; 2], [1.0; 2], [2.0; 2]]);
}

#[test]
fn auto_fire_is_optional_and_waits_on_an_enemy() {
    let mut harness = ControlsHarness::new();
    harness.aim = enemy(0.0);
    assert_eq!(harness.wait(0.5).buttons, Buttons::NONE);
    (harness.settings.auto_fire, harness.aim) = (true, enemy(0.2));
    assert_eq!(harness.wait(0.5).buttons, Buttons::NONE);
    harness.aim = enemy(0.0);
    assert_eq!([harness.tick(&[]).buttons, harness.wait(0.2).buttons], [Buttons::NONE, Buttons::FIRE]);
}

#[test]
fn aim_assist_slows_over_an_enemy_and_pulls_only_a_diver_who_moves() {
    let swipe = |aim, assist| {
        let mut harness = ControlsHarness::new();
        (harness.aim, harness.settings.aim_assist) = (aim, assist);
        harness.tick(&[FingerDown(0, RIGHT), FingerMoved(0, RIGHT + Vec2::X * 50.0)]);
        harness.look_degrees().x
    };
    let free = swipe(AimState::default(), true);
    assert!((swipe(enemy(0.0), true) / free - 0.4).abs() < 0.01);
    assert_eq!([swipe(enemy(0.0), false), swipe(enemy(0.3), true)], [free; 2]);

    let mut harness = ControlsHarness::new();
    harness.aim = enemy(0.1);
    harness.wait(0.2);
    assert_eq!(harness.look_degrees(), Vec2::ZERO);
    harness.tick(&[FingerDown(0, LEFT), FingerMoved(0, LEFT + Vec2::X * 64.0)]);
    assert!(harness.look_degrees().x < -0.2);
}

#[test]
fn the_gyroscope_is_one_to_one_above_its_dead_zone() {
    let mut harness = ControlsHarness::new();
    let tilt = |degrees_a_second: f32| [Tilted(Vec2::Y * degrees_a_second.to_radians() * FRAME_SECONDS)];
    harness.tick(&tilt(60.0));
    harness.settings.gyroscope = true;
    harness.tick(&tilt(0.4));
    assert_eq!(harness.look_degrees(), Vec2::ZERO);
    harness.tick(&tilt(60.0));
    assert!((harness.look_degrees().y - 1.0).abs() < 1e-4);
}
