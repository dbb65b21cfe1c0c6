//! Hosting: a room that people join, which plays one match after another.

mod door;
mod keeper;
mod seat;
mod stages;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

pub use keeper::Keeper;

use super::address::{from_elsewhere, from_here, USUAL_PORT};
use super::metronome::Metronome;
use super::room::{Scoreboard, Setup, SetupFault};
use super::server::Errand;
use super::session::{Guest, Session};
use super::transport::Udp;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::TICKS_PER_SECOND;

/// How long a host that is leaving goes on repeating its farewells.
const MAX_FAREWELL_TICKS: u32 = TICKS_PER_SECOND;

/// What room to open.
#[derive(Clone)]
pub struct HostPlan {
    /// What the list of hosts calls it.
    pub name: String,
    /// Empty for an open room.
    pub password: String,
    /// The first match.
    pub setup: Setup,
    /// Whether it has no hosting player, and so starts each next match by itself.
    pub is_dedicated: bool,
    /// The one address to serve; without it, all of this machine's.
    pub ip: Option<IpAddr>,
    /// If this is taken, another is used. With 0, the system chooses.
    pub port: u16,
    /// A level that is baked already, to save doing it again.
    pub baked: Option<Arc<Level>>,
    /// Without one, each room has its own.
    pub seed: Option<u64>,
}

impl Default for HostPlan {
    fn default() -> Self {
        Self {
            name: "Shoalfire".to_owned(),
            password: String::new(),
            setup: Setup::default(),
            is_dedicated: false,
            ip: None,
            port: USUAL_PORT,
            baked: None,
            seed: None,
        }
    }
}

/// Why a room could not open.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum HostFault {
    #[error(transparent)]
    Setup(#[from] SetupFault),
    #[error("cannot listen: {0}")]
    Network(#[from] io::Error),
}

/// A room on its own thread, which keeps 60 Hz whatever the screen does.
///
/// Dropping this tells everyone that the host left, without waiting. Before the process ends, call [`Host::close`].
pub struct Host {
    content: Arc<Content>,
    /// Never empty.
    bound: Vec<SocketAddr>,
    is_listed: bool,
    password: String,
    key: u64,
    /// The thread ends when it is dropped.
    errands: Sender<Errand>,
    thread: JoinHandle<Scoreboard>,
}

impl Host {
    /// Opens the room.
    pub fn start(plan: HostPlan, content: Arc<Content>) -> Result<Self, HostFault> {
        let mut socket = Udp::for_hosting(plan.ip, plan.port)?;
        let (is_listed, bound, password) = (socket.hear_broadcasts(), socket.addresses(), plan.password.clone());
        let keeper = Keeper::new(plan, content.clone(), Box::new(socket))?;
        let (key, (errands, inbox)) = (keeper.key(), channel());
        let thread = thread::Builder::new().name("host".to_owned()).spawn(move || run(keeper, &inbox))?;
        Ok(Self { content, bound, is_listed, password, key, errands, thread })
    }

    /// The hosting player's own session, which may set up, start, stop and kick.
    pub fn join(&self, name: &str) -> Session {
        let guest = Guest { name: name.to_owned(), password: self.password.clone(), key: self.key };
        Session::join(&from_here(self.bound()).to_string(), guest, self.content.clone())
    }

    /// Has the room's thread run `errand` soon, if a match is on.
    pub fn visit(&self, errand: Errand) {
        _ = self.errands.send(errand);
    }

    /// What its socket is bound to.
    pub fn bound(&self) -> SocketAddr {
        self.bound[0]
    }

    /// What others can type to join, the easiest first; none without a network. It asks the system each time,
    /// so once a second is enough. [`super::address::to_type`] shortens one for the screen.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        from_elsewhere(&self.bound)
    }

    /// Whether it hears searches. If not, other programs hold every discovery port.
    pub fn is_listed(&self) -> bool {
        self.is_listed
    }

    /// Whether its thread is still at work. It stops of itself only through a fault in the program.
    pub fn is_running(&self) -> bool {
        !self.thread.is_finished()
    }

    /// Tells everyone that the host left, waits up to a second for them to hear it, and gives the last scoreboard.
    /// Gives `None` if the thread had failed.
    pub fn close(self) -> Option<Scoreboard> {
        drop(self.errands);
        self.thread.join().ok()
    }
}

fn run(mut keeper: Keeper, errands: &Receiver<Errand>) -> Scoreboard {
    let mut metronome = Metronome::start();
    loop {
        match errands.recv_timeout(metronome.wait()) {
            Ok(errand) => _ = keeper.server.as_mut().map(errand),
            Err(RecvTimeoutError::Timeout) => {
                keeper.tick();
                metronome.beat();
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    keeper.close();
    for _ in 0..MAX_FAREWELL_TICKS {
        keeper.tick();
        if !keeper.is_delivering() {
            break;
        }
        metronome.beat();
        thread::sleep(metronome.wait());
    }
    keeper.room().scoreboard
}
