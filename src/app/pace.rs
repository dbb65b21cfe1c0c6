//! Holds the frame rate to a cap, which saves a battery and keeps a phone cool.

use std::time::{Duration, Instant};

/// When the last frame was due.
#[derive(Default)]
pub struct Pace(Option<Instant>);

impl Pace {
    /// How long to sleep before the next frame. Frames are due at even times, so a sleep that runs over costs nothing.
    pub fn rest(&mut self, now: Instant, frames_per_second: Option<u32>) -> Duration {
        let next = self.0.zip(frames_per_second).map(|(last, rate)| last + Duration::from_secs(1) / rate);
        // Time that was lost is not made up.
        *self.0.insert(next.map_or(now, |next| next.max(now))) - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames in 10 s, if each takes `work` and then waits for a display of `hertz`.
    fn frames(cap: Option<u32>, work: Duration, hertz: u32) -> usize {
        let (start, refresh) = (Instant::now(), Duration::from_secs(1) / hertz);
        let (mut pace, mut clock) = (Pace::default(), Duration::ZERO);
        let frame = || {
            clock += work + pace.rest(start + clock + work, cap);
            clock = refresh * clock.as_nanos().div_ceil(refresh.as_nanos()) as u32;
            Some(clock)
        };
        std::iter::from_fn(frame).take_while(|clock| clock.as_secs() < 10).count()
    }

    #[test]
    fn the_cap_is_met_on_any_display() {
        for (cap, hertz, rate) in
            [(Some(30), 60, 30), (Some(60), 60, 60), (Some(60), 90, 60), (Some(60), 120, 60), (None, 120, 120)]
        {
            let frames = frames(cap, Duration::from_millis(5), hertz);
            assert!(frames.abs_diff(rate * 10) <= 2, "{frames} frames under {cap:?} at {hertz} Hz");
        }
    }
}
