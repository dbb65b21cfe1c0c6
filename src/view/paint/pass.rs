//! Puts a painter's mesh on the screen.

use super::atlas::SIDE;
use super::Painter;
use crate::engine::content::{Assets, Fault};
use crate::engine::profile;
use crate::view::gpu::{Blend, Depth, Gpu, Program, Recipe, Stream, Texture, UniformType, VertexFormat};

const RECIPE: Recipe = Recipe {
    files: &["paint"],
    defines: &[],
    uniforms: &[("screen_px", UniformType::Float2), ("atlas_px", UniformType::Float1)],
    textures: &["atlas"],
    vertex: &[("position", VertexFormat::Float2), ("texel", VertexFormat::Float2), ("color", VertexFormat::Byte4)],
    instance: &[],
    blend: Blend::Over,
    depth: Depth::Ignored,
    two_sided: true,
};

/// The GPU's side of a [`Painter`].
pub struct PaintPass {
    /// From [`PaintPass::compile`].
    pub program: Program,
    atlas: Texture,
    streams: [Stream; 2],
}

impl PaintPass {
    /// Compiles the shader.
    pub fn new(gpu: &mut Gpu, assets: &Assets) -> Result<Self, Fault> {
        let program = Self::compile(gpu, assets)?;
        Ok(Self { program, atlas: Texture::coverage(gpu, SIDE as u32), streams: Default::default() })
    }

    /// The shader alone.
    pub fn compile(gpu: &mut Gpu, assets: &Assets) -> Result<Program, Fault> {
        Program::compile(gpu, assets, &RECIPE)
    }

    /// Draws all that `painter` has collected over whatever is on the screen, in one draw call.
    pub fn draw(&mut self, gpu: &mut Gpu, painter: &mut Painter) {
        profile::scope!("paint");
        gpu.time("gpu interface");
        if let Some((rows, texels)) = painter.atlas.take_changes() {
            self.atlas.write_rows(gpu, rows, texels);
        }
        gpu.on_screen(|gpu| {
            gpu.use_program(&self.program, &[painter.screen_px.x, painter.screen_px.y, SIDE as f32], &[self.atlas]);
            gpu.draw_fresh(&painter.mesh.vertices, &painter.mesh.indices, &mut self.streams);
        });
    }
}
