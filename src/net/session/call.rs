//! A guest's call to a host: looking it up, dialling, keeping the connection alive, and hanging up.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{channel, Receiver, TryRecvError};
use std::thread;

use super::line::SharedLine;
use super::watch::Watch;
use crate::net::address::{from_here, Address};
use crate::net::failure::{Failure, Trouble};
use crate::net::link::Delivery;
use crate::net::room::ToHost;
use crate::net::transport::{Dialer, Socket, Traffic};
use crate::net::version::Version;

/// How long a host has to give a seat or a reason.
const CONNECT_SECONDS: f32 = 4.0;
const LOOKUP_SECONDS: f32 = 10.0;
/// Nobody waits to see a goodbye arrive, so it is sent this many times.
const GOODBYES: usize = 3;

/// Makes a socket, at first and whenever the last seems dead.
pub type Opener = Box<dyn FnMut() -> io::Result<Box<dyn Socket>> + Send>;

pub struct Call {
    pub line: SharedLine,
    pub watch: Watch,
    /// Kept here so that it outlasts the connection.
    pub traffic: Traffic,
    open: Opener,
    lookup: Option<Receiver<io::Result<Vec<SocketAddr>>>>,
    /// Until there is a connection to send it on.
    hello: Option<ToHost>,
    /// Until the look-up, or the wait for a seat, runs out.
    seconds_left: f32,
}

impl Call {
    pub fn new(open: Opener, hello: ToHost) -> Self {
        Self {
            line: SharedLine::default(),
            watch: Watch::default(),
            traffic: Traffic::default(),
            open,
            lookup: None,
            hello: Some(hello),
            seconds_left: CONNECT_SECONDS,
        }
    }

    pub fn dial(&mut self, typed: &str, version: Version, password: String) -> Result<(), Failure> {
        let no_network = |error: io::Error| Failure::NoNetwork(error.to_string());
        let address = Address::parse(typed).ok_or(Failure::BadAddress)?;
        let mut dialer = Dialer::new((self.open)().map_err(no_network)?, version, password);
        if let Address::Numeric(address) = address {
            // A host that serves every address says that it listens on 0.0.0.0, and people copy that.
            dialer.call(vec![from_here(address)]);
        } else {
            let (found, lookup) = channel();
            thread::Builder::new()
                .name("lookup".to_owned())
                .spawn(move || _ = found.send(address.resolve()))
                .map_err(no_network)?;
            (self.lookup, self.seconds_left) = (Some(lookup), LOOKUP_SECONDS);
        }
        self.line.lock().dialer = Some(dialer);
        Ok(())
    }

    /// Lets `seconds` pass, and reads the socket.
    pub fn poll(&mut self, seconds: f32) -> Result<(), Failure> {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        let mut line = self.line.lock();
        let Some(dialer) = &mut line.dialer else { return Ok(()) };
        match self.lookup.as_ref().map(Receiver::try_recv) {
            None => {}
            Some(Err(TryRecvError::Empty)) if self.seconds_left > 0.0 => {}
            Some(Ok(Ok(addresses))) if !addresses.is_empty() => {
                dialer.call(addresses);
                (self.lookup, self.seconds_left) = (None, CONNECT_SECONDS);
            }
            Some(_) => return Err(Failure::UnknownName),
        }
        dialer.poll(seconds)
    }

    /// The next message that is not for the client of a match.
    pub fn receive(&self) -> Option<Vec<u8>> {
        self.line.lock().receive()
    }

    /// Sends what is due, unless the host is past waiting for.
    pub fn tend(&mut self, seconds: f32, is_seated: bool) -> Result<(), Failure> {
        if !is_seated && self.seconds_left == 0.0 {
            return Err(Failure::NoAnswer);
        }
        let mut line = self.line.lock();
        let Some(dialer) = &mut line.dialer else { return Ok(()) };
        if let Some(connection) = dialer.connection() {
            self.hello.take().into_iter().for_each(|hello| connection.send(Delivery::Reliable, hello.encode()));
            self.traffic = connection.traffic;
            let is_socket_suspect = self.watch.observe(connection, seconds);
            if self.watch.seconds_left() == 0.0 || connection.channels().is_broken() {
                return Err(Failure::Lost(self.watch.trouble.unwrap_or(Trouble::Silence)));
            }
            if let Some(Ok(socket)) = is_socket_suspect.then(&mut self.open) {
                dialer.replace_socket(socket);
            }
        }
        dialer.flush();
        Ok(())
    }

    /// The goodbyes also confirm any farewell of the host's.
    pub fn hang_up(&mut self) {
        let mut line = self.line.lock();
        for _ in 0..GOODBYES {
            line.send(Delivery::Latest, ToHost::Leave.encode());
            line.dialer.iter_mut().for_each(Dialer::transmit);
        }
        line.tune_to(None);
        line.dialer = None;
    }
}
