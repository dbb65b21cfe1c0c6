//! A simulated network in simulated time, whose every loss and delay follows from a seed.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};

use shoalfire::engine::random::{mix_bits, Random};
use shoalfire::net::transport::{NetRoute, Socket};

/// The headers of UDP and IPv4.
const HEADER_BYTES: usize = 28;
/// What a socket's buffer holds. Later datagrams are dropped, as when a phone sleeps.
const BUFFERED_DATAGRAMS: usize = 4_096;

/// The delay, jitter, loss and duplication of datagrams, in either direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinkConditions {
    /// Seconds, one way.
    pub delay: f32,
    /// Each delay varies by up to this many seconds either way, so datagrams overtake each other.
    pub jitter: f32,
    /// The probability that a datagram is lost.
    pub loss: f32,
    /// The probability that a datagram arrives twice.
    pub duplication: f32,
}

impl LinkConditions {
    /// A round trip of 100 ms, with 30 ms of jitter and 5% loss in each direction.
    pub const BAD_WIFI: Self = Self { delay: 0.05, jitter: 0.03, loss: 0.05, duplication: 0.01 };
}

/// A link of limited rate, with a FIFO queue that drops at the tail. Datagrams use it even if they are lost later.
#[derive(Clone, Copy, Debug)]
pub struct Bottleneck {
    /// The machine whose datagrams pass through it.
    from: IpAddr,
    /// With `None`, the link is shared by the datagrams to every other machine.
    to: Option<IpAddr>,
    bytes_per_second: f64,
    /// The longest wait that the queue has room for.
    queue_seconds: f64,
    /// When the queue will be empty.
    idle_at: f64,
}

impl Bottleneck {
    pub fn new(from: IpAddr, to: Option<IpAddr>, bytes_per_second: f64, queue_seconds: f64) -> Self {
        Self { from, to, bytes_per_second, queue_seconds, idle_at: 0.0 }
    }

    /// When a datagram that comes at `time` has passed; `None` if it is dropped.
    fn pass(&mut self, packet: &SimPacket, time: f64) -> Option<f64> {
        let (from, to) = (packet.from.ip(), packet.to.ip());
        if from != self.from || to == from || self.to.is_some_and(|only| only != to) {
            return Some(time);
        }
        (self.idle_at - time <= self.queue_seconds).then(|| {
            self.idle_at = self.idle_at.max(time) + (packet.bytes.len() + HEADER_BYTES) as f64 / self.bytes_per_second;
            self.idle_at
        })
    }
}

