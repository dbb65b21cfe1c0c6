//! A match that nobody has joined, run on the frame's own thread: the sea behind the menus, and the aquarium.

use super::context::Context;
use super::load::Loaded;
use crate::game::events::Event;
use crate::game::snapshot::Snapshot;
use crate::game::{Game, TICK_SECONDS};
use crate::view::camera::Camera;
use crate::view::moment::Moment;
use crate::view::stage::Stage;

/// The sea, and the view of it.
pub struct Tank {
    pub game: Game,
    pub stage: Stage,
    snapshot: Snapshot,
    events: Vec<Event>,
    /// Seconds that the match has yet to be ticked through.
    unspent: f32,
}

impl Tank {
    pub fn new(Loaded { game, shoal, .. }: Loaded, context: &Context) -> Self {
        Self {
            game,
            stage: Stage::new(shoal, &context.library.art),
            snapshot: Snapshot::default(),
            events: Vec::new(),
            unspent: 0.0,
        }
    }

    /// Lets the frame's time pass, and fills the screen with so many `fish`.
    pub fn show(&mut self, camera: &Camera, fish: u32, Context { library, sea, seconds, .. }: &mut Context) {
        // The fish take no longer a step, and must not fall behind their schools.
        let seconds = seconds.min(0.1);
        self.unspent += seconds;
        self.events.clear();
        while self.unspent >= TICK_SECONDS {
            self.unspent -= TICK_SECONDS;
            self.game.tick(&[]);
            self.events.extend(self.game.events());
        }
        self.game.capture(&mut self.snapshot);
        let moment = Moment { events: &self.events, ..library.moment(seconds, &self.snapshot, self.game.level()) };
        self.stage.advance(&moment, camera, fish, &mut sea.sounds);
        sea.draw(&mut self.stage, &moment, camera);
    }
}
