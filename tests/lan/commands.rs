//! `host` and `join --bot` as a script would run them, on loopback.

use std::net::UdpSocket;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use crate::sim_room::TEST_ASSETS;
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

    let _duellists = ["Ann", "Bob"]
        .map(|name| (join(modded(), &format!("--password kelp --name {name}")), host.wait_for_line("joined")));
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
        ChildProgram::start(modded(), &format!("join {address} --bot --json --name Cy --seconds 3")).report();
    assert!((3.0..6.0).contains(&late_joiner.seconds) && late_joiner.players.len() == 3, "{late_joiner:?}");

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
