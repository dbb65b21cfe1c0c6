//! The device benchmark: replays one fight with more and more fish, until the device cannot keep up, or for ten
//! minutes with the same.

mod config;
mod drawing_log;
mod flythrough;
mod ladder;
mod report;
mod verdict;

use std::sync::Arc;

pub use config::BenchmarkConfig;
use drawing_log::DrawingLog;
use flythrough::{Flythrough, SAMPLE_SECONDS};
use glam::UVec2;
use ladder::{StageConfig, StageLadder};
pub use report::{BenchmarkReport, RecommendedPreset, StageReport};
use verdict::Verdict;

use super::assets::AssetLibrary;
use super::frame_rate::{target_rate, LoadMeter};
use super::platform::RefreshRates;
use super::store::{Quality, Settings};
use super::viewport::{FrameIo, LoadedMatch};
use crate::engine::profile::FrameHistory;
use crate::game::level::Level;
use crate::view::gpu::DriverInfo;
use crate::view::strings::Strings;

/// The seconds, and the frames, that must both pass before a stage is timed, so that the fish have settled.
const WARM_UP: (f32, u32) = (1.5, 4);

const LONGEST_FRAME_SECONDS: f32 = 2.0;

/// The stage that is on the screen.
pub(super) struct StageProgress {
    pub fish: u32,
    pub quality: Quality,
    /// How much of the stage has been timed, or of an endurance run, from 0 to 1.
    pub fraction: f32,
}

/// Runs and times the stages on a loaded level.
pub(super) struct Benchmark {
    library: AssetLibrary,
    level: Arc<Level>,
    player_name: String,
    ladder: StageLadder,
    /// The fight that is on the screen.
    flythrough: Option<Flythrough>,
    /// The next stage's fight, while it fast-forwards. No frame is timed meanwhile.
    next_flythrough: Option<Flythrough>,
    /// The seconds and the frames for which this stage has warmed up.
    warm_up: (f32, u32),
    /// The time of each timed frame of this stage.
    frame_ms: Vec<f32>,
    load: LoadMeter,
    drawing: DrawingLog,
    /// Since the first fight was shown.
    elapsed_seconds: f32,
    /// The frames a second that a stage should sustain.
    target_rate: f32,
    is_finished: bool,
}

impl Benchmark {
    /// The first stage runs at the quality in `settings`, unless `config` has one.
    pub fn new(
        config: &BenchmarkConfig,
        settings: &Settings,
        rates: &RefreshRates,
        loaded: LoadedMatch,
        player_name: &str,
    ) -> Self {
        let as_played = config.endurance_seconds.map(|_| settings);
        let fish = config.fish.or(as_played.map(|settings| settings.fish));
        Self {
            level: loaded.game.level().clone(),
            library: loaded.library,
            player_name: player_name.to_owned(),
            ladder: StageLadder::new(fish, config.quality.unwrap_or(settings.quality)),
            flythrough: None,
            next_flythrough: None,
            warm_up: (0.0, 0),
            frame_ms: Vec::new(),
            load: LoadMeter::default(),
            drawing: DrawingLog::default(),
            elapsed_seconds: 0.0,
            target_rate: target_rate(as_played.and_then(|settings| settings.frame_cap.rate()), rates),
            is_finished: false,
        }
    }

