//! Chooses each benchmark stage's fish count and quality, and derives a recommended preset from the results.

use super::report::{RecommendedPreset, StageReport};
use crate::app::store::{Quality, Settings};

/// The fish count of each stage, in order.
const FISH_COUNTS: [u32; 10] =
    [2_000, 5_000, 10_000, 20_000, 35_000, 50_000, 75_000, 100_000, MOST_FISH * 3 / 5, MOST_FISH];
const MOST_FISH: u32 = *Settings::FISH.end() as u32;
/// The preset recommends this fraction of the fish that the device sustained, since a phone slows down as it warms up.
const HEADROOM: f32 = 0.75;

/// The load of one stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageConfig {
    pub fish: u32,
    pub quality: Quality,
}

pub struct StageLadder {
    /// The stage that is running, or the last one once all are over.
    pub current: StageConfig,
    pub stages: Vec<StageReport>,
    /// Whether every stage has the same load.
    is_fixed: bool,
}

impl StageLadder {
    pub fn new(only_fish: Option<u32>, quality: Quality) -> Self {
        let current = StageConfig { fish: only_fish.unwrap_or(FISH_COUNTS[0]), quality };
        Self { current, stages: Vec::new(), is_fixed: only_fish.is_some() }
    }

    /// Records the stage that has ended. Returns whether there is another, with a different load.
    ///
    /// If even the fewest fish miss 60 fps, rendering is the bottleneck, so the quality is lowered before the fish
    /// count is raised.
    pub fn advance(&mut self, stage: StageReport) -> bool {
        let StageConfig { fish, quality } = self.current;
        let next = match quality {
            _ if self.is_fixed => None,
            Quality::High if fish == FISH_COUNTS[0] && !stage.sustains(60) => {
                Some(StageConfig { fish, quality: Quality::Medium })
            }
            Quality::Medium if fish == FISH_COUNTS[0] && !stage.sustains(60) => {
                Some(StageConfig { fish, quality: Quality::Low })
            }
            _ => FISH_COUNTS
                .into_iter()
                .find(|&more| more > fish && stage.sustains(30))
                .map(|fish| StageConfig { fish, quality }),
        };
        self.stages.push(stage);
        self.current = next.unwrap_or(self.current);
        next.is_some()
    }

    /// The most fish that sustained `rate` fps at the final quality, counting only fewer than the first that failed.
    pub fn most_fish(&self, rate: u32) -> Option<u32> {
        let stages = self.stages.iter().filter(|stage| stage.quality == self.current.quality);
        let failed = stages.clone().find(|stage| !stage.sustains(rate)).map_or(u32::MAX, |stage| stage.fish);
        stages.map(|stage| stage.fish).filter(|&fish| fish < failed).max()
    }

    pub fn preset(&self) -> RecommendedPreset {
        let (fps, sustained) = self.most_fish(60).map_or((30, self.most_fish(30)), |fish| (60, Some(fish)));
        let thousands = sustained.map_or(0.0, |fish| fish as f32 * HEADROOM / 1e3);
        RecommendedPreset { quality: self.current.quality, fish: (thousands as u32 * 1_000).max(FISH_COUNTS[0]), fps }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::profile::FrameHistory;

    /// Runs every stage on a device that takes these milliseconds to render at each quality, and for each thousand
    /// fish.
    fn run_stages([high, medium, low]: [f32; 3], thousand_fish: f32, stutter: f32) -> StageLadder {
        let mut ladder = StageLadder::new(None, Quality::High);
        loop {
            let StageConfig { fish, quality } = ladder.current;
            let render_ms = [(Quality::High, high), (Quality::Medium, medium)]
                .iter()
                .find(|it| it.0 == quality)
                .map_or(low, |it| it.1);
            let time = (render_ms + thousand_fish * fish as f32 / 1e3).max(1e3 / 60.0);
            let frames = Vec::from_iter((0..300).map(|frame| if frame % 60 == 0 { time + stutter } else { time }));
            if !ladder.advance(StageReport::new(fish, quality, &frames, &FrameHistory::default())) {
                return ladder;
            }
        }
    }

    fn outcome(ladder: &StageLadder) -> ([Option<u32>; 2], RecommendedPreset) {
        ([60, 30].map(|rate| ladder.most_fish(rate)), ladder.preset())
    }

    #[test]
    fn a_fast_device_sustains_every_stage() {
        let preset = RecommendedPreset { quality: Quality::High, fish: MOST_FISH * 3 / 4_000 * 1_000, fps: 60 };
        assert_eq!(outcome(&run_stages([4.0, 3.0, 2.0], 0.05, 0.0)), ([Some(MOST_FISH); 2], preset));
    }

    #[test]
    fn a_weak_gpu_gives_up_quality_and_then_finds_its_fish() {
        let ladder = run_stages([30.0, 11.0, 6.0], 0.4, 0.0);
        let preset = RecommendedPreset { quality: Quality::Medium, fish: 7_000, fps: 60 };
        assert_eq!(outcome(&ladder), ([Some(10_000), Some(50_000)], preset));
        assert_eq!(ladder.current.fish, 75_000, "it stops at the first stage that misses 30");
    }

    #[test]
    fn a_good_average_with_stutters_is_not_sustained() {
        let ladder = run_stages([4.0, 3.0, 2.0], 0.05, 20.0);
        assert!(ladder.stages.iter().all(|stage| stage.fps > 58.5));
        assert_eq!(outcome(&ladder).0, [None, Some(MOST_FISH)]);
    }

    #[test]
    fn a_hopeless_device_is_told_so_after_three_stages() {
        let ladder = run_stages([200.0, 100.0, 50.0], 1.0, 0.0);
        assert_eq!(outcome(&ladder), ([None; 2], RecommendedPreset { quality: Quality::Low, fish: 2_000, fps: 30 }));
        assert_eq!(ladder.stages.len(), 3);
    }
}
