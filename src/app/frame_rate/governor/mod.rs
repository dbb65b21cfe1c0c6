//! The governor: turns down what holds the frame up, and turns it up again while there is time to spare.
//!
//! Where the player has left quality or fish automatic, it goes on up to what the device holds. `docs/frame-rate.md`
//! explains the rules.

mod futile_cuts;
mod heat;
mod knob_record;
mod level;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use futile_cuts::FutileCuts;
use heat::HeatRelief;
use knob_record::KnobRecord;
pub use level::GovernorLimits;
use level::{scale_fish, Knob, QualityLevel, FISH_GROWTH};

use super::load::{trusted_gpu_time, Bottleneck, FrameLoad, LoadMeter};
use crate::app::store::{Quality, Settings};
use crate::app::viewport::FrameTimings;
use crate::view::renderer::RenderQuality;

/// Frames are judged together, in windows of at least this many seconds and frames.
const WINDOW: (f32, f32) = (0.5, 3.0);
/// These frames after a change are not judged: buffers are reallocated, and GPU timers lag.
const SETTLING_FRAMES: u8 = 4;
/// A cut has helped if frames then take less than this share of what they did. All cuts together must do better, since
/// over so many windows the scene alone can do as much.
const HELPED: f32 = 0.92;
const HELPED_IN_ALL: f32 = 0.75;
/// Frames that turn slow within this many seconds of a raise undo it at once.
const UNDO_SECONDS: f64 = 3.0;
/// The steady windows before a raise: if measurements say that it fits, and if only trying can tell.
const STEADY_WINDOWS: (u32, u32) = (3, 8);
/// The share of a frame that the fish may take as the automatic choice adds more, on a desktop and on a phone.
const FISH_BUDGET: (f32, f32) = (0.45, 0.35);
/// Extra fish are thinned, with no frame dropped yet, if they take this many times their share for this many windows.
const CROWDED: (f32, u32) = (1.4, 10);
/// Fish beyond this many must fit the pace of a faster display too, up to `FASTEST_PACE` seconds a frame.
const PLENTY_OF_FISH: u32 = 30_000;
const FASTEST_PACE: f32 = 1.0 / 144.0;
/// What the device holds is the median of at least and at most this many of the latest windows of play.
const HELD_WINDOWS: (usize, usize) = (40, 120);

#[derive(Clone, Copy, Debug)]
pub struct FrameSample {
    /// Seconds from the start of this frame to the start of the next.
    pub interval: f32,
    /// The seconds a frame to hold.
    pub target: f32,
    pub timings: FrameTimings,
    /// From 0 to 6, as Android numbers it.
    pub thermal_status: u8,
    /// Whether the player is in control of a diver. Other frames say little about what the device holds.
    pub is_playing: bool,
}

pub struct Governor {
    limits: GovernorLimits,
    level: QualityLevel,
    knobs: [KnobRecord; 4],
    heat: HeatRelief,
    /// Seconds of frames seen.
    clock: f64,
    meter: LoadMeter,
    frames_to_skip: u8,
    slow_windows: u32,
    steady_windows: u32,
    /// The last cut and the load before it, until the next window shows what it saved.
    last_cut: Option<(Knob, FrameLoad)>,
    /// While frames are slow: where the cuts began, and where the last one that helped led.
    descent: Option<[Checkpoint; 2]>,
    futile: Option<FutileCuts>,
    /// The recent peaks of seconds a frame for one fish, and on the GPU. Raises must fit these, not a quiet moment.
    peak_per_fish: f32,
    peak_gpu: Option<f32>,
    /// The shortest seconds a frame of late, which stands in for the display's rate.
    pace: f32,
    /// How many windows in a row the fish have been well over their share of the frame.
    crowded_windows: u32,
    /// Whether to try a higher quality at the next break in play, where the change is not seen.
    wants_higher_quality: bool,
    recent_levels: VecDeque<(Quality, u32)>,
}

#[derive(Clone, Copy)]
struct Checkpoint {
    level: QualityLevel,
    interval: f32,
}

