//! Host addresses: parsing what people type, and listing the ones at which this machine can be reached.

use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, SocketAddrV6, ToSocketAddrs};

use if_addrs::Interface;
use unicode_normalization::UnicodeNormalization;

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

/// The addresses at which other machines reach sockets that are bound to `bound`, the easiest to type first.
pub fn reachable_addresses(bound: &[SocketAddr]) -> Vec<SocketAddr> {
    let interfaces = interfaces();
    // An IPv6 link-local address needs a zone, and only the other machine knows which.
    let is_typable = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_loopback(),
        IpAddr::V6(ip) => !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    let of_socket = |socket: &SocketAddr| {
        let is_served =
            |ip: &IpAddr| *ip == socket.ip() || socket.ip().is_unspecified() && ip.is_ipv4() == socket.is_ipv4();
        let ips = interfaces.iter().map(Interface::ip).filter(is_typable).filter(is_served);
        Vec::from_iter(ips.map(|ip| SocketAddr::new(ip, socket.port())))
    };
    let mut addresses = Vec::from_iter(bound.iter().flat_map(of_socket));
    // An idle bridge or an unplugged cable still has its address.
    let is_idle = |ip| !interfaces.iter().any(|interface| interface.ip() == ip && interface.is_oper_up());
    addresses.sort_by_key(|&address| (is_idle(address.ip()), preference_rank(address), address));
    addresses.dedup();
    addresses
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

/// This machine's network interfaces; none if the system will not list them.
pub fn interfaces() -> Vec<Interface> {
    if_addrs::get_if_addrs().unwrap_or_default()
}
