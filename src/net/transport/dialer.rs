//! The client's socket, its side of the handshake, and its one connection.

use std::io;
use std::net::SocketAddr;

use super::cipher::{Endpoint, KeyExchange, KeyProof, KeyShare};
use super::peer_socket::PeerQueue;
use super::sent_packets::MAX_ACK_DELAY_SECONDS;
use super::{
    as_told_by, page_url, random_token, Connection, ConnectionId, Connectionless, Datagram, NetRoute, PeerSocket,
    ServerInfo, Socket, INTERRUPTED_SECONDS, RECEIVE_BUFFER_BYTES,
};
use crate::net::disconnect::DisconnectReason;
use crate::net::version::Version;

const RESEND_SECONDS: f32 = 0.15;
/// After so many unanswered connect requests the handshake starts again, since its cookie may have expired.
const MAX_CONNECT_REQUESTS: u32 = 10;
const MAX_DATAGRAMS_PER_POLL: usize = 1_024;
const MAX_CANDIDATES: usize = 8;

/// Connects to one room. It resends its requests for as long as it is polled; the caller decides when to give up.
pub struct Dialer {
    /// `None` after an attempt to reopen it has failed.
    socket: Option<Box<dyn Socket>>,
    port: u16,
    version: Version,
    /// Emptied on connecting to an open room.
    password: String,
    /// The room that was first connected to. Later handshakes accept no other.
    room_id: Option<u64>,
    /// The info request to candidate n carries this nonce plus n, since a host with several addresses may reply from
    /// another.
    nonce: u64,
    candidates: Vec<SocketAddr>,
    state: HandshakeState,
    seconds_to_resend: f32,
    peer_messages: PeerQueue,
}

enum HandshakeState {
    Querying,
    Requesting { host: SocketAddr, info: Box<ServerInfo>, request: Vec<u8>, sent: u32, exchange: Box<KeyExchange> },
    Connected { server_id: u64, connection: Box<Connection> },
}

impl Dialer {
    /// Sends nothing until [`Dialer::dial`] is called.
    pub fn new(socket: Box<dyn Socket>, version: Version, password: String) -> Self {
        Self {
            port: socket.port(),
            socket: Some(socket),
            version,
            password,
            room_id: None,
            nonce: 0,
            candidates: Vec::new(),
            state: HandshakeState::Querying,
            seconds_to_resend: 0.0,
            peer_messages: PeerQueue::default(),
        }
    }

    /// Drops any connection, queries all of a host's addresses, and goes on with the first that answers.
    pub fn dial(&mut self, mut candidates: Vec<SocketAddr>) {
        candidates.truncate(MAX_CANDIDATES);
        self.candidates = candidates;
        self.redial();
    }

    /// Starts the handshake again, with the same addresses.
    pub fn redial(&mut self) {
        (self.state, self.nonce, self.seconds_to_resend) = (HandshakeState::Querying, random_token(), 0.0);
    }

    /// The connection, once the handshake is done.
    pub fn connection(&mut self) -> Option<&mut Connection> {
        match &mut self.state {
            HandshakeState::Connected { connection, .. } => Some(connection),
            _ => None,
        }
    }

    /// The room's id, once a handshake has been done.
    pub fn room_id(&self) -> Option<u64> {
        self.room_id
    }

    /// The room's password, once a handshake has proved it; empty for an open room.
    pub fn password(&self) -> &str {
        &self.password
    }

    /// Advances by `seconds`, and reads the socket.
    pub fn poll(&mut self, seconds: f32) -> Result<(), DisconnectReason> {
        self.seconds_to_resend -= seconds;
        if let Some(connection) = self.connection() {
            connection.advance(seconds);
        }
        let mut buffer = [0; RECEIVE_BUFFER_BYTES];
        for _ in 0..MAX_DATAGRAMS_PER_POLL {
            let Some((length, route)) = self.socket.as_mut().and_then(|socket| socket.receive(&mut buffer)) else {
                break;
            };
            Datagram::decode(&buffer[..length]).map_or(Ok(()), |datagram| self.handle(datagram, route))?;
        }
        Ok(())
    }

