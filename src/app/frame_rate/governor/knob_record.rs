//! What the governor has learnt about one knob: how much a cut saves, and where raising it dropped frames.

use super::level::Knob;

/// A cut within this many seconds of a raise counts against the raise.
const TRIAL_SECONDS: f64 = 60.0;
/// The seconds before a failed raise is tried again. Each further failure triples them, up to the second value.
const RETRY_SECONDS: (f64, f64) = (20.0, 540.0);
/// After a failure, fish stay under this share of the number that failed, which leaves room for a heavier scene.
const FISH_MARGIN: f32 = 0.8;

pub struct KnobRecord {
    knob: Knob,
    /// The share of the frame's cost that a cut is expected to save.
    pub saving: f32,
    /// When the knob was last raised, and to what position.
    last_raise: Option<(f64, i32)>,
    failure: Option<FailedRaise>,
}

struct FailedRaise {
    position: i32,
    time: f64,
    wait: f64,
}

impl KnobRecord {
    pub fn new(knob: Knob) -> Self {
        let saving = match knob {
            Knob::Resolution => 0.15,
            Knob::Multisampling => 0.12,
            Knob::Quality => 0.3,
            Knob::Fish => 0.04,
        };
        Self { knob, saving, last_raise: None, failure: None }
    }

    /// Takes in the share that a cut did save. One measurement counts for half, since the scene changes meanwhile.
    pub fn learn(&mut self, saved: f32) {
        self.saving = (self.saving + saved.clamp(0.005, 0.5)) / 2.0;
    }

    pub fn raised(&mut self, now: f64, position: i32) {
        self.forget_failure_if_overcome(now);
        self.last_raise = Some((now, position));
    }

    pub fn cut(&mut self, now: f64) {
        self.forget_failure_if_overcome(now);
        if let Some((_, position)) = self.last_raise.take().filter(|(time, _)| now - time < TRIAL_SECONDS) {
            let wait = self.failure.as_ref().map_or(RETRY_SECONDS.0, |last| (last.wait * 3.0).min(RETRY_SECONDS.1));
            self.failure = Some(FailedRaise { position, time: now, wait });
        }
    }

    /// Seconds since the knob was raised, unless it has been cut since.
    pub fn since_raise(&self, now: f64) -> Option<f64> {
        self.last_raise.map(|(time, _)| now - time)
    }

    pub fn may_raise_to(&self, position: i32, now: f64) -> bool {
        self.failure.as_ref().is_none_or(|failure| {
            let limit = if self.knob == Knob::Fish { FISH_MARGIN } else { 1.0 } * failure.position as f32;
            (position as f32) < limit || now - failure.time >= failure.wait
        })
    }

    fn forget_failure_if_overcome(&mut self, now: f64) {
        if let Some((time, position)) = self.last_raise {
            self.failure.take_if(|failure| position >= failure.position && now - time >= TRIAL_SECONDS);
        }
    }
}
