//! How long a command that could run for ever does run.

use std::sync::mpsc::{channel, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// It ends when its time is up or the process is interrupted, and either way lets the command say goodbye.
pub struct Lifetime {
    start: Instant,
    limit: Duration,
    interrupts: Receiver<()>,
}

impl Lifetime {
    /// Only one can begin in a process.
    pub fn begin(seconds: Option<f32>) -> Result<Self, String> {
        let (interrupt, interrupts) = channel();
        ctrlc::set_handler(move || _ = interrupt.send(()))
            .map_err(|error| format!("cannot catch interrupts: {error}"))?;
        Ok(Self { start: Instant::now(), limit: seconds.map_or(Duration::MAX, Duration::from_secs_f32), interrupts })
    }

    /// Sleeps for `pause` at most, and returns whether to go on.
    pub fn lasts_through(&self, pause: Duration) -> bool {
        let left = self.limit.saturating_sub(self.elapsed());
        self.interrupts.recv_timeout(pause.min(left)) == Err(RecvTimeoutError::Timeout) && pause < left
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }
}
