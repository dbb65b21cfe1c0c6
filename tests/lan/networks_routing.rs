//! Real processes on awkward routes: Android's, mobile data, the internet, and addresses that change.

use crate::networks::{list, run, small_host};
use crate::support::namespaces::{Namespace, VirtualLan};
use crate::support::program::ChildProgram;

/// Gives the phone the addresses fd77::NUMBER and fe80::NUMBER on Wi-Fi, and routes IPv6 as it does IPv4.
pub fn add_ipv6(phone: &Namespace, number: u8) {
    for command in [
        &format!("address add fd77::{number}/64 dev wlan0 nodad"),
        &format!("address add fe80::{number}/64 dev wlan0 nodad"),
        "address add 2001:db8:1::1/64 dev rmnet0 nodad",
        "route add fd77::/64 dev wlan0 table 1021",
        "route add fe80::/64 dev wlan0 table 1021",
        "route add default dev rmnet0 table 1022",
        "rule add pref 14000 iif lo oif wlan0 lookup 1021",
        "rule add pref 14000 iif lo oif rmnet0 lookup 1022",
        "rule add pref 22000 iif lo lookup 1022",
        "rule add pref 32000 unreachable",
    ] {
        phone.ip(&format!("-6 {command}"));
    }
}

/// Sends a bot for each address, and waits until the host has seated them all.
#[track_caller]
fn join_bots(machine: &Namespace, addresses: &[&str], host: &mut ChildProgram) -> Vec<ChildProgram> {
    let join = |(address, number)| run(machine, &format!("join {address} --bot --name Bot{number}"));
    let bots = Vec::from_iter(addresses.iter().zip(1..).map(join));
    bots.iter().for_each(|_| drop(host.wait_for_line(" joined from ")));
    bots
}

/// Checks that the host hears a bot from `source`, and does not answer it.
#[track_caller]
fn assert_kept_out(machine: &Namespace, address: &str, source: &str, host: &mut ChildProgram) {
    let mut bot = run(machine, &format!("join {address} --bot --seconds 0.7"));
    let verdict = host.wait_for_line(source);
    assert!(verdict.contains("is not on a local network"), "{verdict}");
    assert!(bot.failure().contains("no answer"));
}

#[test]
#[cfg_attr(
    not(all(has = "netns", has = "ipv6", has = "firewall")),
    ignore = "needs network namespaces, IPv6 and nftables; see tools/test"
)]
fn a_phone_with_mobile_data_lists_and_joins_by_wifi_alone() {
    let lan = VirtualLan::start();
    let (server, phone) = (lan.add_computer(1, &[0]), lan.add_phone(2));
    add_ipv6(&phone, 2);
    phone.ip("route add default via 10.77.0.1 dev wlan0 table 1021 onlink");
    phone.ip("-6 route add default via fd77::1 dev wlan0 table 1021");
    phone.count_udp_leaving_by("rmnet0");
    server.ip_batch(
        "address add fd77::1/64 dev eth0 nodad; address add fe80::1/64 dev eth0 nodad; \
         address add 192.168.88.1/32 dev eth0; address add fd88::1/128 dev eth0 nodad",
    );
    let mut host = small_host(&server, "");
    assert_eq!(Vec::from_iter(list(&phone).into_iter().map(|host| host.address)), ["10.77.0.1:47800"]);
    let _bots = join_bots(&phone, &["10.77.0.1", "fd77::1", "fe80::1%wlan0", "192.168.88.1", "fd88::1"], &mut host);
    assert_eq!(phone.counted_datagrams(), 0);
}

