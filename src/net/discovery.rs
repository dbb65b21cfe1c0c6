//! Finding hosts. A client broadcasts a knock on every interface, and each host answers it by unicast, because
//! many phones drop the broadcasts that reach them.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use if_addrs::IfAddr;

use super::address::{awkwardness, interfaces};
use super::transport::{random_token, Card, Datagram, Socket, Udp, DISCOVERY_PORTS, RECEIVE_BYTES};
use super::version::Version;
use crate::game::content::Content;

/// Often enough that a search of two seconds survives the loss of several broadcasts.
const KNOCK_EVERY: Duration = Duration::from_millis(400);
/// A host that has not answered for this long leaves the list.
const FORGET_AFTER: Duration = Duration::from_secs(3);
/// How often the socket is read, which is also how exact a ping is.
const LISTEN_EVERY: Duration = Duration::from_millis(3);
const MAX_LISTINGS: usize = 64;
const MAX_DATAGRAMS_PER_LISTEN: usize = 256;
const ALL_IPV6_NODES: Ipv6Addr = Ipv6Addr::new(0xff02, 0, 0, 0, 0, 0, 0, 1);

/// One host that has answered.
#[derive(Clone, Debug)]
pub struct Listing {
    /// What it says of itself.
    pub card: Card,
    /// Where to join it.
    pub address: SocketAddr,
    /// The time from a knock to its answer, smoothed.
    pub ping: Duration,
    /// Whether this program can play with it.
    pub is_compatible: bool,
    last_heard: Instant,
}

/// A search that goes on, on its own thread, until this is dropped.
pub struct Browser {
    listings: Arc<Mutex<Vec<Listing>>>,
}

impl Browser {
    /// Starts searching. It also knocks at each of `known`, such as recent hosts, in case broadcasts are dropped.
    pub fn start(content: &Content, known: Vec<SocketAddr>) -> io::Result<Self> {
        let listings = Arc::new(Mutex::new(Vec::new()));
        let search = Search { socket: Udp::for_searching()?, version: Version::of(content), known, knocks: Vec::new() };
        let wanted = Arc::downgrade(&listings);
        thread::Builder::new().name("discovery".to_owned()).spawn(move || search.run(&wanted))?;
        Ok(Self { listings })
    }

    /// Each host once, in the order in which they were found, so that no row moves under a finger.
    pub fn listings(&self) -> Vec<Listing> {
        self.listings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

struct Search {
    socket: Udp,
    version: Version,
    known: Vec<SocketAddr>,
    /// The nonce and time of each recent knock, oldest first.
    knocks: Vec<(u64, Instant)>,
}

impl Search {
    fn run(mut self, wanted: &Weak<Mutex<Vec<Listing>>>) {
        let mut found = Vec::new();
        while let Some(shared) = wanted.upgrade() {
            if self.knocks.last().is_none_or(|(_, time)| time.elapsed() >= KNOCK_EVERY) {
                self.knock();
            }
            self.listen(&mut found);
            found.retain(|listing| listing.last_heard.elapsed() < FORGET_AFTER);
            shared.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&found);
            drop(shared);
            thread::sleep(LISTEN_EVERY);
        }
    }

    fn knock(&mut self) {
        // Interfaces are listed anew each time, since Wi-Fi may come up while the list is on screen.
        let (nonce, targets) = (random_token(), broadcast_targets());
        self.knocks.retain(|(_, time)| time.elapsed() < FORGET_AFTER);
        self.knocks.push((nonce, Instant::now()));
        let knock = Datagram::Knock { nonce }.encode();
        targets.iter().chain(&self.known).for_each(|&target| self.socket.send(target, &knock));
    }

    fn listen(&mut self, found: &mut Vec<Listing>) {
        let mut buffer = [0; RECEIVE_BYTES];
        for _ in 0..MAX_DATAGRAMS_PER_LISTEN {
            let Some((length, address)) = self.socket.receive(&mut buffer) else { return };
            let Ok(Datagram::Greeting { nonce, card, .. }) = Datagram::decode(&buffer[..length]) else { continue };
            let Some((_, knocked)) = self.knocks.iter().find(|knock| knock.0 == nonce) else { continue };
            let is_compatible = card.version.plays_with(&self.version);
            note(Listing { card, address, ping: knocked.elapsed(), is_compatible, last_heard: Instant::now() }, found);
        }
    }
}

/// A host answers on each network that the two machines share. It is listed under the handiest address.
fn note(news: Listing, found: &mut Vec<Listing>) {
    match found.iter().position(|old| old.card.room == news.card.room || old.address == news.address) {
        Some(index) => {
            let old = &mut found[index];
            if news.address == old.address {
                *old = Listing { ping: (old.ping * 3 + news.ping) / 4, ..news };
            } else if awkwardness(news.address) < awkwardness(old.address)
                || old.last_heard.elapsed() > FORGET_AFTER / 2
            {
                *old = news;
            }
        }
        None if found.len() < MAX_LISTINGS => found.push(news),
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
