//! The loaded assets that a match needs: its rules and its art.

use std::sync::Arc;

use super::packing::pack_mod;
use crate::app::challenges::{Achievements, Challenge};
use crate::app::store::{PlayerIdentity, Store};
use crate::engine::content::{Assets, ContentError};
use crate::engine::work_slot::WorkSlot;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::net::level_cache::LevelCache;
use crate::net::mod_package::{check_same_rules, ModError, ModPackage, SharedMod};
use crate::net::version::Version;
use crate::view::accessibility::Accessibility;
use crate::view::art::Art;
use crate::view::audio::{SoundBank, SoundCueTracker};
use crate::view::frame::view_frame::ViewFrame;
use crate::view::seabed::Seabed;

/// The game's rules and art. They are loaded before the window opens, and a hot reload replaces both at once. Cloning
/// is cheap.
#[derive(Clone)]
pub struct AssetLibrary {
    /// The files that the rest was loaded from.
    pub assets: Arc<Assets>,
    /// `Some` if the files are a host's, and are held only for its room.
    pub borrowed: Option<Arc<ModPackage>>,
    /// The rules, which the server and every client must agree on.
    pub content: Arc<Content>,
    /// Models, species and scenery, which only affect the view.
    pub art: Arc<Art>,
    /// In the order of the locker.
    pub challenges: Arc<[Challenge]>,
    /// The last level that was baked from `content`. A reload makes a new library, so it cannot be stale.
    pub level_cache: LevelCache,
    /// The meshes of a load that was cancelled, for the load that replaces it.
    pub(in crate::app) spare_seabed: Arc<WorkSlot<(Arc<Level>, Seabed)>>,
}

impl AssetLibrary {
    /// Loads and validates the content and the art.
    pub fn load(assets: &Assets) -> Result<Self, ContentError> {
        let content = Content::load(assets)?;
        let art = Arc::new(Art::load(assets, &content)?);
        Ok(Self {
            assets: Arc::new(assets.clone()),
            borrowed: None,
            challenges: Challenge::read_all(assets, &content, &art.wardrobe)?.into(),
            content: Arc::new(content),
            art,
            level_cache: LevelCache::default(),
            spare_seabed: Arc::default(),
        })
    }

    /// Loads the package that `host` has sent, with every check that the game's own files get.
    pub fn borrow(package_bytes: &[u8], host: &Version) -> Result<Self, ModError> {
        let package = ModPackage::decode(package_bytes)?;
        let library = Self::load(&package.assets())?;
        SoundBank::check(&library.assets)?;
        SoundCueTracker::read(&library.assets)?;
        check_same_rules(&library.content, host)?;
        Ok(Self { borrowed: Some(Arc::new(package)), ..library })
    }

    /// This library with the mutators of these names switched on, and no others.
    pub fn mutated(&self, names: &[String]) -> Self {
        Self { content: self.content.mutated(names), ..self.clone() }
    }

    /// What a room that is hosted with this library offers to a guest who has other rules.
    pub fn shared_mod(&self) -> SharedMod {
        match &self.borrowed {
            Some(package) => package.encode(),
            None => {
                let packed = pack_mod(&self.assets, &self.content);
                packed
                    .inspect_err(|error| log::warn!("the mod cannot be offered: {error}"))
                    .unwrap_or_default()
                    .encode()
            }
        }
    }

    /// What a player has earned of these challenges and cosmetics.
    pub fn achievements(&self, player: &PlayerIdentity, store: &Store) -> Achievements<'_> {
        Achievements::of(player, store, &self.challenges, &self.art.wardrobe)
    }

    /// A view of `snapshot` with no events and no local diver, for the caller to fill in.
    pub fn view_frame<'a>(&'a self, seconds: f32, snapshot: &'a Snapshot, level: &'a Level) -> ViewFrame<'a> {
        let (content, art) = (&*self.content, &*self.art);
        ViewFrame {
            seconds,
            snapshot,
            events: &[],
            own_body: None,
            accessibility: Accessibility::default(),
            content,
            rules: &content.diver,
            level,
            art,
            water: art.water(&level.name, content),
        }
    }
}
