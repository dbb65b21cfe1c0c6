//! The real program in a real window.
#![cfg(target_os = "linux")]

mod aquarium;
mod bench;
mod browser;
mod cover;
mod dive;
mod evening;
mod keyboard;
mod lan;
mod sound;
mod stage;
#[path = "../support/mod.rs"]
pub mod support;

use std::process::Command;

use shoalfire::app::store::Store;
use support::window::{Screenshot, VirtualDesktop};

/// A window in which a dp is a pixel.
const WINDOW: [&str; 2] = ["--window", "800x600"];
/// Arguments that put a small level and two short waves in place of the real ones.
const TEST_ASSETS: [&str; 2] = ["--assets", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/assets")];

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn an_account_is_created_remembered_and_guarded() {
    let desktop = VirtualDesktop::start();
    let launch = || desktop.launch(&[["--window", "400x300"], TEST_ASSETS].concat(), &[]);

    let mut game = launch();
    game.wait_for("screen: login");
    desktop.keys("shift+Tab Return");
    desktop.type_text("Ada Diver\tkelp forest\tkelp forest\n");
    game.wait_for("screen: menu");
    drop(game);

    let mut game = launch();
    assert_eq!(game.wait_for("screen: "), "screen: menu");
    desktop.keys("shift+Tab shift+Tab Return");
    game.wait_for("screen: login");
    drop(game);

    let mut game = launch();
    assert_eq!(game.wait_for("screen: "), "screen: login");
    desktop.type_text("ada diver\tkelp florist\n");
    game.wait_for("refused: WrongPassword");
    desktop.type_text("kelp forest\n");
    game.wait_for("screen: menu");
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn a_guest_changes_a_setting_and_quits() {
    let desktop = VirtualDesktop::start();
    let mut game = desktop.launch(&[WINDOW, TEST_ASSETS].concat(), &[]);
    game.wait_for("screen: login");
    desktop.wait_to_see("the coral guest button", |shot| matches!(shot.pixel(50, 418), [240..=255, 100..180, 0..130]));
    desktop.click(50, 418);
    game.wait_for("screen: menu");
    desktop.keys("shift+Tab shift+Tab shift+Tab Return");
    game.wait_for("screen: settings");
    desktop.keys("Tab Return Tab Tab Tab Tab Tab Tab Right Right Escape");
    game.wait_for("screen: menu");
    desktop.keys("shift+Tab Return");
    assert!(game.wait_for_exit().success());
    assert_eq!(Store::open(Some(&desktop.data_dir())).settings.field_of_view, 72.0);
}

#[test]
#[cfg_attr(not(all(has = "xvfb", has = "openbox")), ignore = "needs Xvfb and openbox; see tools/test")]
fn fullscreen_covers_the_display_at_once_and_gives_it_back() {
    let desktop = VirtualDesktop::start();
    let _manager = desktop.start_window_manager();
    let mut game = desktop.launch(&[["--window", "400x300"], TEST_ASSETS].concat(), &[]);
    let covers_the_corner = |shot: &Screenshot| shot.pixel(1278, 2)[2] > 60 && shot.pixel(1278, 2)[0] < 60;
    game.wait_for("screen: login");
    desktop.xdotool(&["windowactivate", "--sync", &desktop.game_window()]);
    desktop.keys("Return");
    game.wait_for("screen: menu");
    desktop.keys("shift+Tab shift+Tab shift+Tab Return");
    game.wait_for("screen: settings");
    assert!(!covers_the_corner(&desktop.screenshot()));
    desktop.keys("Tab Return shift+Tab shift+Tab shift+Tab Return");
    desktop.wait_to_see("the sea in the corner", covers_the_corner);
    desktop.xdotool(&["windowactivate", "--sync", &desktop.game_window(), "key", "Return"]);
    desktop.wait_to_see("the desktop in the corner", |shot| !covers_the_corner(shot));
}

#[test]
fn no_display_is_one_line() {
    let folder = tempfile::tempdir().unwrap();
    fails_in_one_line(game().arg("--data-dir").arg(folder.path()).env_remove("DISPLAY"), "no display");
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn too_old_a_gl_is_one_line() {
    let desktop = VirtualDesktop::start();
    for version in ["3.0", "2.1", "1.4"] {
        fails_in_one_line(desktop.command().env("MESA_GL_VERSION_OVERRIDE", version), "OpenGL 3.3");
    }
    let no_instancing = [("MESA_GL_VERSION_OVERRIDE", "3.1"), ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_instanced_arrays")];
    fails_in_one_line(desktop.command().envs(no_instancing), "OpenGL 3.3");
    fails_in_one_line(desktop.command().env("SHOALFIRE_GL", "egl").env("MESA_GLES_VERSION_OVERRIDE", "2.0"), "ES 2.0");
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn no_gl_driver_is_one_line() {
    let desktop = VirtualDesktop::start();
    let mut command = desktop.command();
    command.env("SHOALFIRE_GL", "egl").env("__EGL_VENDOR_LIBRARY_FILENAMES", desktop.data_dir().join("none.json"));
    fails_in_one_line(&mut command, "no driver");
}

#[test]
fn an_impossible_window_is_wrong_usage() {
    for size in ["0x0", "1280", "1280x", "-5x600", "99999999999x600"] {
        let output = game().arg(format!("--window={size}")).env_remove("DISPLAY").output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{size}");
    }
}

fn game() -> Command {
    Command::new(env!("CARGO_BIN_EXE_shoalfire"))
}

fn fails_in_one_line(command: &mut Command, cause: &str) {
    let output = command.env("RUST_BACKTRACE", "1").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.lines().count() == 1 && stderr.contains(cause), "{command:?} printed:\n{stderr}");
    assert_eq!(output.status.code(), Some(1));
}
