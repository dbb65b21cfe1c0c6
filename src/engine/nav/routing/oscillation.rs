//! Detects a walker that oscillates to and fro between plans that disagree, from where it has been lately.

use glam::Vec3;

use crate::engine::geometry::horizontal;

/// How many past positions are kept. They are `SAMPLE_SECONDS` apart.
const SAMPLES: usize = 7;
const SAMPLE_SECONDS: f32 = 0.5;
/// A walker oscillates if it has been trying to move throughout the samples, and is within this many metres of them
/// all.
const OSCILLATION_RADIUS: f32 = 1.5;
/// A second of standing by choice cancels this many seconds of trying to move.
const IDLE_RECOVERY_RATE: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct OscillationDetector {
    /// The displacement from each sampled position to the current one, newest first.
    displacements: [Vec3; SAMPLES],
    since_newest: f32,
    trying_seconds: f32,
}

impl OscillationDetector {
    /// Records a tick of `seconds`, and returns whether the walker is oscillating.
    pub fn update(&mut self, preferred: Vec3, moved: Vec3, seconds: f32) -> bool {
        let span = SAMPLES as f32 * SAMPLE_SECONDS;
        self.displacements.iter_mut().for_each(|displacement| *displacement += horizontal(moved));
        self.since_newest += seconds;
        if self.since_newest >= SAMPLE_SECONDS {
            self.displacements.rotate_right(1);
            (self.displacements[0], self.since_newest) = Default::default();
        }
        self.trying_seconds = (self.trying_seconds
            + if preferred == Vec3::ZERO { -IDLE_RECOVERY_RATE * seconds } else { seconds })
        .clamp(0.0, span);
        // A slow walker gets a smaller radius, which it can leave in the time.
        let width = OSCILLATION_RADIUS.min(preferred.length() * span / 2.0);
        self.trying_seconds >= span && self.displacements.iter().all(|displacement| displacement.length() < width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After how many seconds a walker is found to oscillate, if it goes along a line at `speed(time)`.
    fn detected_after(speed: impl Fn(f32) -> f32) -> Option<f32> {
        let (mut detector, tick) = (OscillationDetector::default(), 0.02);
        let mut times = (0..1_000_u16).map(|count| f32::from(count) * tick);
        times.find(|&time| detector.update(Vec3::X * speed(time), Vec3::X * speed(time) * tick, tick))
    }

    #[test]
    fn oscillation_is_found_in_under_four_seconds_wherever_it_begins_and_strolling_or_standing_never() {
        for start in [0.0, 0.7, 1.3, 2.9] {
            let found = detected_after(|time| if time < start || (time - start) % 1.4 < 0.7 { 2.0 } else { -2.0 });
            assert!(found.is_some_and(|time| (3.4..start + 4.0).contains(&time)), "{start}: {found:?}");
        }
        assert_eq!([0.0, 0.1, 0.6, 5.0].map(|speed| detected_after(|_| speed)), [None; 4]);
    }
}
