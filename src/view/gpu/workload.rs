//! Counts the vertices and pixels that each program shades in a frame. `tools/gpu-cost` prices them for a phone's GPU.

use macroquad::miniquad::gl::{self, GLenum, GLuint};
use nanoserde::SerJson;

const SAMPLES: GLenum = 0x80A9;
const SAMPLES_PASSED: GLenum = 0x8914;

/// A program's two stages, exactly as the driver got them.
#[derive(Clone, Debug, SerJson)]
pub struct ProgramSource {
    pub name: String,
    pub vertex: String,
    pub fragment: String,
}

/// What was drawn from one binding of a program until the next.
#[derive(Clone, Debug, Default, SerJson)]
pub struct PassLoad {
    /// The [`ProgramSource::name`].
    pub program: String,
    /// Each vertex counts once for each instance, however many triangles share it.
    pub vertices: u64,
    pub triangles: u64,
    /// Those that passed the depth test. With multisampling, a partly covered pixel counts in part.
    pub pixels: u64,
}

/// Counts pixels with occlusion queries, and waits for each. It is far too slow to use in play.
#[derive(Default)]
pub(super) struct WorkloadCounter {
    passes: Vec<PassLoad>,
    /// The running query, and the samples in a pixel of its framebuffer.
    query: Option<(GLuint, u64)>,
}

impl WorkloadCounter {
    pub fn begin_pass(&mut self, program: &str) {
        self.end_pass();
        self.passes.push(PassLoad { program: program.to_owned(), ..PassLoad::default() });
        let (mut query, mut samples) = (0, 0);
        // SAFETY: the `Gpu` that owns this shows that the context is current. Each pointer is to one integer.
        unsafe {
            gl::glGetIntegerv(SAMPLES, &mut samples);
            gl::glGenQueries(1, &mut query);
            gl::glBeginQuery(SAMPLES_PASSED, query);
        }
        self.query = Some((query, samples.max(1) as u64));
    }

    pub fn count_draw(&mut self, vertices: usize, triangles: usize) {
        if let Some(pass) = self.passes.last_mut() {
            pass.vertices += vertices as u64;
            pass.triangles += triangles as u64;
        }
    }

    pub fn end_frame(&mut self) -> Vec<PassLoad> {
        self.end_pass();
        std::mem::take(&mut self.passes)
    }

    fn end_pass(&mut self) {
        let Some(((query, samples), pass)) = self.query.take().zip(self.passes.last_mut()) else { return };
        let mut passed = 0;
        // SAFETY: as in `begin_pass`; and the query is not used again.
        unsafe {
            gl::glEndQuery(SAMPLES_PASSED);
            gl::glGetQueryObjectiv(query, gl::GL_QUERY_RESULT, &mut passed);
            gl::glDeleteQueries(1, &query);
        }
        pass.pixels = passed as u64 / samples;
    }
}
