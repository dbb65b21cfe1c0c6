//! Loads a match on a background thread: bakes the level, meshes the seabed, and spawns the fish.

use std::sync::Arc;

use crate::app::assets::library::AssetLibrary;
use crate::app::context::Context;
use crate::app::job::{Job, JobProgress, ProgressReporter};
use crate::app::screens::loading;
use crate::engine::content::ContentError;
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::game::Game;
use crate::net::room::MatchSetup;
use crate::view::fish::FishSimulation;
use crate::view::seabed::Seabed;

/// The progress fractions at which the level is baked and the seabed is meshed, in proportion to the time that each
/// takes.
const LEVEL_DONE: f32 = 0.4;
const SEABED_DONE: f32 = 0.9;

/// A match that is ready to run, with no players yet.
pub struct LoadedMatch {
    pub game: Game,
    /// The seed of `game`.
    pub seed: u64,
    pub shoal: FishSimulation,
    /// The level's meshes, unless they are on the GPU already.
    pub seabed: Option<Seabed>,
}

/// A match being loaded in the background. Dropping the loader cancels the work.
pub struct MatchLoader {
    pub level: String,
    /// `None` once the load has finished or failed.
    job: Option<Job<Result<LoadedMatch, ContentError>>>,
}

impl MatchLoader {
    /// Starts loading. A level that is already on the GPU is reused. Without a `seed`, one is taken from the clock.
    pub fn start(setup: &MatchSetup, seed: Option<u64>, context: &Context) -> Self {
        let (library, wanted, fish) = (context.library.clone(), setup.clone(), context.fish_count());
        let uploaded_level = context.presenter.level.clone().filter(|level| level.name == setup.level);
        let seed = seed.unwrap_or_else(fresh_seed);
        let job = Job::start("stage-level", move |reporter| {
            load(&library, &wanted, seed, fish, uploaded_level, reporter).transpose()
        });
        Self { level: setup.level.clone(), job: Some(job) }
    }

    /// Returns the match exactly once, after uploading its level to the GPU. An error is a sentence for the player.
    pub fn poll(&mut self, context: &mut Context) -> Result<Option<LoadedMatch>, String> {
        let Some(outcome) = self.job.as_mut().and_then(|job| job.poll(context.seconds)) else { return Ok(None) };
        self.job = None;
        let loaded = outcome.map_err(|failure| failure.explain(&context.ui.strings))?;
        let mut loaded = loaded.map_err(|error| error.to_string())?;
        context.presenter.install(&mut loaded);
        Ok(Some(loaded))
    }

    /// Shows the progress, or the key of what the finished match is `waiting` for. Returns whether the player cancelled.
    pub fn show(&self, waiting: Option<&'static str>, context: &mut Context) -> bool {
        context.show_backdrop(None);
        let done = JobProgress { stage: waiting.unwrap_or("stage-join"), fraction: 1.0 };
        let (JobProgress { stage, fraction }, ui) =
            (self.job.as_ref().map_or(done, |job| job.progress), &mut context.ui);
        let (level, stage) = (&ui.strings.title(&self.level), &ui.strings.get(stage));
        let tip = context.store.records(&context.player).dives as usize;
        loading::show(ui, &loading::LoadingStatus { level, stage, fraction, tip })
    }
}

fn load(
    library: &AssetLibrary,
    setup: &MatchSetup,
    seed: u64,
    fish: u32,
    uploaded_level: Option<Arc<Level>>,
    reporter: &ProgressReporter,
) -> Result<Option<LoadedMatch>, ContentError> {
    let AssetLibrary { content, art } = library;
    let (level, seabed) = match uploaded_level {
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
    let shoal = FishSimulation::new(fish as usize, &snapshot.cover, content, art, &level);
    Ok(Some(LoadedMatch { game, seed, shoal, seabed }))
}

fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_micros() as u64)
}
