//! This machine's network interfaces: their addresses, their subnets, and what kind of network each leads to.

use std::net::{IpAddr, Ipv4Addr};

use if_addrs::IfAddr;

/// How modems' interfaces are named: by Qualcomm, MediaTek, Samsung, Unisoc and Apple, and on Linux and Windows.
const MOBILE_PREFIXES: &str =
    "rmnet r_rmnet rev_rmnet qmimux ccmni ccemni cc2mni cc3mni umts seth_ sipa_eth pdp clat4 \
    ww cellular mobile";
/// How the bridges to containers and virtual machines are named.
const VIRTUAL_PREFIXES: &str = "docker podman virbr lxcbr lxdbr vboxnet vmnet";

/// What an interface leads to, the likeliest place for other players first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InterfaceKind {
    /// Wi-Fi, a hotspot or a cable.
    Lan,
    /// A point-to-point link, such as a VPN's.
    Tunnel,
    /// Containers or virtual machines.
    Virtual,
    Loopback,
    /// Mobile data. Its addresses often look private, but its other users are strangers.
    Mobile,
}

impl InterfaceKind {
    fn of(name: &str, ip: IpAddr, is_point_to_point: bool) -> Self {
        // Android carries IPv4 over the IPv6 of an interface NAME on one called v4-NAME.
        let name = name.strip_prefix("v4-").unwrap_or(name).to_ascii_lowercase();
        let has_prefix = |prefixes: &str| prefixes.split(' ').any(|prefix| name.starts_with(prefix));
        if has_prefix(MOBILE_PREFIXES) {
            Self::Mobile
        } else if ip.is_loopback() {
            Self::Loopback
        } else if has_prefix(VIRTUAL_PREFIXES) {
            Self::Virtual
        } else if is_point_to_point {
            Self::Tunnel
        } else {
            Self::Lan
        }
    }
}

/// One address of one interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InterfaceAddress {
    pub ip: IpAddr,
    /// The length of the subnet's prefix, in bits.
    pub prefix: u8,
    /// The system's index of the interface, or 0 if it will not say.
    pub index: u32,
    pub kind: InterfaceKind,
    /// Whether the interface has a carrier.
    pub is_up: bool,
}

impl InterfaceAddress {
    /// Asks the system, which can take milliseconds. Empty if it will not say.
    pub fn list() -> Vec<Self> {
        let describe = |interface: if_addrs::Interface| Self {
            ip: interface.ip(),
            prefix: match &interface.addr {
                IfAddr::V4(own) => own.prefixlen,
                IfAddr::V6(own) => own.prefixlen,
            },
            index: interface.index.unwrap_or(0),
            kind: InterfaceKind::of(&interface.name, interface.ip(), interface.is_p2p()),
            is_up: interface.is_oper_up(),
        };
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(describe).collect()
    }

    pub fn is_mobile(&self) -> bool {
        self.kind == InterfaceKind::Mobile
    }

    /// Whether `ip` is in this address's subnet, and so is reached without a router.
    pub fn is_on_link(&self, ip: IpAddr) -> bool {
        let (shared_bits, prefix) = match (self.ip, ip) {
            (IpAddr::V4(own), IpAddr::V4(ip)) => ((own.to_bits() ^ ip.to_bits()).leading_zeros(), self.prefix),
            (IpAddr::V6(own), IpAddr::V6(ip)) => {
                // DHCPv6 gives an address no prefix, but its network is a /64 like any other.
                let is_leased = self.prefix == 128 && self.kind == InterfaceKind::Lan;
                ((own.to_bits() ^ ip.to_bits()).leading_zeros(), if is_leased { 64 } else { self.prefix })
            }
            _ => return false,
        };
        // An interface without a netmask is listed with a prefix of 0.
        prefix > 0 && shared_bits >= prefix.into()
    }

    /// The broadcast address of an IPv4 subnet that has one.
    pub fn broadcast(&self) -> Option<IpAddr> {
        match self.ip {
            IpAddr::V4(own) if (1..31).contains(&self.prefix) => {
                Some(Ipv4Addr::from_bits(own.to_bits() | u32::MAX >> self.prefix).into())
            }
            _ => None,
        }
    }

    /// Parses a list such as `lo 127.0.0.1/8, wlan0 10.0.0.2/24`. An interface's index is the position of its first
    /// address, counted from 1.
    #[cfg(test)]
    pub fn examples(list: &str) -> Vec<Self> {
        let rows = Vec::from_iter(list.split(", ").map(|row| row.split_once(' ').unwrap()));
        let describe = |&(name, subnet): &(&str, &str)| {
            let (ip, prefix) = subnet.split_once('/').unwrap();
            let (ip, index) = (ip.parse().unwrap(), rows.iter().position(|row| row.0 == name).unwrap() as u32 + 1);
            let kind = InterfaceKind::of(name, ip, name.starts_with("tun"));
            Self { ip, prefix: prefix.parse().unwrap(), index, kind, is_up: true }
        };
        rows.iter().map(describe).collect()
    }
}

/// Whether `ip` is in a range that the internet does not route.
pub fn is_private(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(v4) => v4.is_private() || v4.is_link_local() || is_shared(ip),
        IpAddr::V6(v6) => v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

/// Whether `ip` is in 100.64.0.0/10, which carriers use, and Tailscale too.
pub fn is_shared(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mobile_data_is_known_by_the_name_of_its_interface() {
        let is_mobile = |name| InterfaceKind::of(name, [10, 0, 0, 1].into(), false) == InterfaceKind::Mobile;
        for name in "rmnet0,rmnet_data2,v4-rmnet_data0,ccmni1,seth_lte0,pdp_ip0,wwan0,wwp0s20u4,Cellular 2".split(',') {
            assert!(is_mobile(name), "{name}");
        }
        for name in "wlan0,v4-wlan0,swlan0,ap0,rndis0,wlp3s0,wg0,tun0,utun3,tailscale0,en0,bridge100,Wi-Fi".split(',') {
            assert!(!is_mobile(name), "{name}");
        }
    }

    #[test]
    fn a_subnet_ends_at_its_prefix() {
        for (own, ip, is_on_link) in [
            ("eth0 10.0.2.9/23", "10.0.3.255", true),
            ("eth0 10.0.2.9/23", "10.0.4.0", false),
            ("eth0 10.0.2.9/0", "10.0.2.8", false),
            ("eth0 10.0.2.9/24", "::ffff:10.0.2.8", false),
            ("eth0 2001:db8::1/128", "2001:db8::2", true),
            ("eth0 2001:db8::1/128", "2001:db8:0:1::2", false),
            ("tun0 2001:db8::1/128", "2001:db8::2", false),
        ] {
            assert_eq!(InterfaceAddress::examples(own)[0].is_on_link(ip.parse().unwrap()), is_on_link, "{own} {ip}");
        }
    }
}
