//! A match with no players and no server, ticked on the frame thread. The menus' backdrop and the aquarium each run
//! one.

use super::match_loader::LoadedMatch;
use super::presenter::Presenter;
use crate::app::assets::AssetLibrary;
use crate::game::messages::{Event, Snapshot};
use crate::game::{Game, TICK_SECONDS};
use crate::view::draw::camera::Camera;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::presentation::scene_state::SceneState;

/// A [`Game`] and the scene that shows it.
pub struct LocalMatch {
    pub game: Game,
    pub scene: SceneState,
    pub library: AssetLibrary,
    snapshot: Snapshot,
    events: Vec<Event>,
    /// The fixed-timestep accumulator: seconds that have passed and are not yet simulated.
    accumulator: f32,
}

impl LocalMatch {
    pub fn new(LoadedMatch { game, fish, library, .. }: LoadedMatch) -> Self {
        Self {
            game,
            scene: SceneState::new(fish, &library.art),
            library,
            snapshot: Snapshot::default(),
            events: Vec::new(),
            accumulator: 0.0,
        }
    }

    /// Advances the match by `seconds`, and draws it with `fish_count` fish.
    pub fn show(&mut self, seconds: f32, camera: &Camera, fish_count: u32, presenter: &mut Presenter) {
        // The fish simulation has the same cap on its step, and the fish must not fall behind their schools.
        let seconds = seconds.min(0.1);
        self.accumulator += seconds;
        self.events.clear();
        while self.accumulator >= TICK_SECONDS {
            self.accumulator -= TICK_SECONDS;
            self.game.tick(&[]);
            self.events.extend(self.game.events());
        }
        self.game.capture(&mut self.snapshot);
        let view_frame =
            ViewFrame { events: &self.events, ..self.library.view_frame(seconds, &self.snapshot, self.game.level()) };
        self.scene.advance(&view_frame, camera, fish_count, &mut presenter.sounds);
        presenter.draw(&mut self.scene, &view_frame, camera);
    }
}
