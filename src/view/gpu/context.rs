//! The handle to the GL context: render passes, draw submission, and each frame's counts and timings.

use glam::{UVec2, Vec2};
use macroquad::miniquad::{gl, window, BufferId, PassAction, RenderingBackend, TextureId};
use macroquad::window::get_internal_gl;

use super::driver::{Driver, DriverInfo};
use super::timers::{GpuTimers, GpuTiming, PassTimes};
use super::workload::{PassLoad, ProgramSource, WorkloadCounter};

pub(super) const CLEAR_ALL: PassAction =
    PassAction::Clear { color: Some((0.0, 0.0, 0.0, 1.0)), depth: Some(1.0), stencil: None };

/// The draw calls, triangles and GPU timings of one frame.
#[derive(Clone, Debug, Default)]
pub struct GpuStats {
    pub draw_calls: u32,
    /// `None` if an indirect draw left the count on the GPU.
    pub triangles: Option<u64>,
    /// The milliseconds of each pass of a slightly earlier frame. Empty unless timer results arrived in this frame.
    pub passes: PassTimes,
    /// Empty unless [`Gpu::count_workload`] has been called.
    pub workload: Vec<PassLoad>,
}

/// The handle to the graphics driver. It exists only while the window is open, and only on the window's thread.
pub struct Gpu {
    /// The counts for the current frame so far.
    stats: GpuStats,
    timers: Option<GpuTimers>,
    pub(super) workload: Option<WorkloadCounter>,
    /// Of every program that has been compiled.
    pub(super) sources: Vec<ProgramSource>,
    /// The textures to bind for the current program.
    pub(super) textures: Vec<TextureId>,
    pub(super) driver: Driver,
}

impl Gpu {
    /// Call this once, from the window's thread, after the GL context exists.
    pub fn from_current_context() -> Self {
        let driver = Driver::of_current_context();
        let (stats, workload, sources, textures) = Default::default();
        Self { stats, timers: GpuTimers::new(&driver), workload, sources, textures, driver }
    }

    /// Queries the driver's name and version.
    pub fn driver_info(&self) -> DriverInfo {
        self.driver.info()
    }

    /// Starts to fill [`GpuStats::workload`], and returns the programs that it names. `None` on OpenGL ES, whose
    /// queries do not count pixels.
    pub fn count_workload(&mut self) -> Option<Vec<ProgramSource>> {
        self.workload = (!self.driver.info().is_es()).then(WorkloadCounter::default);
        self.workload.as_ref().map(|_| self.sources.clone())
    }

    /// Attributes GPU time to `pass` from here until the next call, or the end of the frame.
    pub fn begin_timer(&mut self, pass: &'static str) {
        if let Some(timers) = &mut self.timers {
            timers.switch_to(Some(pass));
        }
    }

    /// Writes the finished frame's counts and any timer results to `stats`, and begins the next frame.
    pub fn end_frame(&mut self, stats: &mut GpuStats, next_timing: GpuTiming) {
        (stats.draw_calls, stats.triangles) =
            (std::mem::take(&mut self.stats.draw_calls), self.stats.triangles.replace(0));
        stats.workload = self.workload.as_mut().map(WorkloadCounter::end_frame).unwrap_or_default();
        if let Some(timers) = &mut self.timers {
            timers.end_frame(&mut stats.passes, next_timing);
        }
    }

    /// The window's size in pixels.
    pub fn screen_px(&self) -> UVec2 {
        Vec2::from(window::screen_size()).as_uvec2().max(UVec2::ONE)
    }

    /// Runs `draw` in a render pass on the window, without clearing it.
    pub fn render_to_screen(&mut self, draw: impl FnOnce(&mut Self)) {
        self.gl().begin_default_pass(PassAction::Nothing);
        self.finish_pass(draw);
    }

    /// Clears the window, so that a tiled GPU does not load the last frame back in, and runs `draw` in a pass on it.
    pub fn clear_and_render_to_screen(&mut self, draw: impl FnOnce(&mut Self)) {
        self.gl().begin_default_pass(CLEAR_ALL);
        self.finish_pass(draw);
    }

    /// Counts a draw whose instances the GPU chose, which makes the frame's triangle count unknown.
    pub(super) fn count_indirect_draw(&mut self) {
        (self.stats.draw_calls, self.stats.triangles) = (self.stats.draw_calls + 1, None);
    }

    /// Issues one draw call with the bound program and its textures. The indices use `vertex_count` vertices.
    pub(super) fn submit(
        &mut self,
        vertices: &[BufferId],
        vertex_count: usize,
        indices: BufferId,
        index_count: usize,
        instances: usize,
    ) {
        let triangles = index_count / 3 * instances;
        self.stats.draw_calls += 1;
        self.stats.triangles = self.stats.triangles.map(|so_far| so_far + triangles as u64);
        if let Some(workload) = &mut self.workload {
            workload.count_draw(vertex_count * instances, triangles);
        }
        let textures = std::mem::take(&mut self.textures);
        self.gl().apply_bindings_from_slice(vertices, indices, &textures);
        self.gl().draw(0, index_count as i32, instances as i32);
        self.textures = textures;
    }

    /// Runs `draw` in the render pass that has just begun, and ends the pass.
    pub(super) fn finish_pass(&mut self, draw: impl FnOnce(&mut Self)) {
        draw(self);
        // Depth writes are switched back on, since a masked depth buffer cannot be cleared.
        self.set_depth_write(true);
        self.gl().end_render_pass();
    }

    /// Sets the depth mask directly, since miniquad's own switch also turns the depth test off.
    pub(super) fn set_depth_write(&mut self, write: bool) {
        // SAFETY: a `Gpu` exists only on the thread whose GL context is current.
        unsafe { gl::glDepthMask(write.into()) }
    }

    pub(super) fn gl(&mut self) -> &mut dyn RenderingBackend {
        // SAFETY: the borrow is tied to the one `Gpu`, and nothing that holds it calls into macroquad.
        unsafe { get_internal_gl() }.quad_context
    }
}
