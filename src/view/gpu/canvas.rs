//! Where the sea is drawn before it is stretched over the window.
//!
//! It can have fewer pixels than the window, and has the 24 bits of depth that Android's own surface lacks.
//! miniquad offers no such depth format, so its frame buffer is made with plain GL.

use glam::UVec2;
use macroquad::miniquad::gl::{self, GLuint};

use super::{Gpu, Target};

/// A colour and a depth buffer, and a texture that holds the finished picture.
pub struct Canvas {
    /// Its width and height in pixels, and the samples in each; 0 for no multisampling.
    pub shape: (UVec2, u8),
    /// Written by [`Gpu::on_canvas`].
    pub finished: Target,
    framebuffer: GLuint,
    renderbuffers: [GLuint; 2],
}

impl Canvas {
    /// GL 3 and GLES 3 both promise up to 4 `samples`.
    pub fn new(gpu: &mut Gpu, size: UVec2, samples: u8) -> Self {
        let (mut framebuffer, mut renderbuffers) = (0, [0; 2]);
        let parts = [(gl::GL_RGBA8, gl::GL_COLOR_ATTACHMENT0), (gl::GL_DEPTH_COMPONENT24, gl::GL_DEPTH_ATTACHMENT)];
        // SAFETY: the `Gpu` shows that the context is current, and each pointer is to as many names as are asked for.
        // Ending the pass binds the window again, as miniquad expects.
        gpu.on_screen(|_| unsafe {
            gl::glGenFramebuffers(1, &mut framebuffer);
            gl::glGenRenderbuffers(2, renderbuffers.as_mut_ptr());
            gl::glBindFramebuffer(gl::GL_FRAMEBUFFER, framebuffer);
            for (renderbuffer, (format, attachment)) in renderbuffers.into_iter().zip(parts) {
                gl::glBindRenderbuffer(gl::GL_RENDERBUFFER, renderbuffer);
                gl::glRenderbufferStorageMultisample(
                    gl::GL_RENDERBUFFER,
                    samples.into(),
                    format,
                    size.x as i32,
                    size.y as i32,
                );
                gl::glFramebufferRenderbuffer(gl::GL_FRAMEBUFFER, attachment, gl::GL_RENDERBUFFER, renderbuffer);
            }
        });
        Self { shape: (size, samples), finished: Target::new(gpu, size), framebuffer, renderbuffers }
    }

    /// Gives its memory back.
    pub fn delete(self, gpu: &mut Gpu) {
        // SAFETY: as in `new`; and the names are not used again.
        unsafe {
            gl::glDeleteFramebuffers(1, &self.framebuffer);
            gl::glDeleteRenderbuffers(2, self.renderbuffers.as_ptr());
        }
        gpu.gl().delete_render_pass(self.finished.pass);
    }
}

impl Gpu {
    /// Clears `canvas`, runs `draw` on it, and leaves the picture in its texture.
    pub fn on_canvas(&mut self, canvas: &Canvas, draw: impl FnOnce(&mut Self)) {
        let [width, height] = canvas.shape.0.as_ivec2().to_array();
        // The target's pass has set the viewport to the same size.
        self.on_target(&canvas.finished, |gpu| {
            let mut finished = 0;
            // SAFETY: the context is current, and this query writes one integer.
            unsafe {
                gl::glGetIntegerv(gl::GL_FRAMEBUFFER_BINDING, &mut finished);
                gl::glBindFramebuffer(gl::GL_FRAMEBUFFER, canvas.framebuffer);
            }
            // A phone's GPU would otherwise read the last frame back in.
            gpu.gl().clear(Some((0.0, 0.0, 0.0, 1.0)), Some(1.0), None);
            draw(gpu);
            gpu.time("gpu resolve");
            // SAFETY: the context is current, and both frame buffers have this size and one format.
            unsafe {
                gl::glBindFramebuffer(gl::GL_DRAW_FRAMEBUFFER, finished as GLuint);
                gl::glBlitFramebuffer(
                    0,
                    0,
                    width,
                    height,
                    0,
                    0,
                    width,
                    height,
                    gl::GL_COLOR_BUFFER_BIT,
                    gl::GL_NEAREST,
                );
            }
        });
    }

    /// Makes the draws that follow on a canvas lie in front of all that is there.
    pub fn forget_depth(&mut self) {
        self.write_depth(true);
        self.gl().clear(None, Some(1.0), None);
    }
}
