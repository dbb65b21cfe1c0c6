//! GPU timer queries for each pass. They never block, so each result arrives a few frames late.

use std::collections::VecDeque;

use macroquad::miniquad::gl::{self, GLenum, GLuint};

use super::driver::Driver;

/// `GL_GPU_DISJOINT_EXT`: OpenGL ES sets it when an event such as a change of clock speed has invalidated the running
/// queries.
const DISJOINT: GLenum = 0x8FBB;
/// No frame is timed while this many queries are pending.
const MAX_PENDING: usize = 128;

/// Each pass's name and milliseconds, in the order of drawing.
pub type PassTimes = Vec<(&'static str, f32)>;

/// What the GPU's timers measure in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GpuTiming {
    Off,
    /// One query, since a tiled GPU may have to split a render pass at each.
    WholeFrame,
    EachPass,
}

type ReadQuery = unsafe extern "system" fn(GLuint, GLenum, *mut GLuint);

pub struct GpuTimers {
    /// `glGetQueryObjectuiv` on OpenGL ES, which lacks the function that miniquad reads queries with.
    es_reader: Option<ReadQuery>,
    /// Each query and its pass, oldest first. `None` ends a frame.
    pending: VecDeque<Option<(GLuint, &'static str)>>,
    free_queries: Vec<GLuint>,
    timing: GpuTiming,
    is_running: bool,
}

impl GpuTimers {
    /// Returns `None` if the driver has no timer queries.
    pub fn new(driver: &Driver) -> Option<Self> {
        let info = driver.info();
        let es_reader = match info.is_es() {
            true if !driver.has_extension("GL_EXT_disjoint_timer_query") => return None,
            // SAFETY: the standard gives it this type.
            true => Some(unsafe { driver.load_function(c"glGetQueryObjectuiv") }?),
            false if info.supports((3, 3), (3, 0)) || driver.has_extension("GL_ARB_timer_query") => None,
            false => return None,
        };
        let (pending, free_queries) = Default::default();
        Some(Self { es_reader, pending, free_queries, timing: GpuTiming::Off, is_running: false })
    }

    /// Ends the running query, if any, and begins one for `pass`.
    pub fn switch_to(&mut self, pass: Option<&'static str>) {
        let pass = match self.timing {
            GpuTiming::WholeFrame if self.is_running && pass.is_some() => return,
            GpuTiming::WholeFrame => pass.and(Some("whole frame on the GPU")),
            GpuTiming::EachPass => pass,
            GpuTiming::Off => None,
        };
        // SAFETY: the `Gpu` that owns this shows that the context is current. The pointer is to one name.
        unsafe {
            if std::mem::take(&mut self.is_running) {
                gl::glEndQuery(gl::GL_TIME_ELAPSED);
            }
            let Some(pass) = pass else { return };
            let mut query = self.free_queries.pop().unwrap_or(0);
            if query == 0 {
                gl::glGenQueries(1, &mut query);
            }
            gl::glBeginQuery(gl::GL_TIME_ELAPSED, query);
            self.pending.push_back(Some((query, pass)));
            self.is_running = true;
        }
    }

    /// Replaces `times` with the timings of the oldest frame that the GPU has finished, or empties it if there is none.
    pub fn end_frame(&mut self, times: &mut PassTimes, next: GpuTiming) {
        self.switch_to(None);
        self.pending.extend((self.timing != GpuTiming::Off).then_some(None));
        self.timing = if self.pending.len() < MAX_PENDING { next } else { GpuTiming::Off };
        times.clear();
        let mut oldest = self.pending.iter().map_while(|&entry| entry);
        if self.pending.is_empty() || oldest.any(|(query, _)| self.read(query, gl::GL_QUERY_RESULT_AVAILABLE) == 0) {
            return;
        }
        while let Some(Some((query, pass))) = self.pending.pop_front() {
            times.push((pass, self.read(query, gl::GL_QUERY_RESULT) as f32 / 1e6));
            self.free_queries.push(query);
        }
        let mut is_disjoint = 0;
        if self.es_reader.is_some() {
            // SAFETY: the context is current, and this query writes one integer.
            unsafe { gl::glGetIntegerv(DISJOINT, &mut is_disjoint) };
        }
        times.retain(|_| is_disjoint == 0);
    }

    fn read(&self, query: GLuint, what: GLenum) -> GLuint {
        let mut value: GLuint = 0;
        // SAFETY: the context is current, the query has ended, and each function writes one integer.
        unsafe {
            match self.es_reader {
                Some(read) => read(query, what, &mut value),
                None => gl::glGetQueryObjectiv(query, what, (&raw mut value).cast()),
            }
        }
        value
    }
}
