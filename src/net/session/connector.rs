//! The life of a guest's connection: DNS look-up, handshake, greeting, time-outs, a move to another host, and
//! disconnection.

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
use crate::net::transport::{ChannelBinding, ConnectionId, Dialer, Socket, TrafficStats, UdpSockets};
use crate::net::version::Version;

/// A longer frame counts as this many seconds: the device slept, and the network is not to blame.
pub const MAX_FRAME_SECONDS: f32 = 0.5;
/// How long a host has to give a seat or a refusal.
const CONNECT_TIMEOUT_SECONDS: f32 = 4.0;
const LOOKUP_TIMEOUT_SECONDS: f32 = 10.0;
/// How often a handshake starts again because the host has forgotten it, as it does when the guest freezes.
const MAX_RESTARTS: u32 = 5;
/// Nobody waits for `Leave` to be acknowledged, so it is sent this many times.
const LEAVE_REPEATS: usize = 3;

/// Makes a socket, on the given port if that is free: at first, and whenever the last one seems dead.
pub type SocketFactory = Box<dyn FnMut(u16) -> io::Result<Box<dyn Socket>> + Send>;

/// Makes the system's own sockets.
pub fn system_sockets() -> SocketFactory {
    Box::new(|port| Ok(Box::new(UdpSockets::for_joining(port)?)))
}

/// How a guest stands with a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatStage {
    /// On the way to a first seat in the room.
    Joining,
    Seated,
    /// On the way to the same seat under a new host.
    Following,
    /// In the room, but with no host to connect to.
    Hostless,
}

pub struct Connector {
    pub multiplexer: SharedMultiplexer,
    pub monitor: LinkMonitor,
    stage: SeatStage,
    /// The totals of the connections before the present one, and of that one.
    traffic: [TrafficStats; 2],
    open_socket: SocketFactory,
    lookup: Option<Receiver<io::Result<Vec<SocketAddr>>>>,
    /// The connection on which `Hello` was last sent.
    greeted: Option<ConnectionId>,
    restarts: u32,
    /// Until the look-up, or the wait for a seat, times out.
    seconds_left: f32,
}

impl Connector {
    pub fn new(open_socket: SocketFactory) -> Self {
        Self {
            multiplexer: SharedMultiplexer::default(),
            monitor: LinkMonitor::default(),
            stage: SeatStage::Joining,
            traffic: Default::default(),
            open_socket,
            lookup: None,
            greeted: None,
            restarts: 0,
            seconds_left: CONNECT_TIMEOUT_SECONDS,
        }
    }

    pub fn connect(&mut self, typed: &str, version: Version, password: String) -> Result<(), DisconnectReason> {
        let no_network = |error: io::Error| DisconnectReason::NoNetwork(error.to_string());
        let address = HostAddress::parse(typed).ok_or(DisconnectReason::BadAddress)?;
        let mut dialer = Dialer::new((self.open_socket)(0).map_err(no_network)?, version, password);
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

    pub fn stage(&self) -> SeatStage {
        self.stage
    }

    pub fn traffic(&self) -> TrafficStats {
        let [earlier, present] = self.traffic;
        TrafficStats { bytes_in: earlier.bytes_in + present.bytes_in, bytes_out: earlier.bytes_out + present.bytes_out }
    }

    /// Records that the host has given a seat on the present connection.
    pub fn take_seat(&mut self) {
        self.enter(SeatStage::Seated);
    }

    /// Gives a host that has answered, and has given no seat, `seconds` more to send something.
    pub fn keep_waiting(&mut self, seconds: f32) {
        self.seconds_left = seconds;
    }

    /// Drops the present connection, and asks the room's host at `address` for the same seat.
    pub fn follow(&mut self, address: SocketAddr) {
        self.redirect(vec![address], SeatStage::Following);
    }

    /// Drops the present connection, once what it has brought is acknowledged.
    pub fn abandon_host(&mut self) {
        self.redirect(Vec::new(), SeatStage::Hostless);
    }

    /// Starts a first handshake again. Returns whether there is any use in that.
    pub fn restart_handshake(&mut self) -> bool {
        self.restarts += 1;
        self.seconds_left = CONNECT_TIMEOUT_SECONDS;
        if let Some(dialer) = &mut self.multiplexer.lock().dialer {
            dialer.redial();
        }
        self.restarts <= MAX_RESTARTS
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

    /// Sends what is due. A new connection starts with the message that `hello` makes from the room's id and the
    /// connection's binding. Fails if there has been no host for too long.
    pub fn flush(
        &mut self,
        seconds: f32,
        hello: impl FnOnce(u64, ChannelBinding) -> ToHost,
    ) -> Result<(), DisconnectReason> {
        match self.stage {
            SeatStage::Joining if self.seconds_left == 0.0 => return Err(DisconnectReason::NoAnswer),
            SeatStage::Following if self.seconds_left == 0.0 => self.abandon_host(),
            _ => {}
        }
        let earlier_traffic = self.traffic();
        let mut multiplexer = self.multiplexer.lock();
        let Some(dialer) = &mut multiplexer.dialer else { return Ok(()) };
        if let (Some(room_id), Some(connection)) = (dialer.room_id(), dialer.connection()) {
            if self.greeted.replace(connection.id) != Some(connection.id) {
                connection.send(Delivery::Reliable, hello(room_id, connection.binding()).encode());
                self.traffic[0] = earlier_traffic;
            }
            self.traffic[1] = connection.traffic;
            if connection.channels().is_broken() {
                return Err(DisconnectReason::Lost(self.monitor.problem.unwrap_or(LinkProblem::Silence)));
            }
        }
        if self.stage != SeatStage::Joining {
            let connection = dialer.connection().filter(|_| self.stage == SeatStage::Seated);
            if self.monitor.observe(connection.as_deref(), seconds) {
                dialer.reopen_socket(&mut self.open_socket);
            }
            if self.monitor.seconds_left() == 0.0 {
                return Err(DisconnectReason::Lost(self.monitor.problem.unwrap_or(LinkProblem::Silence)));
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

    fn redirect(&mut self, candidates: Vec<SocketAddr>, stage: SeatStage) {
        if let Some(dialer) = &mut self.multiplexer.lock().dialer {
            dialer.transmit();
            dialer.dial(candidates);
        }
        self.seconds_left = CONNECT_TIMEOUT_SECONDS;
        self.enter(stage);
    }

    fn enter(&mut self, stage: SeatStage) {
        self.stage = stage;
        self.multiplexer.lock().is_seated = stage == SeatStage::Seated;
    }
}
