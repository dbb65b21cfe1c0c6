//! The life of a guest's connection: DNS look-up, handshake, time-outs and disconnection.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{channel, Receiver, TryRecvError};

use super::link_monitor::LinkMonitor;
use super::multiplexer::SharedMultiplexer;
use crate::engine::clock;
use crate::net::disconnect::{DisconnectReason, LinkProblem};
use crate::net::lan::address::{local_address, HostAddress};
use crate::net::link::Delivery;
use crate::net::room::ToHost;
use crate::net::transport::{Dialer, Socket, TrafficStats};
use crate::net::version::Version;

/// How long a host has to give a seat or a refusal.
const CONNECT_TIMEOUT_SECONDS: f32 = 4.0;
const LOOKUP_TIMEOUT_SECONDS: f32 = 10.0;
/// Nobody waits for `Leave` to be acknowledged, so it is sent this many times.
const LEAVE_REPEATS: usize = 3;

/// Makes a socket: at first, and whenever the last one seems dead.
pub type SocketFactory = Box<dyn FnMut() -> io::Result<Box<dyn Socket>> + Send>;

pub struct Connector {
    pub multiplexer: SharedMultiplexer,
    pub monitor: LinkMonitor,
    /// A copy of the connection's totals, which outlasts the connection.
    pub traffic: TrafficStats,
    open_socket: SocketFactory,
    lookup: Option<Receiver<io::Result<Vec<SocketAddr>>>>,
    /// The `Hello` message, until there is a connection to send it on.
    hello: Option<ToHost>,
    /// Until the look-up, or the wait for a seat, times out.
    seconds_left: f32,
}

impl Connector {
    pub fn new(open_socket: SocketFactory, hello: ToHost) -> Self {
        Self {
            multiplexer: SharedMultiplexer::default(),
            monitor: LinkMonitor::default(),
            traffic: TrafficStats::default(),
            open_socket,
            lookup: None,
            hello: Some(hello),
            seconds_left: CONNECT_TIMEOUT_SECONDS,
        }
    }

    pub fn connect(&mut self, typed: &str, version: Version, password: String) -> Result<(), DisconnectReason> {
        let no_network = |error: io::Error| DisconnectReason::NoNetwork(error.to_string());
        let address = HostAddress::parse(typed).ok_or(DisconnectReason::BadAddress)?;
        let mut dialer = Dialer::new((self.open_socket)().map_err(no_network)?, version, password);
        if let HostAddress::Numeric(address) = address {
            // A host that serves every address says that it listens on 0.0.0.0, and people copy that.
            dialer.dial(vec![local_address(address)]);
        } else {
            let (found, lookup) = channel();
            clock::spawn("lookup", move || _ = found.send(address.resolve())).map_err(no_network)?;
            (self.lookup, self.seconds_left) = (Some(lookup), LOOKUP_TIMEOUT_SECONDS);
        }
        self.multiplexer.lock().dialer = Some(dialer);
        Ok(())
    }

    /// Advances by `seconds`, and reads the socket.
    pub fn poll(&mut self, seconds: f32) -> Result<(), DisconnectReason> {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        let mut multiplexer = self.multiplexer.lock();
        let Some(dialer) = &mut multiplexer.dialer else { return Ok(()) };
        match self.lookup.as_ref().map(Receiver::try_recv) {
            None => {}
            Some(Err(TryRecvError::Empty)) if self.seconds_left > 0.0 => {}
            Some(Ok(Ok(addresses))) if !addresses.is_empty() => {
                dialer.dial(addresses);
                (self.lookup, self.seconds_left) = (None, CONNECT_TIMEOUT_SECONDS);
            }
            Some(_) => return Err(DisconnectReason::UnknownName),
        }
        dialer.poll(seconds)
    }

    /// The next message that is not for the client of a match.
    pub fn receive(&self) -> Option<Vec<u8>> {
        self.multiplexer.lock().receive()
    }

    /// Sends what is due. Fails if the host has been silent for too long.
    pub fn flush(&mut self, seconds: f32, is_seated: bool) -> Result<(), DisconnectReason> {
        if !is_seated && self.seconds_left == 0.0 {
            return Err(DisconnectReason::NoAnswer);
        }
        let mut multiplexer = self.multiplexer.lock();
        let Some(dialer) = &mut multiplexer.dialer else { return Ok(()) };
        if let Some(connection) = dialer.connection() {
            if let Some(hello) = self.hello.take() {
                connection.send(Delivery::Reliable, hello.encode());
            }
            self.traffic = connection.traffic;
            let is_socket_suspect = self.monitor.observe(connection, seconds);
            if self.monitor.seconds_left() == 0.0 || connection.channels().is_broken() {
                return Err(DisconnectReason::Lost(self.monitor.problem.unwrap_or(LinkProblem::Silence)));
            }
            if let Some(Ok(socket)) = is_socket_suspect.then(&mut self.open_socket) {
                dialer.replace_socket(socket);
            }
        }
        dialer.flush();
        Ok(())
    }

    /// Tells the host that the guest leaves. The datagrams also acknowledge any dismissal by the host.
    pub fn disconnect(&mut self) {
        let mut multiplexer = self.multiplexer.lock();
        for _ in 0..LEAVE_REPEATS {
            multiplexer.send(Delivery::Unreliable, ToHost::Leave.encode());
            if let Some(dialer) = &mut multiplexer.dialer {
                dialer.transmit();
            }
        }
        multiplexer.select_match(None);
        multiplexer.dialer = None;
    }
}
