//! The offscreen, optionally multisampled framebuffer that the scene is drawn into before it is scaled to the window.
//!
//! It can have fewer pixels than the window, and has the 24 bits of depth that Android's own surface lacks. miniquad
//! offers no such depth format, so the attachments are made with plain GL.

use glam::UVec2;
use macroquad::miniquad::gl::{self, GLenum, GLuint};
use macroquad::miniquad::{PassAction, RawId};

use super::context::CLEAR_ALL;
use super::{Driver, Gpu, RenderTarget, Texture};

type InvalidateFramebuffer = unsafe extern "system" fn(GLenum, i32, *const GLenum);
type RenderbufferStorage = unsafe extern "system" fn(GLenum, i32, GLenum, i32, i32);
type AttachMultisampledTexture = unsafe extern "system" fn(GLenum, GLenum, GLenum, GLuint, i32, i32);

/// How a pixel's samples become one texel.
#[derive(Clone, Copy)]
enum Resolve {
    /// There is one sample, which is drawn straight into the texture.
    None,
    /// `EXT_multisampled_render_to_texture`: a tiled GPU averages each tile on the chip, and no sample reaches memory.
    InTile(RenderbufferStorage, AttachMultisampledTexture),
    /// The samples go to a renderbuffer, and are then copied.
    Blit,
}

/// A texture to draw into, with a depth buffer.
pub struct Framebuffer {
    size: UVec2,
    target: RenderTarget,
    /// With [`Resolve::Blit`], the framebuffer that holds the samples.
    multisampled: Option<GLuint>,
    /// Depth, and colour if there is a blit.
    renderbuffers: [GLuint; 2],
    invalidate: Option<InvalidateFramebuffer>,
}

impl Framebuffer {
    /// Allocates the best framebuffer that the driver accepts, with up to `samples` for each pixel. `None` if it
    /// accepts none.
    pub fn new(gpu: &mut Gpu, size: UVec2, samples: u8) -> Option<Self> {
        // Every tiled GPU has 4 samples, which cost it less than a blit of 2.
        let in_tile = in_tile_resolve(&gpu.driver).map(|resolve| [(resolve, samples), (resolve, 4)]);
        let multisampled = in_tile.into_iter().flatten().chain([(Resolve::Blit, samples)]).filter(|_| samples > 0);
        let multisampled = multisampled.map(|(resolve, samples)| (resolve, samples, gl::GL_DEPTH_COMPONENT24));
        let plain = [gl::GL_DEPTH_COMPONENT24, gl::GL_DEPTH_COMPONENT16].map(|depth| (Resolve::None, 0, depth));
        multisampled.chain(plain).find_map(|(resolve, samples, depth_format)| {
            let framebuffer = Self::try_new(gpu, size, resolve, samples.into(), depth_format);
            let outcome = if framebuffer.is_some() { "made" } else { "refused" };
            let place = if matches!(resolve, Resolve::InTile(..)) { ", resolved in each tile" } else { "" };
            log::info!("canvas: {outcome} {}x{} with {samples} samples{place}", size.x, size.y);
            framebuffer
        })
    }

    fn try_new(gpu: &mut Gpu, size: UVec2, resolve: Resolve, samples: i32, depth_format: GLenum) -> Option<Self> {
        let (target, [width, height]) = (RenderTarget::new(gpu, size), size.as_ivec2().to_array());
        let (mut renderbuffers, mut multisampled) = ([0; 2], None);
        gpu.gl().begin_pass(Some(target.pass), PassAction::Nothing);
        // SAFETY: the `Gpu` shows that the context is current, and each pointer is to as many names as are asked for.
        // Ending the pass binds the window again, as miniquad expects.
        let is_complete = unsafe {
            let attach = |renderbuffer: GLuint, format: GLenum, attachment: GLenum| {
                gl::glBindRenderbuffer(gl::GL_RENDERBUFFER, renderbuffer);
                match resolve {
                    Resolve::InTile(allocate, _) => allocate(gl::GL_RENDERBUFFER, samples, format, width, height),
                    _ => gl::glRenderbufferStorageMultisample(gl::GL_RENDERBUFFER, samples, format, width, height),
                }
                gl::glFramebufferRenderbuffer(gl::GL_FRAMEBUFFER, attachment, gl::GL_RENDERBUFFER, renderbuffer);
            };
            gl::glGenRenderbuffers(2, renderbuffers.as_mut_ptr());
            match (resolve, gpu.gl().texture_raw_id(target.texture.0)) {
                (Resolve::InTile(_, attach_texture), RawId::OpenGl(texture)) => {
                    attach_texture(
                        gl::GL_FRAMEBUFFER,
                        gl::GL_COLOR_ATTACHMENT0,
                        gl::GL_TEXTURE_2D,
                        texture,
                        0,
                        samples,
                    );
                }
                (Resolve::Blit, _) => {
                    let name = multisampled.insert(0);
                    gl::glGenFramebuffers(1, name);
                    gl::glBindFramebuffer(gl::GL_FRAMEBUFFER, *name);
                    attach(renderbuffers[1], gl::GL_RGBA8, gl::GL_COLOR_ATTACHMENT0);
                }
                _ => {}
            }
            attach(renderbuffers[0], depth_format, gl::GL_DEPTH_ATTACHMENT);
            gl::glCheckFramebufferStatus(gl::GL_FRAMEBUFFER) == gl::GL_FRAMEBUFFER_COMPLETE
        };
        gpu.gl().end_render_pass();
        let framebuffer =
            Self { size, target, multisampled, renderbuffers, invalidate: invalidate_function(&gpu.driver) };
        if is_complete {
            return Some(framebuffer);
        }
        framebuffer.delete(gpu);
        None
    }

