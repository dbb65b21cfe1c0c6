//! The server's own thread, which keeps 60 Hz whatever the screen does.

use std::io;
use std::sync::mpsc::{channel, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Server;
use crate::net::metronome::Metronome;

/// Something to do to a server, on its thread and between two ticks.
pub type Errand = Box<dyn FnOnce(&mut Server) + Send>;

enum Order {
    Pause(bool),
    Run(Errand),
}

/// A running server. Dropping this stops it.
pub struct ServerThread {
    /// The thread ends when it is dropped.
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl ServerThread {
    /// Starts ticking `server`.
    pub fn start(mut server: Server) -> io::Result<Self> {
        let (orders, inbox) = channel();
        let thread = thread::Builder::new().name("server".to_owned()).spawn(move || {
            let (mut metronome, mut paused) = (Metronome::start(), false);
            loop {
                let wait = if paused { Duration::MAX } else { metronome.wait() };
                match inbox.recv_timeout(wait) {
                    // Saying the same again, as on every frame, must not hurry the next tick.
                    Ok(Order::Pause(pause)) if pause == paused => {}
                    Ok(Order::Pause(pause)) => (paused, metronome) = (pause, Metronome::start()),
                    Ok(Order::Run(errand)) => errand(&mut server),
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        server.tick();
                        metronome.beat();
                    }
                }
            }
        })?;
        Ok(Self { orders: Some(orders), thread: Some(thread) })
    }

    /// Stops or resumes time, for solo play. A paused server uses no processor.
    pub fn set_paused(&self, paused: bool) {
        self.send(Order::Pause(paused));
    }

    /// Has the server's thread run `errand` soon, even while it is paused.
    pub fn visit(&self, errand: impl FnOnce(&mut Server) + Send + 'static) {
        self.send(Order::Run(Box::new(errand)));
    }

    fn send(&self, order: Order) {
        // If the thread has died, the client finds its link closed and says so.
        _ = self.orders.as_ref().map(|orders| orders.send(order));
    }
}

impl Drop for ServerThread {
    fn drop(&mut self) {
        self.orders = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}
