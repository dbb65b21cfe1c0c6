//! The thread that serves a room's page: how many connections it keeps, and how fast they may send.
//!
//! Two limits keep downloads from delaying a match. The rate leaves a link of 20 Mbit/s with room to spare. On a slower
//! link the window takes over: no queue on the way can hold more than is unacknowledged.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::connection::HttpConnection;
use super::listeners::TcpListeners;
use super::site::Site;
use crate::engine::clock;
use crate::net::transport::{ServerInfo, TokenBucket};

const MAX_CONNECTIONS: usize = 64;
/// A browser opens up to six.
const MAX_CONNECTIONS_PER_VISITOR: usize = 8;
/// In bytes a second, for all responses together: 12 Mbit/s.
const RATE: f32 = 1_500_000.0;
/// The most that leaves at once: 6 ms of a 20 Mbit/s link.
const BURST_BYTES: f32 = 15_000.0;
/// The unacknowledged bytes of all responses together.
const WINDOW_BYTES: usize = 32 << 10;
/// With fewer than a few segments on their way, a connection waits for delayed acknowledgements.
const MIN_WINDOW_BYTES: usize = 8 << 10;
/// About three segments. Responses take turns of this size.
const TURN_BYTES: usize = 4_300;
/// The time between polls while a response is being written, while connections are only open, and with none.
const POLL_INTERVALS: [Duration; 3] = [Duration::from_millis(3), Duration::from_millis(20), Duration::from_millis(100)];

/// Dropping this closes the port, and ends any download.
pub struct ShareServer {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl ShareServer {
    /// Serves `site` over TCP at the `addresses` of a room's sockets. The room keeps its `info` up to date.
    pub fn start(
        site: Site,
        addresses: &[SocketAddr],
        is_public: bool,
        info: Arc<Mutex<ServerInfo>>,
    ) -> io::Result<Self> {
        let (listeners, (stop, stopped)) = (TcpListeners::bind(addresses, is_public)?, channel());
        let visitors = Visitors { site, info, is_public, connections: Vec::new(), turn: 0 };
        // Browsers keep real time, so this is not a thread of `clock`.
        let thread =
            thread::Builder::new().name("page".to_owned()).spawn(move || run(listeners, visitors, &stopped))?;
        Ok(Self { stop, thread: Some(thread) })
    }
}

impl Drop for ShareServer {
    fn drop(&mut self) {
        _ = self.stop.send(());
        self.thread.take().map(JoinHandle::join);
    }
}

fn run(mut listeners: TcpListeners, mut visitors: Visitors, stopped: &Receiver<()>) {
    // A turn may overdraw the bucket, so that holds one turn less than the burst.
    let (mut pacer, mut last) = (TokenBucket::new(BURST_BYTES - TURN_BYTES as f32, RATE), Instant::now());
    while clock::recv_timeout(stopped, visitors.poll_interval()) == Err(RecvTimeoutError::Timeout) {
        for (stream, visitor) in listeners.accept() {
            if let Ok(connection) = HttpConnection::new(stream, visitor) {
                visitors.admit(connection);
            }
        }
        pacer.refill(std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32());
        visitors.read();
        visitors.write(&mut pacer);
    }
}

struct Visitors {
    site: Site,
    info: Arc<Mutex<ServerInfo>>,
    is_public: bool,
    /// Oldest first.
    connections: Vec<HttpConnection>,
    /// The index of the connection that wrote last.
    turn: usize,
}

impl Visitors {
    /// Past a limit, the oldest connection that is not being answered makes way, so idle ones keep nobody out.
    fn admit(&mut self, newcomer: HttpConnection) {
        let own = self.connections.iter().filter(|it| it.visitor == newcomer.visitor).count();
        let has_too_many = own >= MAX_CONNECTIONS_PER_VISITOR;
        if has_too_many || self.connections.len() >= MAX_CONNECTIONS {
            let may_go = |it: &HttpConnection| !it.is_writing() && (!has_too_many || it.visitor == newcomer.visitor);
            let Some(oldest) = self.connections.iter().position(may_go) else { return newcomer.turn_away() };
            self.connections.remove(oldest).turn_away();
        }
        self.connections.push(newcomer);
        // Its request may be here already, and then those who come in the same poll cannot push it out.
        self.read_from(self.connections.len() - 1);
    }

    fn read(&mut self) {
        (0..self.connections.len()).for_each(|index| self.read_from(index));
        self.connections.retain(|connection| !connection.is_closed());
    }

    fn read_from(&mut self, index: usize) {
        self.connections[index].poll(|request, local| {
            let room = self.info.lock().unwrap_or_else(PoisonError::into_inner).clone();
            self.site.respond(request, local, &room, self.is_public)
        });
    }

    /// Lets the responses write in turn, until `pacer` is empty or none can go on.
    fn write(&mut self, pacer: &mut TokenBucket) {
        let writers = self.connections.iter().filter(|connection| connection.is_writing()).count();
        let window = (WINDOW_BYTES / writers.max(1)).max(MIN_WINDOW_BYTES);
        let mut idle_turns = 0;
        while pacer.has_tokens() && idle_turns < self.connections.len() {
            self.turn = (self.turn + 1) % self.connections.len();
            let count = self.connections[self.turn].write(TURN_BYTES, window);
            pacer.spend(count as f32);
            idle_turns = if count == 0 { idle_turns + 1 } else { 0 };
        }
    }

    fn poll_interval(&self) -> Duration {
        let [writing, open, idle] = POLL_INTERVALS;
        match &self.connections[..] {
            [] => idle,
            connections if connections.iter().any(HttpConnection::is_writing) => writing,
            _ => open,
        }
    }
}
