//! The server's thread in solo play, which keeps 60 Hz whatever the frame rate is.

use std::io;
use std::sync::mpsc::{channel, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use super::Server;
use crate::engine::clock;
use crate::net::tick_clock::TickClock;

/// A closure that runs on the server's thread, between two ticks.
pub type ServerTask = Box<dyn FnOnce(&mut Server) + Send>;

enum ThreadControl {
    Pause(bool),
    Run(ServerTask),
}

/// A running server. Dropping this stops it.
pub struct ServerThread {
    /// Dropping this sender ends the thread.
    control: Option<Sender<ThreadControl>>,
    thread: Option<JoinHandle<()>>,
}

impl ServerThread {
    /// Starts ticking `server`.
    pub fn start(mut server: Server) -> io::Result<Self> {
        let (control, receiver) = channel();
        let thread = clock::spawn("server", move || {
            let (mut tick_clock, mut paused) = (TickClock::start(), false);
            loop {
                let wait = if paused { Duration::MAX } else { tick_clock.until_next_tick() };
                match clock::recv_timeout(&receiver, wait) {
                    // Repeating the same state, as the app does on every frame, must not hurry the next tick.
                    Ok(ThreadControl::Pause(pause)) if pause == paused => {}
                    Ok(ThreadControl::Pause(pause)) => (paused, tick_clock) = (pause, TickClock::start()),
                    Ok(ThreadControl::Run(task)) => task(&mut server),
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        server.tick();
                        tick_clock.advance();
                    }
                }
            }
        })?;
        Ok(Self { control: Some(control), thread: Some(thread) })
    }

    /// Stops or resumes time, for solo play. A paused server uses no processor.
    pub fn set_paused(&self, paused: bool) {
        self.send(ThreadControl::Pause(paused));
    }

    /// Queues `task` for the server's thread, which runs it even while paused.
    pub fn run_task(&self, task: impl FnOnce(&mut Server) + Send + 'static) {
        self.send(ThreadControl::Run(Box::new(task)));
    }

    fn send(&self, message: ThreadControl) {
        // If the thread has died, the client finds its link closed and says so.
        _ = self.control.as_ref().map(|control| control.send(message));
    }
}

impl Drop for ServerThread {
    fn drop(&mut self) {
        self.control = None;
        _ = self.thread.take().map(clock::join);
    }
}
