//! LAN discovery. A client broadcasts an info request on every interface, and each host answers by unicast, because
//! many phones drop the broadcasts that reach them. Some addresses are also asked directly: see [`Prober`].

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::address::preference_rank;
use super::probes::{on_link, Probe, Prober, FIRST_SWEEP_SECONDS};
use crate::engine::clock;
use crate::game::content::Content;
use crate::net::interfaces::{InterfaceAddress, InterfaceKind};
use crate::net::transport::{
    random_token, Connectionless, Datagram, NetRoute, ServerInfo, Socket, UdpSockets, DISCOVERY_PORTS,
    RECEIVE_BUFFER_BYTES,
};
use crate::net::version::Version;

/// Short enough that a search of two seconds survives the loss of several broadcasts.
const QUERY_INTERVAL: Duration = Duration::from_millis(400);
/// A host that has not answered for this long leaves the list.
const HOST_TIMEOUT: Duration = Duration::from_secs(3);
/// Most answers arrive within this time.
const ANSWER_TIME: Duration = Duration::from_millis(150);
/// How often the sockets are read while answers are due, which is also the resolution of a ping.
const POLL_INTERVAL: Duration = Duration::from_millis(3);
const IDLE_POLL_INTERVAL: Duration = Duration::from_millis(25);
/// A gentle search first sweeps after this long at least, and twice as long at most.
const GENTLE_SWEEP_SECONDS: u64 = 20;
const MAX_HOSTS: usize = 64;
const MAX_DATAGRAMS_PER_POLL: usize = 256;
const ALL_IPV6_NODES: Ipv6Addr = Ipv6Addr::new(0xff02, 0, 0, 0, 0, 0, 0, 1);

/// The rules of a room that differ from the searcher's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferedRules {
    Mod,
    BuiltIn,
}

/// A host that has answered a search.
#[derive(Clone, Debug)]
pub struct DiscoveredHost {
    pub info: ServerInfo,
    /// The address to join.
    pub address: SocketAddr,
    /// The smoothed round trip from an info request to its response.
    pub ping: Duration,
    /// Whether the host has this program's protocol and content.
    pub is_compatible: bool,
    /// `Some` if the host is this program with other rules, which it offers to its guests.
    pub offered_rules: Option<OfferedRules>,
    last_heard: Instant,
}

/// Searches the LAN for hosts, on its own thread, until it is dropped.
pub struct ServerBrowser {
    hosts: Arc<Mutex<Vec<DiscoveredHost>>>,
}

impl ServerBrowser {
    /// Starts searching. The `known` addresses, such as recent hosts, are also queried directly, in case broadcasts are
    /// dropped.
    pub fn start(content: &Content, known: Vec<SocketAddr>) -> io::Result<Self> {
        Self::start_with(content, known, Prober::new(FIRST_SWEEP_SECONDS))
    }

    /// Starts searching for a room whose host has been lost. All its guests do that at once, so each sweeps its subnet
    /// at a random time, after any election is over.
    pub fn start_gently(content: &Content) -> io::Result<Self> {
        let seconds = GENTLE_SWEEP_SECONDS + random_token() % GENTLE_SWEEP_SECONDS;
        Self::start_with(content, Vec::new(), Prober::new(seconds as f32))
    }

    fn start_with(content: &Content, known: Vec<SocketAddr>, prober: Prober) -> io::Result<Self> {
        let hosts = Arc::new(Mutex::new(Vec::new()));
        let search = LanSearch {
            socket: UdpSockets::for_searching()?,
            guessing_socket: UdpSockets::for_searching()?,
            prober,
            version: Version::of(content),
            known,
            queries: Vec::new(),
            found: Vec::new(),
        };
        let weak_hosts = Arc::downgrade(&hosts);
        clock::spawn("discovery", move || search.run(&weak_hosts))?;
        Ok(Self { hosts })
    }

