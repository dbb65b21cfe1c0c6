//! Which stage comes next, and what the stages so far amount to.

use super::report::{Preset, StageReport};
use crate::app::store::Quality;

/// The numbers of fish.
const RUNGS: [u32; 8] = [2_000, 5_000, 10_000, 20_000, 35_000, 50_000, 75_000, 100_000];
/// A preset asks for this share of the fish that were held, since a phone slows down as it warms up.
const HEADROOM: f32 = 0.75;

/// What one stage tries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub fish: u32,
    pub quality: Quality,
}

pub struct Ladder {
    /// The stage that is on, or the last.
    pub trial: Trial,
    pub stages: Vec<StageReport>,
    is_one_stage: bool,
}

impl Ladder {
    pub fn new(only_fish: Option<u32>, quality: Quality) -> Self {
        let trial = Trial { fish: only_fish.unwrap_or(RUNGS[0]), quality };
        Self { trial, stages: Vec::new(), is_one_stage: only_fish.is_some() }
    }

    /// Takes in the stage that has ended, and says whether there is another.
    ///
    /// If the fewest fish miss 60 fps the picture is to blame, so quality comes down before the fish go up.
    pub fn climb(&mut self, stage: StageReport) -> bool {
        let Trial { fish, quality } = self.trial;
        let next = match quality {
            _ if self.is_one_stage => None,
            Quality::High if fish == RUNGS[0] && !stage.holds(60) => Some(Trial { fish, quality: Quality::Medium }),
            Quality::Medium if fish == RUNGS[0] && !stage.holds(60) => Some(Trial { fish, quality: Quality::Low }),
            _ => RUNGS.into_iter().find(|&more| more > fish && stage.holds(30)).map(|fish| Trial { fish, quality }),
        };
        self.stages.push(stage);
        self.trial = next.unwrap_or(self.trial);
        next.is_some()
    }

    /// At the last quality, with none fewer having failed.
    pub fn most_fish(&self, rate: u32) -> Option<u32> {
        let stages = self.stages.iter().filter(|stage| stage.quality == self.trial.quality);
        stages.take_while(|stage| stage.holds(rate)).last().map(|stage| stage.fish)
    }

    pub fn preset(&self) -> Preset {
        let (fps, held) = self.most_fish(60).map_or((30, self.most_fish(30)), |fish| (60, Some(fish)));
        let thousands = held.map_or(0.0, |fish| fish as f32 * HEADROOM / 1e3);
        Preset { quality: self.trial.quality, fish: (thousands as u32 * 1_000).max(RUNGS[0]), fps }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::profile::History;

    /// Climbs on a device that takes these milliseconds for a picture at each quality, and for a thousand fish.
    fn climb([high, medium, low]: [f32; 3], thousand_fish: f32, stutter: f32) -> Ladder {
        let mut ladder = Ladder::new(None, Quality::High);
        loop {
            let Trial { fish, quality } = ladder.trial;
            let picture = [(Quality::High, high), (Quality::Medium, medium)]
                .iter()
                .find(|it| it.0 == quality)
                .map_or(low, |it| it.1);
            let time = (picture + thousand_fish * fish as f32 / 1e3).max(1e3 / 60.0);
            let frames = Vec::from_iter((0..300).map(|frame| if frame % 60 == 0 { time + stutter } else { time }));
            if !ladder.climb(StageReport::new(ladder.trial, &frames, &History::default())) {
                return ladder;
            }
        }
    }

    fn verdict(ladder: &Ladder) -> ([Option<u32>; 2], Preset) {
        ([60, 30].map(|rate| ladder.most_fish(rate)), ladder.preset())
    }

    #[test]
    fn a_fast_device_holds_every_rung() {
        let preset = Preset { quality: Quality::High, fish: 75_000, fps: 60 };
        assert_eq!(verdict(&climb([4.0, 3.0, 2.0], 0.05, 0.0)), ([Some(100_000); 2], preset));
    }

    #[test]
    fn a_weak_gpu_gives_up_quality_and_then_finds_its_fish() {
        let ladder = climb([30.0, 11.0, 6.0], 0.4, 0.0);
        let preset = Preset { quality: Quality::Medium, fish: 7_000, fps: 60 };
        assert_eq!(verdict(&ladder), ([Some(10_000), Some(50_000)], preset));
        assert_eq!(ladder.trial.fish, 75_000, "it stops at the first rung that misses 30");
    }

    #[test]
    fn a_good_average_with_stutters_does_not_hold() {
        let ladder = climb([4.0, 3.0, 2.0], 0.05, 20.0);
        assert!(ladder.stages.iter().all(|stage| stage.fps > 58.5));
        assert_eq!(verdict(&ladder).0, [None, Some(100_000)]);
    }

    #[test]
    fn a_hopeless_device_is_told_so_after_three_stages() {
        let ladder = climb([200.0, 100.0, 50.0], 1.0, 0.0);
        assert_eq!(verdict(&ladder), ([None; 2], Preset { quality: Quality::Low, fish: 2_000, fps: 30 }));
        assert_eq!(ladder.stages.len(), 3);
    }
}
