//! Textures, and one that can be drawn on.

use std::ops::Range;

use glam::UVec2;
use macroquad::miniquad::{
    FilterMode, MipmapFilterMode, RenderPass, TextureFormat, TextureId, TextureParams, TextureWrap,
};

use super::Gpu;

/// A picture on the GPU. It lasts as long as the window, unless it is deleted.
#[derive(Clone, Copy, Debug)]
pub struct Texture(pub(super) TextureId);

impl Texture {
    /// Four channels that repeat in both directions, with mipmaps.
    pub fn tiling(gpu: &mut Gpu, side: u32, texels: &[[u8; 4]]) -> Self {
        let params = TextureParams {
            wrap: TextureWrap::Repeat,
            mipmap_filter: MipmapFilterMode::Linear,
            allocate_mipmaps: true,
            ..square(side)
        };
        let texture = gpu.gl().new_texture_from_data_and_format(texels.as_flattened(), params);
        gpu.gl().texture_generate_mipmaps(texture);
        Self(texture)
    }

    /// Four channels of numbers, which are read one texel at a time.
    pub fn table(gpu: &mut Gpu, size: UVec2, texels: &[[u8; 4]]) -> Self {
        let nearest = FilterMode::Nearest;
        let params = TextureParams { height: size.y, min_filter: nearest, mag_filter: nearest, ..square(size.x) };
        Self(gpu.gl().new_texture_from_data_and_format(texels.as_flattened(), params))
    }

    /// Frees it. No copy of it may be used afterwards.
    pub fn delete(self, gpu: &mut Gpu) {
        gpu.gl().delete_texture(self.0);
    }

    /// One channel, read as alpha and without filtering.
    pub fn coverage(gpu: &mut Gpu, side: u32) -> Self {
        let (format, nearest) = (TextureFormat::Alpha, FilterMode::Nearest);
        let params = TextureParams { format, min_filter: nearest, mag_filter: nearest, ..square(side) };
        Self(gpu.gl().new_render_texture(params))
    }

    /// Replaces whole rows.
    pub fn write_rows(self, gpu: &mut Gpu, rows: Range<usize>, texels: &[u8]) {
        let (width, _) = gpu.gl().texture_size(self.0);
        gpu.gl().texture_update_part(self.0, 0, rows.start as i32, width as i32, rows.len() as i32, texels);
    }
}

/// A texture to draw on.
pub struct Target {
    pub(super) pass: RenderPass,
    /// What has been drawn.
    pub texture: Texture,
}

impl Target {
    /// With four channels and no depth buffer.
    pub fn new(gpu: &mut Gpu, size: UVec2) -> Self {
        let texture = gpu.gl().new_render_texture(TextureParams { height: size.y, ..square(size.x) });
        Self { pass: gpu.gl().new_render_pass(texture, None), texture: Texture(texture) }
    }
}

fn square(side: u32) -> TextureParams {
    TextureParams { width: side, height: side, ..TextureParams::default() }
}
