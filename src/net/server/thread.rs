//! The server's own thread, which keeps 60 Hz whatever the screen does.

use std::io;
use std::sync::mpsc::{channel, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Server;
use crate::net::metronome::Metronome;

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
            let (mut metronome, mut paused) = (Metronome::start(), false);
            loop {
                let wait = if paused { Duration::MAX } else { metronome.wait() };
                match orders.recv_timeout(wait) {
                    // Saying the same again, as on every frame, must not hurry the next tick.
                    Ok(pause) if pause == paused => {}
                    Ok(pause) => (paused, metronome) = (pause, Metronome::start()),
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        server.tick();
                        metronome.beat();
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
