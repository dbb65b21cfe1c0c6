//! The thread and sockets of a hosted room.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::sync::Arc;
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
use crate::net::tick_clock::TickClock;
use crate::net::transport::UdpSockets;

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
    is_idle: Arc<AtomicBool>,
    /// Dropping this sender ends the thread.
    tasks: Sender<ServerTask>,
    thread: JoinHandle<Room>,
}

impl Host {
    /// Binds the sockets, and starts the room's thread.
    pub fn start(options: HostOptions, content: Arc<Content>) -> Result<Self, HostError> {
        let mut socket = UdpSockets::for_hosting(options.ip, options.port)?;
        let (is_discoverable, bound, is_public) =
            (socket.listen_for_discovery(), socket.addresses(), options.is_public);
        let room_server = RoomServer::new(options, content, Box::new(socket))?;
        let (tasks, receiver) = channel();
        let is_idle = Arc::new(AtomicBool::new(false));
        let shared_is_idle = is_idle.clone();
        let thread = clock::spawn("host", move || run(room_server, &receiver, &shared_is_idle))?;
        Ok(Self { bound, is_discoverable, is_public, is_idle, tasks, thread })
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
        self.is_idle.load(Ordering::Relaxed)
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

fn run(mut room_server: RoomServer, tasks: &Receiver<ServerTask>, is_idle: &AtomicBool) -> Room {
    let mut tick_clock = TickClock::start();
    while room_server.tenure() != Tenure::Ended {
        let idles = room_server.is_idle();
        is_idle.store(idles, Ordering::Relaxed);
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
