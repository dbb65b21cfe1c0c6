//! The way through the benchmark: loading, the stages, saving the report, and the results.

use super::destination::Destination;
use super::loading::show_loading;
use super::user::User;
use crate::app::assets::AssetLibrary;
use crate::app::benchmark::{Benchmark, BenchmarkConfig, BenchmarkReport, StageProgress};
use crate::app::platform::Platform;
use crate::app::profiler::reports::{ReportFiles, ReportWriter};
use crate::app::screens::benchmark::{self as screen, BenchmarkChoice};
use crate::app::store::Settings;
use crate::app::viewport::{Backdrop, FrameIo, MatchLoader, Presenter};
use crate::engine::profile::FrameHistory;
use crate::view::strings::Strings;

pub struct BenchmarkFlow {
    config: BenchmarkConfig,
    loader: MatchLoader,
    /// From when the level has loaded until the last stage is over.
    benchmark: Option<Benchmark>,
    /// Once the last stage is over.
    report: Option<BenchmarkReport>,
    /// While the report and the trace are being written.
    writer: Option<ReportWriter>,
    /// A sentence that says where the report was saved, or why it was not.
    saved_message: String,
}

impl BenchmarkFlow {
    pub fn start(config: BenchmarkConfig, library: &AssetLibrary, presenter: &Presenter) -> Self {
        let loader = MatchLoader::start(&config.setup, None, library, presenter);
        Self { config, loader, benchmark: None, report: None, writer: None, saved_message: String::new() }
    }

    /// Whether frames are still being timed.
    pub fn is_running(&self) -> bool {
        self.report.is_none()
    }

    /// An endurance run keeps the cap, so that the device warms up as it does in play.
    pub fn lifts_frame_cap(&self) -> bool {
        self.is_running() && self.config.endurance_seconds.is_none()
    }

    /// `history` is the profiler's. If the command line started the benchmark, it gets the outcome, and the game quits.
    pub fn frame(
        &mut self,
        history: Option<&FrameHistory>,
        user: &mut User,
        platform: &mut dyn Platform,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        let outcome = match self.is_running() {
            true => self.run(history, user, platform, backdrop, io),
            false => self.show_results(&mut user.store.settings, platform, backdrop, io),
        };
        let outcome = outcome.transpose()?;
        let Some(on_finish) = self.config.on_finish.take() else {
            return Some(outcome.unwrap_or_else(Destination::match_failed));
        };
        on_finish(outcome.and_then(|_| self.report.take().ok_or_else(|| io.ui.strings.get("benchmark-cancelled"))));
        Some(Destination::Quit)
    }

    /// Tells the command line, if it is waiting for a report, that there will be none.
    pub fn close(self, strings: &Strings) {
        if let Some(on_finish) = self.config.on_finish {
            on_finish(Err(strings.get("benchmark-cancelled")));
        }
    }

    /// Returns where the player wants to go instead, if anywhere.
    fn run(
        &mut self,
        history: Option<&FrameHistory>,
        user: &User,
        platform: &dyn Platform,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Result<Option<Destination>, String> {
        if let Some(loaded) = self.loader.poll(io)? {
            self.benchmark = Some(Benchmark::new(
                &self.config,
                &user.store.settings,
                &platform.refresh_rates(),
                loaded,
                user.name(),
            ));
        }
        let progress = match &mut self.benchmark {
            Some(benchmark) => benchmark.frame(&self.config, history, io)?,
            None => None,
        };
        let Some(StageProgress { fish, quality, fraction }) = progress else {
            return Ok(show_loading(&self.loader, "stage-join", user, backdrop, io).then_some(Destination::MainMenu));
        };
        if let Some(finished) = self.benchmark.take_if(|benchmark| benchmark.is_finished()) {
            let window_px = (io.ui.painter.screen().size() * io.ui.painter.px_per_dp()).round().as_uvec2();
            let report =
                finished.report(&self.config, platform.device_name(), io.presenter.driver(), window_px, &io.ui.strings);
            // The command line prints the report itself, and wants a trace only with `--trace`.
            let is_from_menu = self.config.on_finish.is_none();
            let files = ReportFiles {
                trace: history.filter(|_| is_from_menu || self.config.trace.is_some()).cloned(),
                trace_path: self.config.trace.take(),
                json: is_from_menu.then(|| report.json()),
            };
            self.writer = Some(ReportWriter::start(files, platform, io.presenter.driver()));
            self.report = Some(report);
        }
        let offers_endurance = self.config.on_finish.is_none() && self.config.endurance_seconds.is_none();
        Ok(screen::show_progress(io.ui, fish, quality, fraction, offers_endurance).and_then(destination))
    }

    /// Returns where to go once the player is done. For the command line, it only waits until the files are written.
    fn show_results(
        &mut self,
        settings: &mut Settings,
        platform: &mut dyn Platform,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Result<Option<Destination>, String> {
        let is_from_menu = self.config.on_finish.is_none();
        backdrop.show(is_from_menu.then_some(&self.config.setup.level), io);
        let ui = &mut *io.ui;
        if let Some(outcome) = self.writer.as_mut().and_then(|writer| writer.poll(&ui.strings)) {
            self.writer = None;
            if !is_from_menu {
                return outcome.map(|_| Some(Destination::MainMenu));
            }
            self.saved_message = outcome.map_or_else(|cause| cause, |saved| saved.export(false, platform, &ui.strings));
        }
        let Some(report) = self.report.as_ref().filter(|_| is_from_menu) else { return Ok(None) };
        let mut recommended = settings.clone();
        report.preset.apply(&mut recommended);
        match screen::show_results(ui, report, &self.saved_message, recommended == *settings) {
            Some(BenchmarkChoice::Apply) => *settings = recommended,
            Some(BenchmarkChoice::Share) if !platform.share(&ui.strings.get("benchmark-title"), &report.json()) => {
                ui.notify(self.saved_message.clone())
            }
            choice => return Ok(choice.and_then(destination)),
        }
        Ok(None)
    }
}

fn destination(choice: BenchmarkChoice) -> Option<Destination> {
    match choice {
        BenchmarkChoice::Endurance => Some(Destination::Benchmark(BenchmarkConfig::endurance())),
        BenchmarkChoice::Done => Some(Destination::MainMenu),
        BenchmarkChoice::Apply | BenchmarkChoice::Share => None,
    }
}
