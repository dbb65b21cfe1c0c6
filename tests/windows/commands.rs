//! The windowless commands, and where their words go: pipes, files, a terminal, or with none of those a window.

use std::fs;
use std::process::Stdio;

use nanoserde::DeJson;

use crate::support::program::{BotReport, ChildProgram};
use crate::support::window::{GameProcess, Screenshot};
use crate::wine::{work_folder, WindowsPc};
use crate::WINDOW;

const VERSION: &str = concat!("shoalfire ", env!("CARGO_PKG_VERSION"));

#[derive(Debug, DeJson, PartialEq)]
struct Simulation {
    state_hash: String,
}

/// Runs `line` with cmd.exe in a terminal, and returns what that shows.
fn in_terminal(pc: &WindowsPc, line: &str) -> String {
    let mut command = pc.command("script");
    command.args(["--quiet", "--command", &format!("stty cols 200; wine cmd /c '{line}'"), "/dev/null"]);
    command.stdin(Stdio::piped());
    let mut terminal = ChildProgram::start(command, "");
    terminal.wait();
    terminal.output.concat()
}

/// The JSON report of a search.
fn rooms(pc: &WindowsPc) -> String {
    let mut list = ChildProgram::start(pc.computer.shoalfire(), "list --json");
    assert_eq!(list.wait(), Some(0));
    list.output.concat()
}

fn wait_for_a_room(pc: &WindowsPc) {
    pc.desktop.wait_to_see("a room in a search", |_| rooms(pc).contains("47800"));
}

/// Starts the game as Explorer does. Wine logs the text of each message box.
fn from_icon(pc: &WindowsPc, arguments: &[&str], environment: &[(&str, &str)]) -> GameProcess {
    let mut command = pc.command("wine");
    command.args(["like-explorer.exe", "shoalfire.exe"]).args(arguments).envs(environment.iter().copied());
    GameProcess::start(command.env("WINEDEBUG", "-all,+msgbox"))
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn every_mode_gives_the_state_hash_of_linux() {
    let pc = WindowsPc::start();
    let modes = Vec::from_iter(fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/modes")).unwrap());
    assert!(modes.len() >= 4);
    for (mode, level) in modes.into_iter().zip(["reef", "wreck", "trench"].iter().cycle()) {
        let mode = mode.unwrap().path().file_stem().unwrap().display().to_string();
        let bots = if mode == "duel" { 2 } else { 3 };
        let arguments = format!("simulate --mode {mode} --level {level} --bots {bots} --seed 7 --seconds 60 --json");
        let (mut windows, mut linux) = (pc.run(&arguments), ChildProgram::start(pc.computer.shoalfire(), &arguments));
        assert_eq!(windows.report::<Simulation>(), linux.report(), "{arguments}");
    }
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn pipes_get_the_help_the_errors_and_the_status() {
    let pc = WindowsPc::start();
    let mut help = pc.run("--help");
    assert!(help.wait() == Some(0) && help.output.concat().contains("simulate"), "{:?}", help.output);
    let mut wrong = pc.run("dance");
    assert!(wrong.wait() == Some(2) && wrong.errors[0].contains("'dance'"), "{:?}", wrong.errors);
    assert!(pc.run("simulate --mode chess").failure().contains("the choices are"));
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn a_terminal_shows_what_is_not_redirected() {
    let pc = WindowsPc::start();
    let screen_after = |line| in_terminal(&pc, line);
    assert!(screen_after("shoalfire --version").contains(VERSION));
    assert!(screen_after(r"shoalfire simulate --mode chess >C:\out.txt").contains("chess"));
    assert!(!screen_after(r"shoalfire --version >C:\out.txt").contains(env!("CARGO_PKG_VERSION")));
    assert_eq!(fs::read_to_string(work_folder().join("prefix/drive_c/out.txt")).unwrap().trim(), VERSION);
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn at_a_prompt_start_wait_gives_the_status_and_ctrl_c_closes_a_host_cleanly() {
    let pc = WindowsPc::start();
    let _prompt = GameProcess::start(pc.command("wine").args(["wineconsole", "cmd"]));
    pc.activate("cmd");
    let status = work_folder().join("prefix/drive_c/status.txt");
    _ = fs::remove_file(&status);
    pc.desktop.type_text("start /wait shoalfire dance\necho status %errorlevel% >C:\\status.txt\n");
    pc.desktop.wait_to_see("a status of 2", |_| fs::read_to_string(&status).is_ok_and(|it| it.trim() == "status 2"));

    pc.desktop.type_text("start /wait shoalfire host --bots 1\n");
    wait_for_a_room(&pc);
    let mut guest = ChildProgram::start(pc.computer.shoalfire(), "join 127.0.0.1 --bot --json");
    pc.desktop.wait_to_see("a match", |_| rooms(&pc).contains(r#""playing":true"#));
    pc.keep_screenshot("prompt");
    pc.desktop.keys("ctrl+c");
    // Only a host that says farewell ends its guests' runs with success.
    assert_eq!(guest.report::<BotReport>().reconnects, 0);
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn from_its_icon_the_game_opens_one_window_and_ends_when_that_is_closed() {
    let pc = WindowsPc::start();
    let game = from_icon(&pc, &WINDOW, &[]);
    pc.activate("Shoalfire");
    pc.desktop.wait_to_see("the coral guest button", |shot| {
        shot.pixels.iter().filter(|pixel| matches!(pixel, [240..=255, 100..180, 0..130])).count() > 1_000
    });
    assert_eq!(pc.windows(), ["Shoalfire"]);
    pc.desktop.keys("alt+F4");
    assert!(game.wait_for_exit().success());
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn from_its_icon_a_failure_is_a_message_box() {
    let pc = WindowsPc::start();
    let no_instancing = [("MESA_GL_VERSION_OVERRIDE", "3.1"), ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_instanced_arrays")];
    // Wrong usage, and failures before the window opens, as it opens, and once it is open.
    for (arguments, environment, cause, status) in [
        (&["dropped.txt"][..], &[][..], "unrecognized subcommand", 2),
        (&["--language", "xx"], &[], "there is no language", 1),
        (&WINDOW, &[("MESA_GL_VERSION_OVERRIDE", "1.4")], "no driver offers it", 1),
        (&WINDOW, &no_instancing, "offers only 3.1", 1),
    ] {
        let mut game = from_icon(&pc, arguments, environment);
        game.wait_for(cause);
        let has_box = |shot: &Screenshot| (500..780).filter(|&x| shot.pixel(x, 360)[0] > 200).count() > 100;
        pc.desktop.wait_to_see("a box in the middle of the screen", has_box);
        pc.keep_screenshot(&format!("box {cause}"));
        pc.desktop.click(640, 360);
        pc.desktop.keys("Return");
        assert_eq!(game.wait_for_exit().code(), Some(status), "{cause}");
        pc.desktop.wait_to_see("no box", |shot| !has_box(shot));
    }
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn from_a_shortcut_a_host_opens_a_console_in_which_it_can_be_stopped() {
    let pc = WindowsPc::start();
    let host = from_icon(&pc, &["host"], &[]);
    pc.activate("shoalfire.exe");
    wait_for_a_room(&pc);
    pc.keep_screenshot("console");
    pc.desktop.keys("ctrl+c");
    assert!(host.wait_for_exit().success());
}
