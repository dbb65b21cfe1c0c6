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

/// The fish simulation has the same cap on its step, and the fish must not fall behind their schools.
const MAX_FRAME_SECONDS: f32 = 0.1;

/// A [`Game`] and the scene that shows it.
pub struct LocalMatch {
    pub game: Game,
    pub scene: SceneState,
    pub library: AssetLibrary,
    snapshot: Snapshot,
    /// The state one tick before `snapshot`.
    previous: Snapshot,
    events: Vec<Event>,
    frame_seconds: f32,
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
            previous: Snapshot::default(),
            events: Vec::new(),
            frame_seconds: 0.0,
            accumulator: 0.0,
        }
    }

    /// Begins a frame, by advancing the match by `seconds`.
    pub fn advance(&mut self, seconds: f32) {
        self.frame_seconds = seconds.min(MAX_FRAME_SECONDS);
        self.accumulator += self.frame_seconds;
        self.events.clear();
        while self.accumulator >= TICK_SECONDS {
            self.accumulator -= TICK_SECONDS;
            self.game.capture(&mut self.previous);
            self.game.tick(&[]);
            self.events.extend(self.game.events());
        }
        self.game.capture(&mut self.snapshot);
        // Without this, a shark would judder before a camera that swims beside it.
        for entity in &mut self.snapshot.entities {
            if let Some(before) = self.previous.entity(entity.id) {
                entity.position = before.position.lerp(entity.position, self.accumulator / TICK_SECONDS);
            }
        }
    }

    /// Draws the frame that [`LocalMatch::advance`] has begun.
    pub fn draw(&mut self, camera: &Camera, fish_count: u32, presenter: &mut Presenter) {
        let view_frame = self.library.view_frame(self.frame_seconds, &self.snapshot, self.game.level());
        let view_frame = ViewFrame { events: &self.events, ..view_frame };
        self.scene.advance(&view_frame, camera, fish_count, &mut presenter.sounds);
        presenter.draw(&mut self.scene, &view_frame, camera);
    }

    /// The state that is about to be drawn.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The same, for adding what is only drawn.
    pub fn snapshot_mut(&mut self) -> &mut Snapshot {
        &mut self.snapshot
    }

    /// How long this frame lasts in the match.
    pub fn frame_seconds(&self) -> f32 {
        self.frame_seconds
    }
}
