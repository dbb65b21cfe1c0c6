//! The window's view of the sea, which the menus' backdrop and a dive take turns to use.

use std::sync::Arc;

use super::load::{Library, Loaded};
use super::store::Quality;
use crate::engine::content::{Assets, Fault};
use crate::game::level::Level;
use crate::game::snapshot::Snapshot;
use crate::view::camera::Camera;
use crate::view::gpu::Gpu;
use crate::view::moment::Moment;
use crate::view::scene::{Detail, Scene};
use crate::view::soundscape::Soundscape;
use crate::view::stage::Stage;

/// The screen and the speakers.
pub struct Sea {
    /// The graphics driver.
    pub gpu: Gpu,
    /// The sound.
    pub sounds: Soundscape,
    /// The level that the scene holds.
    pub level: Option<Arc<Level>>,
    /// How much work goes into the next picture.
    pub detail: Detail,
    /// How long the fish of the last picture took to step, until the governor takes note.
    pub flocking_seconds: Option<f32>,
    scene: Scene,
}

impl Sea {
    /// With no level yet.
    pub fn new(mut gpu: Gpu, assets: &Assets, library: &Library) -> Result<Self, Fault> {
        let scene = Scene::new(&mut gpu, assets, &library.art)?;
        Ok(Self {
            gpu,
            sounds: Soundscape::default(),
            level: None,
            detail: Quality::High.detail(),
            flocking_seconds: None,
            scene,
        })
    }

    /// Puts a match's level on the GPU, if it is not there already.
    pub fn install(&mut self, loaded: &mut Loaded) {
        if let Some(seabed) = loaded.seabed.take() {
            self.scene.set_seabed(&mut self.gpu, loaded.game.level(), seabed);
            self.level = Some(loaded.game.level().clone());
        }
    }

    /// Finishes the stage's picture, and fills the screen with it.
    pub fn draw(&mut self, stage: &mut Stage, moment: &Moment, camera: &Camera) {
        stage.compose(moment, camera, &mut self.sounds);
        self.scene.draw(&mut self.gpu, camera, stage.clock, &stage.picture, self.detail);
        self.flocking_seconds = Some(stage.shoal.step_seconds);
    }
}

impl Library {
    /// A moment in which nothing has happened, seen by nobody.
    pub fn moment<'a>(&'a self, seconds: f32, snapshot: &'a Snapshot, level: &'a Level) -> Moment<'a> {
        let (content, art) = (&*self.content, &*self.art);
        Moment {
            seconds,
            snapshot,
            events: &[],
            own_body: None,
            content,
            level,
            art,
            water: &art.scenery(&level.name).water,
        }
    }
}
