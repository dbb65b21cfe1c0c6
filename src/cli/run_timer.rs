//! The time limit and interrupt handling of a command that could run for ever.

use std::sync::mpsc::{channel, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::engine::clock;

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
        // `nohup` starts a program with SIGHUP ignored, and ctrlc's handler would replace that.
        #[cfg(unix)]
        let was_ignoring_hangups = ignore_hangups();
        ctrlc::set_handler(move || _ = interrupt.send(()))
            .map_err(|error| format!("cannot catch interrupts: {error}"))?;
        #[cfg(unix)]
        if was_ignoring_hangups {
            ignore_hangups();
        }
        Ok(Self { start: clock::now(), limit: seconds.map_or(Duration::MAX, Duration::from_secs_f32), interrupts })
    }

    /// Sleeps for `pause` at most, and returns whether the run goes on.
    pub fn sleep(&self, pause: Duration) -> bool {
        let left = self.limit.saturating_sub(self.elapsed());
        clock::recv_timeout(&self.interrupts, pause.min(left)) == Err(RecvTimeoutError::Timeout) && pause < left
    }

    pub fn elapsed(&self) -> Duration {
        clock::elapsed(self.start)
    }
}

/// Ignores SIGHUP from now on. Returns whether it was ignored already.
#[cfg(unix)]
fn ignore_hangups() -> bool {
    use nix::sys::signal::{signal, SigHandler, Signal};
    // SAFETY: no handler is installed, and the one that is returned is never called.
    matches!(unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) }, Ok(SigHandler::SigIgn))
}