    /// Each host once, in the order in which they were found, so that no row moves under a finger.
    pub fn hosts(&self) -> Vec<DiscoveredHost> {
        self.hosts.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

struct LanSearch {
    socket: UdpSockets,
    /// A datagram for an address that nobody has waits seconds for ARP, and meanwhile fills its socket's buffer. So
    /// guesses have a socket of their own.
    guessing_socket: UdpSockets,
    prober: Prober,
    version: Version,
    known: Vec<SocketAddr>,
    /// The nonce and send time of each recent query, oldest first.
    queries: Vec<(u64, Instant)>,
    found: Vec<DiscoveredHost>,
}

impl LanSearch {
    fn run(mut self, weak_hosts: &Weak<Mutex<Vec<DiscoveredHost>>>) {
        let (mut last_poll, mut next_broadcast) = (clock::now(), clock::now());
        let mut next_plan = None;
        while let Some(shared) = weak_hosts.upgrade() {
            self.receive_responses();
            self.found.retain(|host| clock::elapsed(host.last_heard) < HOST_TIMEOUT);
            shared.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&self.found);
            drop(shared);

            let now = clock::now();
            if let Some((_, interfaces)) = next_plan.take_if(|(time, _): &mut (Instant, Vec<_>)| now >= *time) {
                self.plan_probes(&interfaces);
            }
            if now >= next_broadcast {
                // Interfaces are listed anew each time, since Wi-Fi may come up while the list is on screen.
                let interfaces = InterfaceAddress::list();
                self.send_queries(&interfaces);
                (next_broadcast, next_plan) = (now + QUERY_INTERVAL, Some((now + ANSWER_TIME, interfaces)));
            }
            self.send_probes(now - std::mem::replace(&mut last_poll, now));
            let awaits_answers = self.queries.last().is_some_and(|(_, time)| clock::elapsed(*time) < ANSWER_TIME);
            clock::sleep(if awaits_answers { POLL_INTERVAL } else { IDLE_POLL_INTERVAL });
        }
    }

    fn send_queries(&mut self, interfaces: &[InterfaceAddress]) {
        let query = self.new_query();
        // A host that was found by a probe may hear no broadcasts.
        let quiet = self.found.iter().filter(|host| clock::elapsed(host.last_heard) > QUERY_INTERVAL);
        let direct = quiet.map(|host| host.address).chain(self.known.iter().copied()).map(NetRoute::from);
        broadcast_routes(interfaces).into_iter().chain(direct).for_each(|route| self.socket.send(route, &query));
    }

    fn plan_probes(&mut self, interfaces: &[InterfaceAddress]) {
        #[cfg(target_os = "linux")]
        let mut neighbours = super::neighbours::neighbours().unwrap_or_default();
        #[cfg(not(target_os = "linux"))]
        let mut neighbours = Vec::<(IpAddr, u32)>::new();
        // Where there are more than may be asked, each has the same chance.
        neighbours.sort_by_cached_key(|(ip, _)| (ip.is_ipv6(), random_token()));
        self.prober.ask_neighbours(interfaces, &neighbours);
        // A known host is asked directly, so its answer does not show that others could get theirs through.
        let found = self.found.iter().map(|host| host.address).filter(|address| !self.known.contains(address));
        self.prober.sweep(interfaces, &Vec::from_iter(found.map(|address| address.ip())));
    }

    fn send_probes(&mut self, elapsed: Duration) {
        let probes = self.prober.advance(elapsed.as_secs_f32());
        if !probes.is_empty() {
            let query = self.new_query();
            for Probe { route, is_guess } in probes {
                if is_guess { &mut self.guessing_socket } else { &mut self.socket }.send(route, &query);
            }
        }
    }

    /// An info request whose responses will be known by its nonce, and timed from now.
    fn new_query(&mut self) -> Vec<u8> {
        let nonce = random_token();
        self.queries.retain(|(_, time)| clock::elapsed(*time) < HOST_TIMEOUT);
        self.queries.push((nonce, clock::now()));
        Connectionless::InfoRequest { nonce }.encode()
    }

    fn receive_responses(&mut self) {
        let mut buffer = [0; RECEIVE_BUFFER_BYTES];
        for _ in 0..MAX_DATAGRAMS_PER_POLL {
            let received = self.socket.receive(&mut buffer).or_else(|| self.guessing_socket.receive(&mut buffer));
            let Some((length, NetRoute { remote: address, .. })) = received else { return };
            let Ok(Datagram::Plaintext(Connectionless::InfoResponse { nonce, info, .. })) =
                Datagram::decode(&buffer[..length])
            else {
                continue;
            };
            let Some((_, sent_at)) = self.queries.iter().find(|query| query.0 == nonce) else { continue };
            let is_compatible = info.version.is_compatible_with(&self.version);
            let rules = || if info.version.has_mod() { OfferedRules::Mod } else { OfferedRules::BuiltIn };
            let offered_rules = info.version.differs_only_by_mod(&self.version).then(rules);
            record_host(
                DiscoveredHost {
                    info,
                    address,
                    ping: clock::elapsed(*sent_at),
                    is_compatible,
                    offered_rules,
                    last_heard: clock::now(),
                },
                &mut self.found,
            );
        }
    }
}

/// Adds or refreshes a host. A host answers on each network that the two machines share, and is listed once, under its
/// preferred address.
fn record_host(latest: DiscoveredHost, found: &mut Vec<DiscoveredHost>) {
    match found.iter().position(|old| old.info.room_id == latest.info.room_id || old.address == latest.address) {
        Some(index) => {
            let old = &mut found[index];
            if latest.address == old.address {
                *old = DiscoveredHost { ping: (old.ping * 3 + latest.ping) / 4, ..latest };
            } else if preference_rank(latest.address) < preference_rank(old.address)
                || clock::elapsed(old.last_heard) > HOST_TIMEOUT / 2
            {
                *old = latest;
            }
        }
        None if found.len() < MAX_HOSTS => found.push(latest),
        None => {}
    }
}

/// The broadcasts that reach this machine, and every link but mobile data.
fn broadcast_routes(interfaces: &[InterfaceAddress]) -> Vec<NetRoute> {
    let mut routes = Vec::new();
    for port in DISCOVERY_PORTS {
        // Where the system will not list its interfaces, it chooses one.
        let unnamed = [Ipv4Addr::LOCALHOST].into_iter().chain(interfaces.is_empty().then_some(Ipv4Addr::BROADCAST));
        routes.extend(unnamed.map(|ip| NetRoute::from(SocketAddr::from((ip, port)))));
        for own in interfaces.iter().filter(|own| !own.is_mobile()) {
            match own.ip {
                IpAddr::V4(_) => {
                    // The address of all subnets also reaches a host whose netmask differs.
                    let all_subnets = (own.kind == InterfaceKind::Lan).then_some(Ipv4Addr::BROADCAST.into());
                    routes.extend(own.broadcast().into_iter().chain(all_subnets).map(|ip| on_link(own, ip, port)));
                }
                IpAddr::V6(_) => {
                    let route = on_link(own, ALL_IPV6_NODES.into(), port);
                    if own.index != 0 && !routes.contains(&route) {
                        routes.push(route);
                    }
                }
            }
        }
    }
    routes
}
