//! LAN discovery. A client broadcasts an info request on every interface, and each host answers by unicast, because
//! many phones drop the broadcasts that reach them.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use if_addrs::IfAddr;

use super::address::{interfaces, preference_rank};
use crate::engine::clock;
use crate::game::content::Content;
use crate::net::transport::{
    random_token, Connectionless, Datagram, Route, ServerInfo, Socket, UdpSockets, DISCOVERY_PORTS,
    RECEIVE_BUFFER_BYTES,
};
use crate::net::version::Version;

/// Short enough that a search of two seconds survives the loss of several broadcasts.
const QUERY_INTERVAL: Duration = Duration::from_millis(400);
/// A host that has not answered for this long leaves the list.
const HOST_TIMEOUT: Duration = Duration::from_secs(3);
/// How often the socket is read, which is also the resolution of a ping.
const POLL_INTERVAL: Duration = Duration::from_millis(3);
const MAX_HOSTS: usize = 64;
const MAX_DATAGRAMS_PER_POLL: usize = 256;
const ALL_IPV6_NODES: Ipv6Addr = Ipv6Addr::new(0xff02, 0, 0, 0, 0, 0, 0, 1);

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
        let hosts = Arc::new(Mutex::new(Vec::new()));
        let search = LanSearch {
            socket: UdpSockets::for_searching()?,
            version: Version::of(content),
            known,
            queries: Vec::new(),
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
    version: Version,
    known: Vec<SocketAddr>,
    /// The nonce and send time of each recent query, oldest first.
    queries: Vec<(u64, Instant)>,
}

impl LanSearch {
    fn run(mut self, weak_hosts: &Weak<Mutex<Vec<DiscoveredHost>>>) {
        let mut found = Vec::new();
        while let Some(shared) = weak_hosts.upgrade() {
            if self.queries.last().is_none_or(|(_, time)| clock::elapsed(*time) >= QUERY_INTERVAL) {
                self.send_queries();
            }
            self.receive_responses(&mut found);
            found.retain(|host| clock::elapsed(host.last_heard) < HOST_TIMEOUT);
            shared.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&found);
            drop(shared);
            clock::sleep(POLL_INTERVAL);
        }
    }

    fn send_queries(&mut self) {
        // Interfaces are listed anew each time, since Wi-Fi may come up while the list is on screen.
        let (nonce, targets) = (random_token(), broadcast_targets());
        self.queries.retain(|(_, time)| clock::elapsed(*time) < HOST_TIMEOUT);
        self.queries.push((nonce, clock::now()));
        let query = Connectionless::InfoRequest { nonce }.encode();
        targets.iter().chain(&self.known).for_each(|&target| self.socket.send(target.into(), &query));
    }

    fn receive_responses(&mut self, found: &mut Vec<DiscoveredHost>) {
        let mut buffer = [0; RECEIVE_BUFFER_BYTES];
        for _ in 0..MAX_DATAGRAMS_PER_POLL {
            let Some((length, Route { remote: address, .. })) = self.socket.receive(&mut buffer) else { return };
            let Ok(Datagram::Plaintext(Connectionless::InfoResponse { nonce, info, .. })) =
                Datagram::decode(&buffer[..length])
            else {
                continue;
            };
            let Some((_, sent_at)) = self.queries.iter().find(|query| query.0 == nonce) else { continue };
            let is_compatible = info.version.is_compatible_with(&self.version);
            record_host(
                DiscoveredHost {
                    info,
                    address,
                    ping: clock::elapsed(*sent_at),
                    is_compatible,
                    last_heard: clock::now(),
                },
                found,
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

/// 255.255.255.255 leaves by the default route only, so each interface is also addressed by itself.
fn broadcast_targets() -> Vec<SocketAddr> {
    let mut targets = Vec::new();
    let interfaces = interfaces();
    for port in DISCOVERY_PORTS {
        targets.extend([Ipv4Addr::BROADCAST, Ipv4Addr::LOCALHOST].map(|ip| SocketAddr::from((ip, port))));
        targets.extend(interfaces.iter().filter_map(|interface| match &interface.addr {
            IfAddr::V4(own) => Some(SocketAddr::from((own.ip | !own.netmask, port))),
            IfAddr::V6(_) => Some(SocketAddrV6::new(ALL_IPV6_NODES, port, 0, interface.index?).into()),
        }));
    }
    targets.sort_unstable();
    targets.dedup();
    targets
}
