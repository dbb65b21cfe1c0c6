//! `host` and `join --bot` as a script would run them, on loopback.

use std::net::UdpSocket;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::{signal, SigHandler, Signal};
use shoalfire::net::room::MAX_MEMBERS;
use shoalfire::net::session::{JoinRequest, Session};

use crate::sim_room::{CONTENT, TEST_ASSETS};
use crate::support::program::{BotReport, ChildProgram, HostReport};

fn shoalfire() -> Command {
    Command::new(env!("CARGO_BIN_EXE_shoalfire"))
}

/// The program with the tests' small levels, so that its content differs from the game's own.
fn modded() -> Command {
    let mut command = shoalfire();
    command.args(["--assets", TEST_ASSETS]);
    command
}

#[test]
fn each_refusal_has_its_own_line() {
    let mut host = ChildProgram::start(
        modded(),
        "host --bind 127.0.0.1 --port 0 --mode duel --level range --password kelp --verbose",
    );
    let (address, silent) = (host.listening_on(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let mut unanswered = ChildProgram::start(modded(), &format!("join {} --bot", silent.local_addr().unwrap()));
    let join = |command, flags: &str| ChildProgram::start(command, &format!("join {address} --bot {flags}"));
    assert!(join(modded(), "").failure().contains("needs a password"));
    assert!(join(modded(), "--password coral").failure().contains("wrong password"));
    let mismatch = join(shoalfire(), "--password kelp").failure();
    assert!(mismatch.contains("wrong version") && mismatch.matches("protocol").count() == 2, "{mismatch}");

    let guest = |_| Session::join(&address, JoinRequest::new("Ann", "kelp"), CONTENT.clone());
    let mut crowd = Vec::from_iter((0..MAX_MEMBERS).map(guest));
    for _ in 0..3_000 {
        crowd.iter_mut().for_each(|session| session.update(0.01));
        if crowd.iter().all(|session| session.me().is_some()) {
            break;
        }
        sleep(Duration::from_millis(10));
    }
    assert!(join(modded(), "--password kelp").failure().contains("full"));
    assert!(unanswered.failure().contains("no answer"));
    assert!(ChildProgram::start(modded(), "join 1.2.3 --bot").failure().contains("not an address"));
    assert!(ChildProgram::start(modded(), "host --bind 127.0.0.1 --mode chess").failure().contains("the choices are"));
    assert_eq!(ChildProgram::start(modded(), "host --bind nowhere").wait(), Some(2));
}

#[test]
fn a_suspended_bot_returns_and_an_interrupted_host_gives_everyone_the_scoreboard() {
    let mut host =
        ChildProgram::start(modded(), "host --bind 127.0.0.1 --port 0 --mode quiet --level range --json --verbose");
    let address = host.listening_on();
    let mut bots = ["Ann", "\u{1b}[31mBob"]
        .map(|name| ChildProgram::start(modded(), &format!("join {address} --bot --json --name {name}")));
    host.wait_for_line("Playing");
    bots[0].signal("STOP");
    sleep(Duration::from_secs(6));
    bots[0].signal("CONT");
    host.wait_for_line("Ann is back");
    let late_joiner: BotReport =
        ChildProgram::start(modded(), &format!("join {address} --bot --json --name Cy --seconds 5")).report();
    assert!((5.0..8.0).contains(&late_joiner.seconds) && late_joiner.players.len() == 3, "{late_joiner:?}");

    host.signal("INT");
    let truth: HostReport = host.report();
    let mut names = Vec::from_iter(truth.players.iter().map(|player| player.name.as_str()));
    names.sort_unstable();
    assert_eq!(names, ["Ann", "Cy", "[31mBob"]);
    assert!(!host.errors.concat().contains('\u{1b}'));
    let [ann, bob] = bots.each_mut().map(ChildProgram::report::<BotReport>);
    assert_eq!((&ann.players, &bob.players), (&truth.players, &truth.players));
    assert!(ann.reconnects >= 1 && bob.bytes_in > 1_000 && bob.bytes_out > 1_000, "{ann:?} {bob:?}");
}

const SMALL_HOST: &str = "host --bind 127.0.0.1 --port 0 --mode quiet --level range --json --verbose";

#[test]
fn under_nohup_a_host_and_a_bot_outlive_a_hangup_which_otherwise_closes_them_cleanly() {
    let under_nohup = || {
        let mut command = Command::new("nohup");
        command.args([env!("CARGO_BIN_EXE_shoalfire"), "--assets", TEST_ASSETS]);
        command
    };
    let mut host = ChildProgram::start(under_nohup(), SMALL_HOST);
    let address = host.listening_on();
    host.signal("HUP");
    let mut kept = ChildProgram::start(under_nohup(), &format!("join {address} --bot --json --name Ann"));
    host.wait_for_line("Ann joined");
    kept.signal("HUP");

    // These tests may themselves run under nohup.
    let mut command = modded();
    // SAFETY: `signal` is safe to call between fork and exec, and installs no handler.
    unsafe { command.pre_exec(|| Ok(signal(Signal::SIGHUP, SigHandler::SigDfl).map(drop)?)) };
    let mut closed = ChildProgram::start(command, &format!("join {address} --bot --json --name Bob"));
    host.wait_for_line("Playing");
    closed.signal("HUP");
    closed.report::<BotReport>();
    assert!(host.wait_for_line(" left").contains("Bob"));
    assert!(!host.errors.concat().contains("Ann left"), "{:?}", host.errors);

    kept.signal("INT");
    kept.report::<BotReport>();
    host.signal("TERM");
    host.report::<HostReport>();
}

#[test]
fn the_password_may_come_from_the_environment_and_is_never_printed() {
    let start = |password: &str, arguments: &str| {
        let mut command = modded();
        command.env("SHOALFIRE_PASSWORD", password);
        ChildProgram::start(command, arguments)
    };
    let too_long = "kelp".repeat(100);
    let mut host = start("kelp", SMALL_HOST);
    let join = format!("join {} --bot", host.listening_on());
    assert!(start("", &join).failure().contains("needs a password"));
    assert!(start("kelp", &format!("{join} --password coral")).failure().contains("wrong password"));
    let _bots = [("kelp", "--name Ann"), (&too_long, "--name Bob --password kelp")]
        .map(|(password, flags)| (start(password, &format!("{join} {flags}")), host.wait_for_line(" joined")));

    for (arguments, status) in [("host --help", 0), ("join --help", 0), (SMALL_HOST, 2), (&join, 2)] {
        let mut program = start(&too_long, arguments);
        assert_eq!(program.wait(), Some(status));
        let said = program.output.concat() + &program.errors.concat();
        assert!(said.contains("SHOALFIRE_PASSWORD") && !said.contains("kelp"), "{said}");
    }
}

#[test]
fn a_bot_plays_by_a_hosts_mod_only_when_asked_to() {
    let mut host =
        ChildProgram::start(modded(), "host --bind 127.0.0.1 --port 0 --mode duel --level range --bots 1 --verbose");
    let (address, folder) = (host.listening_on(), tempfile::tempdir().unwrap());
    let join = |flags: &str| {
        let mut command = shoalfire();
        command.arg("--data-dir").arg(folder.path());
        ChildProgram::start(command, &format!("join {address} --bot --name Ann --json {flags}"))
    };
    let refusal = join("").failure();
    assert!(refusal.contains("wrong version") && refusal.contains("--accept-mod"), "{refusal}");
    let mut bot = join("--accept-mod");
    host.wait_for_line("Playing");
    host.signal("TERM");
    assert!(bot.report::<BotReport>().players.iter().any(|player| player.name == "Ann"));
    let kept = Vec::from_iter(std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()));
    assert!(kept.iter().all(|name| name == "seat-1.secret" || name.to_string_lossy().contains("lock")), "{kept:?}");
}
