//! Keeps the governor from trying again soon, after cutting everything did not make frames fast enough.

use std::ops::Range;

/// The seconds for which nothing is cut. They double each time, up to the second value.
const WAIT_SECONDS: (f64, f64) = (120.0, 1_920.0);
/// The wait ends early if this many windows in a row lie outside these multiples of the frame time that it began with.
const CHANGED_WINDOWS: u32 = 20;
const SAME_LOAD: Range<f32> = 0.6..1.7;

pub struct FutileCuts {
    /// Seconds a frame, with everything cut.
    interval: f32,
    time: f64,
    wait: f64,
    changed_windows: u32,
}

impl FutileCuts {
    pub fn new(interval: f32, now: f64, last: Option<&Self>) -> Self {
        let wait = last.map_or(WAIT_SECONDS.0, |last| (last.wait * 2.0).min(WAIT_SECONDS.1));
        Self { interval, time: now, wait, changed_windows: 0 }
    }

    /// Takes in a slow window of `interval` seconds a frame, and returns whether cuts are still thought futile.
    pub fn still_holds(&mut self, interval: f32, now: f64) -> bool {
        if self.changed_windows < CHANGED_WINDOWS {
            let is_same = SAME_LOAD.contains(&(interval / self.interval));
            self.changed_windows = if is_same { 0 } else { self.changed_windows + 1 };
        }
        now - self.time < self.wait && self.changed_windows < CHANGED_WINDOWS
    }
}
