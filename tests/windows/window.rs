//! The game in its window, with real input events.

use std::env;
use std::process::Stdio;

use glam::Vec3;
use serde_json::Value;
use shoalfire::app::store::{PlayerIdentity, Store};

use crate::support::program::ChildProgram;
use crate::support::window::GameProcess;
use crate::wine::WindowsPc;
use crate::{TEST_ASSETS, WINDOW};

/// A driver that gives no more than the version that miniquad asks Windows for.
const GL_3_1: [(&str, &str); 2] = [("MESA_GL_VERSION_OVERRIDE", "3.1"), ("MESA_GLSL_VERSION_OVERRIDE", "140")];

/// Where the diver is, and their yaw in degrees.
fn position_and_yaw(game: &mut GameProcess) -> (Vec3, f32) {
    let numbers = Vec::from_iter(game.wait_for("dive: at").split(' ').filter_map(|word| word.parse().ok()));
    game.wait_for("mouse: captured");
    (Vec3::from_slice(&numbers), numbers[3])
}

fn pause_and_resume(pc: &WindowsPc, game: &mut GameProcess) -> (Vec3, f32) {
    pc.desktop.keys("Escape");
    game.wait_for("screen: pause");
    pc.desktop.keys("Return");
    position_and_yaw(game)
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn a_guest_walks_turns_kills_and_dies() {
    let pc = WindowsPc::start();
    let mut game = pc.launch(&[WINDOW, TEST_ASSETS].concat(), &[]);
    game.wait_for("screen: login");
    pc.activate("Shoalfire");
    pc.desktop.keys("Return");
    game.wait_for("screen: menu");
    pc.desktop.keys("Return");
    let (start, _) = position_and_yaw(&mut game);
    game.wait_until_logged("dive: wave 1");
    pc.desktop.wait_to_see("water above, and sand below", |shot| {
        let ([red, _, blue], [sand_red, _, sand_blue]) = (shot.pixel(200, 45), shot.pixel(170, 262));
        blue > 150 && blue > red.saturating_add(40) && sand_red > 110 && sand_red > sand_blue
    });

    // A slow frame may miss the whole of a short walk.
    let mut walks = (0..20).map(|_| {
        pc.desktop.xdotool(&["keydown", "c", "keydown", "w", "sleep", "1", "keyup", "w", "keyup", "c"]);
        pause_and_resume(&pc, &mut game).0
    });
    let position = walks.find(|position| start.z - position.z >= 1.0).expect("the diver walks");
    assert!((position.x - start.x).abs() < 0.1, "walked from {start} to {position}");
    // 714 pixels are a right angle.
    pc.desktop.xdotool(&["mousemove_relative", "714", "0"]);
    let (_, yaw) = pause_and_resume(&pc, &mut game);
    assert!((yaw + 90.0).abs() < 1.0, "turned to {yaw}°");

    pc.desktop.xdotool(&["mousedown", "1"]);
    game.wait_for("dive: killed target");
    pc.keep_screenshot("dive");
    pc.desktop.xdotool(&["mouseup", "1"]);
    game.wait_for("dive: died to skitter");
    game.wait_for("screen: results");
    let records = Store::open(Some(&pc.saves())).records(&PlayerIdentity::Guest);
    assert_eq!((records.dives, records.kills, records.best_wave), (1, 1, 2));
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn a_notch_of_the_wheel_is_one_weapon_and_another_window_pauses_the_dive() {
    let pc = WindowsPc::start();
    let mut game = pc.launch(&[&WINDOW[..], &TEST_ASSETS, &["play"]].concat(), &[]);
    game.wait_for("mouse: captured");
    pc.activate("Shoalfire");
    // Two notches lead to the Scatter, which has 24 shells in reserve.
    pc.desktop.xdotool(&["click", "--repeat", "2", "5", "sleep", "2", "mousedown", "1"]);
    game.wait_for("dive: reloaded, 18 in reserve");
    pc.desktop.xdotool(&["mouseup", "1"]);

    let _notepad = GameProcess::start(pc.command("wine").arg("notepad"));
    pc.activate("Notepad");
    game.wait_until_logged("mouse: free");
    game.wait_until_logged("screen: pause");
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn the_input_method_is_on_only_while_a_name_is_typed() {
    let pc = WindowsPc::start();
    let mut game = pc.launch(&[WINDOW, TEST_ASSETS].concat(), &[("WINEDEBUG", "-all,+imm")]);
    game.wait_for("screen: login");
    pc.activate("Shoalfire");
    // Wine logs the call's flags last. 0x10 is IACE_DEFAULT, and with 0 the window has no input context.
    for (keys, flags) in [("Tab", " 0x0)"), ("shift+Tab", " 0x10)"), ("Return", " 0x0)")] {
        pc.desktop.keys(keys);
        let call = game.wait_for("ImmAssociateContextEx");
        assert!(call.contains(flags), "{keys}: {call}");
    }
    game.wait_until_logged("screen: menu");
    pc.desktop.keys("Return");
    game.wait_for("mouse: captured");
    assert!(game.last_logged("ImmAssociateContextEx").unwrap().contains(" 0x0)"));
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn a_driver_that_reports_gl_3_1_still_gives_timers_and_compute() {
    let pc = WindowsPc::start();
    let bench = "bench scene --window 320x180 --fish 3000 --seconds 2 --json";
    let output = pc.game().args(bench.split(' ')).args(TEST_ASSETS).envs(GL_3_1).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert!(report["gl_version"].as_str().is_some_and(|version| version.starts_with("3.1 ")), "{report}");
    let passes = report["stages"][0]["gpu_passes"].as_array();
    assert!(passes.is_some_and(|passes| passes.iter().any(|pass| pass["name"] == "seabed")), "{report}");

    let mut game = pc.launch(&[&WINDOW[..], &["play", "--mode", "aquarium", "--fish", "6000"]].concat(), &GL_3_1);
    game.wait_for("screen: aquarium");
    pc.activate("Shoalfire");
    pc.desktop.keys("Tab Tab Tab Tab Return");
    game.wait_for("screen: sliders");
    pc.desktop.keys("Tab Tab Tab Tab Return");
    let self_test = game.wait_for("gpu flock: ");
    assert!(self_test.contains("fish differ"), "{self_test}");
    pc.desktop.keys("shift+Tab shift+Tab shift+Tab shift+Tab Return");
    game.wait_for("mouse: captured");
    assert_eq!(game.last_logged("gpu flock: refused"), None);
    pc.keep_screenshot("aquarium");
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn sound_plays_until_its_device_goes_and_then_nothing_more_is_queued() {
    let pc = WindowsPc::start();
    let (socket, recording) = (pc.sound_socket(), pc.sound_socket().with_extension("fifo"));
    let mut server = pc.command(env::var_os("SHOALFIRE_PULSEAUDIO").unwrap());
    server.args(["-n", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no"]);
    server.arg(format!("--load=module-pipe-sink file={} use_system_clock_for_timing=yes", recording.display()));
    server.arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    let server = ChildProgram::start(server, "");
    pc.desktop.wait_to_see("the sound server", |_| socket.exists());

    let mut game = pc.launch(&[WINDOW, TEST_ASSETS].concat(), &[]);
    game.wait_for("sound: playing");
    // Ends at the first byte that is not silence, with status 1.
    let mut listen = pc.command("timeout");
    listen.args(["60", "cmp", "/dev/zero"]).arg(&recording).stdout(Stdio::null());
    assert_eq!(listen.status().unwrap().code(), Some(1), "nothing was heard");

    drop(server);
    game.wait_for("sound: the device is gone");
    pc.activate("Shoalfire");
    pc.desktop.keys("Return");
    game.wait_for("screen: menu");
    assert!(!pc.saves().join("crash-new.txt").exists());
}
