//! The benchmark's JSON report. `docs/commands.md` explains each field.

use nanoserde::SerJson;

use super::drawing_log::{TriangleCounts, Workload};
use crate::app::frame_rate::{Bottleneck, FrameLoad};
use crate::app::platform::IS_PHONE;
use crate::app::profiler::counters::{
    BATTERY, BATTERY_TEMPERATURE, CHARGING, DRAW_CALLS, GPU_PREFIX, REFRESH_RATE, THERMAL_STATUS, TRIANGLES,
};
use crate::app::store::{FrameCap, Quality, Settings};
use crate::engine::profile::{counter_means, FrameHistory, FrameTimeStats, ScopeCost};

/// A frame rate is sustained if the mean rate reaches the first fraction of it, and the 99th-percentile frame takes at
/// most the second multiple of its frame time.
const SUSTAINED: (f32, f32) = (0.97, 2.05);
/// A stage lists this many of the most expensive profiler scopes.
const MAX_SCOPES: usize = 24;

/// The whole report. The first seven fields are those of the last stage.
#[derive(Clone, Debug, SerJson)]
#[nserde(serialize_none_as_null)]
pub struct BenchmarkReport {
    pub fish: u32,
    pub frames: usize,
    pub frame_ms: FramePercentiles,
    pub draw_calls: Option<u32>,
    pub triangles: Option<TriangleCounts>,
    pub canvas: Option<[u32; 2]>,
    pub workload: Option<Workload>,
    pub renderer: Option<String>,
    pub gl_version: Option<String>,
    pub device: String,
    pub game_version: String,
    pub window: [u32; 2],
    pub mode: String,
    pub level: String,
    pub bots: usize,
    pub machines: usize,
    pub fish_at_60: Option<u32>,
    pub fish_at_30: Option<u32>,
    pub preset: RecommendedPreset,
    pub limit: Option<DeviceLimit>,
    /// One sentence about `limit`, in the player's language.
    pub verdict: String,
    /// The length that an endurance run was asked for.
    pub endurance_seconds: Option<f32>,
    pub stages: Vec<StageReport>,
}

/// What keeps a device from holding its frame rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceLimit {
    Gpu,
    /// The processor, moving the fish.
    Fish,
    /// The processor, at anything else.
    Processor,
    Display,
    /// The mean rate is held, but too many frames are long.
    Stutter,
    Heat,
    /// It slows down over an endurance run, and reports no heat.
    Slowdown,
}

#[derive(Clone, Copy, Debug, Default, SerJson)]
pub struct FramePercentiles {
    pub p50: f32,
    pub p99: f32,
}

/// The settings that the benchmark recommends for the device.
#[derive(Clone, Copy, Debug, PartialEq, SerJson)]
pub struct RecommendedPreset {
    pub quality: Quality,
    pub fish: u32,
    pub fps: u32,
}

#[derive(Clone, Debug, SerJson)]
#[nserde(serialize_none_as_null)]
pub struct StageReport {
    pub fish: u32,
    pub quality: Quality,
    pub frames: usize,
    pub fps: f32,
    pub frame_ms: FramePercentiles,
    pub draw_calls: Option<u32>,
    pub triangles: Option<u32>,
    pub thermal_status: Option<u32>,
    pub battery_percent: Option<u32>,
    pub battery_celsius: Option<f32>,
    pub is_charging: Option<bool>,
    pub refresh_hz: Option<u32>,
    /// From the start of the first stage to the end of this one.
    pub end_seconds: f32,
    pub limit: Option<DeviceLimit>,
    pub systems: Vec<ScopeTiming>,
    pub gpu_passes: Option<Vec<GpuPassTiming>>,
}

#[derive(Clone, Debug, SerJson)]
pub struct ScopeTiming {
    pub name: String,
    pub thread: String,
    pub ms: f32,
}

#[derive(Clone, Debug, SerJson)]
pub struct GpuPassTiming {
    pub name: String,
    pub ms: f32,
}

