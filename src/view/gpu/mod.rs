//! A thin, safe layer over miniquad: programs, buffers, textures and draws.
//!
//! macroquad's own batcher is not used. It truncates large meshes and cannot draw instances.

mod buffers;
mod canvas;
mod compute;
mod driver;
mod entry_points;
mod program;
mod texture;
mod timers;

pub use buffers::{Mesh, Stream};
pub use canvas::Canvas;
pub use compute::{Compute, IndirectMesh, Instances, Kernel, Storage};
pub use driver::Driver;
use macroquad::miniquad::{gl, window, BufferId, PassAction, RenderingBackend, TextureId, UniformsSource};
pub use macroquad::miniquad::{UniformType, VertexFormat};
use macroquad::window::get_internal_gl;
pub use program::{Blend, Depth, Layout, Program, Recipe};
pub use texture::{Target, Texture};
use timers::{PassTimes, Timers};

use std::marker::PhantomData;
use std::ops::Range;

use glam::{UVec2, Vec2};

/// What one frame asked of the GPU.
#[derive(Clone, Debug, Default)]
pub struct GpuWork {
    /// How many.
    pub draw_calls: u32,
    /// Unknown if the GPU chose how many to draw.
    pub triangles: Option<u64>,
    /// Each pass of a slightly earlier frame, and its milliseconds. It is empty unless an answer came in this one.
    pub passes: PassTimes,
}

/// The way to the graphics driver. It exists only while the window is open, and only on its thread.
pub struct Gpu {
    /// In this frame so far.
    work: GpuWork,
    timers: Option<Timers>,
    /// Those of the program in use.
    textures: Vec<TextureId>,
    only_this_thread: PhantomData<*const ()>,
}

impl Gpu {
    /// Call this once, from the code that the window runs.
    pub fn connect() -> Self {
        let mut gpu =
            Self { work: GpuWork::default(), timers: None, textures: Vec::new(), only_this_thread: PhantomData };
        gpu.timers = Timers::new(&gpu);
        gpu
    }

    /// Counts the GPU's time towards `pass` from here to the next call, or to the frame's end.
    pub fn time(&mut self, pass: &'static str) {
        self.timers.iter_mut().for_each(|timers| timers.switch_to(Some(pass)));
    }

    /// Says in `work` what the frame took, and begins the next.
    pub fn end_frame(&mut self, work: &mut GpuWork, time_the_next: bool) {
        (work.draw_calls, work.triangles) = (std::mem::take(&mut self.work.draw_calls), self.work.triangles.replace(0));
        self.timers.iter_mut().for_each(|timers| timers.end_frame(&mut work.passes, time_the_next));
    }

    /// The window's size in pixels.
    pub fn screen_px(&self) -> UVec2 {
        Vec2::from(window::screen_size()).as_uvec2().max(UVec2::ONE)
    }

    /// Runs `draw` on the screen.
    pub fn on_screen(&mut self, draw: impl FnOnce(&mut Self)) {
        self.gl().begin_default_pass(PassAction::Nothing);
        self.finish_pass(draw);
    }

    /// Clears `target` to zero and runs `draw` on it.
    pub fn on_target(&mut self, target: &Target, draw: impl FnOnce(&mut Self)) {
        let clear = PassAction::Clear { color: Some((0.0, 0.0, 0.0, 0.0)), depth: None, stencil: None };
        self.gl().begin_pass(Some(target.pass), clear);
        self.finish_pass(draw);
    }

    /// Makes the draws that follow use `program`. `uniforms` is packed floats in its recipe's order.
    pub fn use_program<U>(&mut self, program: &Program, uniforms: &U, textures: &[Texture]) {
        assert_eq!(size_of::<U>(), program.uniform_bytes, "the uniforms do not match the program's recipe");
        self.textures.clear();
        self.textures.extend(textures.iter().map(|texture| texture.0));
        self.gl().apply_pipeline(&program.pipeline);
        self.gl().apply_uniforms(UniformsSource::table(uniforms));
        self.write_depth(program.depth == Depth::Solid);
    }

    /// Draws a range of a mesh's indices.
    pub fn draw(&mut self, mesh: &Mesh, indices: Range<usize>) {
        self.submit(&[mesh.vertices], mesh.indices, indices, 1);
    }

    /// Draws `mesh` once for each of `instances`, which it sends through `stream`.
    pub fn draw_each<T>(&mut self, mesh: &Mesh, instances: &[T], stream: &mut Stream) {
        if !instances.is_empty() {
            let buffers = [mesh.vertices, stream.send_vertices(self, instances)];
            self.submit(&buffers, mesh.indices, 0..mesh.index_count, instances.len());
        }
    }

    /// Draws triangles that are new in this frame.
    pub fn draw_fresh<V>(&mut self, vertices: &[V], indices: &[u32], streams: &mut [Stream; 2]) {
        if !indices.is_empty() {
            let (vertex_buffer, index_buffer) =
                (streams[0].send_vertices(self, vertices), streams[1].send_indices(self, indices));
            self.submit(&[vertex_buffer], index_buffer, 0..indices.len(), 1);
        }
    }

    fn submit(&mut self, vertices: &[BufferId], indices: BufferId, range: Range<usize>, instances: usize) {
        self.work.draw_calls += 1;
        self.work.triangles = self.work.triangles.map(|so_far| so_far + (range.len() / 3 * instances) as u64);
        let textures = std::mem::take(&mut self.textures);
        self.gl().apply_bindings_from_slice(vertices, indices, &textures);
        self.gl().draw(range.start as i32, range.len() as i32, instances as i32);
        self.textures = textures;
    }

    fn finish_pass(&mut self, draw: impl FnOnce(&mut Self)) {
        draw(self);
        // A masked depth buffer could not be cleared.
        self.write_depth(true);
        self.gl().end_render_pass();
    }

    /// miniquad's own switch for this also turns the depth test off.
    fn write_depth(&mut self, write: bool) {
        // SAFETY: a `Gpu` exists only on the thread whose GL context is current.
        unsafe { gl::glDepthMask(write.into()) }
    }

    fn gl(&mut self) -> &mut dyn RenderingBackend {
        // SAFETY: the borrow is tied to the one `Gpu`, and nothing that holds it calls into macroquad.
        unsafe { get_internal_gl() }.quad_context
    }
}
