//! The shader program and pipeline state of each of the scene's passes.

use super::meshlets::MeshletInstance;
use super::uniforms::SceneUniforms;
use crate::engine::content::{Assets, ContentError};
use crate::view::draw::draw_list::{BlobShadow, FishInstance, Sprite};
use crate::view::draw::mesh_builder::MeshVertex;
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::gpu::{BlendMode, DepthMode, Gpu, Program, ProgramDesc, VertexFormat};
use crate::view::seabed::{StructureVertex, TerrainVertex};

const OPAQUE: ProgramDesc = ProgramDesc {
    files: &["water", "prop"],
    defines: &[],
    uniforms: SceneUniforms::UNIFORMS,
    textures: &["pattern", "shade"],
    vertex: MeshVertex::LAYOUT,
    instance: MeshInstance::LAYOUT,
    blend: BlendMode::Opaque,
    depth: DepthMode::TestAndWrite,
    two_sided: true,
};
const QUAD: ProgramDesc =
    ProgramDesc { vertex: &[("corner", VertexFormat::Float2)], depth: DepthMode::TestOnly, ..OPAQUE };
const BLENDED_QUAD: ProgramDesc = ProgramDesc { blend: BlendMode::Premultiplied, ..QUAD };

pub struct ScenePrograms {
    pub shadow: Program,
    pub fish: Program,
    pub plant: Program,
    pub terrain: Program,
    pub structure: Program,
    pub entity: Program,
    pub background: Program,
    pub sprite: Program,
    pub upscale: Program,
}

impl ScenePrograms {
    pub fn compile(gpu: &mut Gpu, assets: &Assets) -> Result<Self, ContentError> {
        let mut compile = |desc| Program::compile(gpu, assets, &desc);
        Ok(Self {
            shadow: compile(ProgramDesc {
                files: &["water", "shade"],
                textures: &[],
                instance: BlobShadow::LAYOUT,
                depth: DepthMode::Disabled,
                ..BLENDED_QUAD
            })?,
            fish: compile(ProgramDesc {
                files: &["water", "fish"],
                textures: &[],
                instance: FishInstance::LAYOUT,
                ..OPAQUE
            })?,
            plant: compile(OPAQUE)?,
            terrain: compile(ProgramDesc {
                files: &["water", "seabed"],
                vertex: TerrainVertex::LAYOUT,
                instance: &[],
                two_sided: false,
                ..OPAQUE
            })?,
            structure: compile(ProgramDesc {
                files: &["water", "structure"],
                vertex: StructureVertex::LAYOUT,
                instance: &[],
                two_sided: false,
                ..OPAQUE
            })?,
            entity: compile(ProgramDesc {
                defines: &["FIGURE"],
                textures: &["pattern", "shade", "shards"],
                vertex: &[("corner", VertexFormat::Float1)],
                instance: MeshletInstance::LAYOUT,
                two_sided: false,
                ..OPAQUE
            })?,
            background: compile(ProgramDesc { files: &["water", "backdrop"], instance: &[], ..QUAD })?,
            sprite: compile(ProgramDesc { files: &["water", "sprite"], instance: Sprite::LAYOUT, ..BLENDED_QUAD })?,
            upscale: compile(ProgramDesc {
                files: &["stretch"],
                uniforms: &[],
                textures: &["picture"],
                instance: &[],
                depth: DepthMode::Disabled,
                ..QUAD
            })?,
        })
    }
}
