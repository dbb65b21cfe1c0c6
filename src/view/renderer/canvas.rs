//! Where the scene is drawn: a framebuffer of the quality's size, or the window itself if the driver refuses that.

use glam::UVec2;

use super::quality::RenderQuality;
use crate::view::gpu::{Framebuffer, Gpu, GpuMesh, Program};

#[derive(Default)]
pub struct Canvas {
    /// The size and the samples that were last asked for, so that a refusal is not repeated in every frame.
    request: Option<(UVec2, u8)>,
    framebuffer: Option<Framebuffer>,
    /// The size at which the scene was last drawn.
    pub size: Option<UVec2>,
}

impl Canvas {
    /// Makes the framebuffer suit `quality` and the window. Call this outside any render pass.
    pub fn prepare(&mut self, gpu: &mut Gpu, quality: RenderQuality) {
        let (size, samples) = (quality.render_size(gpu.screen_px()), quality.samples);
        if self.request.replace((size, samples)) != Some((size, samples)) {
            if let Some(old) = self.framebuffer.take() {
                old.delete(gpu);
            }
            self.framebuffer = Framebuffer::new(gpu, size, samples);
        }
        self.size = Some(if self.framebuffer.is_some() { size } else { gpu.screen_px() });
    }

    /// Runs `draw` on the cleared canvas, and shows the image over the whole window.
    pub fn render(&self, gpu: &mut Gpu, upscale: &Program, screen_quad: &GpuMesh, draw: impl FnOnce(&mut Gpu)) {
        let Some(framebuffer) = &self.framebuffer else { return gpu.clear_and_render_to_screen(draw) };
        framebuffer.render(gpu, draw);
        gpu.begin_timer("gpu upscale");
        gpu.clear_and_render_to_screen(|gpu| {
            upscale.bind(gpu, &(), &[framebuffer.texture()]);
            screen_quad.draw(gpu);
        });
    }
}
