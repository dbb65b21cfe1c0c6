//! A new reading of the assets, with all that is slow to make of it.

use std::path::Path;
use std::sync::Arc;

use crate::app::job::Reporter;
use crate::app::Library;
use crate::engine::content::{Assets, Fault};
use crate::game::level::Level;
use crate::net::room::Setup;
use crate::view::audio::SoundBank;
use crate::view::seabed::Seabed;

/// What the game is running with.
#[derive(Clone)]
pub struct InUse {
    pub assets: Assets,
    /// That of the rules.
    pub digest: u64,
    /// The level on the screen.
    pub level: Option<Arc<Level>>,
    /// What is being played, which must go on existing.
    pub playing: Option<Setup>,
}

/// Ready to take the place of that.
pub struct Edition {
    pub assets: Assets,
    pub library: Library,
    /// If they have changed.
    pub sounds: Option<SoundBank>,
    pub ground: Ground,
}

/// What becomes of the level on the screen.
pub enum Ground {
    Unchanged,
    Rebuilt(Arc<Level>, Box<Seabed>),
    /// Its file has been removed.
    Gone,
}

impl InUse {
    /// Whether an edition that was made for `earlier` suits this too.
    pub fn is_same_place(&self, earlier: &Self) -> bool {
        self.playing == earlier.playing
            && self.level.as_ref().map(Arc::as_ptr) == earlier.level.as_ref().map(Arc::as_ptr)
    }
}

impl Edition {
    /// Gives `None` if the files are those in use.
    pub fn read(folder: &Path, in_use: &InUse, reporter: &Reporter) -> Result<Option<Self>, Fault> {
        let assets = Assets::with_folder(folder)?;
        if assets.iter().eq(in_use.assets.iter()) {
            return Ok(None);
        }
        let has_changed = |folder| !assets.agree_on(&in_use.assets, folder);
        let library = Library::read(&assets)?;
        let Library { content, art } = &library;
        if let Some(Setup { mode, level, .. }) = &in_use.playing {
            _ = (content.mode(mode)?, content.level(level)?);
        }

        // A level's charts depend on the sizes of the walkers, and its boulders on the schools.
        let needs_baking = content.digest() != in_use.digest && (has_changed("levels") || has_changed("blueprints"));
        let ground = match &in_use.level {
            Some(level) if content.level(&level.name).is_err() => Ground::Gone,
            Some(level) if needs_baking || has_changed("scenery") => {
                let progress = |share: f32| reporter.report("stage-level", share / 2.0);
                let baked = needs_baking.then(|| Level::bake(content, &level.name, &progress)).transpose()?;
                let level = baked.map_or_else(|| level.clone(), Arc::new);
                let seabed = Seabed::build(&level, art.scenery(&level.name), &|share| progress(1.0 + share));
                Ground::Rebuilt(level, Box::new(seabed))
            }
            _ => Ground::Unchanged,
        };
        let sounds = has_changed("sounds").then(|| SoundBank::synthesise(&assets)).transpose()?;
        Ok(Some(Self { assets, library, sounds, ground }))
    }
}
