//! A network in simulated time, whose every loss and delay follows from a seed.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};

use shoalfire::engine::random::{scramble, Random};
use shoalfire::net::transport::Socket;

/// The headers of UDP and IPv4.
const HEADER_BYTES: usize = 28;
/// What a socket's buffer holds. Later datagrams are dropped, as when a phone sleeps.
const BUFFERED_DATAGRAMS: usize = 4_096;

/// What happens to each datagram, in either direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    /// Seconds, one way.
    pub delay: f32,
    /// Each delay differs by up to this much either way, so datagrams overtake each other.
    pub jitter: f32,
    /// The chance of being lost.
    pub loss: f32,
    /// The chance of arriving twice.
    pub echo: f32,
}

impl Weather {
    /// A round trip of 100 ms, with 30 ms of jitter and 5% loss in each direction.
    pub const BAD_WIFI: Self = Self { delay: 0.05, jitter: 0.03, loss: 0.05, echo: 0.01 };
}

/// A datagram on its way.
#[derive(Clone)]
#[allow(missing_docs, reason = "each is named for what it is")]
pub struct Packet {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

/// The state of the network.
pub struct Medium {
    /// It may change at any time.
    pub weather: Weather,
    /// Nothing passes from the first of each pair to the second.
    pub cuts: Vec<(IpAddr, IpAddr)>,
    /// While this is present, all that is sent is added to it.
    pub recording: Option<Vec<Packet>>,
    /// How much has been sent to each machine, with headers.
    pub bytes_to: BTreeMap<IpAddr, usize>,
    seconds: f64,
    seed: u64,
    /// One for each path, since a host writes to its connections in order of their random ids.
    luck: BTreeMap<(IpAddr, IpAddr), Random>,
    flying: Vec<(f64, Packet)>,
    buffers: BTreeMap<SocketAddr, VecDeque<Packet>>,
    last_port: u16,
}

/// A handle on the network.
#[derive(Clone)]
pub struct Air(Arc<Mutex<Medium>>);

impl Air {
    /// It starts perfect.
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(Medium {
            weather: Weather::default(),
            cuts: Vec::new(),
            recording: None,
            bytes_to: BTreeMap::new(),
            seconds: 0.0,
            seed,
            luck: BTreeMap::new(),
            flying: Vec::new(),
            buffers: BTreeMap::new(),
            last_port: 50_000,
        })))
    }

    /// Its state.
    pub fn medium(&self) -> MutexGuard<'_, Medium> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// A socket on a port of its own.
    pub fn socket(&self, ip: IpAddr) -> AirSocket {
        let mut medium = self.medium();
        medium.last_port += 1;
        let address = SocketAddr::new(ip, medium.last_port);
        drop(medium);
        self.bind(address)
    }

    /// A socket at an address that no other has.
    pub fn bind(&self, address: SocketAddr) -> AirSocket {
        assert!(self.medium().buffers.insert(address, VecDeque::new()).is_none());
        AirSocket { air: self.clone(), address }
    }

    /// Puts a datagram straight into its receiver's buffer.
    pub fn inject(&self, packet: Packet) {
        self.medium().land(packet);
    }

    /// Lets time pass, and lands what is due.
    pub fn advance(&self, seconds: f32) {
        let mut medium = self.medium();
        medium.seconds += f64::from(seconds);
        medium.flying.sort_by(|first, second| first.0.total_cmp(&second.0));
        let due = medium.flying.partition_point(|(time, _)| *time <= medium.seconds);
        let landing = Vec::from_iter(medium.flying.drain(..due));
        landing.into_iter().for_each(|(_, packet)| medium.land(packet));
    }
}

impl Medium {
    fn land(&mut self, packet: Packet) {
        if let Some(buffer) = self.buffers.get_mut(&packet.to).filter(|buffer| buffer.len() < BUFFERED_DATAGRAMS) {
            buffer.push_back(packet);
        }
    }

    fn launch(&mut self, packet: Packet) {
        *self.bytes_to.entry(packet.to.ip()).or_default() += packet.bytes.len() + HEADER_BYTES;
        self.recording.iter_mut().for_each(|recording| recording.push(packet.clone()));
        let Weather { delay, jitter, loss, echo } = self.weather;
        let path = (packet.from.ip(), packet.to.ip());
        let seed = || format!("{path:?}").bytes().fold(self.seed, |seed, byte| scramble(seed ^ u64::from(byte)));
        let random = self.luck.entry(path).or_insert_with(|| Random::new(seed()));
        if !self.cuts.contains(&path) && !random.chance(loss) {
            for _ in 0..=u8::from(random.chance(echo)) {
                let time = self.seconds + f64::from(delay + jitter * random.signed());
                self.flying.push((time, packet.clone()));
            }
        }
    }
}

/// A socket on the simulated network.
pub struct AirSocket {
    air: Air,
    /// Where it is.
    pub address: SocketAddr,
}

impl Socket for AirSocket {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        // Every test holds the program to this, with the longer headers of IPv6.
        assert!(datagram.len() + 48 <= 1_400, "a datagram of {} bytes", datagram.len());
        self.air.medium().launch(Packet { from: self.address, to, bytes: datagram.to_vec() });
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let Packet { from, bytes, .. } = self.air.medium().buffers.get_mut(&self.address)?.pop_front()?;
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Some((length, from))
    }
}

impl Drop for AirSocket {
    fn drop(&mut self) {
        self.air.medium().buffers.remove(&self.address);
    }
}
