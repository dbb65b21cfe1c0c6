//! What the benchmark found. `docs/profiling.md` explains each field.
#![allow(missing_docs, reason = "the fields are those of the JSON, which the manual lists")]

use nanoserde::SerJson;

use super::ladder::{Ladder, Trial};
use super::Plan;
use crate::app::context::Context;
use crate::app::profiler::counters::{BATTERY, DRAW_CALLS, GPU, REFRESH_RATE, THERMAL_STATUS, TRIANGLES};
use crate::app::store::{FrameCap, Quality, Settings};
use crate::engine::profile::{counter_means, Cost, FrameTimes, History};

/// A rate is held if the mean reaches this share of it, and all but one frame in a hundred take no more than so many times as long.
const HELD: (f32, f32) = (0.97, 2.05);
/// A stage lists this many systems.
const DEAREST: usize = 24;

/// The first four fields are those of the last stage.
#[derive(Clone, Debug, SerJson)]
#[nserde(serialize_none_as_null)]
pub struct Report {
    pub fish: u32,
    pub frames: usize,
    pub frame_ms: Percentiles,
    pub draw_calls: Option<u32>,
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
    pub preset: Preset,
    pub stages: Vec<StageReport>,
}

#[derive(Clone, Copy, Debug, Default, SerJson)]
pub struct Percentiles {
    pub p50: f32,
    pub p99: f32,
}

/// The settings that suit the device.
#[derive(Clone, Copy, Debug, PartialEq, SerJson)]
pub struct Preset {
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
    pub frame_ms: Percentiles,
    pub draw_calls: Option<u32>,
    pub triangles: Option<u32>,
    pub thermal_status: Option<u32>,
    pub battery_percent: Option<u32>,
    pub refresh_hz: Option<u32>,
    pub systems: Vec<System>,
    pub gpu_passes: Option<Vec<Pass>>,
}

#[derive(Clone, Debug, SerJson)]
pub struct System {
    pub name: String,
    pub thread: String,
    pub ms: f32,
}

#[derive(Clone, Debug, SerJson)]
pub struct Pass {
    pub name: String,
    pub ms: f32,
}

impl Report {
    pub(super) fn new(plan: &Plan, ladder: &Ladder, Context { sea, platform, ui, .. }: &Context) -> Self {
        let (last, (renderer, gl_version)) =
            (ladder.stages.last(), sea.driver().map(|it| (it.renderer, it.version)).unzip());
        Self {
            fish: ladder.trial.fish,
            frames: last.map_or(0, |stage| stage.frames),
            frame_ms: last.map(|stage| stage.frame_ms).unwrap_or_default(),
            draw_calls: last.and_then(|stage| stage.draw_calls),
            renderer,
            gl_version,
            device: platform.device_name(),
            game_version: env!("CARGO_PKG_VERSION").to_owned(),
            window: (ui.painter.screen().size() * ui.painter.px_per_dp()).round().as_uvec2().into(),
            mode: plan.setup.mode.clone(),
            level: plan.setup.level.clone(),
            bots: plan.setup.bots,
            machines: plan.machines,
            fish_at_60: ladder.most_fish(60),
            fish_at_30: ladder.most_fish(30),
            preset: ladder.preset(),
            stages: ladder.stages.clone(),
        }
    }

    /// On one line.
    pub fn json(&self) -> String {
        self.serialize_json()
    }
}

impl StageReport {
    /// From the time of each frame. They are the last in `history`, as far as that reaches back.
    pub(super) fn new(Trial { fish, quality }: Trial, milliseconds: &[f32], history: &History) -> Self {
        let (times, frames) = (FrameTimes::of(milliseconds.iter().copied()), history.recent(milliseconds.len()));
        let most = |name| frames.clone().filter_map(|frame| Some(frame.counter(name)?.round() as u32)).max();
        let system = |cost: Cost| System { name: cost.name.to_owned(), thread: cost.lane.to_owned(), ms: cost.mean };
        let pass = |(name, ms): (&str, f32)| Some(Pass { name: name.strip_prefix(GPU)?.to_owned(), ms });
        let passes = Vec::from_iter(counter_means(frames.clone()).into_iter().filter_map(pass));
        Self {
            fish,
            quality,
            frames: milliseconds.len(),
            fps: times.map(|times| times.rate()).filter(|rate| rate.is_finite()).unwrap_or(0.0),
            frame_ms: times.map(|FrameTimes { p50, p99, .. }| Percentiles { p50, p99 }).unwrap_or_default(),
            draw_calls: most(DRAW_CALLS),
            triangles: most(TRIANGLES),
            thermal_status: most(THERMAL_STATUS),
            battery_percent: most(BATTERY),
            refresh_hz: most(REFRESH_RATE),
            systems: Cost::table(frames.clone()).into_iter().take(DEAREST).map(system).collect(),
            gpu_passes: (!passes.is_empty()).then_some(passes),
        }
    }

    /// Whether it ran steadily at so many frames a second.
    pub fn holds(&self, rate: u32) -> bool {
        self.fps >= rate as f32 * HELD.0 && self.frame_ms.p99 <= 1e3 / rate as f32 * HELD.1
    }
}

impl Preset {
    /// A device that holds 60 fps keeps any wish for more.
    pub fn apply(&self, settings: &mut Settings) {
        (settings.quality, settings.fish) = (self.quality, self.fish);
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
