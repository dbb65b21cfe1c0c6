//! The device benchmark: replays one fight with more and more fish, until the device cannot keep up.

mod flythrough;
mod ladder;
mod report;

use std::path::PathBuf;
use std::sync::Arc;

use flythrough::Flythrough;
use ladder::{StageConfig, StageLadder};
pub use report::{BenchmarkReport, RecommendedPreset, StageReport};

use super::context::Context;
use super::presentation::match_loader::MatchLoader;
use super::profiler::reports::{ReportFiles, ReportWriter};
use super::screens::benchmark::{self as screen, BenchmarkChoice};
use crate::engine::profile::FrameHistory;
use crate::game::level::Level;
use crate::net::room::MatchSetup;

/// The seconds, and the frames, that must both pass before a stage is timed, so that the fish have settled.
const WARM_UP: (f32, u32) = (1.5, 4);

/// Receives the report, or the reason why there is none.
pub type ReportCallback = Box<dyn FnOnce(Result<BenchmarkReport, String>)>;

/// What the benchmark runs, and where its results go.
pub struct BenchmarkConfig {
    /// The match to run. The player's own diver stands still in it.
    pub setup: MatchSetup,
    /// The number of machines that the server keeps alive.
    pub machines: usize,
    /// If set, the benchmark is a single stage with this many fish.
    pub fish: Option<u32>,
    /// How long each stage is timed for.
    pub seconds: f32,
    /// The path from `--trace`.
    pub trace: Option<PathBuf>,
    /// Set by the command line. The game then quits at the end, and saves no report file.
    pub on_finish: Option<ReportCallback>,
}

impl Default for BenchmarkConfig {
    fn default() -> Self {
        Self {
            setup: MatchSetup { bots: 3, ..MatchSetup::default() },
            machines: 24,
            fish: None,
            seconds: 6.0,
            trace: None,
            on_finish: None,
        }
    }
}

/// How a benchmark ends.
pub enum BenchmarkExit {
    /// The player goes back to the menu.
    Left,
    /// The command line has its answer.
    Quit,
    /// It cannot run, for the reason in this sentence.
    Failed(String),
}

/// A benchmark in progress, or its results.
pub struct Benchmark {
    config: BenchmarkConfig,
    loader: MatchLoader,
    level: Option<Arc<Level>>,
    ladder: StageLadder,
    /// The one on the screen.
    flythrough: Option<Flythrough>,
    /// The next stage's, until it is under way.
    next_flythrough: Option<Flythrough>,
    /// The seconds and frames of this stage's warming up.
    warm_up: (f32, u32),
    frame_ms: Vec<f32>,
    report: Option<BenchmarkReport>,
    writer: Option<ReportWriter>,
    /// Where the report is, or why it is nowhere, in a sentence.
    saved_message: String,
}

impl Benchmark {
    /// Begins with loading.
    pub fn start(config: BenchmarkConfig, context: &Context) -> Self {
        Self {
            loader: MatchLoader::start(&config.setup, None, context),
            ladder: StageLadder::new(config.fish, context.store.settings.quality),
            config,
            level: None,
            flythrough: None,
            next_flythrough: None,
            warm_up: (0.0, 0),
            frame_ms: Vec::new(),
            report: None,
            writer: None,
            saved_message: String::new(),
        }
    }

    /// Whether frames are still being timed, and so must run as fast as they can.
    pub fn is_running(&self) -> bool {
        self.report.is_none()
    }

    /// `history` holds the frames so far.
    pub fn frame(&mut self, history: Option<&FrameHistory>, context: &mut Context) -> Option<BenchmarkExit> {
        let outcome = if self.is_running() { self.run(history, context) } else { self.conclude(context) };
        let ending = outcome.unwrap_or_else(|cause| Some(BenchmarkExit::Failed(cause)))?;
        let Some(finish) = self.config.on_finish.take() else { return Some(ending) };
        finish(match ending {
            BenchmarkExit::Failed(cause) => Err(cause),
            _ => self.report.take().ok_or_else(|| context.ui.strings.get("benchmark-cancelled")),
        });
        Some(BenchmarkExit::Quit)
    }

    /// Tells any command line that the window was closed.
    pub fn close(self, context: &Context) {
        self.config.on_finish.into_iter().for_each(|finish| finish(Err(context.ui.strings.get("benchmark-cancelled"))));
    }

