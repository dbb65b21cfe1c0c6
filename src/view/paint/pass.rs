//! Puts a painter's mesh on the screen.
//!
//! This goes straight to miniquad: macroquad's batcher truncates large meshes, and its shader has too
//! little precision for the atlas on a phone.

use macroquad::miniquad::{
    Bindings, BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, FilterMode, PassAction, Pipeline, PipelineParams, RenderingBackend, ShaderMeta, ShaderSource,
    TextureFormat, TextureId, TextureParams, UniformBlockLayout, UniformDesc, UniformType, UniformsSource,
    VertexAttribute, VertexFormat,
};
use macroquad::window::get_internal_gl;

use super::atlas::SIDE;
use super::Painter;
use crate::engine::content::{Assets, Fault};
use crate::engine::profile;

const VERTEX_SHADER: &str = "shaders/paint.vert.glsl";
const FRAGMENT_SHADER: &str = "shaders/paint.frag.glsl";
/// Writing to a buffer that the GPU is still reading would stall, so frames take turns.
const FRAMES_IN_FLIGHT: usize = 3;

/// The GPU's side of a [`Painter`]. It needs an open window.
pub struct PaintPass {
    pipeline: Pipeline,
    atlas: TextureId,
    /// For vertices and for indices. The first pair is the one that has rested longest.
    buffers: [(Option<BufferId>, Option<BufferId>); FRAMES_IN_FLIGHT],
}

impl PaintPass {
    /// Compiles the shaders.
    pub fn new(assets: &Assets) -> Result<Self, Fault> {
        // SAFETY: nothing else borrows macroquad's context until this function returns.
        let gl = unsafe { get_internal_gl() }.quad_context;
        let uniforms =
            vec![UniformDesc::new("screen_px", UniformType::Float2), UniformDesc::new("atlas_px", UniformType::Float1)];
        let meta = ShaderMeta { images: vec!["atlas".to_owned()], uniforms: UniformBlockLayout { uniforms } };
        let (vertex, fragment) = (&assets.text(VERTEX_SHADER)?, &assets.text(FRAGMENT_SHADER)?);
        let shader = gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta).map_err(|error| {
            let one_line = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            Fault::in_file("shaders/paint.*.glsl", one_line)
        })?;

        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float2),
            VertexAttribute::new("texel", VertexFormat::Float2),
            VertexAttribute::new("color", VertexFormat::Byte4),
        ];
        let over =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let params = PipelineParams { color_blend: Some(over), ..PipelineParams::default() };
        let pipeline = gl.new_pipeline(&[BufferLayout::default()], &attributes, shader, params);
        let atlas = gl.new_render_texture(TextureParams {
            format: TextureFormat::Alpha,
            width: SIDE as u32,
            height: SIDE as u32,
            min_filter: FilterMode::Nearest,
            mag_filter: FilterMode::Nearest,
            ..TextureParams::default()
        });
        Ok(Self { pipeline, atlas, buffers: Default::default() })
    }

    /// Draws all that `painter` has collected over whatever is on the screen, in one draw call.
    pub fn draw(&mut self, painter: &mut Painter) {
        profile::scope!("paint");
        if painter.mesh.indices.is_empty() {
            return;
        }
        // SAFETY: nothing else borrows macroquad's context until this function returns.
        let gl = unsafe { get_internal_gl() }.quad_context;
        if let Some((rows, texels)) = painter.atlas.take_changes() {
            gl.texture_update_part(self.atlas, 0, rows.start as i32, SIDE as i32, rows.len() as i32, texels);
        }
        let (vertices, indices) = &mut self.buffers[0];
        let bindings = Bindings {
            vertex_buffers: vec![upload(gl, vertices, BufferType::VertexBuffer, &painter.mesh.vertices)],
            index_buffer: upload(gl, indices, BufferType::IndexBuffer, &painter.mesh.indices),
            images: vec![self.atlas],
        };
        self.buffers.rotate_left(1);

        gl.begin_default_pass(PassAction::Nothing);
        gl.apply_pipeline(&self.pipeline);
        gl.apply_bindings(&bindings);
        gl.apply_uniforms(UniformsSource::table(&[painter.screen_px.x, painter.screen_px.y, SIDE as f32]));
        gl.draw(0, painter.mesh.indices.len() as i32, 1);
        gl.end_render_pass();
    }
}

/// Copies `items` to the buffer in `slot`, after replacing it with a larger one if need be.
fn upload<T>(gl: &mut dyn RenderingBackend, slot: &mut Option<BufferId>, kind: BufferType, items: &[T]) -> BufferId {
    if let Some(small) = slot.take_if(|buffer| gl.buffer_size(*buffer) < size_of_val(items)) {
        gl.delete_buffer(small);
    }
    let room = BufferSource::empty::<T>(items.len().next_power_of_two());
    let buffer = *slot.get_or_insert_with(|| gl.new_buffer(kind, BufferUsage::Stream, room));
    gl.buffer_update(buffer, BufferSource::slice(items));
    buffer
}
