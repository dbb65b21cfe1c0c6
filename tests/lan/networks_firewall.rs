//! Real processes, with the guest behind a firewall that admits only replies.

use crate::networks::{join_bot, list, small_host};
use crate::support::namespaces::{Namespace, VirtualLan};

fn listed_addresses(machine: &Namespace) -> Vec<String> {
    list(machine).into_iter().map(|host| host.address).collect()
}

#[test]
#[cfg_attr(
    not(all(has = "netns", has = "ipv6", has = "firewall")),
    ignore = "needs network namespaces, IPv6 and nftables; see tools/test"
)]
fn a_host_replies_from_whichever_of_its_addresses_was_called() {
    let lan = VirtualLan::start();
    let (server, client) = (lan.add_computer(1, &[0]), lan.add_computer(2, &[0]));
    server.ip_batch(
        "address add 10.77.0.101/24 dev eth0; address add fd77::1/64 dev eth0 nodad; \
         address add fd77::101/64 dev eth0 nodad",
    );
    client.ip("address add fd77::2/64 dev eth0 nodad");
    client.admit_only_replies();
    let mut host = small_host(&server, "");
    let _bots = [("10.77.0.1", "Ann"), ("10.77.0.101", "Bob"), ("fd77::1", "Cy"), ("fd77::101", "Di")]
        .map(|(address, name)| join_bot(&client, &format!("{address} --name {name}"), &mut host));
}

#[test]
#[cfg_attr(not(all(has = "netns", has = "firewall")), ignore = "needs network namespaces and nftables; see tools/test")]
fn rooms_far_off_in_a_large_subnet_are_listed_on_a_taken_port_too_with_few_probes() {
    let lan = VirtualLan::start();
    let [server, client] = [(1, "10.9.200.1"), (2, "10.9.0.2")].map(|(number, ip)| {
        let machine = lan.add_computer(number, &[0]);
        machine.ip_batch(&format!("address del 10.77.0.{number}/24 dev eth0; address add {ip}/16 dev eth0"));
        machine
    });
    client.admit_only_replies();
    client.count_udp_leaving_by("eth0");
    let _hosts = ["--name A", "--name B"].map(|flags| small_host(&server, flags));
    assert_eq!(listed_addresses(&client), ["10.9.200.1:47800", "10.9.200.1:47801"]);
    assert!((1..100).contains(&client.counted_datagrams()), "{}", client.counted_datagrams());
}

#[test]
#[cfg_attr(not(all(has = "netns", has = "firewall")), ignore = "needs network namespaces and nftables; see tools/test")]
fn a_room_whose_host_is_not_yet_a_neighbour_is_found_by_one_sweep() {
    let lan = VirtualLan::start();
    let (server, client) = (lan.add_computer(250, &[0]), lan.add_computer(2, &[0]));
    server.add_arp_entry(2, 0);
    client.admit_only_replies();
    client.count_udp_leaving_by("eth0");
    let _host = small_host(&server, "--bind 10.77.0.250");
    assert_eq!(listed_addresses(&client), ["10.77.0.250:47800"]);
    assert!((250..350).contains(&client.counted_datagrams()), "{}", client.counted_datagrams());
}

#[test]
#[cfg_attr(
    not(all(has = "netns", has = "ipv6", has = "firewall")),
    ignore = "needs network namespaces, IPv6 and nftables; see tools/test"
)]
fn a_room_is_listed_on_a_link_with_only_ipv6() {
    let lan = VirtualLan::start();
    let [server, client] = [1, 2].map(|number| {
        let machine = lan.add_computer(number, &[0]);
        machine.ip_batch(&format!("address flush dev eth0; address add fe80::{number}/64 dev eth0 nodad"));
        machine
    });
    client.admit_only_replies();
    let _host = small_host(&server, "");
    let listed = listed_addresses(&client);
    assert!(listed.len() == 1 && listed[0].starts_with("[fe80::1%"), "{listed:?}");
}
