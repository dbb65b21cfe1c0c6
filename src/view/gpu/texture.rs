//! Textures and render targets.

use std::ops::Range;

use glam::UVec2;
use macroquad::miniquad::{
    FilterMode, MipmapFilterMode, PassAction, RenderPass, TextureFormat, TextureId, TextureParams, TextureWrap,
};

use super::Gpu;

/// A handle to a texture. The texture lasts as long as the window, unless it is deleted.
#[derive(Clone, Copy, Debug)]
pub struct Texture(pub(super) TextureId);

impl Texture {
    /// A square RGBA texture that repeats in both directions, with mipmaps.
    pub fn tiling(gpu: &mut Gpu, side: u32, texels: &[[u8; 4]]) -> Self {
        let params = TextureParams {
            wrap: TextureWrap::Repeat,
            mipmap_filter: MipmapFilterMode::Linear,
            allocate_mipmaps: true,
            ..square_params(side)
        };
        let texture = gpu.gl().new_texture_from_data_and_format(texels.as_flattened(), params);
        gpu.gl().texture_generate_mipmaps(texture);
        Self(texture)
    }

    /// An RGBA texture of raw data, sampled without filtering.
    pub fn lookup_table(gpu: &mut Gpu, size: UVec2, texels: &[[u8; 4]]) -> Self {
        let nearest = FilterMode::Nearest;
        let params =
            TextureParams { height: size.y, min_filter: nearest, mag_filter: nearest, ..square_params(size.x) };
        Self(gpu.gl().new_texture_from_data_and_format(texels.as_flattened(), params))
    }

    /// An RGBA texture that is filtered, without mipmaps.
    pub fn smooth(gpu: &mut Gpu, size: UVec2, texels: &[[u8; 4]]) -> Self {
        let params = TextureParams { height: size.y, ..square_params(size.x) };
        Self(gpu.gl().new_texture_from_data_and_format(texels.as_flattened(), params))
    }

    /// Frees the texture. No copy of the handle may be used afterwards.
    pub fn delete(self, gpu: &mut Gpu) {
        gpu.gl().delete_texture(self.0);
    }

    /// An empty square texture with one channel, sampled as alpha and without filtering.
    pub fn coverage(gpu: &mut Gpu, side: u32) -> Self {
        let (format, nearest) = (TextureFormat::Alpha, FilterMode::Nearest);
        let params = TextureParams { format, min_filter: nearest, mag_filter: nearest, ..square_params(side) };
        Self(gpu.gl().new_render_texture(params))
    }

    /// An empty square RGBA texture, sampled without filtering.
    pub fn sprites(gpu: &mut Gpu, side: u32) -> Self {
        let nearest = FilterMode::Nearest;
        Self(gpu.gl().new_render_texture(TextureParams {
            min_filter: nearest,
            mag_filter: nearest,
            ..square_params(side)
        }))
    }

    /// Replaces whole rows of texels.
    pub fn write_rows(self, gpu: &mut Gpu, rows: Range<usize>, texels: &[u8]) {
        let (width, _) = gpu.gl().texture_size(self.0);
        gpu.gl().texture_update_part(self.0, 0, rows.start as i32, width as i32, rows.len() as i32, texels);
    }
}

/// A texture that can be rendered to.
pub struct RenderTarget {
    pub(super) pass: RenderPass,
    pub texture: Texture,
}

impl RenderTarget {
    /// An RGBA target with no depth buffer.
    pub fn new(gpu: &mut Gpu, size: UVec2) -> Self {
        let texture = gpu.gl().new_render_texture(TextureParams { height: size.y, ..square_params(size.x) });
        Self { pass: gpu.gl().new_render_pass(texture, None), texture: Texture(texture) }
    }

    /// Clears the target to zero, and runs `draw` in a render pass on it.
    pub fn render(&self, gpu: &mut Gpu, draw: impl FnOnce(&mut Gpu)) {
        let clear = PassAction::Clear { color: Some((0.0, 0.0, 0.0, 0.0)), depth: None, stencil: None };
        gpu.gl().begin_pass(Some(self.pass), clear);
        gpu.finish_pass(draw);
    }
}

fn square_params(side: u32) -> TextureParams {
    TextureParams { width: side, height: side, ..TextureParams::default() }
}
