//! Says what limits a device, from the benchmark's stages.

use super::report::{DeviceLimit, StageReport};
use crate::view::strings::Strings;

/// An endurance run has slowed down if its last third has less than this share of the frame rate of its first.
const SLOWED: f32 = 0.9;
/// A rise of the battery's temperature that shows heat where there is no thermal status.
const WARMED_CELSIUS: f32 = 3.0;

/// What limits the device, and the stage that shows it.
pub struct Verdict<'a> {
    pub limit: Option<DeviceLimit>,
    stage: &'a StageReport,
}

impl<'a> Verdict<'a> {
    /// The first stage that fell short at the final quality, or else the one that made the quality fall.
    pub fn of_ladder(stages: &'a [StageReport]) -> Option<Self> {
        let (last, mut failed) = (stages.last()?, stages.iter().filter(|stage| stage.limit.is_some()));
        let stage = failed.clone().find(|stage| stage.quality == last.quality).or(failed.next_back()).unwrap_or(last);
        Some(Self { limit: stage.limit, stage })
    }

    /// Judges by the middle stage of a third, since any one may have been disturbed.
    pub fn of_endurance(stages: &'a [StageReport]) -> Option<Self> {
        let third = stages.len().div_ceil(3);
        let (early, late) = (median(&stages[..third])?, median(&stages[stages.len() - third..])?);
        if late.fps >= early.fps * SLOWED || late.limit.is_none() {
            return Some(Self { limit: late.limit, stage: late });
        }
        let first = &stages[0];
        let has_warmed =
            late.battery_celsius.zip(first.battery_celsius).is_some_and(|(late, first)| late >= first + WARMED_CELSIUS);
        let is_throttled = late.thermal_status > first.thermal_status.or(Some(0)) || late.thermal_status >= Some(2);
        let limit = if has_warmed || is_throttled { DeviceLimit::Heat } else { DeviceLimit::Slowdown };
        let is_slow = |stage: &StageReport| stage.fps < early.fps * SLOWED;
        let onset = stages.windows(2).find(|pair| pair.iter().all(is_slow)).map_or(late, |pair| &pair[0]);
        Some(Self { limit: Some(limit), stage: onset })
    }

    pub fn sentence(&self, strings: &Strings) -> String {
        let key = match self.limit {
            None => "limit-none",
            Some(DeviceLimit::Gpu) => "limit-gpu",
            Some(DeviceLimit::Fish) => "limit-fish",
            Some(DeviceLimit::Processor) => "limit-processor",
            Some(DeviceLimit::Display) => "limit-display",
            Some(DeviceLimit::Stutter) => "limit-stutter",
            Some(DeviceLimit::Heat) => "limit-heat",
            Some(DeviceLimit::Slowdown) => "limit-slowdown",
        };
        let StageReport { fish, fps, quality, end_seconds, .. } = *self.stage;
        let arguments = [
            ("fish", strings.integer(fish.into()).into()),
            ("quality", strings.get(quality.key()).into()),
            ("rate", strings.decimal(fps, usize::from(fps < 10.0)).into()),
            ("minutes", (end_seconds / 60.0).round().max(1.0).into()),
        ];
        strings.format(key, &arguments)
    }
}

fn median(stages: &[StageReport]) -> Option<&StageReport> {
    let mut sorted = Vec::from_iter(stages);
    sorted.sort_by(|a, b| a.fps.total_cmp(&b.fps));
    sorted.get(sorted.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::frame_rate::FrameLoad;
    use crate::app::store::Quality;
    use crate::app::viewport::FrameTimings;
    use crate::engine::profile::FrameHistory;
    use crate::game::built_in::built_in_assets;

    /// A stage whose frames take `milliseconds`, of which the processor, the fish and the GPU are busy for `busy`.
    fn stage(fish: u32, quality: Quality, milliseconds: f32, busy: [f32; 3]) -> StageReport {
        let [processor, fish_seconds, gpu] = busy.map(|milliseconds| milliseconds / 1e3);
        let timings = FrameTimings { processor, fish: fish_seconds, gpu: Some(gpu), ..FrameTimings::default() };
        let mut stage = StageReport::new(fish, quality, &[milliseconds; 100], &FrameHistory::default());
        stage.find_limit(FrameLoad { interval: milliseconds / 1e3, timings }, 60.0);
        stage
    }

    #[test]
    fn the_ladder_names_what_held_up_the_first_stage_that_fell_short() {
        let (high, fine) =
            (stage(2_000, Quality::High, 33.3, [2.0, 1.0, 25.0]), stage(2_000, Quality::Low, 16.7, [2.0; 3]));
        for (busy, limit) in [
            ([3.0, 25.0, 5.0], DeviceLimit::Fish),
            ([25.0, 3.0, 5.0], DeviceLimit::Processor),
            ([3.0, 3.0, 25.0], DeviceLimit::Gpu),
            ([3.0, 3.0, 5.0], DeviceLimit::Display),
        ] {
            let stages = [high.clone(), fine.clone(), stage(5_000, Quality::Low, 33.3, busy)];
            assert_eq!(Verdict::of_ladder(&stages).unwrap().limit, Some(limit));
        }
        let strings = Strings::load(&built_in_assets()).unwrap();
        let sentence = |stages: &[StageReport]| Verdict::of_ladder(stages).unwrap().sentence(&strings);
        assert_eq!(sentence(&[high, fine.clone()]), "The GPU limits this device: 30 fps with 2,000 fish at High.");
        assert!(sentence(&[fine]).starts_with("Nothing limits"));
    }

    #[test]
    fn a_run_that_slows_down_blames_heat_only_if_the_device_reports_it() {
        let run = |slow: std::ops::Range<usize>, thermal_status: Option<u32>| {
            let stages = Vec::from_iter((0..30).map(|index| StageReport {
                thermal_status: thermal_status.map(|status| status * u32::from(index >= 10)),
                ..stage(10_000, Quality::Low, if slow.contains(&index) { 25.0 } else { 16.7 }, [2.0, 2.0, 16.0])
            }));
            Verdict::of_endurance(&stages).unwrap().limit
        };
        assert_eq!(run(15..30, Some(2)), Some(DeviceLimit::Heat));
        assert_eq!([run(15..30, Some(0)), run(15..30, None)], [Some(DeviceLimit::Slowdown); 2]);
        assert_eq!(run(0..30, Some(2)), Some(DeviceLimit::Gpu));
        assert_eq!(run(28..30, Some(2)), None);
    }
}
