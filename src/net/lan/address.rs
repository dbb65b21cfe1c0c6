//! Host addresses: parsing what people type, and listing the ones at which this machine can be reached.

use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, SocketAddrV6, ToSocketAddrs};

use unicode_normalization::UnicodeNormalization;

use crate::net::interfaces::{InterfaceAddress, InterfaceKind};

/// The UDP port that a host listens on, unless another is chosen or this one is taken.
pub const DEFAULT_PORT: u16 = 47_800;
/// The longest name that DNS allows.
const MAX_NAME_BYTES: usize = 253;

/// A host's address as a player typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostAddress {
    /// An IP address and port, ready to use.
    Numeric(SocketAddr),
    /// A host name and port. The name needs a DNS look-up.
    Named(String, u16),
}

impl HostAddress {
    /// Parses IPv4, IPv6 with or without brackets and a zone, or a host name; each with or without a port. Spaces are
    /// ignored, and the digits and full stops of other keyboards are accepted.
    pub fn parse(typed: &str) -> Option<Self> {
        let plain = typed.nfkc().filter(|character| !character.is_whitespace());
        let text: String =
            plain.map(|character| if matches!(character, ',' | '。') { '.' } else { character }).collect();
        let (host, port) = split_port(&text)?;
        let port = port.map_or(Some(DEFAULT_PORT), |digits| digits.parse().ok().filter(|&port| port != 0))?;

        let (ip, zone) = host.split_once('%').map_or((host, None), |(ip, zone)| (ip, Some(zone)));
        match (ip.parse::<IpAddr>(), zone) {
            (Ok(ip), None) => is_unicast(ip).then(|| Self::Numeric(SocketAddr::new(ip.to_canonical(), port))),
            (Ok(IpAddr::V6(ip)), Some(zone)) if is_unicast(ip.into()) => Self::with_zone(ip, zone, port),
            _ => is_host_name(host).then(|| Self::Named(host.to_owned(), port)),
        }
    }

    /// Every socket address that this address resolves to. A DNS look-up can take seconds, so keep this off the frame
    /// thread.
    pub fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        match self {
            Self::Numeric(address) => Ok(vec![*address]),
            Self::Named(name, port) => (name.as_str(), *port).to_socket_addrs().map(Vec::from_iter),
        }
    }

    /// An IPv6 address with a zone. A zone given as an interface's name is left to the system's resolver.
    fn with_zone(ip: Ipv6Addr, zone: &str, port: u16) -> Option<Self> {
        match zone.parse() {
            Ok(index) => Some(Self::Numeric(SocketAddrV6::new(ip, port, 0, index).into())),
            Err(_) => is_host_name(zone).then(|| Self::Named(format!("{ip}%{zone}"), port)),
        }
    }
}

fn split_port(text: &str) -> Option<(&str, Option<&str>)> {
    if let Some(bracketed) = text.strip_prefix('[') {
        let (host, rest) = bracketed.split_once(']')?;
        return if rest.is_empty() { Some((host, None)) } else { Some((host, Some(rest.strip_prefix(':')?))) };
    }
    // More than one colon is IPv6, which needs brackets to have a port.
    let with_port = text.split_once(':').filter(|(_, port)| !port.contains(':'));
    Some(with_port.map_or((text, None), |(host, port)| (host, Some(port))))
}

fn is_unicast(ip: IpAddr) -> bool {
    !ip.is_multicast() && !matches!(ip, IpAddr::V4(ip) if ip.is_broadcast())
}

/// Whether `text` can be a host name. Digits and dots alone are a mistyped IP address, which a resolver would read as
/// some other one.
fn is_host_name(text: &str) -> bool {
    text.len() <= MAX_NAME_BYTES
        && text.chars().any(|character| character.is_ascii_alphabetic())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || matches!(character, '.' | '-' | '_'))
}

/// The shortest text that [`HostAddress::parse`] reads as `address`.
pub fn shortest_text(address: SocketAddr) -> String {
    match address {
        SocketAddr::V6(address) if address.scope_id() != 0 => address.to_string(),
        _ if address.port() == DEFAULT_PORT => address.ip().to_string(),
        _ => address.to_string(),
    }
}

/// The address at which this machine reaches a socket that is bound to `bound`.
pub fn local_address(mut bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => bound.set_ip([127, 0, 0, 1].into()),
        IpAddr::V6(ip) if ip.is_unspecified() => bound.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    bound
}

