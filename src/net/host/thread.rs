//! The thread and sockets of a hosted room.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::options::HostOptions;
use super::room_server::{RoomServer, Tenure};
use crate::engine::clock;
use crate::game::content::Content;
use crate::game::setup::SetupError;
use crate::game::TICKS_PER_SECOND;
use crate::net::lan::address::reachable_addresses;
use crate::net::room::Room;
use crate::net::server::ServerTask;
use crate::net::share::{ShareServer, Site};
use crate::net::tick_clock::TickClock;
use crate::net::transport::{ServerInfo, UdpSockets};

/// How long a closing host keeps resending its last messages.
const MAX_SHUTDOWN_TICKS: u32 = TICKS_PER_SECOND;
/// The time between the ticks of an idle room, which is also the most that each answer to a newcomer is delayed.
const IDLE_TICK: Duration = Duration::from_millis(100);

/// Why a room could not open.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("cannot listen: {0}")]
    Network(#[from] io::Error),
}

/// A [`RoomServer`] on its own thread, which keeps 60 Hz whatever the frame rate is, and 10 Hz while the room is idle.
///
/// Dropping this passes the room on or closes it, without waiting. Before the process ends, call [`Host::close`].
pub struct Host {
    /// The addresses that the sockets are bound to. Never empty.
    bound: Vec<SocketAddr>,
    is_discoverable: bool,
    is_public: bool,
    status: Arc<HostStatus>,
    page: Option<ShareServer>,
    /// Dropping this sender ends the thread.
    tasks: Sender<ServerTask>,
    thread: JoinHandle<Room>,
}

/// What the room's thread and its owner tell each other.
struct HostStatus {
    is_idle: AtomicBool,
    has_page: AtomicBool,
    /// The room, for its page to show.
    info: Arc<Mutex<ServerInfo>>,
}

impl HostStatus {
    fn exchange(&self, room_server: &mut RoomServer) {
        self.is_idle.store(room_server.is_idle(), Ordering::Relaxed);
        room_server.set_has_page(self.has_page.load(Ordering::Relaxed));
        let mut info = self.info.lock().unwrap_or_else(PoisonError::into_inner);
        if *info != *room_server.info() {
            info.clone_from(room_server.info());
        }
    }
}

impl Host {
    /// Binds the sockets, and starts the room's thread.
    pub fn start(options: HostOptions, content: Arc<Content>) -> Result<Self, HostError> {
        let mut socket = UdpSockets::for_hosting(options.ip, options.port)?;
        let (is_discoverable, bound, is_public) =
            (socket.listen_for_discovery(), socket.addresses(), options.is_public);
        let room_server = RoomServer::new(options, content, Box::new(socket))?;
        let (tasks, receiver) = channel();
        let info = Arc::new(Mutex::new(room_server.info().clone()));
        let status = Arc::new(HostStatus { is_idle: false.into(), has_page: false.into(), info });
        let shared_status = status.clone();
        let thread = clock::spawn("host", move || run(room_server, &receiver, &shared_status))?;
        Ok(Self { bound, is_discoverable, is_public, status, page: None, tasks, thread })
    }

    /// Serves `site` on the TCP port with the room's number, or with `None` closes that port. If the port cannot be
    /// opened, the room goes on without a page.
    pub fn share(&mut self, site: Option<Site>) -> io::Result<()> {
        self.page = None;
        let start = |site| ShareServer::start(site, &self.bound, self.is_public, self.status.info.clone());
        let outcome = site.map(start).transpose().map(|page| self.page = page);
        self.status.has_page.store(self.page.is_some(), Ordering::Relaxed);
        outcome
    }

    /// Queues `task` for the room's thread, which runs it between two ticks if a match is on.
    pub fn run_task(&self, task: ServerTask) {
        _ = self.tasks.send(task);
    }

    /// The address that the first socket is bound to.
    pub fn bound(&self) -> SocketAddr {
        self.bound[0]
    }

    /// The addresses that others can type to join, the easiest first; none without a network. Each call asks the
    /// system, so once a second is enough.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        reachable_addresses(&self.bound, self.is_public)
    }

    /// Whether the host receives discovery broadcasts. If not, other programs hold every discovery port.
    pub fn is_discoverable(&self) -> bool {
        self.is_discoverable
    }

    /// See [`RoomServer::is_idle`].
    pub fn is_idle(&self) -> bool {
        self.status.is_idle.load(Ordering::Relaxed)
    }

    /// Whether the room's thread is alive. It stops by itself when a hosting player's room has passed to another host.
    pub fn is_running(&self) -> bool {
        !self.thread.is_finished()
    }

    /// Passes the room on or closes it, waits up to a second for the guests' acknowledgements, and returns the room
    /// as it ended; `None` if the thread had panicked.
    pub fn close(self) -> Option<Room> {
        drop(self.tasks);
        clock::join(self.thread).ok()
    }
}

fn run(mut room_server: RoomServer, tasks: &Receiver<ServerTask>, status: &HostStatus) -> Room {
    let mut tick_clock = TickClock::start();
    while room_server.tenure() != Tenure::Ended {
        status.exchange(&mut room_server);
        let idles = room_server.is_idle();
        match clock::recv_timeout(tasks, if idles { IDLE_TICK } else { tick_clock.until_next_tick() }) {
            Ok(task) => _ = room_server.match_server().map(task),
            Err(RecvTimeoutError::Timeout) if idles => {
                room_server.tick_after(IDLE_TICK.as_secs_f32());
                tick_clock = TickClock::start();
            }
            Err(RecvTimeoutError::Timeout) => {
                room_server.tick();
                tick_clock.advance();
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    room_server.close();
    for _ in 0..MAX_SHUTDOWN_TICKS {
        room_server.tick();
        if !room_server.is_delivering() {
            break;
        }
        tick_clock.advance();
        clock::sleep(tick_clock.until_next_tick());
    }
    room_server.room()
}
