//! A match with no players and no server, ticked on the frame thread. The menus' backdrop and the aquarium each run
//! one.

use super::match_loader::LoadedMatch;
use crate::app::context::Context;
use crate::game::messages::{Event, Snapshot};
use crate::game::{Game, TICK_SECONDS};
use crate::view::draw::camera::Camera;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::presentation::scene_state::SceneState;

/// A [`Game`] and the scene that shows it.
pub struct LocalMatch {
    pub game: Game,
    pub scene: SceneState,
    snapshot: Snapshot,
    events: Vec<Event>,
    /// The fixed-timestep accumulator: seconds that have passed and are not yet simulated.
    accumulator: f32,
}

impl LocalMatch {
    pub fn new(LoadedMatch { game, shoal, .. }: LoadedMatch, context: &Context) -> Self {
        Self {
            game,
            scene: SceneState::new(shoal, &context.library.art),
            snapshot: Snapshot::default(),
            events: Vec::new(),
            accumulator: 0.0,
        }
    }

    /// Advances the match by the frame's time, and draws it with this many `fish`.
    pub fn show(&mut self, camera: &Camera, fish: u32, Context { library, presenter, seconds, .. }: &mut Context) {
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
        let moment =
            ViewFrame { events: &self.events, ..library.view_frame(seconds, &self.snapshot, self.game.level()) };
        self.scene.advance(&moment, camera, fish, &mut presenter.sounds);
        presenter.draw(&mut self.scene, &moment, camera);
    }
}
