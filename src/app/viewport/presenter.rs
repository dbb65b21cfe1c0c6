//! The output side of a frame: the 3D renderer, the 2D paint pass and the sound.

use std::sync::Arc;
use std::time::Instant;

use glam::UVec2;

use super::frame_timings::FrameTimings;
use crate::app::store::Quality;
use crate::engine::allocator;
use crate::engine::content::ContentError;
use crate::game::level::Level;
use crate::view::accessibility::Accessibility;
use crate::view::art::Art;
use crate::view::audio::sound_system::SoundSystem;
use crate::view::draw::camera::Camera;
use crate::view::fish::{FishSimulation, GpuFlock};
use crate::view::frame::view_frame::ViewFrame;
use crate::view::gpu::{DriverInfo, Gpu, GpuStats, GpuTiming, ProgramSource};
use crate::view::paint::{PaintPass, Painter};
use crate::view::presentation::scene_state::SceneState;
use crate::view::renderer::{RenderQuality, Renderer, RendererError};
use crate::view::seabed::Seabed;

/// Owns the GPU resources and the sound system, which the menus' backdrop, the aquarium, the benchmark and a dive take
/// turns to use.
pub struct Presenter {
    pub sounds: SoundSystem,
    /// The level whose meshes are on the GPU.
    pub level: Option<Arc<Level>>,
    /// Whether the level and the models on the GPU are from a host's mod.
    pub has_borrowed_art: bool,
    /// The render quality of the next frame.
    pub quality: RenderQuality,
    /// How many fish a scene should have: the setting, as the governor has changed it.
    pub fish_count: u32,
    /// The camera of the last 3D frame.
    pub camera: Option<Camera>,
    /// The player's accessibility settings.
    pub accessibility: Accessibility,
    /// Of the last frame, if it drew the sea in a window.
    pub last_timings: Option<FrameTimings>,
    /// Of this frame so far.
    timings: Option<FrameTimings>,
    /// The numbers of fish and of entities in the last 3D frame. The profiler takes the value.
    pub counts: Option<(usize, usize)>,
    /// `None` until there is a window. Without one, everything runs and nothing is drawn.
    gpu_resources: Option<GpuResources>,
}

struct GpuResources {
    gpu: Gpu,
    renderer: Renderer,
    paint_pass: PaintPass,
    /// The fish of the current scene, if they are simulated on the GPU.
    flock: Option<GpuFlock>,
    /// Of the last frame.
    stats: GpuStats,
    /// The highest count in any frame so far, for `--verbose`.
    most_draw_calls: u32,
}

impl Default for Presenter {
    fn default() -> Self {
        Self {
            sounds: SoundSystem::default(),
            level: None,
            has_borrowed_art: false,
            quality: Quality::High.detail(),
            accessibility: Accessibility::default(),
            fish_count: 0,
            camera: None,
            last_timings: None,
            timings: None,
            counts: None,
            gpu_resources: None,
        }
    }
}

impl Presenter {
    /// Creates the GPU resources, so that later frames are drawn. Call it before any level is uploaded.
    pub fn attach(&mut self, mut gpu: Gpu, art: &Art) -> Result<(), RendererError> {
        let (renderer, paint_pass) = (Renderer::new(&mut gpu, art)?, PaintPass::new(&mut gpu)?);
        self.gpu_resources = Some(GpuResources {
            gpu,
            renderer,
            paint_pass,
            flock: None,
            stats: GpuStats::default(),
            most_draw_calls: 0,
        });
        Ok(())
    }

    /// Uploads a level's meshes, replacing the previous level's.
    pub fn upload_level(&mut self, level: Arc<Level>, seabed: Seabed) {
        if let Some(GpuResources { gpu, renderer, .. }) = &mut self.gpu_resources {
            renderer.set_seabed(gpu, &level, seabed);
        }
        log::info!("level: uploaded {}", level.name);
        self.level = Some(level);
        allocator::release_free_memory();
    }

    /// Frees the level and its meshes.
    pub fn unload_level(&mut self) {
        if let Some(GpuResources { gpu, renderer, .. }) = &mut self.gpu_resources {
            renderer.clear_seabed(gpu);
        }
        self.level = None;
    }

