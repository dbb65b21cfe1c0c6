//! Which interface and address a datagram leaves by, and which senders are local.
//!
//! The system's own choice will not do. When Wi-Fi has no internet, Android sends everything that names no interface
//! by mobile data. And any system may reply from another address than the one called, which a firewall then drops.

use std::cmp::Reverse;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::net::interfaces::{is_private, is_shared, InterfaceAddress, InterfaceKind};
use crate::net::transport::{LocalEnd, NetRoute};

/// How many interfaces a datagram is tried on, when nothing says which leads to its receiver.
const MAX_GUESSES: usize = 4;

/// Routes by this machine's addresses, as they were when they were listed.
#[derive(PartialEq)]
pub struct RoutingTable {
    addresses: Vec<InterfaceAddress>,
}

impl RoutingTable {
    pub fn new(addresses: Vec<InterfaceAddress>) -> Self {
        Self { addresses }
    }

    /// Whether the sender of a datagram that came by `route` is this machine, or came by anything but mobile data from a
    /// private address or from the link itself.
    pub fn is_local(&self, NetRoute { remote, local }: NetRoute) -> bool {
        let sender = remote.ip();
        let Some(local) = local.filter(|_| !self.addresses.is_empty()) else {
            return self.is_own(sender) || is_private(sender);
        };
        let arrival = || self.on_interface(local);
        self.is_own(sender)
            || arrival().all(|own| !own.is_mobile())
                && arrival().any(|own| is_private(sender) || own.is_on_link(sender))
    }

    /// The route for replies to a datagram that came by `route`. A broadcast is answered from an address of the interface
    /// that it came in on.
    pub fn reply_route(&self, route: NetRoute) -> NetRoute {
        let Some(local) = route.local.filter(|local| self.is_group(local.ip)) else { return route };
        let sender = route.remote.ip();
        let candidates = self.on_interface(local).filter(|own| own.ip.is_ipv4() == sender.is_ipv4());
        let best = candidates.min_by_key(|own| (own.ip != sender, !own.is_on_link(sender)));
        NetRoute { local: Some(LocalEnd { ip: best.map_or(unspecified(sender), |own| own.ip), ..local }), ..route }
    }

    /// The local end to send by, if `route` names one that still exists.
    pub fn current_end(&self, NetRoute { remote, local }: NetRoute) -> Option<LocalEnd> {
        let local = local.filter(|local| self.is_own(local.ip))?;
        if self.is_own(remote.ip()) && !is_link_local_v6(local.ip) {
            // What stays on this machine goes by loopback, whichever interface has the address.
            Some(LocalEnd { interface: 0, ..local })
        } else {
            self.on_interface(local).any(|own| own.is_up).then_some(local)
        }
    }

    /// The local ends to send by, for a route without a current one. `None` leaves the choice to the system.
    ///
    /// `system_source` is the address that the system would send from, if it has a route at all.
    pub fn choose_ends(
        &self,
        NetRoute { remote, local }: NetRoute,
        may_use_mobile: bool,
        system_source: impl Fn() -> Option<IpAddr>,
    ) -> Vec<Option<LocalEnd>> {
        let ip = remote.ip();
        if self.is_own(ip) || self.addresses.is_empty() {
            return vec![None];
        }
        if let Some(zone) = zone(remote) {
            let is_mobile = self.addresses.iter().any(|own| own.index == zone && own.is_mobile());
            return Vec::from_iter((may_use_mobile || !is_mobile).then_some(None));
        }

        let source = system_source();
        let is_usable = |own: &&InterfaceAddress| {
            own.ip.is_ipv4() == ip.is_ipv4() && !matches!(own.kind, InterfaceKind::Mobile | InterfaceKind::Loopback)
        };
        let usable = || self.addresses.iter().filter(is_usable);
        let on_link = usable().filter(|own| own.is_on_link(ip));
        let best = on_link.min_by_key(|own| (!own.is_up, Some(own.ip) != source, Reverse(own.prefix), own.kind));
        // An idle interface is the way only if the system knows none better, since a VPN may lead to the same subnet.
        let has_other_route = source.is_some_and(|source| usable().any(|own| own.ip == source));
        if let Some(own) = best.filter(|own| own.is_up || !has_other_route) {
            return vec![Some(LocalEnd { ip: own.ip, interface: own.index })];
        }
        if has_other_route {
            return vec![None];
        }

        // The system would use mobile data, or has no route. A router on one of the local networks may still have one.
        let is_by_mobile = may_use_mobile && source.is_some();
        if is_by_mobile && !is_private(ip) {
            return vec![None];
        }
        let mut routers = Vec::from_iter(usable().filter(|own| own.is_up && !is_link_local_v6(own.ip)));
        routers.sort_by_key(|own| (own.kind, own.index));
        routers.dedup_by_key(|own| own.index);
        // Given an IPv6 source, Linux takes the interface as a mere hint, and falls back on mobile data.
        let source_on = |own: &InterfaceAddress| if cfg!(unix) && ip.is_ipv6() { unspecified(ip) } else { own.ip };
        let guesses = routers.iter().take(MAX_GUESSES).map(|own| LocalEnd { ip: source_on(own), interface: own.index });
        let mut ends = Vec::from_iter(guesses.map(Some));
        // A public room may be on the carrier's own private network. But a match on Wi-Fi never spills over to it.
        let is_on_mobile_link = self.addresses.iter().any(|own| own.is_mobile() && own.is_on_link(ip));
        if is_by_mobile && local.is_none() && (ends.is_empty() || is_shared(ip) || is_on_mobile_link) {
            ends.push(None);
        }
        ends
    }

    pub fn is_own(&self, ip: IpAddr) -> bool {
        ip.is_loopback() || self.addresses.iter().any(|own| own.ip == ip)
    }

    fn is_group(&self, ip: IpAddr) -> bool {
        ip.is_multicast() || ip == Ipv4Addr::BROADCAST || self.addresses.iter().any(|own| own.broadcast() == Some(ip))
    }

    /// The addresses of the interface that `local` is on.
    fn on_interface(&self, local: LocalEnd) -> impl Iterator<Item = &InterfaceAddress> {
        self.addresses.iter().filter(move |own| match own.index {
            0 => own.ip == local.ip || own.broadcast() == Some(local.ip),
            index => index == local.interface,
        })
    }
}

/// The wildcard address of the family of `ip`.
pub fn unspecified(ip: IpAddr) -> IpAddr {
    match ip {
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

fn is_link_local_v6(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
}

/// The interface that an IPv6 address names, if it is of a kind that needs one.
fn zone(address: SocketAddr) -> Option<u32> {
    let SocketAddr::V6(address) = address else { return None };
    let needs_zone = address.ip().is_unicast_link_local() || address.ip().is_multicast();
    Some(address.scope_id()).filter(|&zone| needs_zone && zone != 0)
}

#[cfg(test)]
mod tests;
