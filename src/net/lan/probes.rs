//! Whom a search asks directly, for networks where a broadcast or its answer does not get through.
//!
//! A firewall that admits only replies drops the answer to a broadcast, since it comes from an address that was never
//! called. Every probe is for an address on one of this machine's own links.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV6};

use super::address::DEFAULT_PORT;
use crate::net::interfaces::{is_private, InterfaceAddress, InterfaceKind};
use crate::net::transport::{LocalEnd, NetRoute, TokenBucket, NEARBY_PORTS};

/// Limits all probes together. It lets a sweep end well within a search of two seconds.
const PROBE_LIMIT: TokenBucket = TokenBucket::new(32.0, 300.0);
/// Linux admits replies for 30 s after a call. A neighbour that is asked more often than that can answer any broadcast.
const NEIGHBOUR_SECONDS: f32 = 20.0;
/// How many neighbours are asked in that time.
const MAX_NEIGHBOURS: usize = 32;
/// Broadcasts and neighbours get this long to find a room, before a link is swept.
pub const FIRST_SWEEP_SECONDS: f32 = 0.5;
/// The wait before a link is swept again. It doubles each time, since each ARP request wakes every phone on the link.
const SWEEP_REPEAT_SECONDS: f32 = 15.0;
/// The wait between any two sweeps, in which the unanswered entries of the first leave the ARP table.
const SWEEP_GAP_SECONDS: f32 = 5.0;

/// An info request for one address.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub route: NetRoute,
    /// Whether the address is a guess, which most likely no machine has.
    pub is_guess: bool,
}

/// Plans probes, and paces them. It is told how much time has passed.
pub struct Prober {
    seconds: f32,
    queue: VecDeque<Probe>,
    limit: TokenBucket,
    /// When each neighbour was last asked.
    asked: BTreeMap<IpAddr, f32>,
    /// For each of this machine's addresses whose link has been swept: when it is next due, and the wait after that.
    sweeps: BTreeMap<IpAddr, (f32, f32)>,
    no_sweep_before: f32,
}

impl Prober {
    pub fn new(first_sweep_seconds: f32) -> Self {
        Self {
            seconds: 0.0,
            queue: VecDeque::new(),
            limit: PROBE_LIMIT,
            asked: BTreeMap::new(),
            sweeps: BTreeMap::new(),
            no_sweep_before: first_sweep_seconds,
        }
    }

    /// Advances by `seconds`, and returns the probes to send now.
    pub fn advance(&mut self, seconds: f32) -> Vec<Probe> {
        self.seconds += seconds;
        self.limit.refill(seconds);
        let due = (0..self.queue.len()).take_while(|_| self.limit.try_take()).count();
        self.queue.drain(..due).collect()
    }

    /// Queues probes for the `neighbours`, each with the index of its interface, on every port that a room takes by
    /// default.
    pub fn ask_neighbours(&mut self, interfaces: &[InterfaceAddress], neighbours: &[(IpAddr, u32)]) {
        self.asked.retain(|_, time| self.seconds - *time < NEIGHBOUR_SECONDS);
        for &(ip, index) in neighbours {
            let leads_there = |own: &&InterfaceAddress| own.index == index && !own.is_mobile() && own.is_on_link(ip);
            let Some(own) = interfaces.iter().find(leads_there) else { continue };
            // A host answers IPv6's all-nodes group from its link-local address.
            let may_answer = !matches!(ip, IpAddr::V6(ip) if !ip.is_unicast_link_local());
            if may_answer && self.asked.len() < MAX_NEIGHBOURS && !self.asked.contains_key(&ip) {
                self.asked.insert(ip, self.seconds);
                for port in DEFAULT_PORT..=DEFAULT_PORT + NEARBY_PORTS {
                    self.queue.push_front(Probe { route: on_link(own, ip, port), is_guess: false });
                }
            }
        }
    }

    /// Queues a sweep of a private link, if one is due on which none of the `found` hosts is.
    pub fn sweep(&mut self, interfaces: &[InterfaceAddress], found: &[IpAddr]) {
        if self.seconds < self.no_sweep_before {
            return;
        }
        let is_foreign = |ip: IpAddr| interfaces.iter().all(|own| own.ip != ip);
        let schedule =
            |own: &InterfaceAddress| self.sweeps.get(&own.ip).copied().unwrap_or((0.0, SWEEP_REPEAT_SECONDS));
        let due = interfaces.iter().filter(|own| {
            let is_sweepable =
                own.kind == InterfaceKind::Lan && own.is_up && is_private(own.ip) && own.broadcast().is_some();
            is_sweepable
                && schedule(own).0 <= self.seconds
                && !found.iter().any(|&ip| own.is_on_link(ip) && is_foreign(ip))
        });
        let Some(own) = due.min_by(|first, second| schedule(first).0.total_cmp(&schedule(second).0)) else { return };
        let (_, wait) = schedule(own);
        self.sweeps.insert(own.ip, (self.seconds + wait, wait * 2.0));
        self.no_sweep_before = self.seconds + SWEEP_GAP_SECONDS;
        let guesses = nearest_addresses(own).into_iter().map(|ip| on_link(own, ip, DEFAULT_PORT));
        self.queue.extend(guesses.map(|route| Probe { route, is_guess: true }));
    }
}

