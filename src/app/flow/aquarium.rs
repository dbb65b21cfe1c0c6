//! The way through the aquarium: loading, and then swimming.

use super::destination::Destination;
use super::loading::show_loading;
use super::user::User;
use crate::app::aquarium::Aquarium;
use crate::app::assets::AssetLibrary;
use crate::app::viewport::{Backdrop, FrameIo, MatchLoader, Presenter};

pub struct AquariumFlow {
    loader: MatchLoader,
    /// The number of fish to open with, if not a match's.
    fish: Option<u32>,
    /// `None` until the level has loaded.
    aquarium: Option<Aquarium>,
}

impl AquariumFlow {
    pub fn start(level: &str, fish: Option<u32>, library: &AssetLibrary, presenter: &Presenter) -> Self {
        Self { loader: MatchLoader::start_level(level, library, presenter), fish, aquarium: None }
    }

    /// Starts again, with reloaded assets.
    pub fn reload(&mut self, library: &AssetLibrary, presenter: &Presenter) {
        *self = Self::start(self.level(), self.fish, library, presenter);
    }

    pub fn level(&self) -> &str {
        &self.loader.level
    }

    /// Whether the player is swimming, with the sliders put away.
    pub fn is_playing(&self) -> bool {
        self.aquarium.as_ref().is_some_and(Aquarium::is_playing)
    }

    pub fn frame(&mut self, user: &User, backdrop: &mut Backdrop, io: &mut FrameIo) -> Option<Destination> {
        match self.loader.poll(io) {
            Ok(Some(loaded)) => {
                self.aquarium = Some(Aquarium::new(loaded, self.fish.unwrap_or(io.presenter.fish_count)))
            }
            Ok(None) => {}
            Err(cause) => return Some(Destination::match_failed(cause)),
        }
        let leaves = match &mut self.aquarium {
            Some(aquarium) => aquarium.frame(&user.store.settings, &user.store.layout, io),
            None => show_loading(&self.loader, "stage-join", user, backdrop, io),
        };
        leaves.then_some(Destination::MainMenu)
    }
}
