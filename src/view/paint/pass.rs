//! The render pass that draws a painter's mesh on the screen.

use super::atlas::{ATLAS_SIZE, COLOR_ATLAS_SIZE};
use super::Painter;
use crate::engine::profile;
use crate::view::gpu::{
    BlendMode, DepthMode, DynamicMesh, Gpu, Program, ProgramDesc, ShaderError, Texture, UniformType, VertexFormat,
};
use crate::view::shaders;

const PROGRAM: ProgramDesc = ProgramDesc {
    name: "interface",
    files: &[shaders::PAINT],
    defines: &[],
    uniforms: &[("screen_px", UniformType::Float2), ("atlas_px", UniformType::Float1)],
    textures: &["atlas", "color_atlas"],
    vertex: &[("position", VertexFormat::Float2), ("texel", VertexFormat::Float2), ("color", VertexFormat::Byte4)],
    instance: &[],
    blend: BlendMode::Premultiplied,
    depth: DepthMode::Disabled,
    two_sided: true,
};

/// The GPU resources that draw a [`Painter`]'s mesh.
pub struct PaintPass {
    program: Program,
    /// The coverage of glyphs, and the glyphs that have colours of their own.
    atlas: [Texture; 2],
    mesh: DynamicMesh,
}

impl PaintPass {
    /// Compiles the shader and creates the atlas textures.
    pub fn new(gpu: &mut Gpu) -> Result<Self, ShaderError> {
        let program = Program::compile(gpu, &PROGRAM)?;
        let atlas = [Texture::coverage(gpu, ATLAS_SIZE as u32), Texture::sprites(gpu, COLOR_ATLAS_SIZE as u32)];
        Ok(Self { program, atlas, mesh: DynamicMesh::default() })
    }

    /// Draws all that `painter` has collected over whatever is on the screen, in one draw call.
    pub fn draw(&mut self, gpu: &mut Gpu, painter: &mut Painter) {
        profile::scope!("paint");
        gpu.begin_timer("gpu interface");
        for (texture, sheet) in self.atlas.into_iter().zip([&mut painter.atlas.coverage, &mut painter.atlas.colors]) {
            if let Some((rows, texels)) = sheet.take_changes() {
                texture.write_rows(gpu, rows, texels);
            }
        }
        gpu.render_to_screen(|gpu| {
            self.program.bind(gpu, &[painter.screen_px.x, painter.screen_px.y, ATLAS_SIZE as f32], &self.atlas);
            self.mesh.draw(gpu, &painter.mesh.vertices, &painter.mesh.indices);
        });
    }
}
