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
use crate::view::paint::{PaintPass, Painter};
use crate::view::scene::{Detail, Scene};
use crate::view::soundscape::Soundscape;
use crate::view::stage::Stage;

/// The screen and the speakers.
pub struct Sea {
    /// The sound.
    pub sounds: Soundscape,
    /// The level that the scene holds.
    pub level: Option<Arc<Level>>,
    /// How much work goes into the next picture.
    pub detail: Detail,
    /// How long the fish of the last picture took to step, until the governor takes note.
    pub flocking_seconds: Option<f32>,
    /// Until there is a window, everything runs and nothing is drawn.
    display: Option<(Gpu, Scene, PaintPass)>,
}

impl Default for Sea {
    fn default() -> Self {
        Self {
            sounds: Soundscape::default(),
            level: None,
            detail: Quality::High.detail(),
            flocking_seconds: None,
            display: None,
        }
    }
}

impl Sea {
    /// Draws in the window from now on. Call it before any level is installed.
    pub fn attach(&mut self, mut gpu: Gpu, assets: &Assets, library: &Library) -> Result<(), Fault> {
        let (scene, paint_pass) = (Scene::new(&mut gpu, assets, &library.art)?, PaintPass::new(&mut gpu, assets)?);
        self.display = Some((gpu, scene, paint_pass));
        Ok(())
    }

    /// Puts a match's level on the GPU, if it is not there already.
    pub fn install(&mut self, loaded: &mut Loaded) {
        let Some(seabed) = loaded.seabed.take() else { return };
        self.level = Some(loaded.game.level().clone());
        if let Some((gpu, scene, _)) = &mut self.display {
            scene.set_seabed(gpu, loaded.game.level(), seabed);
        }
    }

    /// Finishes the stage's picture, and fills the screen with it.
    pub fn draw(&mut self, stage: &mut Stage, moment: &Moment, camera: &Camera) {
        stage.compose(moment, camera, &mut self.sounds);
        self.flocking_seconds = Some(stage.shoal.step_seconds);
        if let Some((gpu, scene, _)) = &mut self.display {
            scene.draw(gpu, camera, stage.clock, &stage.picture, self.detail);
        }
    }

    /// Lays the menus and the HUD over that.
    pub fn paint(&mut self, painter: &mut Painter) {
        if let Some((gpu, _, paint_pass)) = &mut self.display {
            paint_pass.draw(gpu, painter);
        }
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