impl Governor {
    pub fn new(limits: GovernorLimits) -> Self {
        Self {
            limits,
            level: QualityLevel::initial(&limits),
            knobs: Knob::ALL.map(KnobRecord::new),
            heat: HeatRelief::default(),
            clock: 0.0,
            meter: LoadMeter::default(),
            frames_to_skip: SETTLING_FRAMES,
            slow_windows: 0,
            steady_windows: 0,
            last_cut: None,
            descent: None,
            futile: None,
            peak_per_fish: 0.0,
            peak_gpu: None,
            pace: f32::INFINITY,
            crowded_windows: 0,
            wants_higher_quality: false,
            recent_levels: VecDeque::with_capacity(HELD_WINDOWS.1 + 1),
        }
    }

    /// Starts afresh, but for the heat, if `limits` are new.
    pub fn set_limits(&mut self, limits: GovernorLimits) {
        if self.limits != limits {
            *self = Self { heat: std::mem::take(&mut self.heat), ..Self::new(limits) };
        }
    }

    /// Whether there is any knob that it may turn.
    pub fn is_active(&self) -> bool {
        Knob::ALL.into_iter().any(|knob| self.limits.may_turn(knob))
    }

    pub fn render_quality(&self) -> RenderQuality {
        let quality = self.level.render_quality();
        let relief = if self.limits.may_turn(Knob::Resolution) { self.heat.scale_factor() } else { 1.0 };
        RenderQuality { scale: (quality.scale * relief).max(quality.scale.min(0.5)), ..quality }
    }

    pub fn fish_count(&self) -> u32 {
        match self.limits.may_turn(Knob::Fish) && self.heat.is_shedding() {
            true => scale_fish(self.level.fish, self.heat.fish_factor()),
            false => self.level.fish,
        }
    }

    /// Takes what the device has held in play as the automatic choice, and returns the limits with that in them.
    pub fn remember(&mut self) -> GovernorLimits {
        if self.recent_levels.len() >= HELD_WINDOWS.0 {
            let (mut qualities, mut fish): (Vec<_>, Vec<_>) = self.recent_levels.drain(..).unzip();
            let middle = fish.len() / 2;
            if self.limits.auto_quality {
                self.limits.quality = *qualities.select_nth_unstable_by_key(middle, |&quality| quality as u8).1;
            }
            if self.limits.auto_fish {
                self.limits.fish = *fish.select_nth_unstable(middle).1;
            }
        }
        self.limits
    }

    /// Records one frame, and at the end of a window may turn a knob.
    pub fn observe(&mut self, sample: FrameSample) {
        let seconds = sample.interval.min(1.0);
        self.clock += f64::from(seconds);
        if self.heat.update(seconds, sample.thermal_status) {
            self.change_to(self.level);
        }
        if !sample.is_playing && std::mem::take(&mut self.wants_higher_quality) {
            self.raise(Knob::Quality);
        }
        if self.frames_to_skip > 0 {
            return self.frames_to_skip -= 1;
        }
        self.meter.add(sample.interval, sample.timings);
        if self.meter.spans(WINDOW.0, WINDOW.1) {
            let load = std::mem::take(&mut self.meter).mean();
            self.judge(load, &sample);
        }
    }

    fn judge(&mut self, load: FrameLoad, sample: &FrameSample) {
        let target = sample.target;
        self.learn(&load, sample);
        self.slow_windows = if load.is_slow(target) { self.slow_windows + 1 } else { 0 };
        self.steady_windows = if load.is_steady(target) { self.steady_windows + 1 } else { 0 };
        if self.slow_windows == 0 {
            self.descent = None;
            if self.crowded_windows >= CROWDED.1 {
                self.crowded_windows = 0;
                self.change_to(QualityLevel { fish: scale_fish(self.level.fish, FISH_GROWTH.recip()), ..self.level });
            } else if let Some(knob) = self.knob_to_raise(&load, sample) {
                match knob == Knob::Quality && self.is_beyond_settings(knob) {
                    true => self.wants_higher_quality = true,
                    false => self.raise(knob),
                }
            }
            return;
        }
        self.wants_higher_quality = false;
        let is_on_trial =
            |&knob: &Knob| self.record(knob).since_raise(self.clock).is_some_and(|age| age < UNDO_SECONDS);
        let suspects = self.suspects(&load, target);
        if let Some(knob) = Knob::ALL.into_iter().filter(is_on_trial).find(|knob| suspects.contains(knob)) {
            self.cut(knob, 1.0 / FISH_GROWTH.powi(3), load);
        } else if suspects.is_empty() && self.descent.is_none() {
            // One odd window among these must not start a descent.
            self.slow_windows = 0;
        } else if self.slow_windows >= 2 {
            self.cut_the_best(suspects, load, target);
        }
    }

