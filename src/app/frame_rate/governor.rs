//! Dynamic resolution and fish count: lowers either to hold the frame rate, and restores them when there is time to
//! spare.

use crate::app::store::Settings;

/// Frames are judged together, in windows of this length.
const WINDOW_SECONDS: f32 = 1.0;
/// A frame is late if it takes `LATE_FACTOR` times its target. A window is slow if more than `SLOW_FRACTION` of its
/// frames are late.
const LATE_FACTOR: f32 = 1.2;
const SLOW_FRACTION: f32 = 0.15;
/// In a slow window, fish are cut before resolution if flocking takes more than this fraction of the target frame time.
const FLOCKING_BUDGET: f32 = 0.3;
/// Each cut multiplies the render width and height, or the fish count, by its step.
const SCALE_STEP: f32 = 0.88;
const FISH_STEP: f32 = 0.75;
const MAX_SCALE_CUTS: u8 = 5;
/// The least and the most steady windows to wait before undoing a cut. The wait doubles each time that undoing one
/// makes frames late again.
const RESTORE_DELAY_WINDOWS: (u16, u16) = (4, 256);

/// One frame's timings, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct FrameSample {
    /// From the start of this frame to the start of the next.
    pub total: f32,
    /// The frame time that the frame cap asks for.
    pub target: f32,
    /// The part of `total` that was spent on flocking.
    pub flocking: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum QualityCut {
    Resolution,
    Fish,
}

#[derive(Default)]
struct SampleWindow {
    seconds: f32,
    flocking: f32,
    frames: f32,
    late_frames: f32,
}

/// Decides how much resolution and how many fish to give up. The default gives up nothing.
#[derive(Default)]
pub struct Governor {
    /// A stack: the latest cut is the first to be undone.
    cuts: Vec<QualityCut>,
    window: SampleWindow,
    steady_windows: u16,
    /// Whether the latest change undid a cut.
    just_restored: bool,
    restore_delay: u16,
}

impl Governor {
    /// The factor for the 3D view's width and height, at most 1.
    pub fn resolution_scale(&self) -> f32 {
        SCALE_STEP.powi(self.count(QualityCut::Resolution).into())
    }

    /// How many of the `wanted` fish to simulate: never fewer than the lowest setting.
    pub fn fish_count(&self, wanted: u32) -> u32 {
        ((wanted as f32 * FISH_STEP.powi(self.count(QualityCut::Fish).into())) as u32)
            .max(*Settings::FISH.start() as u32)
    }

    /// Records one frame. At the end of a window, makes a cut or considers undoing one.
    pub fn observe(&mut self, sample: FrameSample, wanted_fish: u32) {
        let window = &mut self.window;
        // One stall, as when a level is uploaded, must not fill a window by itself.
        window.seconds += sample.total.min(WINDOW_SECONDS / 10.0);
        window.flocking += sample.flocking;
        window.frames += 1.0;
        window.late_frames += f32::from(sample.total > sample.target * LATE_FACTOR);
        if window.seconds >= WINDOW_SECONDS {
            let SampleWindow { flocking, frames, late_frames, .. } = std::mem::take(window);
            if late_frames > frames * SLOW_FRACTION {
                self.cut(flocking / frames > sample.target * FLOCKING_BUDGET, wanted_fish);
            } else {
                self.restore_if_steady();
            }
        }
    }

    fn cut(&mut self, blame_fish: bool, wanted_fish: u32) {
        if std::mem::take(&mut self.just_restored) {
            self.restore_delay = (self.restore_delay.max(RESTORE_DELAY_WINDOWS.0) * 2).min(RESTORE_DELAY_WINDOWS.1);
        }
        self.steady_windows = 0;
        let fish = (f64::from(self.fish_count(wanted_fish)) > *Settings::FISH.start()).then_some(QualityCut::Fish);
        let resolution = (self.count(QualityCut::Resolution) < MAX_SCALE_CUTS).then_some(QualityCut::Resolution);
        self.cuts.extend(if blame_fish { fish.or(resolution) } else { resolution.or(fish) });
    }

    fn restore_if_steady(&mut self) {
        self.steady_windows += 1;
        if self.steady_windows >= self.restore_delay.max(RESTORE_DELAY_WINDOWS.0) {
            if self.just_restored {
                self.restore_delay = 0;
            }
            (self.steady_windows, self.just_restored) = (0, self.cuts.pop().is_some());
        }
    }

    fn count(&self, kind: QualityCut) -> u8 {
        self.cuts.iter().filter(|&&cut| cut == kind).count() as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TARGET: f32 = 1.0 / 60.0;
    const FISH: u32 = 20_000;

    /// Simulates a device with a 60 Hz display that takes `render_seconds` for a full-resolution frame and `fish`
    /// seconds for each fish. Returns the fraction of frames that were late.
    fn simulate(governor: &mut Governor, seconds: f32, render_seconds: f32, fish: f32) -> f32 {
        let (mut clock, mut frames, mut late) = (0.0, 0.0, 0.0);
        while clock < seconds {
            let flocking = governor.fish_count(FISH) as f32 * fish;
            let total =
                ((flocking + 0.004).max(render_seconds * governor.resolution_scale().powi(2)) / TARGET).ceil() * TARGET;
            governor.observe(FrameSample { total, target: TARGET, flocking }, FISH);
            (clock, frames, late) = (clock + total, frames + 1.0, late + f32::from(total > TARGET * 1.5));
        }
        late / frames
    }

    #[test]
    fn a_weak_gpu_loses_pixels_but_no_fish_and_then_holds_steady() {
        let mut governor = Governor::default();
        simulate(&mut governor, 10.0, 0.03, 1e-7);
        assert!(simulate(&mut governor, 300.0, 0.03, 1e-7) < 0.015);
        assert_eq!(governor.fish_count(FISH), FISH);
        assert!((0.65..0.75).contains(&governor.resolution_scale()), "{}", governor.resolution_scale());
    }

    #[test]
    fn a_weak_processor_loses_fish_but_no_pixels() {
        let mut governor = Governor::default();
        simulate(&mut governor, 10.0, 0.01, 2e-6);
        assert!(simulate(&mut governor, 300.0, 0.01, 2e-6) < 0.015);
        assert_eq!(governor.resolution_scale(), 1.0);
        assert!((4_500..6_400).contains(&governor.fish_count(FISH)), "{}", governor.fish_count(FISH));
    }

    #[test]
    fn a_hopeless_device_keeps_enough_fish_and_gets_all_back_when_it_cools() {
        let mut governor = Governor::default();
        simulate(&mut governor, 120.0, 0.2, 2e-5);
        assert_eq!(governor.fish_count(FISH), 2_000);
        assert!(governor.resolution_scale() > 0.5);
        simulate(&mut governor, 90.0, 0.01, 1e-7);
        assert_eq!((governor.fish_count(FISH), governor.resolution_scale()), (FISH, 1.0));
    }

    #[test]
    fn one_stall_costs_nothing() {
        let mut governor = Governor::default();
        governor.observe(FrameSample { total: 5.0, target: TARGET, flocking: 0.0 }, FISH);
        simulate(&mut governor, 2.0, 0.01, 1e-7);
        assert_eq!(governor.resolution_scale(), 1.0);
    }
}
