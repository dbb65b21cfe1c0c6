//! A thin, safe layer over miniquad: programs, buffers, textures and draws.
//!
//! macroquad's own batcher is not used. It truncates large meshes and cannot draw instances.

mod buffers;
mod compute;
mod driver;
mod entry_points;
mod framebuffer;
mod program;
mod texture;
mod timers;

pub use buffers::{GpuMesh, StreamBuffer};
pub use compute::{ComputeContext, IndirectDraw, IndirectMesh, Kernel, StorageBuffer};
pub use driver::DriverInfo;
pub use framebuffer::Framebuffer;
use macroquad::miniquad::{gl, window, BufferId, PassAction, RenderingBackend, TextureId, UniformsSource};
pub use macroquad::miniquad::{UniformType, VertexFormat};
use macroquad::window::get_internal_gl;
pub use program::{BlendMode, DepthMode, Program, ProgramDesc, VertexLayout};
pub use texture::{RenderTarget, Texture};
use timers::{GpuTimers, PassTimes};

use std::marker::PhantomData;
use std::ops::Range;

use glam::{UVec2, Vec2};

/// The draw calls, triangles and GPU timings of one frame.
#[derive(Clone, Debug, Default)]
pub struct GpuStats {
    pub draw_calls: u32,
    /// `None` if an indirect draw left the count on the GPU.
    pub triangles: Option<u64>,
    /// The milliseconds of each pass of a slightly earlier frame. Empty unless timer results arrived in this frame.
    pub passes: PassTimes,
}

/// The handle to the graphics driver. It exists only while the window is open, and only on the window's thread.
pub struct Gpu {
    /// The counts for the current frame so far.
    stats: GpuStats,
    timers: Option<GpuTimers>,
    /// The textures to bind for the current program.
    textures: Vec<TextureId>,
    only_this_thread: PhantomData<*const ()>,
}

impl Gpu {
    /// Call this once, from the window's thread, after the GL context exists.
    pub fn new() -> Self {
        let mut gpu =
            Self { stats: GpuStats::default(), timers: None, textures: Vec::new(), only_this_thread: PhantomData };
        gpu.timers = GpuTimers::new(&gpu);
        gpu
    }

    /// Attributes GPU time to `pass` from here until the next call, or the end of the frame.
    pub fn begin_timer(&mut self, pass: &'static str) {
        self.timers.iter_mut().for_each(|timers| timers.switch_to(Some(pass)));
    }

    /// Writes the finished frame's counts and any timer results to `stats`, and begins the next frame.
    pub fn end_frame(&mut self, stats: &mut GpuStats, time_next_frame: bool) {
        (stats.draw_calls, stats.triangles) =
            (std::mem::take(&mut self.stats.draw_calls), self.stats.triangles.replace(0));
        self.timers.iter_mut().for_each(|timers| timers.end_frame(&mut stats.passes, time_next_frame));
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

    /// Clears `target` to zero, and runs `draw` in a render pass on it.
    pub fn render_to_target(&mut self, target: &RenderTarget, draw: impl FnOnce(&mut Self)) {
        let clear = PassAction::Clear { color: Some((0.0, 0.0, 0.0, 0.0)), depth: None, stencil: None };
        self.gl().begin_pass(Some(target.pass), clear);
        self.finish_pass(draw);
    }

    /// Binds `program` for the draws that follow. `uniforms` must be packed floats, in the order of
    /// [`ProgramDesc::uniforms`].
    pub fn use_program<U>(&mut self, program: &Program, uniforms: &U, textures: &[Texture]) {
        assert_eq!(size_of::<U>(), program.uniform_bytes, "the uniforms do not match the program's recipe");
        self.textures.clear();
        self.textures.extend(textures.iter().map(|texture| texture.0));
        self.gl().apply_pipeline(&program.pipeline);
        self.gl().apply_uniforms(UniformsSource::table(uniforms));
        self.set_depth_write(program.depth == DepthMode::TestAndWrite);
    }

    /// Draws a range of a mesh's indices.
    pub fn draw(&mut self, mesh: &GpuMesh, indices: Range<usize>) {
        self.submit(&[mesh.vertices], mesh.indices, indices, 1);
    }

    /// Draws `mesh` once for each of `instances`, which are uploaded through `stream`.
    pub fn draw_instanced<T>(&mut self, mesh: &GpuMesh, instances: &[T], stream: &mut StreamBuffer) {
        if !instances.is_empty() {
            let buffers = [mesh.vertices, stream.upload_vertices(self, instances)];
            self.submit(&buffers, mesh.indices, 0..mesh.index_count, instances.len());
        }
    }

    /// Draws triangles that were built in this frame, uploading them through `streams`: vertices, then indices.
    pub fn draw_streamed<V>(&mut self, vertices: &[V], indices: &[u32], streams: &mut [StreamBuffer; 2]) {
        if !indices.is_empty() {
            let (vertex_buffer, index_buffer) =
                (streams[0].upload_vertices(self, vertices), streams[1].upload_indices(self, indices));
            self.submit(&[vertex_buffer], index_buffer, 0..indices.len(), 1);
        }
    }

    fn submit(&mut self, vertices: &[BufferId], indices: BufferId, range: Range<usize>, instances: usize) {
        self.stats.draw_calls += 1;
        self.stats.triangles = self.stats.triangles.map(|so_far| so_far + (range.len() / 3 * instances) as u64);
        let textures = std::mem::take(&mut self.textures);
        self.gl().apply_bindings_from_slice(vertices, indices, &textures);
        self.gl().draw(range.start as i32, range.len() as i32, instances as i32);
        self.textures = textures;
    }

    fn finish_pass(&mut self, draw: impl FnOnce(&mut Self)) {
        draw(self);
        // Depth writes are switched back on, since a masked depth buffer cannot be cleared.
        self.set_depth_write(true);
        self.gl().end_render_pass();
    }

    /// Sets the depth mask directly, since miniquad's own switch also turns the depth test off.
    fn set_depth_write(&mut self, write: bool) {
        // SAFETY: a `Gpu` exists only on the thread whose GL context is current.
        unsafe { gl::glDepthMask(write.into()) }
    }

    fn gl(&mut self) -> &mut dyn RenderingBackend {
        // SAFETY: the borrow is tied to the one `Gpu`, and nothing that holds it calls into macroquad.
        unsafe { get_internal_gl() }.quad_context
    }
}