/// The route to `ip` on the link of `own`.
pub fn on_link(own: &InterfaceAddress, ip: IpAddr, port: u16) -> NetRoute {
    match ip {
        IpAddr::V4(_) => {
            NetRoute { remote: (ip, port).into(), local: Some(LocalEnd { ip: own.ip, interface: own.index }) }
        }
        // The zone names the link, and the system knows which of its addresses is ready for use.
        IpAddr::V6(ip) => SocketAddr::from(SocketAddrV6::new(ip, port, 0, own.index)).into(),
    }
}

/// The other machines' addresses in the subnet of `own`, or in its own /24 of a larger one.
fn nearest_addresses(own: &InterfaceAddress) -> Vec<IpAddr> {
    let IpAddr::V4(own_ip) = own.ip else { return Vec::new() };
    let host_bits = u32::MAX >> own.prefix;
    let is_machine = |bits: &u32| ![0, host_bits].contains(&(bits & host_bits));
    let block = (0..=0xff).map(|last| own_ip.to_bits() & !0xff | last).filter(is_machine);
    block.map(|bits| Ipv4Addr::from_bits(bits).into()).filter(|&ip| ip != own.ip && own.is_on_link(ip)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEP_SECONDS: f32 = 0.05;

    /// The probes of each step of a search.
    fn search(interfaces: &str, neighbours: &[(IpAddr, u32)], found: &[IpAddr], seconds: f32) -> Vec<Vec<Probe>> {
        let (interfaces, mut prober) = (InterfaceAddress::examples(interfaces), Prober::new(FIRST_SWEEP_SECONDS));
        let step = |_| {
            prober.ask_neighbours(&interfaces, neighbours);
            prober.sweep(&interfaces, found);
            prober.advance(STEP_SECONDS)
        };
        (0..(seconds / STEP_SECONDS) as usize).map(step).collect()
    }

    #[test]
    fn a_sweep_covers_the_subnet_or_its_own_24_in_a_second_and_a_half() {
        for (subnet, first, last) in [("10.1.2.9/24", 1, 254), ("10.1.2.9/16", 0, 255), ("10.1.2.9/28", 1, 14)] {
            let probes = search(&format!("eth0 {subnet}"), &[], &[], 1.5).concat();
            let expected = (first..=last).filter(|&n| n != 9).map(|n| SocketAddr::from(([10, 1, 2, n], DEFAULT_PORT)));
            assert!(probes.iter().map(|probe| probe.route.remote).eq(expected), "{subnet}");
        }
    }

    #[test]
    fn only_a_private_lan_without_a_room_is_swept() {
        let others =
            "lo 127.0.0.1/8, rmnet0 10.0.0.2/24, tun0 10.8.0.2/24, docker0 172.17.0.1/16, eth0 203.0.113.2/24, \
                      eth1 10.3.0.2/32, eth1 fd00::2/64, wlan0 192.168.1.20/24";
        let off_link = [([10, 0, 0, 1].into(), 2), ([198, 51, 100, 1].into(), 8)];
        assert!(search(others, &off_link, &[[192, 168, 1, 7].into()], 60.0).concat().is_empty());
        assert_eq!(search(others, &off_link, &[[192, 168, 1, 20].into()], 10.0).concat().len(), 253);
    }

    #[test]
    fn a_list_that_stays_open_on_a_crowded_network_keeps_to_its_limits() {
        let crowd = Vec::from_iter((0..300_u32).map(|n| (Ipv4Addr::from_bits(0x0a01_1000 + n).into(), 1)));
        let steps = search("eth0 10.1.2.9/16", &crowd, &[], 600.0);
        assert!(steps.windows(20).all(|second| second.iter().map(Vec::len).sum::<usize>() <= 332));
        let guesses = steps.concat().iter().filter(|probe| probe.is_guess).count();
        assert_eq!((guesses, steps.concat().len() - guesses), (6 * 255, 30 * 32 * 9));
    }
}