    /// Switches to reloaded models and species. After an error, nothing has changed.
    pub fn reload(&mut self, art: &Art) -> Result<(), ContentError> {
        if let Some(GpuResources { gpu, renderer, flock, .. }) = &mut self.gpu_resources {
            renderer.reload(gpu, art)?;
            *flock = None;
        }
        Ok(())
    }

    /// Moves the fish simulation to the GPU, or returns why it must stay on the CPU.
    pub fn flock_on_gpu(&mut self, fish: &mut FishSimulation, art: &Art) -> Result<(), String> {
        let GpuResources { gpu, flock, .. } = self.gpu_resources.as_mut().ok_or("there is no window")?;
        *flock = Some(GpuFlock::take_over(fish, gpu, art)?);
        Ok(())
    }

    /// Builds the scene's draw list, and renders it over the whole screen.
    pub fn draw(&mut self, scene_state: &mut SceneState, view_frame: &ViewFrame, camera: &Camera) {
        scene_state.draw_list.fish_lod_scale = self.quality.actor_lod_scale();
        scene_state.build_draw_list(
            &ViewFrame { accessibility: self.accessibility, ..*view_frame },
            camera,
            &mut self.sounds,
        );
        self.camera = Some(*camera);
        self.counts = Some((scene_state.fish.count(), view_frame.snapshot.entities.len()));
        if let Some(GpuResources { gpu, renderer, flock, .. }) = &mut self.gpu_resources {
            let start = Instant::now();
            flock.take_if(|_| scene_state.fish.gpu_frame().is_none());
            if let Some((flock, frame)) = flock.as_ref().zip(scene_state.fish.gpu_frame()) {
                gpu.begin_timer("gpu flocking");
                flock.advance(frame);
            }
            renderer.set_water(view_frame.water);
            renderer.draw(gpu, camera, scene_state.clock, &scene_state.draw_list, flock.as_ref(), self.quality);
            let (fish_on_frame_thread, fish) = (scene_state.fish.frame_seconds, scene_state.fish.busy_seconds);
            let submit = start.elapsed().as_secs_f32();
            self.timings = Some(FrameTimings { submit, fish_on_frame_thread, fish, ..FrameTimings::default() });
        }
    }

    /// Draws the menus and the HUD over the 3D view, which ends the frame. `next_timing` is for the next frame.
    pub fn paint(&mut self, painter: &mut Painter, frame_start: Instant, next_timing: GpuTiming) {
        let start = Instant::now();
        if let Some(GpuResources { gpu, paint_pass, stats, most_draw_calls, .. }) = &mut self.gpu_resources {
            paint_pass.draw(gpu, painter);
            gpu.end_frame(stats, next_timing);
            self.last_timings = self.timings.take().map(|timings| FrameTimings {
                processor: (start - frame_start).as_secs_f32() - timings.submit,
                submit: timings.submit + start.elapsed().as_secs_f32(),
                gpu: stats.passes.iter().map(|&(_, milliseconds)| milliseconds / 1e3).reduce(|sum, pass| sum + pass),
                ..timings
            });
            if stats.draw_calls > *most_draw_calls {
                *most_draw_calls = stats.draw_calls;
                log::info!("most draw calls so far: {most_draw_calls}");
            }
        }
    }

    /// The last frame's draw calls and GPU timings, if there is a window.
    pub fn gpu_stats(&self) -> Option<&GpuStats> {
        self.gpu_resources.as_ref().map(|resources| &resources.stats)
    }

    /// See [`Gpu::count_workload`].
    pub fn count_workload(&mut self) -> Option<Vec<ProgramSource>> {
        self.gpu_resources.as_mut()?.gpu.count_workload()
    }

    /// The size at which the sea was last drawn, if it has been.
    pub fn canvas_px(&self) -> Option<UVec2> {
        self.gpu_resources.as_ref()?.renderer.canvas_px()
    }

    /// The graphics driver, if there is a window.
    pub fn driver(&self) -> Option<DriverInfo> {
        self.gpu_resources.as_ref().map(|resources| resources.gpu.driver_info())
    }
}
