//! The way through the aquarium: loading a sea, visiting it, and going on to another.

use super::destination::Destination;
use super::loading::show_loading;
use super::user::User;
use crate::app::aquarium::{Aquarium, AquariumEvent};
use crate::app::assets::AssetLibrary;
use crate::app::screens::aquarium::sliders::AquariumSettings;
use crate::app::viewport::{Backdrop, FrameIo, MatchLoader, Presenter};

pub struct AquariumFlow {
    loader: MatchLoader,
    /// The sliders' values to open with, if not the defaults with a match's number of fish.
    tuning: Option<AquariumSettings>,
    /// `None` until the level has loaded.
    aquarium: Option<Aquarium>,
}

impl AquariumFlow {
    pub fn start(level: &str, fish: Option<u32>, library: &AssetLibrary, presenter: &Presenter) -> Self {
        let loader = MatchLoader::start_level(level, library, presenter);
        Self { loader, tuning: fish.map(AquariumSettings::new), aquarium: None }
    }

    /// Starts again, with reloaded assets.
    pub fn reload(&mut self, library: &AssetLibrary, presenter: &Presenter) {
        self.load(&self.loader.level.clone(), library, presenter);
    }

    /// Goes to `level`, with the sliders as they are.
    fn load(&mut self, level: &str, library: &AssetLibrary, presenter: &Presenter) {
        self.tuning = self.aquarium.take().map(|aquarium| aquarium.tuning).or(self.tuning.take());
        self.loader = MatchLoader::start_level(level, library, presenter);
    }

    pub fn level(&self) -> &str {
        &self.loader.level
    }

    /// Whether the player is swimming or riding, with no screen open.
    pub fn is_playing(&self) -> bool {
        self.aquarium.as_ref().is_some_and(Aquarium::is_playing)
    }

    pub fn frame(
        &mut self,
        library: &AssetLibrary,
        user: &mut User,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        match self.loader.poll(io) {
            Ok(Some(loaded)) => {
                let tuning = self.tuning.take().unwrap_or_else(|| AquariumSettings::new(io.presenter.fish_count));
                self.aquarium = Some(Aquarium::new(loaded, tuning, user.records().species_met));
            }
            Ok(None) => {}
            Err(cause) => return Some(Destination::match_failed(cause)),
        }
        let Some(aquarium) = &mut self.aquarium else {
            return show_loading(&self.loader, "stage-join", user, backdrop, io).then_some(Destination::MainMenu);
        };
        for event in aquarium.frame(&user.store.settings, &user.store.layout, io) {
            match event {
                AquariumEvent::Met(species) => user.store.add_species_met(&user.identity, species),
                AquariumEvent::ChangeSea(level) => self.load(&level, library, io.presenter),
                AquariumEvent::Leave => return Some(Destination::MainMenu),
            }
        }
        None
    }
}