#[test]
#[cfg_attr(not(all(has = "netns", has = "ipv6")), ignore = "needs network namespaces and IPv6; see tools/test")]
fn a_phone_with_mobile_data_hosts_for_its_wifi_and_for_itself() {
    let lan = VirtualLan::start();
    let (phone, guest) = (lan.add_phone(1), lan.add_computer(2, &[0]));
    add_ipv6(&phone, 1);
    guest.ip("address add fd77::2/64 dev eth0 nodad");
    let mut host = small_host(&phone, "");
    assert_eq!(host.wait_for_line("others can join"), "others can join at 10.77.0.1 or fd77::1");
    assert_eq!(Vec::from_iter(list(&guest).into_iter().map(|host| host.address)), ["10.77.0.1:47800"]);
    let _guests = join_bots(&guest, &["10.77.0.1", "fd77::1"], &mut host);
    join_bots(&phone, &["127.0.0.1", "10.77.0.1"], &mut host);
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn only_a_public_room_shows_its_mobile_address_and_admits_people_by_it() {
    let lan = VirtualLan::start();
    let (phone, stranger) = (lan.add_phone(1), lan.add_computer(2, &[1]));
    let (mut private, mut public) = (small_host(&phone, ""), small_host(&phone, "--public --port 5000"));
    assert_eq!(public.wait_for_line("others can join"), "others can join at 10.77.0.1:5000 or 10.77.1.1:5000");
    assert_kept_out(&stranger, "10.77.1.1", "10.77.1.2", &mut private);
    join_bots(&stranger, &["10.77.1.1:5000"], &mut public);
}

#[test]
#[cfg_attr(not(all(has = "netns", has = "ipv6")), ignore = "needs network namespaces and IPv6; see tools/test")]
fn a_public_address_gets_in_from_the_link_but_from_beyond_it_only_to_a_public_room() {
    let lan = VirtualLan::start();
    let (server, router) = (lan.add_computer(1, &[0]), lan.add_computer(2, &[0]));
    server.ip_batch(
        "address add 203.0.113.1/24 dev eth0; address add 2001:db8:1::1/64 dev eth0 nodad; \
         address add 192.0.2.1/32 dev eth0; address add 2001:db8:2::1/64 dev eth0 nodad; \
         route add default via 10.77.0.2; route add ::/0 via 2001:db8:1::2",
    );
    router.ip_batch(
        "address add 203.0.113.2/24 dev eth0; address add 2001:db8:1::2/64 dev eth0 nodad; \
         address add 198.51.100.7/32 dev eth0; address add 2001:db8:9::7/128 dev eth0 nodad; \
         route add 192.0.2.1 via 10.77.0.1 src 198.51.100.7; \
         route add 2001:db8:2::1 via 2001:db8:1::1 src 2001:db8:9::7",
    );
    let [mut first, mut second, mut public] =
        ["--port 5001", "--port 5002", "--port 5003 --public"].map(|flags| small_host(&server, flags));
    assert_kept_out(&router, "192.0.2.1:5001", "198.51.100.7", &mut first);
    assert_kept_out(&router, "[2001:db8:2::1]:5002", "2001:db8:9::7", &mut second);
    join_bots(&router, &["203.0.113.1:5001", "[2001:db8:1::1]:5001"], &mut first);
    join_bots(&router, &["192.0.2.1:5003", "[2001:db8:2::1]:5003"], &mut public);
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_routed_private_network_and_a_vpn_are_local() {
    let lan = VirtualLan::start();
    let (server, guest) = (lan.add_computer(1, &[0, 1]), lan.add_computer(2, &[0, 1]));
    for (machine, own, other) in [(&server, 1, 2), (&guest, 2, 1)] {
        machine.rename_interface("eth1", "tailscale0");
        machine.ip_batch(&format!(
            "address del 10.77.1.{own}/24 dev tailscale0; address add 100.10{own}.0.1/32 dev tailscale0; \
             route add 100.64.0.0/10 dev tailscale0; address add 192.168.{own}.1/24 dev eth0; \
             route add 192.168.{other}.0/24 via 10.77.0.{other} src 192.168.{own}.1"
        ));
    }
    let mut host = small_host(&server, "");
    join_bots(&guest, &["192.168.1.1", "100.101.0.1"], &mut host);
    let log = host.errors.concat();
    assert!(log.contains("from 192.168.2.1") && log.contains("from 100.102.0.1"), "{log}");
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_match_goes_on_when_the_address_of_its_host_changes_and_then_that_of_a_guest() {
    let lan = VirtualLan::start();
    let (server, client) = (lan.add_phone(1), lan.add_phone(2));
    let mut host = small_host(&server, "");
    let bots = join_bots(&client, &["10.77.0.1"; 3], &mut host);
    host.wait_for_line("Playing");
    for ((phone, from, to), number) in [(&server, 1, 101), (&client, 2, 102)].into_iter().zip(1..) {
        phone.ip_batch(&format!(
            "address del 10.77.0.{from}/24 dev wlan0; address add 10.77.0.{to}/24 dev wlan0; \
             route replace 10.77.0.0/24 dev wlan0 table 1021"
        ));
        // Those in the match have had as long as this newcomer to find the way. A farewell is not resent.
        let mut newcomer = run(&client, &format!("join 10.77.0.101 --bot --name Late{number} --seconds 1"));
        assert_eq!(newcomer.wait(), Some(0), "{:?}", newcomer.errors);
        bots[number - 1].signal("TERM");
        host.wait_for_line(&format!("Bot{number} left"));
    }
}
