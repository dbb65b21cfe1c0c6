//! Loads a match on a background thread: bakes the level, meshes the seabed, and spawns the fish.

use std::sync::Arc;

use super::frame_io::FrameIo;
use super::presenter::Presenter;
use crate::app::assets::AssetLibrary;
use crate::app::job::{Job, JobProgress, ProgressReporter};
use crate::engine::clock;
use crate::engine::content::ContentError;
use crate::engine::geometry::lerp;
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::game::setup::MatchSetup;
use crate::game::Game;
use crate::view::fish::FishSimulation;
use crate::view::seabed::Seabed;

/// The progress fractions at which the level is baked and the seabed is meshed, in proportion to the time that each
/// takes.
const LEVEL_DONE: f32 = 0.55;
const SEABED_DONE: f32 = 0.9;

/// A match that is ready to run, with no players yet.
pub struct LoadedMatch {
    pub game: Game,
    /// The seed of `game`.
    pub seed: u64,
    pub fish: FishSimulation,
    /// The rules and the art that the match was built from, with its mutators switched on.
    pub library: AssetLibrary,
}

/// A level's meshes, if they are not on the GPU yet, and its match.
type LoadOutput = (Option<Seabed>, LoadedMatch);

/// A match being loaded in the background. Dropping the loader cancels the work.
pub struct MatchLoader {
    /// The name of the match's level.
    pub level: String,
    /// `None` once the load has finished or failed.
    job: Option<Job<Result<LoadOutput, ContentError>>>,
}

impl MatchLoader {
    /// Starts loading. A level that is already on the GPU is reused. Without a `seed`, one is taken from the clock.
    pub fn start(setup: &MatchSetup, seed: Option<u64>, library: &AssetLibrary, presenter: &Presenter) -> Self {
        let (library, wanted, fish_count) = (library.mutated(&setup.mutators), setup.clone(), presenter.fish_count);
        let is_from_library = presenter.has_borrowed_art == library.borrowed.is_some();
        let uploaded_level = presenter.level.clone().filter(|level| level.name == setup.level && is_from_library);
        let seed = setup.seed(seed.unwrap_or_else(fresh_seed));
        let job = Job::start("stage-level", move |reporter| {
            load(&library, &wanted, seed, fish_count, uploaded_level, reporter).transpose()
        });
        Self { level: setup.level.clone(), job: Some(job) }
    }

    /// Starts loading `level` in the default mode, for a [`LocalMatch`](super::LocalMatch).
    pub fn start_level(level: &str, library: &AssetLibrary, presenter: &Presenter) -> Self {
        Self::start(&MatchSetup { level: level.to_owned(), ..MatchSetup::default() }, None, library, presenter)
    }

    /// Unloads any other level, and returns the match exactly once, after uploading its level to the GPU. An error is a
    /// sentence for the player.
    pub fn poll(&mut self, io: &mut FrameIo) -> Result<Option<LoadedMatch>, String> {
        // Two levels at once would be the game's peak of memory.
        if self.job.is_some() && io.presenter.level.as_ref().is_some_and(|level| level.name != self.level) {
            io.presenter.unload_level();
        }
        let Some(outcome) = self.job.as_mut().and_then(|job| job.poll(io.seconds)) else { return Ok(None) };
        self.job = None;
        let output = outcome.map_err(|error| error.explain(&io.ui.strings))?;
        let (seabed, loaded) = output.map_err(|error| error.to_string())?;
        if let Some(seabed) = seabed {
            io.presenter.upload_level(loaded.game.level().clone(), seabed);
        }
        Ok(Some(loaded))
    }

    /// How far the load has come, or `None` once it is over.
    pub fn progress(&self) -> Option<JobProgress> {
        self.job.as_ref().map(|job| job.progress)
    }
}

fn load(
    library: &AssetLibrary,
    setup: &MatchSetup,
    seed: u64,
    fish_count: u32,
    uploaded_level: Option<Arc<Level>>,
    reporter: &ProgressReporter,
) -> Result<Option<LoadOutput>, ContentError> {
    let AssetLibrary { content, art, .. } = library;
    let (level, seabed) = match uploaded_level {
        Some(level) => (level, None),
        None => {
            let Some((level, seabed)) = build_level(library, &setup.level, reporter)? else { return Ok(None) };
            (level, Some(seabed))
        }
    };
    reporter.report("stage-fish", SEABED_DONE);
    let game = setup.create_game(content, level.clone(), seed)?;
    let mut snapshot = Snapshot::default();
    game.capture(&mut snapshot);
    let fish = FishSimulation::new(fish_count as usize, &snapshot.cover, content, art, &level);
    Ok(Some((seabed, LoadedMatch { game, seed, fish, library: library.clone() })))
}

/// Bakes and meshes a level, or returns `None` once the load is cancelled.
///
/// The backdrop's load is cancelled when a match on the same level begins to load, so its work is left for that one.
fn build_level(
    library: &AssetLibrary,
    name: &str,
    reporter: &ProgressReporter,
) -> Result<Option<(Arc<Level>, Seabed)>, ContentError> {
    let AssetLibrary { content, art, level_cache, spare_seabed, .. } = library;
    let report = |stage, (from, to), share| {
        reporter.report(stage, lerp(from, to, share));
        reporter.is_wanted()
    };
    let Some(level) = level_cache.get(content, name, &|share| report("stage-level", (0.0, LEVEL_DONE), share))? else {
        return Ok(None);
    };
    let report = |share| report("stage-seabed", (LEVEL_DONE, SEABED_DONE), share);
    let Some(mut spare) = spare_seabed.lock(report) else { return Ok(None) };
    spare.take_if(|(meshed, _)| !Arc::ptr_eq(meshed, &level));
    if spare.is_none() {
        let seabed = Seabed::build(&level, art.scenery(name), &|share| {
            spare_seabed.report(share);
            report(share);
        });
        log::info!("level: meshed {name}");
        *spare = Some((level, seabed));
    }
    Ok(spare.take_if(|_| reporter.is_wanted()))
}

fn fresh_seed() -> u64 {
    clock::since_epoch().as_micros() as u64
}
