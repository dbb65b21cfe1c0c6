//! The host's socket, and every connection to it.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;

use super::doorkeeper::Doorkeeper;
use super::{random_token, Card, Connection, ConnectionId, Datagram, Socket, GIVE_UP_SECONDS, RECEIVE_BYTES};

/// In a flood, the rest wait in the system's buffer or overflow it, and the match goes on.
const MAX_DATAGRAMS_PER_POLL: usize = 2_048;
const MAX_CLOSING: usize = 32;

/// Answers knocks, shakes hands, and sorts datagrams to their connections.
pub struct Listener {
    socket: Box<dyn Socket>,
    doorkeeper: Doorkeeper,
    connections: BTreeMap<ConnectionId, Connection>,
    /// Those that are kept only until their last words arrive, oldest first.
    closing: VecDeque<ConnectionId>,
}

impl Listener {
    /// An empty `password` lets anyone connect.
    pub fn new(socket: Box<dyn Socket>, password: String) -> Self {
        Self { socket, doorkeeper: Doorkeeper::new(password), connections: BTreeMap::new(), closing: VecDeque::new() }
    }

    /// Lets `seconds` pass and reads the socket. Gives the connections that are new; each lasts until it is closed.
    pub fn poll(&mut self, seconds: f32, card: &Card) -> Vec<ConnectionId> {
        self.doorkeeper.advance(seconds);
        self.connections.values_mut().for_each(|connection| connection.advance(seconds));
        let (mut buffer, mut arrivals) = ([0; RECEIVE_BYTES], Vec::new());
        for _ in 0..MAX_DATAGRAMS_PER_POLL {
            let Some((length, sender)) = self.socket.receive(&mut buffer) else { break };
            let Ok(datagram) = Datagram::decode(&buffer[..length]) else { continue };
            if let Some(reply) = self.handle(datagram, sender, card, &mut arrivals) {
                self.socket.send(sender, &reply);
            }
        }
        self.forget_the_closed();
        arrivals
    }

    /// Sends what is due on every connection.
    pub fn flush(&mut self) {
        self.connections.values_mut().for_each(|connection| connection.flush(&mut *self.socket));
    }

    /// The connection with this id.
    pub fn connection(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.connections.get_mut(&id)
    }

    /// Ends a connection once all that was sent on it has arrived, even if that is when a phone wakes.
    pub fn close(&mut self, id: ConnectionId) {
        self.closing.push_back(id);
        if self.closing.len() > MAX_CLOSING {
            self.closing.pop_front().and_then(|oldest| self.connections.remove(&oldest));
        }
    }

    /// Ends a connection at once.
    pub fn forget(&mut self, id: ConnectionId) {
        self.connections.remove(&id);
    }

    /// Whether anyone who can be reached has yet to confirm something.
    pub fn is_delivering(&self) -> bool {
        self.connections.values().any(|connection| connection.is_flowing() && connection.channels().backlog() > 0)
    }

    fn handle(
        &mut self,
        datagram: Datagram,
        sender: SocketAddr,
        card: &Card,
        arrivals: &mut Vec<ConnectionId>,
    ) -> Option<Vec<u8>> {
        match datagram {
            Datagram::Knock { nonce } if self.doorkeeper.may_reply(sender) => {
                Some(Datagram::Greeting { nonce, cookie: self.doorkeeper.cookie(sender), card: card.clone() }.encode())
            }
            Datagram::Offer { nonce, cookie, version, share }
                if self.doorkeeper.is_cookie(cookie, sender) && version.plays_with(&card.version) =>
            {
                let id = ConnectionId(random_token() as u32);
                // On the rare clash, the client's next offer draws again.
                let is_free = !self.connections.contains_key(&id) && !self.doorkeeper.is_waiting_for(id);
                is_free.then(|| self.doorkeeper.answer(nonce, share, sender, id))?
            }
            Datagram::Sealed { connection: id, counter, body } => {
                if let Some(connection) = self.connections.get_mut(&id) {
                    if connection.accept(counter, body) {
                        connection.address = sender;
                    }
                } else if let Some(connection) = self.doorkeeper.let_in(id, counter, body) {
                    self.connections.insert(id, connection);
                    arrivals.push(id);
                } else if !self.doorkeeper.is_waiting_for(id) && self.doorkeeper.may_reply(sender) {
                    return Some(Datagram::Stranger { connection: id, room: card.room }.encode());
                }
                None
            }
            _ => None,
        }
    }

    fn forget_the_closed(&mut self) {
        self.closing.retain(|id| {
            let Some(connection) = self.connections.get_mut(id) else { return false };
            while connection.receive().is_some() {}
            let channels = connection.channels();
            let is_done = channels.backlog() == 0 || channels.is_broken() || connection.silence > GIVE_UP_SECONDS;
            if is_done {
                self.connections.remove(id);
            }
            !is_done
        });
    }
}