impl BenchmarkReport {
    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        self.serialize_json()
    }
}

impl StageReport {
    /// Summarises a stage from its frame times. The stage's frames are the last ones in `history`, as far as that
    /// reaches back.
    pub(super) fn new(fish: u32, quality: Quality, milliseconds: &[f32], history: &FrameHistory) -> Self {
        let (times, frames) = (FrameTimeStats::of(milliseconds.iter().copied()), history.recent(milliseconds.len()));
        let highest = |name| frames.clone().filter_map(|frame| frame.counter(name)).reduce(f32::max);
        let most = |name| highest(name).map(|value| value.round() as u32);
        let system = |cost: ScopeCost| ScopeTiming {
            name: cost.name.to_owned(),
            thread: cost.thread_name.to_owned(),
            ms: cost.mean,
        };
        let pass =
            |(name, ms): (&str, f32)| Some(GpuPassTiming { name: name.strip_prefix(GPU_PREFIX)?.to_owned(), ms });
        let passes = Vec::from_iter(counter_means(frames.clone()).into_iter().filter_map(pass));
        Self {
            fish,
            quality,
            frames: milliseconds.len(),
            fps: times.map(|times| times.rate()).filter(|rate| rate.is_finite()).unwrap_or(0.0),
            frame_ms: times.map(|FrameTimeStats { p50, p99, .. }| FramePercentiles { p50, p99 }).unwrap_or_default(),
            draw_calls: most(DRAW_CALLS),
            triangles: most(TRIANGLES),
            thermal_status: most(THERMAL_STATUS),
            battery_percent: most(BATTERY),
            battery_celsius: highest(BATTERY_TEMPERATURE),
            is_charging: highest(CHARGING).map(|value| value > 0.0),
            refresh_hz: most(REFRESH_RATE),
            end_seconds: 0.0,
            limit: None,
            systems: ScopeCost::table(frames.clone()).into_iter().take(MAX_SCOPES).map(system).collect(),
            gpu_passes: (!passes.is_empty()).then_some(passes),
        }
    }

    /// Records what kept the stage from sustaining `rate`, if anything did. `load` is the mean of its frames.
    pub(super) fn find_limit(&mut self, load: FrameLoad, rate: f32) {
        self.limit = (!self.sustains(rate.round() as u32)).then(|| match load.bottleneck(rate.recip(), IS_PHONE) {
            _ if self.fps >= rate * SUSTAINED.0 => DeviceLimit::Stutter,
            Bottleneck::Gpu => DeviceLimit::Gpu,
            Bottleneck::Fish => DeviceLimit::Fish,
            Bottleneck::Processor => DeviceLimit::Processor,
            Bottleneck::Display => DeviceLimit::Display,
        });
    }

    /// Whether the stage ran steadily at `rate` frames per second: see [`SUSTAINED`].
    pub fn sustains(&self, rate: u32) -> bool {
        self.fps >= rate as f32 * SUSTAINED.0 && self.frame_ms.p99 <= 1e3 / rate as f32 * SUSTAINED.1
    }
}

impl RecommendedPreset {
    /// Writes the preset into `settings`. On a device that sustains 60 fps, a higher frame cap is kept.
    pub fn apply(&self, settings: &mut Settings) {
        (settings.quality, settings.fish) = (self.quality, self.fish);
        (settings.auto_quality, settings.auto_fish) = (false, false);
        settings.frame_cap = match (self.fps, settings.frame_cap) {
            (30, _) => FrameCap::Thirty,
            (_, FrameCap::Thirty) => FrameCap::Sixty,
            (_, cap) => cap,
        };
    }
}

impl SerJson for Quality {
    fn ser_json(&self, depth: usize, state: &mut nanoserde::SerJsonState) {
        format!("{self:?}").to_lowercase().ser_json(depth, state);
    }
}

impl SerJson for DeviceLimit {
    fn ser_json(&self, depth: usize, state: &mut nanoserde::SerJsonState) {
        format!("{self:?}").to_lowercase().ser_json(depth, state);
    }
}
