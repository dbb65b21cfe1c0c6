//! The two halves of a hot reload: rebuilding what has changed, on a background thread, and swapping it in.

use std::sync::Arc;

use crate::app::assets::AssetLibrary;
use crate::app::job::ProgressReporter;
use crate::app::viewport::Presenter;
use crate::engine::content::{Assets, ContentError};
use crate::game::level::Level;
use crate::game::setup::MatchSetup;
use crate::net::level_cache::LevelCache;
use crate::view::audio::{SoundBank, SoundCueTracker};
use crate::view::seabed::Seabed;
use crate::view::strings::Strings;

/// What the game is running with, which a reload is compared against.
pub struct ReloadBaseline {
    pub assets: Assets,
    pub content_digest: u64,
    /// The level that is on the GPU.
    pub level: Option<Arc<Level>>,
    /// The mode, level and mutators being played, which the new assets must still contain.
    pub active_setup: Option<MatchSetup>,
}

/// Reloaded assets and everything built from them, ready to be swapped in within one frame.
pub struct PreparedReload {
    assets: Assets,
    library: AssetLibrary,
    /// `None` if no sound file has changed.
    sounds: Option<SoundBank>,
    level_change: LevelChange,
}

/// What a reload does to the level that is on the GPU.
enum LevelChange {
    Unchanged,
    Rebuilt(Arc<Level>, Box<Seabed>),
    /// The level's file has been deleted.
    Removed,
}

impl ReloadBaseline {
    /// Whether the same match and level are in use as at `earlier`, so that a reload prepared then is still valid.
    pub fn matches(&self, earlier: &Self) -> bool {
        self.active_setup == earlier.active_setup
            && self.level.as_ref().map(Arc::as_ptr) == earlier.level.as_ref().map(Arc::as_ptr)
    }
}

impl PreparedReload {
    /// Rebuilds what has changed. Returns `None` if the files equal those in use.
    pub fn prepare(
        assets: Assets,
        baseline: &ReloadBaseline,
        reporter: &ProgressReporter,
    ) -> Result<Option<Self>, ContentError> {
        if assets.iter().eq(baseline.assets.iter()) {
            return Ok(None);
        }
        let has_changed = |folder| !assets.has_same_files_in(&baseline.assets, folder);
        let mut library = AssetLibrary::load(&assets)?;
        let AssetLibrary { content, art, .. } = &library;
        if let Some(setup) = &baseline.active_setup {
            _ = (setup.mode_config(content)?, content.level(&setup.level)?);
        }

        // A level's navigation grids depend on the walkers' sizes, and its boulders on the schools, so blueprints
        // affect the bake.
        let needs_baking =
            content.digest() != baseline.content_digest && (has_changed("levels") || has_changed("blueprints"));
        let level_change = match &baseline.level {
            Some(level) if content.level(&level.name).is_err() => LevelChange::Removed,
            Some(level) if needs_baking || has_changed("scenery") => {
                let progress = |fraction: f32| reporter.report("stage-level", fraction / 2.0);
                let baked = needs_baking.then(|| Level::bake(content, &level.name, &progress)).transpose()?;
                let level = baked.map_or_else(|| level.clone(), Arc::new);
                let seabed = Seabed::build(&level, art.scenery(&level.name), &|fraction| progress(1.0 + fraction));
                LevelChange::Rebuilt(level, Box::new(seabed))
            }
            _ => LevelChange::Unchanged,
        };
        if let (LevelChange::Rebuilt(level, _), _) | (LevelChange::Unchanged, Some(level)) =
            (&level_change, &baseline.level)
        {
            library.level_cache = LevelCache::holding(level.clone());
        }
        let sounds = has_changed("sounds").then(|| SoundBank::synthesise(&assets)).transpose()?;
        Ok(Some(Self { assets, library, sounds, level_change }))
    }

    /// Swaps the new assets into `presenter` and `strings`, and returns them with their library. After an error,
    /// nothing has changed: the steps that can fail come first.
    pub fn apply(
        self,
        presenter: &mut Presenter,
        strings: &mut Strings,
    ) -> Result<(Assets, AssetLibrary), ContentError> {
        let (mut new_strings, cues) = (Strings::load(&self.assets)?, SoundCueTracker::read(&self.assets)?);
        presenter.reload(&self.library.art)?;

        new_strings.set_language(strings.current().code());
        (*strings, presenter.sounds.cues) = (new_strings, cues);
        if let Some(bank) = self.sounds {
            presenter.sounds.replace_bank(bank);
        }
        match self.level_change {
            LevelChange::Unchanged => {}
            LevelChange::Rebuilt(level, seabed) => presenter.upload_level(level, *seabed),
            LevelChange::Removed => presenter.unload_level(),
        }
        Ok((self.assets, self.library))
    }
}
