//! Trades pixels and fish for a steady frame, and wins them back when there is time to spare.

use super::store::Settings;

/// The frames of this many seconds are judged together.
const PERIOD_SECONDS: f32 = 1.0;
/// A frame is late if it takes this many times as long as it should. A period is slow if this share of its frames are.
const LATE: f32 = 1.2;
const SLOW_SHARE: f32 = 0.15;
/// The fish are to blame if flocking takes this share of the time that a frame should.
const FISH_BUDGET: f32 = 0.3;
/// Each cut leaves this share of the picture's width, or of the fish.
const SCALE_STEP: f32 = 0.88;
const FISH_STEP: f32 = 0.75;
const MAX_SCALE_CUTS: u8 = 5;
/// After this many steady periods a cut is taken back. The wait doubles whenever that proves a mistake.
const PATIENCE: (u16, u16) = (4, 256);

/// One frame's times, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct FrameTimes {
    /// From the start of one frame to that of the next.
    pub whole: f32,
    /// What that should be.
    pub target: f32,
    /// The part that went into flocking.
    pub flocking: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Pixels,
    Fish,
}

#[derive(Default)]
struct Period {
    seconds: f32,
    flocking: f32,
    frames: f32,
    late: f32,
}

/// The cuts in force. It starts with none.
#[derive(Default)]
pub struct Governor {
    /// The latest is last.
    cuts: Vec<Cut>,
    period: Period,
    steady_periods: u16,
    /// Whether the latest change took a cut back.
    on_trial: bool,
    patience: u16,
}

impl Governor {
    /// Multiplies the picture's width and height.
    pub fn scale(&self) -> f32 {
        SCALE_STEP.powi(self.count(Cut::Pixels).into())
    }

    /// What is left of the fish that the player `wanted`. A match never has fewer than the least that they can choose.
    pub fn fish(&self, wanted: u32) -> u32 {
        ((wanted as f32 * FISH_STEP.powi(self.count(Cut::Fish).into())) as u32).max(*Settings::FISH.start() as u32)
    }

    /// Takes in one frame.
    pub fn observe(&mut self, times: FrameTimes, wanted_fish: u32) {
        let period = &mut self.period;
        // One stall, as when a level arrives, must not fill a period by itself.
        period.seconds += times.whole.min(PERIOD_SECONDS / 10.0);
        period.flocking += times.flocking;
        period.frames += 1.0;
        period.late += f32::from(times.whole > times.target * LATE);
        if period.seconds >= PERIOD_SECONDS {
            let Period { flocking, frames, late, .. } = std::mem::take(period);
            if late > frames * SLOW_SHARE {
                self.cut(flocking / frames > times.target * FISH_BUDGET, wanted_fish);
            } else {
                self.relent();
            }
        }
    }

    fn cut(&mut self, blame_fish: bool, wanted_fish: u32) {
        if std::mem::take(&mut self.on_trial) {
            self.patience = (self.patience.max(PATIENCE.0) * 2).min(PATIENCE.1);
        }
        self.steady_periods = 0;
        let fish = (f64::from(self.fish(wanted_fish)) > *Settings::FISH.start()).then_some(Cut::Fish);
        let pixels = (self.count(Cut::Pixels) < MAX_SCALE_CUTS).then_some(Cut::Pixels);
        self.cuts.extend(if blame_fish { fish.or(pixels) } else { pixels.or(fish) });
    }

    fn relent(&mut self) {
        self.steady_periods += 1;
        if self.steady_periods >= self.patience.max(PATIENCE.0) {
            if self.on_trial {
                self.patience = 0;
            }
            (self.steady_periods, self.on_trial) = (0, self.cuts.pop().is_some());
        }
    }

    fn count(&self, kind: Cut) -> u8 {
        self.cuts.iter().filter(|&&cut| cut == kind).count() as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TARGET: f32 = 1.0 / 60.0;
    const FISH: u32 = 20_000;

    /// Plays on a device that takes these seconds for a full picture and for a fish, behind a 60 Hz display.
    /// Returns the share of frames that were late.
    fn play(governor: &mut Governor, seconds: f32, picture: f32, fish: f32) -> f32 {
        let (mut clock, mut frames, mut late) = (0.0, 0.0, 0.0);
        while clock < seconds {
            let flocking = governor.fish(FISH) as f32 * fish;
            let whole = ((flocking + 0.004).max(picture * governor.scale().powi(2)) / TARGET).ceil() * TARGET;
            governor.observe(FrameTimes { whole, target: TARGET, flocking }, FISH);
            (clock, frames, late) = (clock + whole, frames + 1.0, late + f32::from(whole > TARGET * 1.5));
        }
        late / frames
    }

    #[test]
    fn a_weak_gpu_loses_pixels_but_no_fish_and_then_holds_steady() {
        let mut governor = Governor::default();
        play(&mut governor, 10.0, 0.03, 1e-7);
        assert!(play(&mut governor, 300.0, 0.03, 1e-7) < 0.015);
        assert_eq!(governor.fish(FISH), FISH);
        assert!((0.65..0.75).contains(&governor.scale()), "{}", governor.scale());
    }

    #[test]
    fn a_weak_processor_loses_fish_but_no_pixels() {
        let mut governor = Governor::default();
        play(&mut governor, 10.0, 0.01, 2e-6);
        assert!(play(&mut governor, 300.0, 0.01, 2e-6) < 0.015);
        assert_eq!(governor.scale(), 1.0);
        assert!((4_500..6_400).contains(&governor.fish(FISH)), "{}", governor.fish(FISH));
    }

    #[test]
    fn a_hopeless_device_keeps_enough_fish_and_gets_all_back_when_it_cools() {
        let mut governor = Governor::default();
        play(&mut governor, 120.0, 0.2, 2e-5);
        assert_eq!(governor.fish(FISH), 2_000);
        assert!(governor.scale() > 0.5);
        play(&mut governor, 90.0, 0.01, 1e-7);
        assert_eq!((governor.fish(FISH), governor.scale()), (FISH, 1.0));
    }

    #[test]
    fn one_stall_costs_nothing() {
        let mut governor = Governor::default();
        governor.observe(FrameTimes { whole: 5.0, target: TARGET, flocking: 0.0 }, FISH);
        play(&mut governor, 2.0, 0.01, 1e-7);
        assert_eq!(governor.scale(), 1.0);
    }
}
