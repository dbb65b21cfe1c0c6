//! The server's own thread, which keeps 60 Hz whatever the screen does.

use std::io;
use std::sync::mpsc::{channel, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Server;
use crate::game::TICKS_PER_SECOND;

/// After a stall longer than this, the match resumes from where it was and does not race to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

/// A running server. Dropping this stops it.
pub struct ServerThread {
    /// Carries whether to pause. The thread ends when it is dropped.
    pause: Option<Sender<bool>>,
    thread: Option<JoinHandle<()>>,
}

impl ServerThread {
    /// Starts ticking `server`.
    pub fn start(mut server: Server) -> io::Result<Self> {
        let (pause, orders) = channel();
        let thread = thread::Builder::new().name("server".to_owned()).spawn(move || {
            let period = Duration::from_secs(1) / TICKS_PER_SECOND;
            let (mut due, mut paused) = (Instant::now(), false);
            loop {
                let wait = if paused { Duration::MAX } else { due.saturating_duration_since(Instant::now()) };
                match orders.recv_timeout(wait) {
                    // Saying the same again, as on every frame, must not hurry the next tick.
                    Ok(pause) if pause == paused => {}
                    Ok(pause) => (paused, due) = (pause, Instant::now()),
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        server.tick();
                        due = if due.elapsed() > MAX_CATCH_UP { Instant::now() } else { due } + period;
                    }
                }
            }
        })?;
        Ok(Self { pause: Some(pause), thread: Some(thread) })
    }

    /// Stops or resumes time, for solo play. A paused server uses no processor.
    pub fn set_paused(&self, paused: bool) {
        // If the thread has died, the client finds its link closed and says so.
        _ = self.pause.as_ref().map(|pause| pause.send(paused));
    }
}

impl Drop for ServerThread {
    fn drop(&mut self) {
        self.pause = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}
