//! Real processes, each in a network namespace of its own.

use std::time::{Duration, Instant};

use crate::sim_room::TEST_ASSETS;
use crate::support::namespaces::{Namespace, VirtualLan};
use crate::support::program::{BotReport, ChildProgram, HostReport, ListedHost};

/// Runs a command with the tests' small levels.
pub fn run(machine: &Namespace, arguments: &str) -> ChildProgram {
    let mut command = machine.shoalfire();
    command.args(["--assets", TEST_ASSETS]);
    ChildProgram::start(command, arguments)
}

pub fn small_host(machine: &Namespace, flags: &str) -> ChildProgram {
    let mut host = run(machine, &format!("host --mode quiet --level range --verbose {flags}"));
    host.listening_on();
    host
}

pub fn list(machine: &Namespace) -> Vec<ListedHost> {
    let mut hosts: Vec<ListedHost> = run(machine, "list --json").report();
    hosts.sort_by(|first, second| first.name.cmp(&second.name));
    hosts
}

/// Sends a bot, and waits until the host has seated it.
#[track_caller]
pub fn join_bot(machine: &Namespace, address: &str, host: &mut ChildProgram) -> ChildProgram {
    let bot = run(machine, &format!("join {address} --bot"));
    host.wait_for_line(" joined from ");
    bot
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_host_found_by_discovery_plays_a_match_and_all_end_with_the_same_scoreboard() {
    let lan = VirtualLan::start();
    let [server, first, second] = [1, 2, 3].map(|number| lan.add_computer(number, &[0]));
    let flags = "--name Lagoon --mode salvage --bots 1 --time-limit 15 --password kelp --json --verbose";
    let mut host = ChildProgram::start(server.shoalfire(), &format!("host {flags}"));
    assert_eq!(host.listening_on(), "0.0.0.0:47800");

    let found: Vec<ListedHost> = ChildProgram::start(first.shoalfire(), "list --json").report();
    let [ListedHost { name, address, mode, level, players: 0, max_players: 16, locked: true, compatible: true }] =
        &found[..]
    else {
        panic!("{found:?}");
    };
    assert_eq!([name, address, mode, level], ["Lagoon", "10.77.0.1:47800", "salvage", "reef"]);

    let mut bots = [(&first, "Zoë"), (&second, "深海")].map(|(machine, name)| {
        ChildProgram::start(machine.shoalfire(), &format!("join {address} --bot --password kelp --json --name {name}"))
    });
    host.wait_for_line("Results");
    host.signal("TERM");
    let truth: HostReport = host.report();
    assert_eq!(truth.players.len(), 3);
    assert!(
        truth.players.iter().any(|player| ["Zoë", "深海"].contains(&player.name.as_str()) && player.shots > 0),
        "{truth:?}"
    );
    for bot in &mut bots {
        assert_eq!(bot.report::<BotReport>().players, truth.players);
    }
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn hosts_off_the_default_route_on_two_networks_or_on_one_machine_are_each_listed_once() {
    let lan = VirtualLan::start();
    let (client, remote, twin) =
        (lan.add_computer(9, &[0, 1, 2]), lan.add_computer(1, &[2]), lan.add_computer(2, &[0, 1]));
    client.ip("route add default via 10.77.0.254");
    let mut usual = small_host(&remote, "--name A");
    let mut displaced = small_host(&remote, "--name B");
    let _others =
        [small_host(&remote, "--name C --port 5000"), small_host(&twin, "--name D"), small_host(&client, "--name E")];
    let mut stock = ChildProgram::start(twin.shoalfire(), "host --name F");
    stock.listening_on();

    for _ in 0..3 {
        let hosts = list(&client);
        let seen = Vec::from_iter(
            hosts.iter().map(|host| (host.name.as_str(), host.address.rsplit_once('.').unwrap().1, host.compatible)),
        );
        let expected =
            [("A", "1:47800"), ("B", "1:47801"), ("C", "1:5000"), ("D", "2:47800"), ("E", "9:47800"), ("F", "2:47801")];
        assert_eq!(seen, expected.map(|(name, address)| (name, address, name != "F")));
    }
    join_bot(&client, "10.77.2.1", &mut usual);
    join_bot(&client, "10.77.2.1:47801", &mut displaced);
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn where_broadcasts_are_dropped_a_room_on_the_default_port_is_listed_and_any_is_joined_as_its_host_shows() {
    let lan = VirtualLan::start();
    let (server, client) = (lan.add_computer(1, &[0]), lan.add_computer(2, &[0]));
    lan.drop_broadcasts_to(1, 0);
    client.add_arp_entry(1, 0);
    server.ip("link add unplugged up type veth peer name loose");
    server.ip("address add 10.1.1.1/24 dev unplugged");
    let (_usual, mut host) = (small_host(&server, ""), small_host(&server, "--port 5000"));
    let shown = host.wait_for_line("others can join at ");
    assert_eq!(Vec::from_iter(list(&client).into_iter().map(|host| host.address)), ["10.77.0.1:47800"]);
    join_bot(&client, shown.strip_prefix("others can join at ").unwrap().split(' ').next().unwrap(), &mut host);
}

#[test]
#[cfg_attr(not(all(has = "netns", has = "ipv6")), ignore = "needs network namespaces and IPv6; see tools/test")]
fn machines_with_no_ipv4_in_common_find_each_other_and_play_over_ipv6() {
    let lan = VirtualLan::start();
    let [server, client] = [1, 2].map(|number| {
        let machine = lan.add_computer(number, &[0]);
        machine.ip("-4 address flush dev eth0");
        machine.ip(&format!("address add fe80::{number}/64 dev eth0 nodad"));
        machine
    });
    let mut host = small_host(&server, "");
    let hosts = list(&client);
    assert!(hosts.len() == 1 && hosts[0].address.starts_with("[fe80::"), "{hosts:?}");
    join_bot(&client, &hosts[0].address, &mut host);
    join_bot(&client, "fe80::1%eth0 --name Typed", &mut host);
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_host_that_replies_from_another_of_its_addresses_can_be_joined() {
    let lan = VirtualLan::start();
    let (server, client) = (lan.add_computer(1, &[0]), lan.add_computer(2, &[0]));
    server.ip("address add 10.77.0.101/24 dev eth0");
    join_bot(&client, "10.77.0.101", &mut small_host(&server, ""));
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn one_way_packets_are_named_and_a_client_whose_address_changes_carries_on() {
    let lan = VirtualLan::start();
    let (server, client) = (lan.add_computer(1, &[0]), lan.add_computer(2, &[0]));
    let mut host = small_host(&server, "--bots 1");
    let mut bot = join_bot(&client, "10.77.0.1", &mut host);
    host.wait_for_line("Playing");
    client.ip("route add blackhole 10.77.0.1/32");
    let start = Instant::now();
    bot.wait_for_line("the host's arrive here, but it receives none");
    assert!(start.elapsed() < Duration::from_secs(5), "{:?}", start.elapsed());

    host.wait_for_line("Bot is away");
    for change in
        ["route del blackhole 10.77.0.1/32", "-4 address flush dev eth0", "address add 10.77.0.77/24 dev eth0"]
    {
        client.ip(change);
    }
    host.wait_for_line("Bot is back");
}

#[test]
#[cfg_attr(not(all(has = "netns", has = "faketime")), ignore = "needs network namespaces and faketime; see tools/test")]
fn machines_whose_clocks_differ_by_hours_connect() {
    let lan = VirtualLan::start();
    let (server, client) = (lan.add_computer(1, &[0]), lan.add_computer(2, &[0]));
    let skewed = |offset: &str| {
        let mut command = client.command("faketime");
        command.args(["-m", "--exclude-monotonic", "-f", offset]);
        command
    };
    let _host = small_host(&server, "");
    let bots = ["+9h", "-30h"].map(|offset| {
        let mut command = skewed(offset);
        command.args([env!("CARGO_BIN_EXE_shoalfire"), "--assets", TEST_ASSETS]);
        ChildProgram::start(command, "join 10.77.0.1 --bot --seconds 3 --json")
    });
    for mut bot in bots {
        assert!(bot.report::<BotReport>().bytes_in > 0);
    }
}
