//! The time limit and interrupt handling of a command that could run for ever.

use std::sync::mpsc::{channel, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Ends a run when its time is up or the process is interrupted, and either way lets the command shut down cleanly.
pub struct RunTimer {
    start: Instant,
    limit: Duration,
    interrupts: Receiver<()>,
}

impl RunTimer {
    /// Installs the interrupt handler, so only one timer can start in a process.
    pub fn start(seconds: Option<f32>) -> Result<Self, String> {
        let (interrupt, interrupts) = channel();
        ctrlc::set_handler(move || _ = interrupt.send(()))
            .map_err(|error| format!("cannot catch interrupts: {error}"))?;
        Ok(Self { start: Instant::now(), limit: seconds.map_or(Duration::MAX, Duration::from_secs_f32), interrupts })
    }

    /// Sleeps for `pause` at most, and returns whether the run goes on.
    pub fn sleep(&self, pause: Duration) -> bool {
        let left = self.limit.saturating_sub(self.elapsed());
        self.interrupts.recv_timeout(pause.min(left)) == Err(RecvTimeoutError::Timeout) && pause < left
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }
}
