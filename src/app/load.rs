//! Getting a match ready, off the frame thread.

use std::sync::Arc;

use super::context::Context;
use super::job::{Job, Reporter, Status};
use super::library::Library;
use super::screens::loading;
use crate::engine::content::Fault;
use crate::game::level::Level;
use crate::game::snapshot::Snapshot;
use crate::game::Game;
use crate::net::room::Setup;
use crate::view::fish::Shoal;
use crate::view::seabed::Seabed;

/// Where on the bar the level is baked and the seabed is built, in proportion to the time that they take.
const LEVEL_DONE: f32 = 0.4;
const SEABED_DONE: f32 = 0.9;

/// A match that nobody has joined yet.
pub struct Loaded {
    /// The match.
    pub game: Game,
    /// What it was seeded with.
    pub seed: u64,
    /// Its fish.
    pub shoal: Shoal,
    /// Its level's look, unless that is on the GPU already.
    pub seabed: Option<Seabed>,
}

/// The work of loading, and the screen that shows it. Dropping it cancels the work.
pub struct Loading {
    /// The name of its level.
    pub level: String,
    /// Until it is done.
    job: Option<Job<Result<Loaded, Fault>>>,
}

impl Loading {
    /// Starts it. The level that is on the GPU is not built again. Without a `seed`, the match has its own.
    pub fn start(setup: &Setup, seed: Option<u64>, context: &Context) -> Self {
        let (library, wanted, fish) = (context.library.clone(), setup.clone(), context.fish());
        let shown = context.sea.level.clone().filter(|level| level.name == setup.level);
        let seed = seed.unwrap_or_else(fresh_seed);
        let job =
            Job::start("stage-level", move |reporter| load(&library, &wanted, seed, fish, shown, reporter).transpose());
        Self { level: setup.level.clone(), job: Some(job) }
    }

    /// Gives the match once, with its level on the GPU; or why there will be none, in a sentence.
    pub fn poll(&mut self, context: &mut Context) -> Result<Option<Loaded>, String> {
        let Some(outcome) = self.job.as_mut().and_then(|job| job.poll(context.seconds)) else { return Ok(None) };
        self.job = None;
        let loaded = outcome.map_err(|failure| failure.explain(&context.ui.strings))?;
        let mut loaded = loaded.map_err(|fault| fault.to_string())?;
        context.sea.install(&mut loaded);
        Ok(Some(loaded))
    }

    /// Shows the progress, or the key of what the finished match is `waiting` for. Returns whether the player cancelled.
    pub fn show(&self, waiting: Option<&'static str>, context: &mut Context) -> bool {
        context.show_backdrop(None);
        let done = Status { stage: waiting.unwrap_or("stage-join"), fraction: 1.0 };
        let (Status { stage, fraction }, ui) = (self.job.as_ref().map_or(done, |job| job.status), &mut context.ui);
        let (level, stage) = (&ui.strings.title(&self.level), &ui.strings.get(stage));
        let tip = context.store.records(&context.player).dives as usize;
        loading::show(ui, &loading::Progress { level, stage, fraction, tip })
    }
}

fn load(
    library: &Library,
    setup: &Setup,
    seed: u64,
    fish: u32,
    shown: Option<Arc<Level>>,
    reporter: &Reporter,
) -> Result<Option<Loaded>, Fault> {
    let Library { content, art } = library;
    let (level, seabed) = match shown {
        Some(level) => (level, None),
        None => {
            let level =
                Level::bake(content, &setup.level, &|share| reporter.report("stage-level", share * LEVEL_DONE))?;
            if !reporter.is_wanted() {
                return Ok(None);
            }
            let progress =
                |share: f32| reporter.report("stage-seabed", LEVEL_DONE + share * (SEABED_DONE - LEVEL_DONE));
            let seabed = Seabed::build(&level, art.scenery(&level.name), &progress);
            (Arc::new(level), Some(seabed))
        }
    };
    reporter.report("stage-fish", SEABED_DONE);
    let game =
        Game::new(content.clone(), level.clone(), content.mode(&setup.mode)?, seed).with_difficulty(setup.difficulty);
    let mut snapshot = Snapshot::default();
    game.capture(&mut snapshot);
    let shoal = Shoal::new(fish as usize, &snapshot.cover, content, art, &level);
    Ok(Some(Loaded { game, seed, shoal, seabed }))
}

fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_micros() as u64)
}