/// A datagram on its way.
#[derive(Clone)]
pub struct SimPacket {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

pub struct NetworkState {
    pub conditions: LinkConditions,
    /// Nothing passes from the first of each pair to the second.
    pub cuts: Vec<(IpAddr, IpAddr)>,
    /// While this is `Some`, every datagram that is sent is appended to it.
    pub recording: Option<Vec<SimPacket>>,
    /// Bytes sent to each machine, with headers.
    pub bytes_to: BTreeMap<IpAddr, usize>,
    /// A datagram passes through these in order.
    pub bottlenecks: Vec<Bottleneck>,
    /// The most seconds that a datagram to each machine has spent in bottlenecks.
    pub longest_wait_to: BTreeMap<IpAddr, f64>,
    seconds: f64,
    seed: u64,
    /// One generator for each path, since a host writes to its connections in order of their random ids.
    random_by_path: BTreeMap<(IpAddr, IpAddr), Random>,
    in_flight: Vec<(f64, SimPacket)>,
    buffers: BTreeMap<SocketAddr, VecDeque<SimPacket>>,
    last_port: u16,
}

/// A shared handle on the simulated network.
#[derive(Clone)]
pub struct SimNetwork(Arc<Mutex<NetworkState>>);

impl SimNetwork {
    /// A network with no delay and no loss.
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(NetworkState {
            conditions: LinkConditions::default(),
            cuts: Vec::new(),
            recording: None,
            bytes_to: BTreeMap::new(),
            bottlenecks: Vec::new(),
            longest_wait_to: BTreeMap::new(),
            seconds: 0.0,
            seed,
            random_by_path: BTreeMap::new(),
            in_flight: Vec::new(),
            buffers: BTreeMap::new(),
            last_port: 50_000,
        })))
    }

    pub fn state(&self) -> MutexGuard<'_, NetworkState> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// A socket on a port of its own.
    pub fn socket(&self, ip: IpAddr) -> SimSocket {
        let mut state = self.state();
        state.last_port += 1;
        let address = SocketAddr::new(ip, state.last_port);
        drop(state);
        self.bind(address)
    }

    /// A socket at an address that no other has.
    pub fn bind(&self, address: SocketAddr) -> SimSocket {
        assert!(self.state().buffers.insert(address, VecDeque::new()).is_none());
        SimSocket { network: self.clone(), address }
    }

    /// Puts a datagram straight into its receiver's buffer.
    pub fn inject(&self, packet: SimPacket) {
        self.state().deliver(packet);
    }

    /// Advances by `seconds`, and delivers the datagrams that are due.
    pub fn advance(&self, seconds: f32) {
        let mut state = self.state();
        state.seconds += f64::from(seconds);
        state.in_flight.sort_by(|first, second| first.0.total_cmp(&second.0));
        let due = state.in_flight.partition_point(|(time, _)| *time <= state.seconds);
        let arriving = Vec::from_iter(state.in_flight.drain(..due));
        arriving.into_iter().for_each(|(_, packet)| state.deliver(packet));
    }
}

impl NetworkState {
    fn deliver(&mut self, packet: SimPacket) {
        if let Some(buffer) = self.buffers.get_mut(&packet.to).filter(|buffer| buffer.len() < BUFFERED_DATAGRAMS) {
            buffer.push_back(packet);
        }
    }

    fn send(&mut self, packet: SimPacket) {
        *self.bytes_to.entry(packet.to.ip()).or_default() += packet.bytes.len() + HEADER_BYTES;
        if let Some(recording) = &mut self.recording {
            recording.push(packet.clone());
        }
        let passed = self.bottlenecks.iter_mut().try_fold(self.seconds, |time, link| link.pass(&packet, time));
        let Some(passed) = passed else { return };
        let longest_wait = self.longest_wait_to.entry(packet.to.ip()).or_default();
        *longest_wait = longest_wait.max(passed - self.seconds);
        let LinkConditions { delay, jitter, loss, duplication } = self.conditions;
        let path = (packet.from.ip(), packet.to.ip());
        let seed = || format!("{path:?}").bytes().fold(self.seed, |seed, byte| mix_bits(seed ^ u64::from(byte)));
        let random = self.random_by_path.entry(path).or_insert_with(|| Random::new(seed()));
        if !self.cuts.contains(&path) && !random.chance(loss) {
            for _ in 0..=u8::from(random.chance(duplication)) {
                let time = passed + f64::from(delay + jitter * random.signed());
                self.in_flight.push((time, packet.clone()));
            }
        }
    }
}

/// A socket on the simulated network.
pub struct SimSocket {
    network: SimNetwork,
    pub address: SocketAddr,
}

impl Socket for SimSocket {
    fn send(&mut self, to: NetRoute, datagram: &[u8]) {
        // Every test holds the program to this size limit, with the longer headers of IPv6.
        assert!(datagram.len() + 48 <= 1_400, "a datagram of {} bytes", datagram.len());
        self.network.state().send(SimPacket { from: self.address, to: to.remote, bytes: datagram.to_vec() });
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, NetRoute)> {
        let SimPacket { from, bytes, .. } = self.network.state().buffers.get_mut(&self.address)?.pop_front()?;
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Some((length, from.into()))
    }

    fn is_local(&mut self, _: NetRoute) -> bool {
        true
    }

    fn port(&self) -> u16 {
        self.address.port()
    }
}

impl Drop for SimSocket {
    fn drop(&mut self) {
        self.network.state().buffers.remove(&self.address);
    }
}
