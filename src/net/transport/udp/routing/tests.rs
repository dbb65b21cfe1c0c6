//! The choices of a phone that has Wi-Fi, mobile data and a VPN.

use proptest::prelude::*;

use super::*;

const WIFI: u32 = 1;
const MOBILE: u32 = 5;
const VPN: u32 = 7;
const MOBILE_IP: &str = "10.200.0.2";

fn phone() -> RoutingTable {
    RoutingTable::new(InterfaceAddress::examples(
        "wlan0 192.168.1.20/24, wlan0 203.0.113.20/24, wlan0 2001:db8:1::20/64, wlan0 fe80::20/64, \
         rmnet0 10.200.0.2/16, rmnet0 2001:db8:2::2/64, tun0 100.101.0.1/32, lo 127.0.0.1/8",
    ))
}

fn end(ip: &str, interface: u32) -> Option<LocalEnd> {
    Some(LocalEnd { ip: ip.parse().unwrap(), interface })
}

fn route(remote: &str, local: Option<LocalEnd>) -> NetRoute {
    NetRoute { remote: SocketAddr::new(remote.parse().unwrap(), 47_800), local }
}

/// The ends for `route`, where the system would send everything by mobile data.
fn ends(route: NetRoute) -> Vec<Option<LocalEnd>> {
    phone().choose_ends(route, true, || MOBILE_IP.parse().ok())
}

fn any_ip() -> impl Strategy<Value = IpAddr> {
    let v4 = (prop::sample::select(vec![[10, 200], [10, 1], [100, 64], [192, 168], [169, 254]]), any::<[u8; 2]>());
    let v6 = (prop::sample::select(vec![0xfd00_u128, 0xfe80, 0x2001]), any::<u64>());
    prop_oneof![
        any::<IpAddr>(),
        v4.prop_map(|([a, b], [c, d])| [a, b, c, d].into()),
        v6.prop_map(|(high, low)| Ipv6Addr::from_bits(high << 112 | u128::from(low)).into()),
    ]
    .prop_filter("another machine's", |&ip| !phone().is_own(ip))
}

#[test]
fn private_senders_and_those_on_the_link_are_local() {
    for (sender, interface, is_local) in [
        ("192.168.1.7", WIFI, true),
        ("172.16.9.9", WIFI, true),
        ("172.32.0.1", WIFI, false),
        ("169.254.3.4", WIFI, true),
        ("203.0.113.9", WIFI, true),
        ("203.0.114.9", WIFI, false),
        ("2001:db8:1::9", WIFI, true),
        ("2001:db8:2::9", WIFI, false),
        ("fd12::9", WIFI, true),
        ("fe80::9", WIFI, true),
        ("100.127.255.1", VPN, true),
        ("100.128.0.1", VPN, false),
        ("203.0.113.9", VPN, false),
        ("192.168.1.7", 99, false),
        ("127.0.0.1", 8, true),
        (MOBILE_IP, MOBILE, true),
    ] {
        assert_eq!(phone().is_local(route(sender, end("192.168.1.20", interface))), is_local, "{sender} {interface}");
    }
}

#[test]
fn where_interfaces_cannot_be_listed_private_senders_are_local_and_the_system_routes() {
    let table = RoutingTable::new(Vec::new());
    let from = |sender| route(sender, end("192.168.1.20", WIFI));
    assert_eq!(["192.168.1.7", "198.51.100.1"].map(|sender| table.is_local(from(sender))), [true, false]);
    assert_eq!(table.choose_ends(from("192.168.1.7"), false, || None), [None]);
}

#[test]
fn a_broadcast_is_answered_from_the_address_on_the_senders_subnet() {
    for (sender, called, source) in [
        ("192.168.1.7", "192.168.1.255", "192.168.1.20"),
        ("203.0.113.9", "255.255.255.255", "203.0.113.20"),
        ("fe80::9", "ff02::1", "fe80::20"),
        ("192.168.1.7", "203.0.113.20", "203.0.113.20"),
    ] {
        assert_eq!(phone().reply_route(route(sender, end(called, WIFI))).local, end(source, WIFI));
    }
}

#[test]
fn a_call_goes_by_the_link_or_by_its_router_and_only_a_public_one_by_mobile_data() {
    assert_eq!(ends(route("192.168.1.7", None)), [end("192.168.1.20", WIFI)]);
    assert_eq!(ends(route("2001:db8:1::9", None)), [end("2001:db8:1::20", WIFI)]);
    let guesses = [end("192.168.1.20", WIFI), end("100.101.0.1", VPN)];
    assert_eq!(ends(route("192.168.9.7", None)), guesses);
    assert_eq!(ends(route("10.200.0.9", None)), [guesses[0], guesses[1], None]);
    assert_eq!(ends(route("198.51.100.1", None)), [None]);
    assert_eq!(phone().choose_ends(route("100.99.0.1", None), true, || "100.101.0.1".parse().ok()), [None]);
}

#[test]
fn an_end_whose_address_or_carrier_is_gone_is_replaced() {
    let stale = route("192.168.1.7", end("192.168.1.99", WIFI));
    assert_eq!(phone().current_end(stale), None);
    assert_eq!(ends(stale), [end("192.168.1.20", WIFI)]);

    let mut laptop = RoutingTable::new(InterfaceAddress::examples("eth0 10.0.0.2/24, wlan0 10.0.0.3/24"));
    let by_cable = route("10.0.0.9", end("10.0.0.2", 1));
    assert_eq!(laptop.current_end(by_cable), by_cable.local);
    laptop.addresses[0].is_up = false;
    assert_eq!(laptop.current_end(by_cable), None);
    assert_eq!(laptop.choose_ends(by_cable, true, || "10.0.0.2".parse().ok()), [end("10.0.0.3", 2)]);
}

proptest! {
    #[test]
    fn nobody_is_local_by_mobile_data(sender in any_ip(), called in prop::sample::select(vec![MOBILE_IP, "192.168.1.20"])) {
        prop_assert!(!phone().is_local(route(&sender.to_string(), end(called, MOBILE))));
    }

    #[test]
    fn neither_a_search_nor_a_private_match_leaves_by_mobile_data(remote in any_ip()) {
        let mut ends = phone().choose_ends(route(&remote.to_string(), None), false, || MOBILE_IP.parse().ok());
        if is_private(remote) {
            ends.extend(self::ends(route(&remote.to_string(), end("192.168.1.99", WIFI))));
        }
        prop_assert!(ends.iter().all(|end| end.is_some_and(|end| [WIFI, VPN].contains(&end.interface))), "{ends:?}");
    }
}
