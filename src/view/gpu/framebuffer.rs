//! The offscreen, optionally multisampled framebuffer that the scene is drawn into before it is scaled to the window.
//!
//! It can have fewer pixels than the window, and has the 24 bits of depth that Android's own surface lacks. miniquad
//! offers no such depth format, so the framebuffer is made with plain GL.

use glam::UVec2;
use macroquad::miniquad::gl::{self, GLuint};

use super::{Gpu, RenderTarget};

/// Colour and depth renderbuffers, and the texture that the colour is resolved into.
pub struct Framebuffer {
    /// The size in pixels, and the MSAA samples for each pixel; 0 for no multisampling.
    pub size_and_samples: (UVec2, u8),
    /// The finished image, written by [`Self::render`].
    pub resolved: RenderTarget,
    name: GLuint,
    renderbuffers: [GLuint; 2],
}

impl Framebuffer {
    /// Allocates the buffers. GL 3 and GLES 3 both guarantee up to 4 `samples`.
    pub fn new(gpu: &mut Gpu, size: UVec2, samples: u8) -> Self {
        let (mut name, mut renderbuffers) = (0, [0; 2]);
        let parts = [(gl::GL_RGBA8, gl::GL_COLOR_ATTACHMENT0), (gl::GL_DEPTH_COMPONENT24, gl::GL_DEPTH_ATTACHMENT)];
        // SAFETY: the `Gpu` shows that the context is current, and each pointer is to as many names as are asked for.
        // Ending the pass binds the window again, as miniquad expects.
        gpu.render_to_screen(|_| unsafe {
            gl::glGenFramebuffers(1, &mut name);
            gl::glGenRenderbuffers(2, renderbuffers.as_mut_ptr());
            gl::glBindFramebuffer(gl::GL_FRAMEBUFFER, name);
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
        Self { size_and_samples: (size, samples), resolved: RenderTarget::new(gpu, size), name, renderbuffers }
    }

    /// Frees the GPU's buffers.
    pub fn delete(self, gpu: &mut Gpu) {
        // SAFETY: as in `new`; and the names are not used again.
        unsafe {
            gl::glDeleteFramebuffers(1, &self.name);
            gl::glDeleteRenderbuffers(2, self.renderbuffers.as_ptr());
        }
        gpu.gl().delete_render_pass(self.resolved.pass);
    }

    /// Clears the framebuffer, runs `draw` with it bound, and resolves the image into its texture.
    pub fn render(&self, gpu: &mut Gpu, draw: impl FnOnce(&mut Gpu)) {
        let [width, height] = self.size_and_samples.0.as_ivec2().to_array();
        // The resolve target's pass has set the viewport to the same size.
        self.resolved.render(gpu, |gpu| {
            let mut resolved = 0;
            // SAFETY: the context is current, and this query writes one integer.
            unsafe {
                gl::glGetIntegerv(gl::GL_FRAMEBUFFER_BINDING, &mut resolved);
                gl::glBindFramebuffer(gl::GL_FRAMEBUFFER, self.name);
            }
            // Without a clear, a phone's tiled GPU would load the last frame back in.
            gpu.gl().clear(Some((0.0, 0.0, 0.0, 1.0)), Some(1.0), None);
            draw(gpu);
            gpu.begin_timer("gpu resolve");
            // SAFETY: the context is current, and both frame buffers have this size and one format.
            unsafe {
                gl::glBindFramebuffer(gl::GL_DRAW_FRAMEBUFFER, resolved as GLuint);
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
}
