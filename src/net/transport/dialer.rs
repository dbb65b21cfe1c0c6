//! The client's socket, its side of the handshake, and its one connection.

use std::net::SocketAddr;

use super::cipher::{Endpoint, KeyExchange, KeyProof, KeyShare};
use super::sent_packets::MAX_ACK_DELAY_SECONDS;
use super::{
    random_token, Connection, ConnectionId, Connectionless, Datagram, Route, ServerInfo, Socket, INTERRUPTED_SECONDS,
    RECEIVE_BUFFER_BYTES,
};
use crate::net::disconnect::DisconnectReason;
use crate::net::version::Version;

const RESEND_SECONDS: f32 = 0.2;
const MAX_DATAGRAMS_PER_POLL: usize = 1_024;
const MAX_CANDIDATES: usize = 8;

/// Connects to one host. It resends its requests for as long as it is polled; the caller decides when to give up.
pub struct Dialer {
    socket: Box<dyn Socket>,
    version: Version,
    password: String,
    /// The info request to candidate n carries this nonce plus n, since a host with several addresses may reply from
    /// another.
    nonce: u64,
    candidates: Vec<SocketAddr>,
    state: HandshakeState,
    seconds_to_resend: f32,
}

enum HandshakeState {
    Querying,
    Requesting { host: SocketAddr, room_id: u64, request: Vec<u8>, exchange: Box<KeyExchange> },
    Connected { room_id: u64, connection: Box<Connection> },
}

impl Dialer {
    /// Sends nothing until [`Dialer::dial`] is called.
    pub fn new(socket: Box<dyn Socket>, version: Version, password: String) -> Self {
        let (nonce, candidates) = (random_token(), Vec::new());
        Self { socket, version, password, nonce, candidates, state: HandshakeState::Querying, seconds_to_resend: 0.0 }
    }

    /// Queries all of a host's addresses, and goes on with the first that answers.
    pub fn dial(&mut self, mut candidates: Vec<SocketAddr>) {
        candidates.truncate(MAX_CANDIDATES);
        (self.candidates, self.seconds_to_resend) = (candidates, 0.0);
    }

    /// The connection, once the handshake is done.
    pub fn connection(&mut self) -> Option<&mut Connection> {
        match &mut self.state {
            HandshakeState::Connected { connection, .. } => Some(connection),
            _ => None,
        }
    }

    /// Advances by `seconds`, and reads the socket.
    pub fn poll(&mut self, seconds: f32) -> Result<(), DisconnectReason> {
        self.seconds_to_resend -= seconds;
        if let Some(connection) = self.connection() {
            connection.advance(seconds);
        }
        let mut buffer = [0; RECEIVE_BUFFER_BYTES];
        for _ in 0..MAX_DATAGRAMS_PER_POLL {
            let Some((length, route)) = self.socket.receive(&mut buffer) else { break };
            Datagram::decode(&buffer[..length]).map_or(Ok(()), |datagram| self.handle(datagram, route))?;
        }
        Ok(())
    }

    /// Sends what is due.
    pub fn flush(&mut self) {
        let socket = &mut *self.socket;
        match &mut self.state {
            HandshakeState::Connected { connection, .. } => {
                connection.flush(socket);
                if connection.silence == 0.0 {
                    connection.transmit_after(MAX_ACK_DELAY_SECONDS, socket);
                }
                return;
            }
            _ if self.seconds_to_resend > 0.0 => return,
            HandshakeState::Requesting { host, request, .. } => socket.send((*host).into(), request),
            HandshakeState::Querying => {
                for (&candidate, index) in self.candidates.iter().zip(0..) {
                    socket.send(
                        candidate.into(),
                        &Connectionless::InfoRequest { nonce: self.nonce.wrapping_add(index) }.encode(),
                    );
                }
            }
        }
        self.seconds_to_resend = RESEND_SECONDS;
    }

    /// Sends a datagram now, whether or not one is due.
    pub fn transmit(&mut self) {
        if let HandshakeState::Connected { connection, .. } = &mut self.state {
            connection.transmit(&mut *self.socket);
        }
    }

    /// Carries on from another socket, as after the system has closed the last.
    pub fn replace_socket(&mut self, socket: Box<dyn Socket>) {
        self.socket = socket;
    }

    fn handle(&mut self, datagram: Datagram, route: Route) -> Result<(), DisconnectReason> {
        use Connectionless::{ConnectResponse, InfoResponse, UnknownConnection};
        match (datagram, &mut self.state) {
            (Datagram::Plaintext(InfoResponse { nonce, cookie, info }), HandshakeState::Querying) => {
                self.request_connection(nonce, cookie, info)
            }
            (
                Datagram::Plaintext(ConnectResponse { nonce, connection, share, proof }),
                HandshakeState::Requesting { .. },
            ) if nonce == self.nonce => self.finish_handshake(connection, &share, proof),
            (Datagram::Encrypted { connection: id, counter, body }, HandshakeState::Connected { connection, .. })
                if id == connection.id =>
            {
                if connection.accept(counter, body) {
                    connection.route = route;
                }
                Ok(())
            }
            // This datagram is not authenticated, so it is believed only when the host is otherwise silent.
            (
                Datagram::Plaintext(UnknownConnection { connection: id, room_id: sender }),
                HandshakeState::Connected { room_id, connection },
            ) if id == connection.id && connection.silence >= INTERRUPTED_SECONDS => {
                Err(if sender == *room_id { DisconnectReason::AwayTooLong } else { DisconnectReason::HostLeft })
            }
            _ => Ok(()),
        }
    }

    fn request_connection(&mut self, nonce: u64, cookie: u64, info: ServerInfo) -> Result<(), DisconnectReason> {
        let index = usize::try_from(nonce.wrapping_sub(self.nonce)).unwrap_or(usize::MAX);
        let Some(&host) = self.candidates.get(index) else { return Ok(()) };
        if !info.version.is_compatible_with(&self.version) {
            return Err(DisconnectReason::WrongVersion { host: info.version, own: self.version.clone() });
        }
        if info.is_locked && self.password.is_empty() {
            return Err(DisconnectReason::Locked);
        }
        let exchange = Box::new(KeyExchange::begin(Endpoint::Client, if info.is_locked { &self.password } else { "" }));
        let request = Connectionless::ConnectRequest {
            nonce: self.nonce,
            cookie,
            version: self.version.clone(),
            share: exchange.share,
        };
        self.state = HandshakeState::Requesting { host, room_id: info.room_id, request: request.encode(), exchange };
        self.seconds_to_resend = 0.0;
        Ok(())
    }

    fn finish_handshake(
        &mut self,
        id: ConnectionId,
        share: &KeyShare,
        proof: KeyProof,
    ) -> Result<(), DisconnectReason> {
        if let HandshakeState::Requesting { host, room_id, exchange, .. } =
            std::mem::replace(&mut self.state, HandshakeState::Querying)
        {
            let cipher = exchange
                .finish(share)
                .filter(|cipher| cipher.proof() == Some(proof))
                .ok_or(DisconnectReason::WrongPassword)?;
            self.state =
                HandshakeState::Connected { room_id, connection: Box::new(Connection::new(id, host.into(), cipher)) };
        }
        Ok(())
    }
}