    fn learn(&mut self, load: &FrameLoad, sample: &FrameSample) {
        /// Peaks halve in about 70 windows.
        const PEAK_DECAY: f32 = 0.99;
        if let Some((knob, before)) = self.last_cut.take() {
            // Under vsync a cut can save time that the frame time does not show. A timer does.
            let on_gpu = load.timings.gpu.zip(before.timings.gpu).map_or(0.0, |(now, before)| 1.0 - now / before);
            self.knobs[knob as usize].learn(on_gpu.max(1.0 - load.interval / before.interval));
            self.peak_gpu = None;
        }
        self.peak_per_fish = (load.timings.fish / self.fish_count() as f32).max(self.peak_per_fish * PEAK_DECAY);
        self.peak_gpu = load.timings.gpu.map(|gpu| gpu.max(self.peak_gpu.unwrap_or(0.0) * PEAK_DECAY));
        self.pace = load.interval.min(self.pace * 1.001).max(FASTEST_PACE);
        let is_crowded =
            self.has_extra_fish() && load.timings.fish > CROWDED.0 * self.fish_budget(self.level.fish, sample.target);
        self.crowded_windows = if is_crowded { self.crowded_windows + 1 } else { 0 };
        if sample.is_playing && sample.thermal_status < 2 {
            self.recent_levels.push_front((self.level.quality, self.level.fish));
            self.recent_levels.truncate(HELD_WINDOWS.1);
        }
    }

