//! Statistics over recorded frames: frame times, the cost of each scope, and the means of counters.

use std::collections::BTreeMap;

use super::ProfileFrame;

/// A frame that takes this many times as long as the median is a jank.
const JANK_RATIO: f32 = 1.5;

/// Statistics of the lengths of some frames, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameTimeStats {
    /// How many frames were measured.
    pub frames: usize,
    pub mean: f32,
    /// The median.
    pub p50: f32,
    /// The 99th percentile.
    pub p99: f32,
    /// How many frames took more than 1.5 times the median.
    pub janks: usize,
}

impl FrameTimeStats {
    /// Returns `None` if there are no frames.
    pub fn of(milliseconds: impl IntoIterator<Item = f32>) -> Option<Self> {
        let mut times = Vec::from_iter(milliseconds);
        times.sort_unstable_by(f32::total_cmp);
        let (frames, last) = (times.len(), times.len().checked_sub(1)?);
        let [p50, p99] = [50, 99].map(|percent| times[((frames * percent).div_ceil(100) - 1).min(last)]);
        let janks = times.iter().filter(|&&time| time > p50 * JANK_RATIO).count();
        Some(Self { frames, mean: times.iter().sum::<f32>() / frames as f32, p50, p99, janks })
    }

    /// Whether a frame of this length would count as a jank among the measured frames.
    pub fn is_jank(&self, milliseconds: f32) -> bool {
        milliseconds > self.p50 * JANK_RATIO
    }

    /// The mean rate, in frames a second.
    pub fn rate(&self) -> f32 {
        1e3 / self.mean
    }
}

/// The cost of one scope on one thread. Times are self times in milliseconds: they leave out nested scopes.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScopeCost {
    pub name: &'static str,
    pub thread_name: &'static str,
    /// The mean number of calls in a frame.
    pub calls: f32,
    /// The mean time in a frame.
    pub mean: f32,
    /// The longest single call.
    pub longest: f32,
}

impl ScopeCost {
    /// The cost of every scope that ended in `frames`, most expensive first.
    pub fn table<'a>(frames: impl ExactSizeIterator<Item = &'a ProfileFrame>) -> Vec<Self> {
        let (share, mut costs) = (1.0 / frames.len() as f32, BTreeMap::new());
        for span in frames.flat_map(|frame| &frame.spans) {
            let (name, thread_name, own) = (span.name, span.thread_name, span.own_ns as f32 / 1e6);
            let cost = costs.entry((name, thread_name)).or_insert(Self { name, thread_name, ..Self::default() });
            (cost.calls, cost.mean, cost.longest) =
                (cost.calls + share, cost.mean + own * share, cost.longest.max(own));
        }
        let mut table = Vec::from_iter(costs.into_values());
        table.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        table
    }
}

/// The mean of each counter over those of `frames` that have it, in the order in which they first appear.
pub fn counter_means<'a>(frames: impl Iterator<Item = &'a ProfileFrame>) -> Vec<(&'static str, f32)> {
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
        let times = FrameTimeStats::of([[50.0, 40.0].as_slice(), &[10.0; 98]].concat()).unwrap();
        assert_eq!(times, FrameTimeStats { frames: 100, mean: 10.7, p50: 10.0, p99: 40.0, janks: 2 });
        assert_eq!(FrameTimeStats::of([7.0]).map(|times| (times.p50, times.p99)), Some((7.0, 7.0)));
        assert_eq!(FrameTimeStats::of([]), None);
    }
}
