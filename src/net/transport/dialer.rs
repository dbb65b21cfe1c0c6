//! The client's socket, its side of the handshake, and its one connection.

use std::net::SocketAddr;

use super::seal::{Exchange, KeyShare, Proof, Side};
use super::{random_token, Card, Connection, ConnectionId, Datagram, Socket, INTERRUPTED_SECONDS, RECEIVE_BYTES};
use crate::net::failure::Failure;
use crate::net::version::Version;

const REPEAT_SECONDS: f32 = 0.2;
/// The host times the round trip by acknowledgements, so one waits this long at most for other news to go with.
const ACKNOWLEDGE_SECONDS: f32 = 0.02;
const MAX_DATAGRAMS_PER_POLL: usize = 1_024;
const MAX_CANDIDATES: usize = 8;

/// Connects to one host. It repeats itself for as long as it is polled; the caller decides when to give up.
pub struct Dialer {
    socket: Box<dyn Socket>,
    version: Version,
    password: String,
    /// The knock at candidate n carries this plus n, since a host with several addresses may reply from another.
    nonce: u64,
    candidates: Vec<SocketAddr>,
    step: Step,
    seconds_to_repeat: f32,
}

enum Step {
    Knocking,
    Offering { host: SocketAddr, room: u64, offer: Vec<u8>, exchange: Box<Exchange> },
    Connected { room: u64, connection: Box<Connection> },
}

impl Dialer {
    /// It sends nothing until it is given somewhere to call.
    pub fn new(socket: Box<dyn Socket>, version: Version, password: String) -> Self {
        let (nonce, candidates) = (random_token(), Vec::new());
        Self { socket, version, password, nonce, candidates, step: Step::Knocking, seconds_to_repeat: 0.0 }
    }

    /// Knocks at all of a host's addresses, and goes on with the first that answers.
    pub fn call(&mut self, mut candidates: Vec<SocketAddr>) {
        candidates.truncate(MAX_CANDIDATES);
        (self.candidates, self.seconds_to_repeat) = (candidates, 0.0);
    }

    /// Present once the handshake is done.
    pub fn connection(&mut self) -> Option<&mut Connection> {
        match &mut self.step {
            Step::Connected { connection, .. } => Some(connection),
            _ => None,
        }
    }

    /// Lets `seconds` pass, and reads the socket.
    pub fn poll(&mut self, seconds: f32) -> Result<(), Failure> {
        self.seconds_to_repeat -= seconds;
        self.connection().into_iter().for_each(|connection| connection.advance(seconds));
        let mut buffer = [0; RECEIVE_BYTES];
        for _ in 0..MAX_DATAGRAMS_PER_POLL {
            let Some((length, _)) = self.socket.receive(&mut buffer) else { break };
            Datagram::decode(&buffer[..length]).map_or(Ok(()), |datagram| self.handle(datagram))?;
        }
        Ok(())
    }

    /// Sends what is due.
    pub fn flush(&mut self) {
        let socket = &mut *self.socket;
        match &mut self.step {
            Step::Connected { connection, .. } => {
                connection.flush(socket);
                if connection.silence == 0.0 {
                    connection.transmit_after(ACKNOWLEDGE_SECONDS, socket);
                }
                return;
            }
            _ if self.seconds_to_repeat > 0.0 => return,
            Step::Offering { host, offer, .. } => socket.send(*host, offer),
            Step::Knocking => {
                for (&candidate, index) in self.candidates.iter().zip(0..) {
                    socket.send(candidate, &Datagram::Knock { nonce: self.nonce.wrapping_add(index) }.encode());
                }
            }
        }
        self.seconds_to_repeat = REPEAT_SECONDS;
    }

    /// Sends a datagram now, whether or not one is due.
    pub fn transmit(&mut self) {
        if let Step::Connected { connection, .. } = &mut self.step {
            connection.transmit(&mut *self.socket);
        }
    }

    /// Carries on from another socket, as after the system has closed the last.
    pub fn replace_socket(&mut self, socket: Box<dyn Socket>) {
        self.socket = socket;
    }

    fn handle(&mut self, datagram: Datagram) -> Result<(), Failure> {
        match (datagram, &mut self.step) {
            (Datagram::Greeting { nonce, cookie, card }, Step::Knocking) => self.offer(nonce, cookie, card),
            (Datagram::Answer { nonce, connection, share, proof }, Step::Offering { .. }) if nonce == self.nonce => {
                self.connect(connection, &share, proof)
            }
            (Datagram::Sealed { connection: id, counter, body }, Step::Connected { connection, .. })
                if id == connection.id =>
            {
                connection.accept(counter, body);
                Ok(())
            }
            // This is not sealed, so it is believed only when the host has nothing else to say.
            (Datagram::Stranger { connection: id, room: sender }, Step::Connected { room, connection })
                if id == connection.id && connection.silence >= INTERRUPTED_SECONDS =>
            {
                Err(if sender == *room { Failure::AwayTooLong } else { Failure::HostLeft })
            }
            _ => Ok(()),
        }
    }

    fn offer(&mut self, nonce: u64, cookie: u64, card: Card) -> Result<(), Failure> {
        let index = usize::try_from(nonce.wrapping_sub(self.nonce)).unwrap_or(usize::MAX);
        let Some(&host) = self.candidates.get(index) else { return Ok(()) };
        if !card.version.plays_with(&self.version) {
            return Err(Failure::WrongVersion { host: card.version, own: self.version.clone() });
        }
        if card.is_locked && self.password.is_empty() {
            return Err(Failure::Locked);
        }
        let exchange = Box::new(Exchange::begin(Side::Client, if card.is_locked { &self.password } else { "" }));
        let offer = Datagram::Offer { nonce: self.nonce, cookie, version: self.version.clone(), share: exchange.share };
        self.step = Step::Offering { host, room: card.room, offer: offer.encode(), exchange };
        self.seconds_to_repeat = 0.0;
        Ok(())
    }

    fn connect(&mut self, id: ConnectionId, share: &KeyShare, proof: Proof) -> Result<(), Failure> {
        if let Step::Offering { host, room, exchange, .. } = std::mem::replace(&mut self.step, Step::Knocking) {
            let seal =
                exchange.finish(share).filter(|seal| seal.proof() == Some(proof)).ok_or(Failure::WrongPassword)?;
            self.step = Step::Connected { room, connection: Box::new(Connection::new(id, host, seal)) };
        }
        Ok(())
    }
}
