//! Where a walker has been lately, which shows when it paces to and fro between plans that disagree.

use glam::Vec3;

use crate::engine::geometry::level;

/// It keeps this many places, this many seconds apart.
const PLACES: usize = 7;
const INTERVAL: f32 = 0.5;
/// A walker paces if it has been trying all that time, and is within this many metres of them all.
const WIDTH: f32 = 1.5;
/// A second of standing by choice makes up for this many of trying.
const RELIEF: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The way from each place to the present one, newest first.
    ways: [Vec3; PLACES],
    since_newest: f32,
    trying: f32,
}

impl Trail {
    /// Takes note of a tick of `seconds`, and says whether the walker paces.
    pub fn extend(&mut self, wanted: Vec3, moved: Vec3, seconds: f32) -> bool {
        let span = PLACES as f32 * INTERVAL;
        self.ways.iter_mut().for_each(|way| *way += level(moved));
        self.since_newest += seconds;
        if self.since_newest >= INTERVAL {
            self.ways.rotate_right(1);
            (self.ways[0], self.since_newest) = Default::default();
        }
        self.trying = (self.trying + if wanted == Vec3::ZERO { -RELIEF * seconds } else { seconds }).clamp(0.0, span);
        // One that is slow by nature is not held to the whole width.
        let width = WIDTH.min(wanted.length() * span / 2.0);
        self.trying >= span && self.ways.iter().all(|way| way.length() < width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After how many seconds a walker is found to pace, if it goes along a line at `speed(time)`.
    fn paces_after(speed: impl Fn(f32) -> f32) -> Option<f32> {
        let (mut trail, tick) = (Trail::default(), 0.02);
        let mut times = (0..1_000_u16).map(|count| f32::from(count) * tick);
        times.find(|&time| trail.extend(Vec3::X * speed(time), Vec3::X * speed(time) * tick, tick))
    }

    #[test]
    fn pacing_is_found_in_under_four_seconds_wherever_it_begins_and_strolling_or_standing_never() {
        for start in [0.0, 0.7, 1.3, 2.9] {
            let found = paces_after(|time| if time < start || (time - start) % 1.4 < 0.7 { 2.0 } else { -2.0 });
            assert!(found.is_some_and(|time| (3.4..start + 4.0).contains(&time)), "{start}: {found:?}");
        }
        assert_eq!([0.0, 0.1, 0.6, 5.0].map(|speed| paces_after(|_| speed)), [None; 4]);
    }
}
