//! Sixty beats a second, for the threads that run a match.

use std::time::{Duration, Instant};

use crate::game::TICKS_PER_SECOND;

/// After a stall longer than this, the match resumes from where it was and does not race to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

pub struct Metronome {
    due: Instant,
}

impl Metronome {
    /// The first beat is due at once.
    pub fn start() -> Self {
        Self { due: Instant::now() }
    }

    /// How long it is until the next beat.
    pub fn wait(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    /// Notes that a beat has been played.
    pub fn beat(&mut self) {
        let last = if self.due.elapsed() > MAX_CATCH_UP { Instant::now() } else { self.due };
        self.due = last + Duration::from_secs(1) / TICKS_PER_SECOND;
    }
}
