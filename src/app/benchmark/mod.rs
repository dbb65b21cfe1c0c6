//! The benchmark: one fight, flown through again with more and more fish, until the device cannot keep up.

mod fight;
mod ladder;
mod report;

use std::path::PathBuf;
use std::sync::Arc;

use fight::Fight;
use ladder::{Ladder, Trial};
pub use report::{Preset, Report, StageReport};

use super::context::Context;
use super::load::Loading;
use super::profiler::reports::{Papers, Saving};
use super::screens::benchmark::{self as screen, Choice};
use crate::engine::profile::History;
use crate::game::level::Level;
use crate::net::room::Setup;

/// A stage is timed after this many seconds, in which the fish settle, and at least this many frames.
const WARM_UP: (f32, u32) = (1.5, 4);

/// Takes the report, or why there is none.
pub type Finish = Box<dyn FnOnce(Result<Report, String>)>;

/// What to run.
pub struct Plan {
    /// The match. The diver at the middle of it stands still.
    pub setup: Setup,
    /// How many there always are.
    pub machines: usize,
    /// With this, there is one stage of so many.
    pub fish: Option<u32>,
    /// For how long each stage is timed.
    pub seconds: f32,
    /// Where the command line wants a trace.
    pub trace: Option<PathBuf>,
    /// With this, the game quits at the end, and saves no report of its own.
    pub finish: Option<Finish>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            setup: Setup { bots: 3, ..Setup::default() },
            machines: 24,
            fish: None,
            seconds: 6.0,
            trace: None,
            finish: None,
        }
    }
}

/// How a benchmark ends.
pub enum Ending {
    /// The player goes back to the menu.
    Left,
    /// The command line has its answer.
    Quit,
    /// It cannot run, for the reason in this sentence.
    Failed(String),
}

/// A benchmark in progress, or its results.
pub struct Benchmark {
    plan: Plan,
    loading: Loading,
    level: Option<Arc<Level>>,
    ladder: Ladder,
    /// The one on the screen.
    fight: Option<Fight>,
    /// The next stage's, until it is under way.
    coming: Option<Fight>,
    /// The seconds and frames of this stage's warming up.
    warmed: (f32, u32),
    milliseconds: Vec<f32>,
    report: Option<Report>,
    saving: Option<Saving>,
    /// Where the report is, or why it is nowhere, in a sentence.
    whereabouts: String,
}

impl Benchmark {
    /// Begins with loading.
    pub fn start(plan: Plan, context: &Context) -> Self {
        Self {
            loading: Loading::start(&plan.setup, None, context),
            ladder: Ladder::new(plan.fish, context.store.settings.quality),
            plan,
            level: None,
            fight: None,
            coming: None,
            warmed: (0.0, 0),
            milliseconds: Vec::new(),
            report: None,
            saving: None,
            whereabouts: String::new(),
        }
    }

    /// Whether frames are still being timed, and so must run as fast as they can.
    pub fn is_running(&self) -> bool {
        self.report.is_none()
    }

    /// `history` holds the frames so far.
    pub fn frame(&mut self, history: Option<&History>, context: &mut Context) -> Option<Ending> {
        let outcome = if self.is_running() { self.run(history, context) } else { self.conclude(context) };
        let ending = outcome.unwrap_or_else(|cause| Some(Ending::Failed(cause)))?;
        let Some(finish) = self.plan.finish.take() else { return Some(ending) };
        finish(match ending {
            Ending::Failed(cause) => Err(cause),
            _ => self.report.take().ok_or_else(|| context.ui.strings.get("benchmark-cancelled")),
        });
        Some(Ending::Quit)
    }

    /// Tells any command line that the window was closed.
    pub fn close(self, context: &Context) {
        self.plan.finish.into_iter().for_each(|finish| finish(Err(context.ui.strings.get("benchmark-cancelled"))));
    }

