//! What frames add up to.

use std::collections::BTreeMap;

use super::Frame;

/// A frame that takes this many times as long as the median is a jank.
const JANK_RATIO: f32 = 1.5;

/// How long some frames took, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameTimes {
    /// How many there were.
    pub frames: usize,
    /// Their mean.
    pub mean: f32,
    /// Half took no longer.
    pub p50: f32,
    /// All but one in a hundred took no longer.
    pub p99: f32,
    /// How many were janks.
    pub janks: usize,
}

impl FrameTimes {
    /// Gives `None` if there are none.
    pub fn of(milliseconds: impl IntoIterator<Item = f32>) -> Option<Self> {
        let mut times = Vec::from_iter(milliseconds);
        times.sort_unstable_by(f32::total_cmp);
        let (frames, last) = (times.len(), times.len().checked_sub(1)?);
        let [p50, p99] = [50, 99].map(|percent| times[((frames * percent).div_ceil(100) - 1).min(last)]);
        let janks = times.iter().filter(|&&time| time > p50 * JANK_RATIO).count();
        Some(Self { frames, mean: times.iter().sum::<f32>() / frames as f32, p50, p99, janks })
    }

    /// Whether a frame of this length would be a jank among them.
    pub fn is_jank(&self, milliseconds: f32) -> bool {
        milliseconds > self.p50 * JANK_RATIO
    }

    /// Frames a second.
    pub fn rate(&self) -> f32 {
        1e3 / self.mean
    }
}

/// What one scope took on one thread. Times are in milliseconds, and leave out the scopes inside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The scope's.
    pub name: &'static str,
    /// The thread's name.
    pub lane: &'static str,
    /// How often it ran in a frame.
    pub calls: f32,
    /// Its time in a frame.
    pub mean: f32,
    /// Its longest run.
    pub longest: f32,
}

impl Cost {
    /// Of every scope that ended in `frames`, the dearest first.
    pub fn table<'a>(frames: impl ExactSizeIterator<Item = &'a Frame>) -> Vec<Self> {
        let (share, mut costs) = (1.0 / frames.len() as f32, BTreeMap::new());
        for span in frames.flat_map(|frame| &frame.spans) {
            let (name, lane, own) = (span.name, span.lane, span.own_ns as f32 / 1e6);
            let cost = costs.entry((name, lane)).or_insert(Self { name, lane, ..Self::default() });
            (cost.calls, cost.mean, cost.longest) =
                (cost.calls + share, cost.mean + own * share, cost.longest.max(own));
        }
        let mut table = Vec::from_iter(costs.into_values());
        table.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        table
    }
}

/// The mean of each counter over those of `frames` that have it, in the order in which they first appear.
pub fn counter_means<'a>(frames: impl Iterator<Item = &'a Frame>) -> Vec<(&'static str, f32)> {
    let mut sums: Vec<(&str, f32, f32)> = Vec::new();
    for &(name, value) in frames.flat_map(|frame| &frame.counters) {
        match sums.iter_mut().find(|(known, ..)| *known == name) {
            Some((_, sum, count)) => (*sum, *count) = (*sum + value, *count + 1.0),
            None => sums.push((name, value, 1.0)),
        }
    }
    sums.into_iter().map(|(name, sum, count)| (name, sum / count)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_slow_frames_in_a_hundred_show_in_the_percentile_and_as_janks() {
        let times = FrameTimes::of([[50.0, 40.0].as_slice(), &[10.0; 98]].concat()).unwrap();
        assert_eq!(times, FrameTimes { frames: 100, mean: 10.7, p50: 10.0, p99: 40.0, janks: 2 });
        assert_eq!(FrameTimes::of([7.0]).map(|times| (times.p50, times.p99)), Some((7.0, 7.0)));
        assert_eq!(FrameTimes::of([]), None);
    }
}