/// The addresses at which other machines reach sockets that are bound to `bound`, the easiest to type first. Those of
/// mobile data come last, and only if the room `is_public`.
pub fn reachable_addresses(bound: &[SocketAddr], is_public: bool) -> Vec<SocketAddr> {
    useful_addresses(&InterfaceAddress::list(), bound, is_public)
}

fn useful_addresses(interfaces: &[InterfaceAddress], bound: &[SocketAddr], is_public: bool) -> Vec<SocketAddr> {
    let served = interfaces.iter().filter(|own| is_worth_typing(own.ip)).filter_map(|own| {
        let serves = |ip: IpAddr| ip == own.ip || ip.is_unspecified() && ip.is_ipv4() == own.ip.is_ipv4();
        Some((own, SocketAddr::new(own.ip, bound.iter().find(|socket| serves(socket.ip()))?.port())))
    });
    let mut served = Vec::from_iter(served);
    // An unplugged cable, or a bridge to virtual machines, has an address too. It is shown only for want of a better.
    let doubt = |own: &InterfaceAddress| (!own.is_up, own.kind == InterfaceKind::Virtual);
    let least_doubt = served.iter().filter(|(own, _)| !own.is_mobile()).map(|(own, _)| doubt(own)).min();
    served.retain(|(own, _)| if own.is_mobile() { is_public && own.is_up } else { Some(doubt(own)) == least_doubt });
    served.sort_by_key(|&(own, address)| {
        (own.is_mobile(), address.is_ipv6(), own.kind, preference_rank(address), address)
    });
    // IPv6 gives an interface several temporary addresses on one network.
    served.dedup_by(|(next, _), (kept, _)| next.ip == kept.ip || next.ip.is_ipv6() && kept.is_on_link(next.ip));
    served.into_iter().map(|(_, address)| address).collect()
}

fn is_worth_typing(ip: IpAddr) -> bool {
    match ip {
        // 192.0.0.0/29 is the inner end of a translator to IPv6, and means nothing to any other machine.
        IpAddr::V4(ip) => !ip.is_loopback() && !matches!(ip.octets(), [192, 0, 0, 0..8]),
        // A link-local address needs a zone, and only the other machine knows which.
        IpAddr::V6(ip) => !ip.is_loopback() && !ip.is_unicast_link_local(),
    }
}

/// Ranks the addresses of one host. The one with the lowest rank is shown and used.
pub fn preference_rank(address: SocketAddr) -> u8 {
    match address.ip() {
        IpAddr::V4(ip) if ip.is_private() => 0,
        IpAddr::V4(ip) if ip.is_loopback() => 2,
        IpAddr::V4(_) => 1,
        IpAddr::V6(ip) if ip.is_unicast_link_local() => 4,
        IpAddr::V6(_) => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(interfaces: &[InterfaceAddress], bound: &[&str], is_public: bool) -> Vec<String> {
        let bound = Vec::from_iter(bound.iter().map(|address| address.parse().unwrap()));
        useful_addresses(interfaces, &bound, is_public).into_iter().map(shortest_text).collect()
    }

    const ANY: [&str; 2] = ["0.0.0.0:47800", "[::]:47800"];

    #[test]
    fn mobile_addresses_are_shown_only_for_a_public_room_and_after_the_rest() {
        let phone = InterfaceAddress::examples(
            "lo 127.0.0.1/8, rmnet0 10.1.2.3/30, v4-rmnet0 192.0.0.4/32, tun0 10.8.0.2/24, wlan0 fe80::1/64, \
             wlan0 2001:db8::7/64, wlan0 2001:db8::8/64, wlan0 192.168.1.20/24",
        );
        assert_eq!(shown(&phone, &ANY, false), ["192.168.1.20", "10.8.0.2", "2001:db8::7"]);
        assert_eq!(shown(&phone, &ANY, true), ["192.168.1.20", "10.8.0.2", "2001:db8::7", "10.1.2.3"]);
        assert_eq!(shown(&phone, &["10.8.0.2:5000"], true), ["10.8.0.2:5000"]);
        assert!(shown(&phone[..3], &ANY, false).is_empty());
    }

    #[test]
    fn idle_and_virtual_interfaces_are_shown_only_for_want_of_a_better() {
        let mut desktop = InterfaceAddress::examples("eth0 10.0.0.2/24, docker0 172.17.0.1/16, wlan0 192.168.1.20/24");
        desktop[0].is_up = false;
        assert_eq!(shown(&desktop, &ANY, false), ["192.168.1.20"]);
        assert_eq!(shown(&desktop[..2], &ANY, false), ["172.17.0.1"]);
        assert_eq!(shown(&desktop[..1], &ANY, false), ["10.0.0.2"]);
    }
}
