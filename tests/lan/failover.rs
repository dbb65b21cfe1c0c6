//! Seats and changes of host between real processes, on loopback and in network namespaces.

use std::process::Command;

use tempfile::TempDir;

use crate::sim_room::TEST_ASSETS;
use crate::support::program::{BotReport, ChildProgram, HostReport, ListedHost};

const ROOM: &str = "host --name Friday --mode deathmatch --level range --password kelp --json --verbose";

fn start(mut command: Command, arguments: &str) -> ChildProgram {
    command.args(["--assets", TEST_ASSETS]);
    ChildProgram::start(command, arguments)
}

fn here(arguments: &str) -> ChildProgram {
    start(Command::new(env!("CARGO_BIN_EXE_shoalfire")), arguments)
}

fn names(report: &HostReport) -> Vec<&str> {
    let mut names = Vec::from_iter(report.players.iter().map(|player| player.name.as_str()));
    names.sort_unstable();
    names
}

#[test]
fn two_copies_on_one_data_folder_stay_apart_and_each_gets_its_own_seat_back() {
    let mut host = here("host --bind 127.0.0.1 --port 0 --mode duel --level range --json --verbose");
    let (address, folder, other) = (host.listening_on(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let join = |name: &str, folder: &TempDir| {
        here(&format!("join {address} --bot --name {name} --data-dir {}", folder.path().display()))
    };
    let copies = ["Ann", "Bob"].map(|name| (join(name, &folder), host.wait_for_line(&format!("{name} joined from"))));
    drop(copies);
    let _namesake = (join("Ann", &other), host.wait_for_line("Ann 2 joined from"));
    let _again = ["Bob", "Ann"].map(|name| (join(name, &folder), host.wait_for_line(&format!("{name} joined again"))));
}

#[test]
fn bots_without_a_data_folder_are_told_apart_by_name() {
    let mut host = here("host --bind 127.0.0.1 --port 0 --mode duel --level range --json --verbose");
    let (address, home) = (host.listening_on(), TempDir::new().unwrap());
    let mut join = |name: &str, line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shoalfire"));
        command.env("HOME", home.path());
        (start(command, &format!("join {address} --bot --name {name}")), host.wait_for_line(line))
    };
    drop(join("Ann", "Ann joined from"));
    let _both = (join("Bob", "Bob joined from"), join("Ann", "Ann joined again"));
}

#[test]
fn on_loopback_a_room_passes_from_a_killed_host_to_a_bot_and_on_to_another_and_ends_with_the_last() {
    let mut host = here(&format!("{ROOM} --bind 127.0.0.1 --port 0"));
    let address = host.listening_on();
    let join = |flags: &str| here(&format!("join {address} --bot --password kelp --json --verbose {flags}"));
    let [mut first, mut guest] = ["--name Ann --may-host", "--name Bob"].map(join);
    host.wait_for_line("Playing");
    drop(host);
    first.wait_for_line("host: Playing");

    // The successor has the same address, since the port was free.
    let mut second = join("--name Cy --may-host");
    first.wait_for_line("Cy joined");
    first.signal("INT");
    second.wait_for_line("host: Playing");
    if !second.errors.iter().any(|line| line.contains("Bob joined again")) {
        second.wait_for_line("Bob joined again");
    }
    second.signal("INT");
    let [_, last, guest] = [&mut first, &mut second, &mut guest].map(ChildProgram::report::<BotReport>);
    assert_eq!(guest.players, last.players);
    assert!(guest.reconnects >= 1 && ["Ann", "Bob"].iter().all(|name| guest.players.iter().any(|it| it.name == *name)));
}

#[cfg(target_os = "linux")]
#[test]
#[cfg_attr(not(all(has = "netns", has = "firewall")), ignore = "needs network namespaces and nft; see tools/test")]
fn guests_behind_firewalls_replace_a_frozen_host_and_it_leaves_one_room_on_its_return() {
    let lan = crate::support::namespaces::VirtualLan::start();
    let [server, ann, bob, cy] = [1, 2, 3, 4].map(|number| lan.add_computer(number, &[0]));
    let mut host = start(server.shoalfire(), ROOM);
    host.listening_on();
    let join = |computer: &crate::support::namespaces::Namespace, flags: &str| {
        start(computer.shoalfire(), &format!("join 10.77.0.1 --bot --password kelp --json --verbose {flags}"))
    };
    [&ann, &bob].iter().for_each(|computer| computer.admit_only_replies());
    let (mut heir, mut guest) = (join(&ann, "--name Ann --may-host"), join(&bob, "--name Bob"));
    host.wait_for_line("Playing");
    host.signal("STOP");
    heir.wait_for_line("Bob joined again");
    ann.admit_everything();
    host.signal("CONT");
    host.wait_for_line("the room passes to");

    let listed: Vec<ListedHost> = start(cy.shoalfire(), "list --json").report();
    assert!(
        matches!(&listed[..], [ListedHost { name, address, locked: true, .. }]
        if name == "Friday" && address == "10.77.0.2:47800"),
        "{listed:?}"
    );
    let _latecomer = (join(&cy, "--name Cy"), heir.wait_for_line("Cy joined from 10.77.0.4"));
    heir.signal("INT");
    assert_eq!(heir.report::<BotReport>().players, guest.report::<BotReport>().players);
    host.signal("INT");
    assert_eq!(names(&host.report()), ["Ann", "Bob"]);
}

#[cfg(target_os = "linux")]
#[test]
#[cfg_attr(not(all(has = "netns", has = "firewall")), ignore = "needs network namespaces and nft; see tools/test")]
fn a_guest_behind_a_firewall_finds_a_host_that_has_changed_its_address_and_keeps_its_seat_through_its_own_change() {
    let lan = crate::support::namespaces::VirtualLan::start();
    let ([server, laptop], folder) = ([1, 2].map(|number| lan.add_computer(number, &[0])), TempDir::new().unwrap());
    laptop.admit_only_replies();
    let mut host = start(server.shoalfire(), "host --mode duel --level range --bots 1 --json --verbose");
    host.listening_on();
    let join = |address: &str| {
        start(
            laptop.shoalfire(),
            &format!("join {address} --bot --verbose --name Ann --data-dir {}", folder.path().display()),
        )
    };
    let mut guest = join("10.77.0.1");
    host.wait_for_line("Playing");
    server.ip_batch("address flush dev eth0; address add 10.77.0.9/24 dev eth0");
    guest.wait_for_line("session: the host is now at 10.77.0.9");

    laptop.ip_batch("address flush dev eth0; address add 10.77.0.8/24 dev eth0");
    drop(guest);
    let _again = (join("10.77.0.9"), host.wait_for_line("Ann joined again"));
}