    /// Whether the last stage is over, and the [`report`](Self::report) is complete.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Draws and times one frame. Until the first fight is ready, it draws nothing and returns `None`. `history` is the
    /// profiler's, and an error is a sentence for the player.
    pub fn frame(
        &mut self,
        config: &BenchmarkConfig,
        history: Option<&FrameHistory>,
        io: &mut FrameIo,
    ) -> Result<Option<StageProgress>, String> {
        let StageConfig { fish, quality } = self.ladder.current;
        // A stage during which the window lost focus is run again.
        if (self.flythrough.is_none() && self.next_flythrough.is_none()) || io.input.focus_lost() {
            self.begin_stage(config)?;
        }
        if let Some(next) = &mut self.next_flythrough {
            if next.poll_ready(fish, &self.library.art, io.seconds, &io.ui.strings)? {
                (self.flythrough, self.warm_up) = (self.next_flythrough.take(), (0.0, 0));
                self.frame_ms.clear();
                self.load = LoadMeter::default();
                self.drawing.restart(config.counts_workload, io.presenter)?;
            }
        }
        let Some(flythrough) = &mut self.flythrough else { return Ok(None) };
        flythrough.show(quality, &self.library, io)?;
        // Time spent in the background is no part of the run.
        self.elapsed_seconds += io.seconds.min(LONGEST_FRAME_SECONDS);

        let (seconds, timed_seconds) = match config.counts_workload {
            true => (SAMPLE_SECONDS, self.frame_ms.len() as f32 * SAMPLE_SECONDS),
            false => (io.seconds, self.frame_ms.iter().sum::<f32>() / 1e3),
        };
        if self.next_flythrough.is_none() && (self.warm_up.0 < WARM_UP.0 || self.warm_up.1 < WARM_UP.1) {
            self.warm_up = (self.warm_up.0 + seconds, self.warm_up.1 + 1);
        } else if self.next_flythrough.is_none() {
            self.frame_ms.push(io.seconds * 1e3);
            self.load.add(io.seconds, io.presenter.last_timings.unwrap_or_default());
            self.drawing.record(io.presenter);
            if timed_seconds + seconds >= config.stage_seconds() {
                self.end_stage(config, history)?;
            }
        }
        let fraction = match config.endurance_seconds {
            Some(seconds) => (self.elapsed_seconds / seconds.max(0.01)).min(1.0),
            None if self.next_flythrough.is_some() => 0.0,
            None => timed_seconds / config.seconds.max(0.01),
        };
        Ok(Some(StageProgress { fish, quality, fraction }))
    }

    /// Sums up the stages so far, as run on the named `device` in a window of `window_px`.
    pub fn report(
        &self,
        config: &BenchmarkConfig,
        device: String,
        driver: Option<DriverInfo>,
        window_px: UVec2,
        strings: &Strings,
    ) -> BenchmarkReport {
        let (ladder, last) = (&self.ladder, self.ladder.stages.last());
        let (renderer, gl_version) = driver.map(|driver| (driver.renderer, driver.version)).unzip();
        let verdict = match config.endurance_seconds {
            Some(_) => Verdict::of_endurance(&ladder.stages),
            None => Verdict::of_ladder(&ladder.stages),
        };
        BenchmarkReport {
            fish: ladder.current.fish,
            frames: last.map_or(0, |stage| stage.frames),
            frame_ms: last.map(|stage| stage.frame_ms).unwrap_or_default(),
            draw_calls: last.and_then(|stage| stage.draw_calls),
            triangles: self.drawing.triangles(),
            canvas: self.drawing.canvas_px.map(Into::into),
            workload: self.drawing.workload.clone(),
            renderer,
            gl_version,
            device,
            game_version: env!("CARGO_PKG_VERSION").to_owned(),
            window: window_px.into(),
            mode: config.setup.mode.clone(),
            level: config.setup.level.clone(),
            bots: config.setup.bots,
            machines: config.machines,
            fish_at_60: ladder.most_fish(60),
            fish_at_30: ladder.most_fish(30),
            preset: ladder.preset(),
            limit: verdict.as_ref().and_then(|verdict| verdict.limit),
            verdict: verdict.map(|verdict| verdict.sentence(strings)).unwrap_or_default(),
            endurance_seconds: config.endurance_seconds,
            stages: ladder.stages.clone(),
        }
    }

    fn begin_stage(&mut self, config: &BenchmarkConfig) -> Result<(), String> {
        self.next_flythrough = Some(Flythrough::start(config, &self.level, &self.library.content, &self.player_name)?);
        Ok(())
    }

    fn end_stage(&mut self, config: &BenchmarkConfig, history: Option<&FrameHistory>) -> Result<(), String> {
        let StageConfig { fish, quality } = self.ladder.current;
        let mut stage = StageReport::new(fish, quality, &self.frame_ms, history.unwrap_or(&FrameHistory::default()));
        stage.end_seconds = self.elapsed_seconds;
        stage.find_limit(self.load.mean(), self.target_rate);
        log::info!("stage: {} fish at {:.1} fps", stage.fish, stage.fps);
        if self.ladder.advance(stage) || config.endurance_seconds.is_some_and(|seconds| self.elapsed_seconds < seconds)
        {
            return self.begin_stage(config);
        }
        self.is_finished = true;
        Ok(())
    }
}