    /// The knobs that could make these slow frames faster.
    fn suspects(&self, load: &FrameLoad, target: f32) -> &'static [Knob] {
        match load.bottleneck(target, self.limits.is_phone) {
            Bottleneck::Gpu => &Knob::ALL,
            Bottleneck::Fish => &[Knob::Fish],
            // Busy flock threads can take the processor from the frame's.
            Bottleneck::Processor | Bottleneck::Display if load.timings.fish > 0.5 * load.interval => &[Knob::Fish],
            Bottleneck::Processor | Bottleneck::Display => &[],
        }
    }

    /// Cuts the suspect that saves most for the least loss. With none left, it gives back the cuts that did not help.
    fn cut_the_best(&mut self, suspects: &[Knob], load: FrameLoad, target: f32) {
        if self.futile.as_mut().is_some_and(|futile| futile.still_holds(load.interval, self.clock)) {
            return;
        }
        let now = Checkpoint { level: self.level, interval: load.interval };
        let [start, helped] = self.descent.get_or_insert([now; 2]);
        if now.interval < helped.interval * HELPED {
            *helped = now;
        }
        let proven = if now.interval < start.interval * HELPED_IN_ALL { helped.level } else { start.level };
        let can_cut = |&knob: &Knob| self.limits.may_turn(knob) && self.level.lowered(knob, 1.0).is_some();
        let best = suspects.iter().copied().filter(can_cut).max_by(|&a, &b| self.value(a).total_cmp(&self.value(b)));
        if let Some(knob) = best {
            return self.cut(knob, (0.7 * target / load.timings.fish).clamp(0.5, 0.75), load);
        }
        if proven != self.level {
            self.futile = Some(FutileCuts::new(load.interval, self.clock, self.futile.as_ref()));
            self.knobs = Knob::ALL.map(KnobRecord::new);
            self.change_to(proven);
        }
        self.descent = None;
    }

    /// The time that a cut is expected to save, against how much a player would miss what it takes.
    fn value(&self, knob: Knob) -> f32 {
        let loss = match knob {
            Knob::Resolution => 1.0 + 0.5 * f32::from(self.level.scale_cuts),
            Knob::Multisampling => 1.0,
            Knob::Quality => 3.0,
            Knob::Fish if self.has_extra_fish() => 0.25,
            Knob::Fish => 1.5,
        };
        self.record(knob).saving / loss
    }

    /// Of the knobs that are ready to go up, the one whose cut was worth least.
    fn knob_to_raise(&self, load: &FrameLoad, sample: &FrameSample) -> Option<Knob> {
        let is_ready = |&knob: &Knob| {
            let Some(raised) = self.level.raised(knob, &self.limits) else { return false };
            let is_waiting = knob == Knob::Quality && self.wants_higher_quality;
            if is_waiting
                || sample.thermal_status >= 2
                || !self.record(knob).may_raise_to(raised.position(knob), self.clock)
            {
                return false;
            }
            // The automatic choice goes higher only in play, on a cool device, with nothing else given up.
            let is_whole = self.level.scale_cuts == 0 && self.level.sample_cuts == 0 && !self.heat.is_shedding();
            if self.is_beyond_settings(knob) && !(sample.is_playing && is_whole) {
                return false;
            }
            match self.fits(knob, &raised, load, sample.target) {
                Some(fits) => fits && self.steady_windows >= STEADY_WINDOWS.0,
                None => self.steady_windows >= STEADY_WINDOWS.1,
            }
        };
        Knob::ALL.into_iter().filter(is_ready).min_by(|&a, &b| self.value(a).total_cmp(&self.value(b)))
    }

    /// Whether `raised` would fit in a frame, if measurements can tell. The frame time cannot: vsync hides spare time.
    fn fits(&self, knob: Knob, raised: &QualityLevel, load: &FrameLoad, target: f32) -> Option<bool> {
        let is_extra = self.is_beyond_settings(knob);
        let (mut frame, mut gpu_share) = (target, if is_extra { 0.8 } else { 0.95 });
        if knob == Knob::Fish {
            let mut budget = 0.75 * target;
            if self.limits.auto_fish && raised.fish > Settings::DEFAULT_FISH {
                (frame, budget) = (self.frame_for(raised.fish, target), self.fish_budget(raised.fish, target));
            }
            if self.peak_per_fish * raised.fish as f32 > budget || load.timings.processor > 0.8 * frame {
                return Some(false);
            }
        }
        let mut gpu = trusted_gpu_time(self.peak_gpu, self.limits.is_phone);
        // A phone that holds more than its usual quality only just would soon be hot.
        if self.limits.is_phone && is_extra && knob == Knob::Quality && raised.quality == Quality::High {
            (gpu, gpu_share) = (self.peak_gpu.or(Some(f32::INFINITY)), 0.4);
        }
        let cost = if knob == Knob::Fish { 0.02 } else { self.record(knob).saving };
        gpu.map(|gpu| gpu / (1.0 - cost) < gpu_share * frame)
    }

    /// Whether the automatic choice has added fish.
    fn has_extra_fish(&self) -> bool {
        self.limits.auto_fish && self.level.fish > Settings::DEFAULT_FISH
    }

    /// The seconds a frame that this many fish, chosen automatically, must fit in.
    fn frame_for(&self, fish: u32, target: f32) -> f32 {
        if fish > PLENTY_OF_FISH {
            self.pace.min(target)
        } else {
            target
        }
    }

    /// The seconds of each frame that this many fish, chosen automatically, may take.
    fn fish_budget(&self, fish: u32, target: f32) -> f32 {
        self.frame_for(fish, target) * if self.limits.is_phone { FISH_BUDGET.1 } else { FISH_BUDGET.0 }
    }

    /// Whether a raise of this knob goes beyond the settings, and is not the return of something that was cut.
    fn is_beyond_settings(&self, knob: Knob) -> bool {
        self.level.position(knob) >= QualityLevel::initial(&self.limits).position(knob)
    }

    fn cut(&mut self, knob: Knob, fish_kept: f32, load: FrameLoad) {
        if let Some(lowered) = self.level.lowered(knob, fish_kept) {
            self.knobs[knob as usize].cut(self.clock);
            self.change_to(lowered);
            self.last_cut = Some((knob, load));
        }
    }

    fn raise(&mut self, knob: Knob) {
        if let Some(raised) = self.level.raised(knob, &self.limits) {
            self.knobs[knob as usize].raised(self.clock, raised.position(knob));
            self.change_to(raised);
        }
    }

    fn change_to(&mut self, level: QualityLevel) {
        (self.level, self.meter) = (level, LoadMeter::default());
        (self.frames_to_skip, self.steady_windows) = (SETTLING_FRAMES, 0);
        let (RenderQuality { scale, samples, .. }, fish) = (self.render_quality(), self.fish_count());
        log::info!("governor: {:?} quality, scale {scale:.2}, {samples} samples, {fish} fish", level.quality);
    }

    fn record(&self, knob: Knob) -> &KnobRecord {
        &self.knobs[knob as usize]
    }
}