    fn run(&mut self, history: Option<&FrameHistory>, context: &mut Context) -> Result<Option<BenchmarkExit>, String> {
        self.level = self.loader.poll(context)?.map(|loaded| loaded.game.level().clone()).or(self.level.take());
        let stage_config = self.ladder.current;
        // A stage in which the player went away is run again.
        let is_wanted = (self.flythrough.is_none() && self.next_flythrough.is_none()) || context.input.focus_lost();
        if is_wanted {
            self.begin_stage(context)?;
        }
        if self
            .next_flythrough
            .as_mut()
            .map(|flythrough| flythrough.poll_ready(stage_config.fish, context))
            .transpose()?
            == Some(true)
        {
            (self.flythrough, self.warm_up) = (self.next_flythrough.take(), (0.0, 0));
            self.frame_ms.clear();
        }
        let Some(flythrough) = &mut self.flythrough else {
            return Ok(self.loader.show(None, context).then_some(BenchmarkExit::Left));
        };
        flythrough.show(stage_config.quality, context)?;

        let timed = self.frame_ms.iter().sum::<f32>() / 1e3;
        if self.next_flythrough.is_none() && (self.warm_up.0 < WARM_UP.0 || self.warm_up.1 < WARM_UP.1) {
            self.warm_up = (self.warm_up.0 + context.seconds, self.warm_up.1 + 1);
        } else if self.next_flythrough.is_none() {
            self.frame_ms.push(context.seconds * 1e3);
            if timed + context.seconds >= self.config.seconds {
                self.end_stage(stage_config, history, context)?;
            }
        }
        let share = if self.next_flythrough.is_some() { 0.0 } else { timed / self.config.seconds.max(0.01) };
        Ok(screen::show_progress(&mut context.ui, stage_config.fish, stage_config.quality, share)
            .then_some(BenchmarkExit::Left))
    }

    fn begin_stage(&mut self, context: &Context) -> Result<(), String> {
        self.next_flythrough =
            self.level.as_ref().map(|level| Flythrough::start(&self.config, level, context)).transpose()?;
        Ok(())
    }

    fn end_stage(
        &mut self,
        stage_config: StageConfig,
        history: Option<&FrameHistory>,
        context: &Context,
    ) -> Result<(), String> {
        let stage = StageReport::new(stage_config, &self.frame_ms, history.unwrap_or(&FrameHistory::default()));
        log::info!("stage: {} fish at {:.1} fps", stage.fish, stage.fps);
        if self.ladder.advance(stage) {
            return self.begin_stage(context);
        }
        let (report, is_commanded) =
            (BenchmarkReport::new(&self.config, &self.ladder, context), self.config.on_finish.is_some());
        let files = ReportFiles {
            trace: history.filter(|_| !is_commanded || self.config.trace.is_some()).cloned(),
            trace_path: self.config.trace.take(),
            json: (!is_commanded).then(|| report.json()),
        };
        (self.report, self.writer, self.flythrough) = (Some(report), Some(ReportWriter::start(files, context)), None);
        Ok(())
    }

    fn conclude(&mut self, context: &mut Context) -> Result<Option<BenchmarkExit>, String> {
        context.show_backdrop(self.config.on_finish.is_none().then_some(&self.config.setup.level));
        if let Some(outcome) = self.writer.as_mut().and_then(|saving| saving.poll(context)) {
            self.writer = None;
            if self.config.on_finish.is_some() {
                return outcome.map(|_| Some(BenchmarkExit::Quit));
            }
            self.saved_message = outcome.map_or_else(|cause| cause, |saved| saved.export(false, context));
        }
        let Some(report) = self.report.as_ref().filter(|_| self.config.on_finish.is_none()) else { return Ok(None) };
        let Context { ui, store, platform, .. } = context;
        let mut preset = store.settings.clone();
        report.preset.apply(&mut preset);
        match screen::show_results(ui, report, &self.saved_message, preset == store.settings) {
            Some(BenchmarkChoice::Apply) => store.settings = preset,
            Some(BenchmarkChoice::Share) if !platform.share(&ui.strings.get("benchmark-title"), &report.json()) => {
                ui.notify(self.saved_message.clone())
            }
            Some(BenchmarkChoice::Done) => return Ok(Some(BenchmarkExit::Left)),
            _ => {}
        }
        Ok(None)
    }
}