    /// Sends what is due.
    pub fn flush(&mut self) {
        let Some(socket) = self.socket.as_deref_mut() else { return };
        match &mut self.state {
            HandshakeState::Connected { connection, .. } => {
                connection.flush(socket);
                if connection.silence == 0.0 {
                    connection.transmit_after(MAX_ACK_DELAY_SECONDS, socket);
                }
                return;
            }
            _ if self.seconds_to_resend > 0.0 => return,
            HandshakeState::Requesting { sent: MAX_CONNECT_REQUESTS, .. } => return self.redial(),
            HandshakeState::Requesting { host, request, sent, .. } => {
                socket.send((*host).into(), request);
                *sent += 1;
            }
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
        if let (HandshakeState::Connected { connection, .. }, Some(socket)) = (&mut self.state, &mut self.socket) {
            connection.transmit(&mut **socket);
        }
    }

    /// Carries on from a new socket, as after the system has closed the last. `open` is given the old one's port,
    /// which is where the room's other members will ask.
    pub fn reopen_socket(&mut self, open: impl FnOnce(u16) -> io::Result<Box<dyn Socket>>) {
        self.socket = None;
        self.socket = open(self.port).ok();
        self.port = self.socket.as_ref().map_or(self.port, |socket| socket.port());
    }

    fn handle(&mut self, datagram: Datagram, route: NetRoute) -> Result<(), DisconnectReason> {
        use Connectionless::{ConnectResponse, InfoResponse, Redirect, UnknownConnection};
        match (datagram, &mut self.state) {
            (Datagram::Peer(message), _) => self.peer_messages.push(route, message),
            (Datagram::Plaintext(InfoResponse { nonce, cookie, info }), HandshakeState::Querying) => {
                self.request_connection(nonce, cookie, info)?;
            }
            (Datagram::Plaintext(Redirect { nonce, address }), HandshakeState::Querying) => {
                let address = as_told_by(route.remote, address);
                let is_new = self.candidates.len() < MAX_CANDIDATES && !self.candidates.contains(&address);
                if is_new && self.candidate(nonce).is_some() {
                    self.candidates.push(address);
                    self.seconds_to_resend = 0.0;
                }
            }
            (
                Datagram::Plaintext(ConnectResponse { nonce, server_id, connection, share, proof }),
                HandshakeState::Requesting { .. },
            ) if nonce == self.nonce => self.finish_handshake(server_id, connection, &share, proof)?,
            (Datagram::Encrypted { connection: id, counter, body }, HandshakeState::Connected { connection, .. })
                if id == connection.id =>
            {
                let is_newest = connection.accept(counter, body);
                connection.route = if is_newest { route } else { connection.route };
            }
            // This datagram is not authenticated, so it is believed only when the host is otherwise silent.
            (
                Datagram::Plaintext(UnknownConnection { connection: id, server_id: sender }),
                HandshakeState::Connected { server_id, connection },
            ) if id == connection.id
                && (connection.silence >= INTERRUPTED_SECONDS || connection.traffic.bytes_in == 0) =>
            {
                return Err(if sender == *server_id {
                    DisconnectReason::AwayTooLong
                } else {
                    DisconnectReason::HostLeft
                });
            }
            _ => {}
        }
        Ok(())
    }

    /// The address to which the info request with this nonce went.
    fn candidate(&self, nonce: u64) -> Option<SocketAddr> {
        self.candidates.get(usize::try_from(nonce.wrapping_sub(self.nonce)).ok()?).copied()
    }

    fn request_connection(&mut self, nonce: u64, cookie: u64, info: ServerInfo) -> Result<(), DisconnectReason> {
        // A locked room that turns up unlocked is an impostor.
        let is_same_room = |id| id == info.room_id && info.is_locked != self.password.is_empty();
        let Some(host) = self.candidate(nonce).filter(|_| self.room_id.is_none_or(is_same_room)) else { return Ok(()) };
        if !info.version.is_compatible_with(&self.version) {
            let page = page_url(host).filter(|_| info.has_page && !info.version.is_same_release(&self.version));
            return Err(DisconnectReason::WrongVersion { host: info.version, own: self.version.clone(), page });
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
        self.state =
            HandshakeState::Requesting { host, info: Box::new(info), request: request.encode(), sent: 0, exchange };
        self.seconds_to_resend = 0.0;
        Ok(())
    }

    fn finish_handshake(
        &mut self,
        server_id: u64,
        id: ConnectionId,
        share: &KeyShare,
        proof: KeyProof,
    ) -> Result<(), DisconnectReason> {
        if let HandshakeState::Requesting { host, info, exchange, .. } =
            std::mem::replace(&mut self.state, HandshakeState::Querying)
        {
            let cipher = exchange
                .finish(share)
                .filter(|cipher| cipher.proof() == Some(proof))
                .ok_or(DisconnectReason::WrongPassword)?;
            self.room_id = Some(info.room_id);
            if !info.is_locked {
                self.password.clear();
            }
            let connection = Box::new(Connection::new(id, host.into(), cipher));
            self.state = HandshakeState::Connected { server_id, connection };
        }
        Ok(())
    }
}

impl PeerSocket for Dialer {
    fn send_to_peer(&mut self, to: NetRoute, message: &[u8]) {
        if let Some(socket) = &mut self.socket {
            socket.send(to, &Datagram::Peer(message).encode());
        }
    }

    fn receive_from_peer(&mut self) -> Option<(NetRoute, Vec<u8>)> {
        self.peer_messages.pop()
    }
}