    /// The finished image, written by [`Self::render`].
    pub fn texture(&self) -> Texture {
        self.target.texture
    }

    /// Frees the GPU's buffers.
    pub fn delete(self, gpu: &mut Gpu) {
        // SAFETY: as in `try_new`; and the names are not used again.
        unsafe {
            self.multisampled.inspect(|name| gl::glDeleteFramebuffers(1, name));
            gl::glDeleteRenderbuffers(2, self.renderbuffers.as_ptr());
        }
        gpu.gl().delete_render_pass(self.target.pass);
    }

    /// Clears the framebuffer, runs `draw` with it bound, and leaves the image in its texture.
    ///
    /// The clear keeps a tiled GPU from loading the last frame back in, and the invalidation from storing what nothing
    /// will read.
    pub fn render(&self, gpu: &mut Gpu, draw: impl FnOnce(&mut Gpu)) {
        let Some(multisampled) = self.multisampled else {
            gpu.gl().begin_pass(Some(self.target.pass), CLEAR_ALL);
            return gpu.finish_pass(|gpu| {
                draw(gpu);
                self.invalidate(gl::GL_FRAMEBUFFER, &[gl::GL_DEPTH_ATTACHMENT]);
            });
        };
        // The target's pass sets the viewport.
        gpu.gl().begin_pass(Some(self.target.pass), PassAction::Nothing);
        gpu.finish_pass(|gpu| {
            let (mut target, [width, height]) = (0, self.size.as_ivec2().to_array());
            // SAFETY: the context is current, and this query writes one integer.
            unsafe {
                gl::glGetIntegerv(gl::GL_FRAMEBUFFER_BINDING, &mut target);
                gl::glBindFramebuffer(gl::GL_FRAMEBUFFER, multisampled);
            }
            gpu.gl().clear(Some((0.0, 0.0, 0.0, 1.0)), Some(1.0), None);
            draw(gpu);
            gpu.begin_timer("gpu resolve");
            self.invalidate(gl::GL_FRAMEBUFFER, &[gl::GL_DEPTH_ATTACHMENT]);
            // SAFETY: the context is current, and both frame buffers have this size and one format.
            unsafe {
                gl::glBindFramebuffer(gl::GL_DRAW_FRAMEBUFFER, target as GLuint);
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
            self.invalidate(gl::GL_READ_FRAMEBUFFER, &[gl::GL_COLOR_ATTACHMENT0]);
        });
    }

    fn invalidate(&self, target: GLenum, attachments: &[GLenum]) {
        if let Some(invalidate) = self.invalidate {
            // SAFETY: this runs inside a pass, where the context is current, and the driver reads only the slice.
            unsafe { invalidate(target, attachments.len() as i32, attachments.as_ptr()) }
        }
    }
}

fn in_tile_resolve(driver: &Driver) -> Option<Resolve> {
    if !driver.has_extension("GL_EXT_multisampled_render_to_texture") {
        return None;
    }
    // SAFETY: the extension gives its functions these types.
    unsafe {
        let allocate = driver.load_function(c"glRenderbufferStorageMultisampleEXT")?;
        Some(Resolve::InTile(allocate, driver.load_function(c"glFramebufferTexture2DMultisampleEXT")?))
    }
}

fn invalidate_function(driver: &Driver) -> Option<InvalidateFramebuffer> {
    // SAFETY: the standard gives it this type.
    driver.info().supports((4, 3), (3, 0)).then(|| unsafe { driver.load_function(c"glInvalidateFramebuffer") })?
}
