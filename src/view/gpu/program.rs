//! Shader programs, and the pipeline state that they draw with.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Comparison, CullFace, Equation, Pipeline, PipelineParams,
    ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute,
    VertexFormat, VertexStep,
};

use super::shader_source::{self, ShaderError, ShaderFile};
use super::{Gpu, ProgramSource, Texture};

/// The attribute name and format of each field of a `repr(C)` struct, in order. Bytes are not normalised: a shader sees
/// 0 to 255.
pub type VertexLayout = &'static [(&'static str, VertexFormat)];

/// How a fragment's colour combines with the framebuffer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendMode {
    /// The fragment replaces the colour behind it.
    Opaque,
    /// Premultiplied alpha blending, in which an alpha of 0 is additive.
    Premultiplied,
}

/// How a draw uses the depth buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthMode {
    /// For opaque geometry, which occludes and is occluded.
    TestAndWrite,
    /// For geometry that is occluded, but occludes nothing.
    TestOnly,
    /// For geometry that is drawn over everything.
    Disabled,
}

/// The description from which a [`Program`] is compiled.
#[derive(Clone, Copy, Debug)]
pub struct ProgramDesc {
    /// Names the program in a count of the workload.
    pub name: &'static str,
    /// The sources, joined in this order. Together they hold both stages, told apart by `#ifdef VERTEX`.
    pub files: &'static [ShaderFile],
    /// Macros to define.
    pub defines: &'static [&'static str],
    /// The uniforms, in the order of the struct that is passed to [`Program::bind`].
    pub uniforms: &'static [(&'static str, UniformType)],
    /// The names of the samplers, in the order of the textures that are passed to [`Program::bind`].
    pub textures: &'static [&'static str],
    /// The per-vertex attributes.
    pub vertex: VertexLayout,
    /// The per-instance attributes; empty if the program is not instanced.
    pub instance: VertexLayout,
    pub blend: BlendMode,
    pub depth: DepthMode,
    /// Whether back-face culling is off.
    pub two_sided: bool,
}

/// A compiled shader program with its pipeline state.
pub struct Program {
    name: &'static str,
    pipeline: Pipeline,
    depth: DepthMode,
    uniform_bytes: usize,
}

impl Program {
    /// Compiles and links the vertex and fragment stages, and creates the pipeline.
    pub fn compile(gpu: &mut Gpu, desc: &ProgramDesc) -> Result<Self, ShaderError> {
        let defines = String::from_iter(desc.defines.iter().map(|name| format!("#define {name}\n")));
        let body = defines + &shader_source::join(desc.files);
        let stage =
            |name: &str, precision: &str| format!("#version 100\n#define {name}\nprecision {precision} float;\n{body}");
        let stages = ProgramSource {
            name: desc.name.to_owned(),
            vertex: stage("VERTEX", "highp"),
            fragment: stage("FRAGMENT", "mediump"),
        };
        let source = ShaderSource::Glsl { vertex: &stages.vertex, fragment: &stages.fragment };
        let uniforms = desc.uniforms.iter().map(|&(name, kind)| UniformDesc::new(name, kind)).collect();
        let images = desc.textures.iter().map(|&name| name.to_owned()).collect();
        let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
        let shader = gpu.gl().new_shader(source, meta).map_err(|error| ShaderError::new(desc.files, error))?;

        let attributes = [desc.vertex, desc.instance].into_iter().enumerate().flat_map(|(buffer, layout)| {
            layout.iter().map(move |&(name, format)| VertexAttribute::with_buffer(name, format, buffer))
        });
        let buffers =
            [BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() }];
        let pipeline = gpu.gl().new_pipeline(&buffers, &Vec::from_iter(attributes), shader, pipeline_params(desc));
        let uniform_bytes = desc.uniforms.iter().map(|(_, kind)| kind.size()).sum();
        gpu.sources.push(stages);
        Ok(Self { name: desc.name, pipeline, depth: desc.depth, uniform_bytes })
    }

    /// Binds the program for the draws that follow. `uniforms` must be packed floats, in the order of
    /// [`ProgramDesc::uniforms`].
    pub fn bind<U>(&self, gpu: &mut Gpu, uniforms: &U, textures: &[Texture]) {
        assert_eq!(size_of::<U>(), self.uniform_bytes, "the uniforms do not match the program's description");
        if let Some(workload) = &mut gpu.workload {
            workload.begin_pass(self.name);
        }
        gpu.textures.clear();
        gpu.textures.extend(textures.iter().map(|texture| texture.0));
        gpu.gl().apply_pipeline(&self.pipeline);
        gpu.gl().apply_uniforms(UniformsSource::table(uniforms));
        gpu.set_depth_write(self.depth == DepthMode::TestAndWrite);
    }
}

fn pipeline_params(desc: &ProgramDesc) -> PipelineParams {
    let over = BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    PipelineParams {
        color_blend: (desc.blend == BlendMode::Premultiplied).then_some(over),
        depth_test: Comparison::LessOrEqual,
        depth_write: desc.depth != DepthMode::Disabled,
        cull_face: if desc.two_sided { CullFace::Nothing } else { CullFace::Back },
        ..PipelineParams::default()
    }
}
