//! The window's view of the sea, which the menus' backdrop and a dive take turns to use.

use std::sync::Arc;

use super::library::Library;
use super::load::Loaded;
use super::store::Quality;
use crate::engine::content::{Assets, Fault};
use crate::game::level::Level;
use crate::view::art::Art;
use crate::view::camera::Camera;
use crate::view::comfort::Comfort;
use crate::view::fish::{GpuFlock, Shoal};
use crate::view::gpu::{Driver, Gpu, GpuWork};
use crate::view::moment::Moment;
use crate::view::paint::{PaintPass, Painter};
use crate::view::scene::{Detail, Scene};
use crate::view::seabed::Seabed;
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
    /// Where the last picture was seen from.
    pub camera: Option<Camera>,
    /// What the player asks of it.
    pub comfort: Comfort,
    /// How long the fish held up the last picture, until the governor takes note.
    pub flocking_seconds: Option<f32>,
    /// How many fish and bodies there were in the last picture, until the profiler takes note.
    pub census: Option<(usize, usize)>,
    /// Until there is a window, everything runs and nothing is drawn.
    display: Option<Display>,
}

struct Display {
    gpu: Gpu,
    assets: Assets,
    scene: Scene,
    paint_pass: PaintPass,
    /// The fish of the stage that is showing, if they have been moved there.
    flock: Option<GpuFlock>,
    /// In the last frame.
    work: GpuWork,
    /// In any one frame so far.
    most_draw_calls: u32,
}

impl Default for Sea {
    fn default() -> Self {
        Self {
            sounds: Soundscape::default(),
            level: None,
            detail: Quality::High.detail(),
            comfort: Comfort::default(),
            camera: None,
            flocking_seconds: None,
            census: None,
            display: None,
        }
    }
}

impl Sea {
    /// Draws in the window from now on. Call it before any level is installed.
    pub fn attach(&mut self, mut gpu: Gpu, assets: &Assets, library: &Library) -> Result<(), Fault> {
        let (scene, paint_pass) = (Scene::new(&mut gpu, assets, &library.art)?, PaintPass::new(&mut gpu, assets)?);
        self.display = Some(Display {
            gpu,
            assets: assets.clone(),
            scene,
            paint_pass,
            flock: None,
            work: GpuWork::default(),
            most_draw_calls: 0,
        });
        Ok(())
    }

    /// Puts a match's level on the GPU, if it is not there already.
    pub fn install(&mut self, loaded: &mut Loaded) {
        if let Some(seabed) = loaded.seabed.take() {
            self.lay(loaded.game.level().clone(), seabed);
        }
    }

    /// Puts a level on the GPU, in place of the one before.
    pub fn lay(&mut self, level: Arc<Level>, seabed: Seabed) {
        if let Some(Display { gpu, scene, .. }) = &mut self.display {
            scene.set_seabed(gpu, &level, seabed);
        }
        self.level = Some(level);
    }

    /// Draws with other shaders, models and fish from now on. After a fault, nothing has changed.
    pub fn reload(&mut self, new: &Assets, art: &Art) -> Result<(), Fault> {
        let Some(Display { gpu, assets, scene, paint_pass, flock, .. }) = &mut self.display else { return Ok(()) };
        let shaders = Some(new).filter(|new| !new.agree_on(assets, "shaders"));
        let paint = shaders.map(|shaders| PaintPass::compile(gpu, shaders)).transpose()?;
        scene.reload(gpu, shaders, art)?;
        paint.into_iter().for_each(|program| paint_pass.program = program);
        (*assets, *flock) = (new.clone(), None);
        Ok(())
    }

    /// Moves a shoal's fish to the GPU, or says why they must stay on the processor.
    pub fn flock_on_gpu(&mut self, shoal: &mut Shoal, art: &Art) -> Result<(), String> {
        let Display { gpu, assets, flock, .. } = self.display.as_mut().ok_or("there is no window")?;
        *flock = Some(GpuFlock::take_over(shoal, gpu, assets, art)?);
        Ok(())
    }

    /// Finishes the stage's picture, and fills the screen with it.
    pub fn draw(&mut self, stage: &mut Stage, moment: &Moment, camera: &Camera) {
        stage.compose(&Moment { comfort: self.comfort, ..*moment }, camera, &mut self.sounds);
        self.camera = Some(*camera);
        self.flocking_seconds = Some(stage.shoal.frame_seconds);
        self.census = Some((stage.shoal.fish(), moment.snapshot.figures.len()));
        if let Some(Display { gpu, scene, flock, .. }) = &mut self.display {
            flock.take_if(|_| stage.shoal.remote().is_none());
            if let Some((flock, frame)) = flock.as_ref().zip(stage.shoal.remote()) {
                gpu.time("gpu flocking");
                flock.advance(frame);
            }
            scene.draw(gpu, camera, stage.clock, &stage.picture, flock.as_ref(), self.detail);
        }
    }

    /// Lays the menus and the HUD over that, which ends the frame. The next one's passes are timed if `timed`.
    pub fn paint(&mut self, painter: &mut Painter, timed: bool) {
        if let Some(Display { gpu, paint_pass, work, most_draw_calls, .. }) = &mut self.display {
            paint_pass.draw(gpu, painter);
            gpu.end_frame(work, timed);
            if work.draw_calls > *most_draw_calls {
                *most_draw_calls = work.draw_calls;
                log::info!("most draw calls so far: {most_draw_calls}");
            }
        }
    }

    /// What the last frame asked of the GPU, if there is one.
    pub fn work(&self) -> Option<&GpuWork> {
        self.display.as_ref().map(|display| &display.work)
    }

    /// The graphics driver, if there is one.
    pub fn driver(&self) -> Option<Driver> {
        self.display.as_ref().map(|display| display.gpu.driver())
    }
}
