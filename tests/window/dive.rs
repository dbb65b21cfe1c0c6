//! Whole dives, played with the keyboard and the mouse.

use glam::Vec3;
use shoalfire::app::store::{PlayerIdentity, Store};

use crate::support::window::{GameProcess, VirtualDesktop};
use crate::TEST_ASSETS;

/// A small window, because every pixel is drawn in software.
const WINDOW: [&str; 2] = ["--window", "400x300"];
/// How far the mouse must move to turn a right angle, in pixels.
const QUARTER_TURN: &str = "714";

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn an_account_dives_fights_and_dies_on_glx() {
    whole_dive("glx");
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn an_account_dives_fights_and_dies_on_egl() {
    whole_dive("egl");
}

fn whole_dive(interface: &str) {
    let desktop = VirtualDesktop::start();
    let mut game = desktop.launch(&[WINDOW, TEST_ASSETS].concat(), &[("SHOALFIRE_GL", interface)]);
    assert_eq!(game.wait_for("gl: ").contains("OpenGL ES"), interface == "egl");
    game.wait_for("screen: login");
    desktop.keys("shift+Tab Return");
    desktop.type_text("Ada Diver\tkelp forest\tkelp forest\n");
    game.wait_for("screen: menu");
    desktop.keys("Return");
    let (start, _) = position_and_yaw(&mut game);
    game.wait_until_logged("dive: wave 1");
    desktop.wait_to_see("water above, and sand below", |shot| {
        let ([red, _, blue], [sand_red, _, sand_blue]) = (shot.pixel(200, 20), shot.pixel(170, 240));
        blue > 150 && blue > red.saturating_add(40) && sand_red > 110 && sand_red > sand_blue
    });

    // A slow frame may miss the whole of a short walk.
    let mut position = start;
    while start.z - position.z < 1.0 {
        desktop.xdotool(&["keydown", "c", "keydown", "w", "sleep", "1", "keyup", "w", "keyup", "c"]);
        position = pause_and_resume(&desktop, &mut game).0;
    }
    assert!((position.x - start.x).abs() < 0.1, "walked from {start} to {position}");
    desktop.xdotool(&["mousemove_relative", QUARTER_TURN, "0"]);
    let (_, yaw) = pause_and_resume(&desktop, &mut game);
    assert!((yaw + 90.0).abs() < 1.0, "turned to {yaw}°");

    desktop.xdotool(&["mousedown", "1"]);
    game.wait_for("dive: killed target");
    desktop.xdotool(&["mouseup", "1", "key", "r"]);
    assert!(!game.wait_for("dive: reloaded").contains("120 in reserve"));
    game.wait_for("dive: died to skitter");
    game.wait_for("screen: results");
    let records = Store::open(Some(&desktop.data_dir())).records(&PlayerIdentity::Account("Ada Diver".to_owned()));
    assert_eq!((records.dives, records.kills, records.best_wave), (1, 1, 2));

    // The results ignore keys at first, as a player who has just died is still pressing them.
    while game.next_line_with("screen: loading", std::time::Duration::from_secs(2)).is_none() {
        desktop.keys("Return");
    }
    assert_eq!(position_and_yaw(&mut game).0.with_y(0.0), start.with_y(0.0));
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn play_goes_straight_to_the_reef_and_leaving_the_window_pauses() {
    let desktop = VirtualDesktop::start();
    let mut game =
        desktop.launch(&[&WINDOW[..], &["play", "--seed", "7", "--bots", "1", "--fish", "2000"]].concat(), &[]);
    assert_eq!(game.wait_for("screen: "), "screen: loading");
    game.wait_until_logged("dive: seed 7");
    game.wait_for("mouse: captured");

    // With no window manager, a window that is hidden is the way to lose the focus.
    let window = desktop.game_window();
    desktop.xdotool(&["windowfocus", "--sync", &window, "windowunmap", "--sync", &window]);
    game.wait_for("mouse: free");
    game.wait_for("screen: pause");
}

/// Where the diver is, and their yaw in degrees.
fn position_and_yaw(game: &mut GameProcess) -> (Vec3, f32) {
    let numbers = Vec::from_iter(game.wait_for("dive: at").split(' ').filter_map(|word| word.parse().ok()));
    // Until the mouse is captured, moving it could take the keyboard focus out of the window.
    game.wait_for("mouse: captured");
    (Vec3::from_slice(&numbers), numbers[3])
}

fn pause_and_resume(desktop: &VirtualDesktop, game: &mut GameProcess) -> (Vec3, f32) {
    desktop.keys("Escape");
    game.wait_for("screen: pause");
    desktop.keys("Return");
    position_and_yaw(game)
}
