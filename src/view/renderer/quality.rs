//! The settings that trade the picture's quality for the GPU's time.

use glam::UVec2;

/// The quality settings that the renderer applies to one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderQuality {
    /// The greatest height to render at, in pixels. A taller window shows the image upscaled.
    pub max_height: u32,
    /// A further multiplier on the rendered width and height, applied after `max_height`.
    pub scale: f32,
    /// MSAA samples for each pixel; 0 for no multisampling.
    pub samples: u8,
    /// Multiplies the distances at which the seabed and plants change to a coarser mesh.
    pub lod_scale: f32,
    /// Multiplies the distances up to which plants and their halos are drawn at all.
    pub plant_range: f32,
    /// How many times over the sprites may cover the screen.
    pub sprite_screens: f32,
}

impl RenderQuality {
    /// The `lod_scale` of figures and fish. They give up less than the scenery, since they are what a player watches.
    pub fn actor_lod_scale(&self) -> f32 {
        self.lod_scale.sqrt()
    }

    pub(super) fn render_size(&self, screen_px: UVec2) -> UVec2 {
        let scale = self.scale * (self.max_height as f32 / screen_px.y as f32).min(1.0);
        (screen_px.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}
