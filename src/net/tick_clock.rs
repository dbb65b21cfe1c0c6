//! The fixed 60 Hz schedule of the threads that run a match.

use std::time::{Duration, Instant};

use crate::engine::clock;
use crate::game::TICKS_PER_SECOND;

/// After a stall longer than this, the match resumes from where it was and does not race to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

pub struct TickClock {
    next_tick: Instant,
}

impl TickClock {
    /// The first tick is due at once.
    pub fn start() -> Self {
        Self { next_tick: clock::now() }
    }

    pub fn until_next_tick(&self) -> Duration {
        self.next_tick.saturating_duration_since(clock::now())
    }

    /// Schedules the next tick. Call it after each tick.
    pub fn advance(&mut self) {
        let last = if clock::elapsed(self.next_tick) > MAX_CATCH_UP { clock::now() } else { self.next_tick };
        self.next_tick = last + Duration::from_secs(1) / TICKS_PER_SECOND;
    }
}
