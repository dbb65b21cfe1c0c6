//! A shader and the state that it draws with.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Comparison, CullFace, Equation, Pipeline, PipelineParams,
    ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep,
};

use super::Gpu;
use crate::engine::content::{Assets, Fault};

/// The names and formats of a `repr(C)` struct's fields, in order. Bytes reach a shader as 0 to 255.
pub type Layout = &'static [(&'static str, VertexFormat)];

/// How a draw meets what is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// It replaces it.
    Opaque,
    /// Its colour is premultiplied by its alpha, so an alpha of 0 adds light.
    Over,
}

/// How a draw uses the depth buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// It hides and is hidden.
    Solid,
    /// It is hidden, but hides nothing.
    Tested,
    /// It lies over everything.
    Ignored,
}

/// All that makes a [`Program`].
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// Files in `shaders/`, joined in this order. Each holds both stages, told apart by `#ifdef VERTEX`.
    pub files: &'static [&'static str],
    /// Macros to define.
    pub defines: &'static [&'static str],
    /// The uniforms, in the order of their struct.
    pub uniforms: &'static [(&'static str, UniformType)],
    /// The samplers.
    pub textures: &'static [&'static str],
    /// What a vertex holds.
    pub vertex: Layout,
    /// What an instance holds; empty if the program is not instanced.
    pub instance: Layout,
    /// See [`Blend`].
    pub blend: Blend,
    /// See [`Depth`].
    pub depth: Depth,
    /// Whether the backs of triangles are drawn too.
    pub two_sided: bool,
}

/// A compiled [`Recipe`].
pub struct Program {
    pub(super) pipeline: Pipeline,
    pub(super) depth: Depth,
    pub(super) uniform_bytes: usize,
}

impl Program {
    /// Compiles it. A fault carries the driver's words, in which files are numbered from 0.
    pub fn compile(gpu: &mut Gpu, assets: &Assets, recipe: &Recipe) -> Result<Self, Fault> {
        let paths = Vec::from_iter(recipe.files.iter().map(|name| format!("shaders/{name}.glsl")));
        let mut body = String::from_iter(recipe.defines.iter().map(|name| format!("#define {name}\n")));
        for (index, path) in paths.iter().enumerate() {
            body += &format!("\n#line 1 {index}\n{}", assets.text(path)?);
        }
        if body.contains('\0') {
            return Err(Fault::in_file(&paths.join(" + "), "a shader cannot hold a NUL character"));
        }
        // Phones honour a lower precision, which is too coarse for positions and time.
        let stage = |name: &str| format!("#version 100\n#define {name}\nprecision highp float;\n{body}");
        let source = ShaderSource::Glsl { vertex: &stage("VERTEX"), fragment: &stage("FRAGMENT") };
        let uniforms = recipe.uniforms.iter().map(|&(name, kind)| UniformDesc::new(name, kind)).collect();
        let images = recipe.textures.iter().map(|&name| name.to_owned()).collect();
        let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
        let shader = gpu.gl().new_shader(source, meta).map_err(|error| {
            Fault::in_file(&paths.join(" + "), Vec::from_iter(error.to_string().split_whitespace()).join(" "))
        })?;

        let attributes = [recipe.vertex, recipe.instance].into_iter().enumerate().flat_map(|(buffer, layout)| {
            layout.iter().map(move |&(name, format)| VertexAttribute::with_buffer(name, format, buffer))
        });
        let buffers =
            [BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() }];
        let pipeline = gpu.gl().new_pipeline(&buffers, &Vec::from_iter(attributes), shader, state(recipe));
        let uniform_bytes = recipe.uniforms.iter().map(|(_, kind)| kind.size()).sum();
        Ok(Self { pipeline, depth: recipe.depth, uniform_bytes })
    }
}

fn state(recipe: &Recipe) -> PipelineParams {
    let over = BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    PipelineParams {
        color_blend: (recipe.blend == Blend::Over).then_some(over),
        depth_test: Comparison::LessOrEqual,
        depth_write: recipe.depth != Depth::Ignored,
        cull_face: if recipe.two_sided { CullFace::Nothing } else { CullFace::Back },
        ..PipelineParams::default()
    }
}
