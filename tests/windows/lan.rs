//! Windows and Linux as two computers on one network, each hosting for the other.

use std::process::Command;

use crate::support::program::{BotReport, ChildProgram, HostReport, ListedHost};
use crate::wine::WindowsPc;
use crate::{TEST_ASSETS, WINDOW};

/// A guest finds a locked room, and bots play in it by the listed address and by `other_address`.
fn find_and_play(host: Command, guest: impl Fn() -> Command, listed_address: &str, other_address: &str) {
    let run = |mut command: Command, arguments: &str| {
        command.args(TEST_ASSETS).arg("--json");
        ChildProgram::start(command, arguments)
    };
    let mut host = run(host, "host --name 深海 --mode deathmatch --bots 2 --password kelp --seconds 45 --verbose");
    host.listening_on();
    let listed: Vec<ListedHost> = run(guest(), "list").report();
    let [room] = &listed[..] else { panic!("{listed:?}") };
    assert_eq!((&*room.name, &*room.address, room.locked, room.compatible), ("深海", listed_address, true, true));
    assert!(run(guest(), &format!("join {listed_address} --bot --password coral"))
        .failure()
        .contains("wrong password"));

    let mut bots = [("Zoë", listed_address), ("Ада", other_address)]
        .map(|(name, address)| (name, run(guest(), &format!("join {address} --bot --password kelp --name {name}"))));
    let scoreboard = host.report::<HostReport>().players;
    for (name, bot) in &mut bots {
        let report: BotReport = bot.report();
        assert_eq!((&report.players, report.reconnects), (&scoreboard, 0));
        assert!(scoreboard.iter().any(|player| player.name == *name && player.hits > 0), "{name}: {scoreboard:?}");
    }
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn linux_finds_a_windows_host_and_plays_there_by_ipv4_and_ipv6() {
    let pc = WindowsPc::start();
    let linux = pc.lan.add_computer(2, &[0]);
    pc.computer.ip("address add fd00::1/64 dev eth0 nodad");
    linux.ip("address add fd00::2/64 dev eth0 nodad");
    find_and_play(pc.game(), || linux.shoalfire(), "10.77.0.1:47800", "fd00::1");
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn windows_finds_a_linux_host_and_plays_there_by_ipv4_and_ipv6() {
    let pc = WindowsPc::start();
    let linux = pc.lan.add_computer(2, &[0]);
    pc.computer.ip("address add fd00::1/64 dev eth0 nodad");
    linux.ip("address add fd00::2/64 dev eth0 nodad");
    find_and_play(linux.shoalfire(), || pc.game(), "10.77.0.2:47800", "fd00::2");
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn a_second_host_on_one_computer_takes_the_next_port_and_both_are_listed() {
    let pc = WindowsPc::start();
    let linux = pc.lan.add_computer(2, &[0]);
    let _hosts = [47_800, 47_801].map(|port| {
        let mut host = pc.run("host --seconds 120");
        assert_eq!(host.listening_on(), format!("0.0.0.0:{port}"));
        host
    });
    for mut list in [ChildProgram::start(linux.shoalfire(), "list --json"), pc.run("list --json")] {
        let listed: Vec<ListedHost> = list.report();
        assert_eq!(listed.len(), 2, "{listed:?}");
    }
}

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn the_window_joins_a_linux_host_through_the_menus_and_ends_with_its_scoreboard() {
    let pc = WindowsPc::start();
    let linux = pc.lan.add_computer(2, &[0]);
    let mut command = linux.shoalfire();
    command.args(TEST_ASSETS);
    let mut host = ChildProgram::start(command, "host --mode deathmatch --bots 1 --time-limit 20 --json --verbose");
    host.listening_on();

    let mut game = pc.launch(&[WINDOW, TEST_ASSETS].concat(), &[]);
    game.wait_for("screen: login");
    pc.activate("Shoalfire");
    pc.desktop.type_text("Ada\n");
    game.wait_for("screen: menu");
    pc.desktop.keys("Tab Tab Tab Tab Tab Tab Return");
    game.wait_for("join: found 10.77.0.2");
    pc.desktop.keys("Return");
    game.wait_for("screen: lobby");
    pc.desktop.keys("Return");
    game.wait_for("mouse: captured");
    pc.desktop.xdotool(&["mousedown", "1"]);
    host.wait_for_line("Results");
    pc.desktop.xdotool(&["mouseup", "1"]);
    host.signal("TERM");

    let scoreboard = host.report::<HostReport>().players;
    assert!(scoreboard.iter().any(|player| player.name == "Ada" && player.shots > 0), "{scoreboard:?}");
    for player in scoreboard {
        let numbers = [player.score, player.kills, player.deaths, player.shots, player.hits].map(|it| it.to_string());
        assert_eq!(game.wait_for("score: "), format!("score: {} {}", numbers.join(" "), player.name));
    }
}