    fn run(&mut self, history: Option<&History>, context: &mut Context) -> Result<Option<Ending>, String> {
        self.level = self.loading.poll(context)?.map(|loaded| loaded.game.level().clone()).or(self.level.take());
        let trial = self.ladder.trial;
        // A stage in which the player went away is run again.
        let is_wanted = (self.fight.is_none() && self.coming.is_none()) || context.input.focus_lost();
        if is_wanted {
            self.begin_stage(context)?;
        }
        if self.coming.as_mut().map(|fight| fight.is_under_way(trial.fish, context)).transpose()? == Some(true) {
            (self.fight, self.warmed) = (self.coming.take(), (0.0, 0));
            self.milliseconds.clear();
        }
        let Some(fight) = &mut self.fight else { return Ok(self.loading.show(None, context).then_some(Ending::Left)) };
        fight.show(trial.quality, context)?;

        let timed = self.milliseconds.iter().sum::<f32>() / 1e3;
        if self.coming.is_none() && (self.warmed.0 < WARM_UP.0 || self.warmed.1 < WARM_UP.1) {
            self.warmed = (self.warmed.0 + context.seconds, self.warmed.1 + 1);
        } else if self.coming.is_none() {
            self.milliseconds.push(context.seconds * 1e3);
            if timed + context.seconds >= self.plan.seconds {
                self.end_stage(trial, history, context)?;
            }
        }
        let share = if self.coming.is_some() { 0.0 } else { timed / self.plan.seconds.max(0.01) };
        Ok(screen::show_progress(&mut context.ui, trial.fish, trial.quality, share).then_some(Ending::Left))
    }

    fn begin_stage(&mut self, context: &Context) -> Result<(), String> {
        self.coming = self.level.as_ref().map(|level| Fight::start(&self.plan, level, context)).transpose()?;
        Ok(())
    }

    fn end_stage(&mut self, trial: Trial, history: Option<&History>, context: &Context) -> Result<(), String> {
        let stage = StageReport::new(trial, &self.milliseconds, history.unwrap_or(&History::default()));
        log::info!("stage: {} fish at {:.1} fps", stage.fish, stage.fps);
        if self.ladder.climb(stage) {
            return self.begin_stage(context);
        }
        let (report, is_commanded) = (Report::new(&self.plan, &self.ladder, context), self.plan.finish.is_some());
        let papers = Papers {
            trace: history.filter(|_| !is_commanded || self.plan.trace.is_some()).cloned(),
            trace_path: self.plan.trace.take(),
            json: (!is_commanded).then(|| report.json()),
        };
        (self.report, self.saving, self.fight) = (Some(report), Some(Saving::start(papers, context)), None);
        Ok(())
    }

    fn conclude(&mut self, context: &mut Context) -> Result<Option<Ending>, String> {
        context.show_backdrop(self.plan.finish.is_none().then_some(&self.plan.setup.level));
        if let Some(outcome) = self.saving.as_mut().and_then(|saving| saving.poll(context)) {
            self.saving = None;
            if self.plan.finish.is_some() {
                return outcome.map(|_| Some(Ending::Quit));
            }
            self.whereabouts = outcome.map_or_else(|cause| cause, |saved| saved.export(false, context));
        }
        let Some(report) = self.report.as_ref().filter(|_| self.plan.finish.is_none()) else { return Ok(None) };
        let Context { ui, store, platform, .. } = context;
        let mut preset = store.settings.clone();
        report.preset.apply(&mut preset);
        match screen::show_results(ui, report, &self.whereabouts, preset == store.settings) {
            Some(Choice::Apply) => store.settings = preset,
            Some(Choice::Share) if !platform.share(&ui.strings.get("benchmark-title"), &report.json()) => {
                ui.notify(self.whereabouts.clone())
            }
            Some(Choice::Done) => return Ok(Some(Ending::Left)),
            _ => {}
        }
        Ok(None)
    }
}
