//! The host's socket, and every connection to it.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};

use super::handshaker::Handshaker;
use super::peer_socket::{PeerQueue, PeerSocket};
use super::{
    random_token, Connection, ConnectionId, Connectionless, Datagram, NetRoute, ServerInfo, Socket,
    RECEIVE_BUFFER_BYTES, TIMEOUT_SECONDS,
};

/// In a flood, further datagrams wait in the system's buffer or overflow it, and the match goes on.
const MAX_DATAGRAMS_PER_POLL: usize = 2_048;
const MAX_CLOSING: usize = 32;

/// Answers info requests, runs handshakes, and routes datagrams to their connections.
pub struct Listener {
    socket: Box<dyn Socket>,
    is_public: bool,
    /// Senders who are heard wherever they are: the members of a room that was inherited.
    pub known_senders: Vec<IpAddr>,
    /// While this is set, callers are sent there, and none is admitted.
    pub redirect: Option<SocketAddr>,
    peer_messages: PeerQueue,
    handshaker: Handshaker,
    connections: BTreeMap<ConnectionId, Connection>,
    /// Connections that are kept only until their last messages are acknowledged, oldest first.
    closing: VecDeque<ConnectionId>,
}

impl Listener {
    /// An empty `password` lets anyone connect. Unless `is_public`, only senders on a local network are heard.
    pub fn new(socket: Box<dyn Socket>, password: String, is_public: bool) -> Self {
        Self {
            socket,
            is_public,
            known_senders: Vec::new(),
            redirect: None,
            peer_messages: PeerQueue::default(),
            handshaker: Handshaker::new(password),
            connections: BTreeMap::new(),
            closing: VecDeque::new(),
        }
    }

    /// Advances by `seconds` and reads the socket. Returns the new connections; each lasts until it is closed or
    /// aborted.
    pub fn poll(&mut self, seconds: f32, info: &ServerInfo) -> Vec<ConnectionId> {
        self.handshaker.advance(seconds);
        self.connections.values_mut().for_each(|connection| connection.advance(seconds));
        let (mut buffer, mut arrivals) = ([0; RECEIVE_BUFFER_BYTES], Vec::new());
        for _ in 0..MAX_DATAGRAMS_PER_POLL {
            let Some((length, route)) = self.socket.receive(&mut buffer) else { break };
            if !(self.is_public || self.known_senders.contains(&route.remote.ip()) || self.socket.is_local(route)) {
                continue;
            }
            let Ok(datagram) = Datagram::decode(&buffer[..length]) else { continue };
            if let Some(reply) = self.handle(datagram, route, info, &mut arrivals) {
                self.socket.send(route, &reply);
            }
        }
        self.remove_closed();
        arrivals
    }

    /// Sends what is due on every connection.
    pub fn flush(&mut self) {
        self.connections.values_mut().for_each(|connection| connection.flush(&mut *self.socket));
    }

    pub fn connection(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.connections.get_mut(&id)
    }

    /// Ends a connection once all that was sent on it has arrived, even if that is when a phone wakes.
    pub fn close(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.close();
        }
        self.closing.push_back(id);
        if self.closing.len() > MAX_CLOSING {
            self.closing.pop_front().and_then(|oldest| self.connections.remove(&oldest));
        }
    }

    /// Ends a connection at once.
    pub fn abort(&mut self, id: ConnectionId) {
        self.connections.remove(&id);
    }

    /// From now on, tells the sender of an unknown connection that its host has gone.
    pub fn renew_server_id(&mut self) {
        self.handshaker.server_id = random_token();
    }

    /// Whether any reachable peer has yet to acknowledge a reliable message.
    pub fn is_delivering(&self) -> bool {
        self.connections.values().any(|connection| connection.is_flowing() && connection.channels().backlog() > 0)
    }

    fn handle(
        &mut self,
        datagram: Datagram,
        route: NetRoute,
        info: &ServerInfo,
        arrivals: &mut Vec<ConnectionId>,
    ) -> Option<Vec<u8>> {
        use Connectionless::{ConnectRequest, InfoRequest, InfoResponse, Redirect, UnknownConnection};
        let sender = route.remote;
        match datagram {
            Datagram::Peer(message) => {
                self.peer_messages.push(route, message);
                None
            }
            Datagram::Plaintext(InfoRequest { nonce }) if self.handshaker.may_reply(sender) => {
                let reply = match self.redirect {
                    Some(address) => Redirect { nonce, address },
                    None => InfoResponse { nonce, cookie: self.handshaker.cookie(sender), info: info.clone() },
                };
                Some(reply.encode())
            }
            Datagram::Plaintext(ConnectRequest { nonce, cookie, version, share })
                if self.handshaker.is_valid_cookie(cookie, sender) && version.is_compatible_with(&info.version) =>
            {
                let id = ConnectionId(random_token() as u32);
                // On the rare clash of ids, the client's next request draws again.
                let is_free = !self.connections.contains_key(&id) && !self.handshaker.is_pending(id);
                is_free.then(|| self.handshaker.respond(nonce, share, route, id))?
            }
            Datagram::Encrypted { connection: id, counter, body } => {
                if let Some(connection) = self.connections.get_mut(&id) {
                    if connection.accept(counter, body) {
                        connection.route = route;
                    }
                } else if let Some(connection) = self.handshaker.complete(id, counter, body) {
                    self.connections.insert(id, connection);
                    arrivals.push(id);
                } else if !self.handshaker.is_pending(id) && self.handshaker.may_reply(sender) {
                    return Some(UnknownConnection { connection: id, server_id: self.handshaker.server_id }.encode());
                }
                None
            }
            _ => None,
        }
    }

    fn remove_closed(&mut self) {
        self.closing.retain(|id| {
            let Some(connection) = self.connections.get_mut(id) else { return false };
            while connection.receive().is_some() {}
            let channels = connection.channels();
            let is_done = channels.backlog() == 0 || channels.is_broken() || connection.silence > TIMEOUT_SECONDS;
            if is_done {
                self.connections.remove(id);
            }
            !is_done
        });
    }
}

impl PeerSocket for Listener {
    fn send_to_peer(&mut self, to: NetRoute, message: &[u8]) {
        self.socket.send(to, &Datagram::Peer(message).encode());
    }

    fn receive_from_peer(&mut self) -> Option<(NetRoute, Vec<u8>)> {
        self.peer_messages.pop()
    }
}
