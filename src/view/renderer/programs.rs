//! The shader program and pipeline state of each of the scene's passes.

use super::meshlets::MeshletInstance;
use super::uniforms::SceneUniforms;
use crate::view::draw::draw_list::{BlobShadow, FishInstance, Sprite};
use crate::view::draw::mesh_builder::MeshVertex;
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::gpu::{BlendMode, DepthMode, Gpu, Program, ProgramDesc, ShaderError, VertexFormat};
use crate::view::seabed::{StructureVertex, TerrainVertex};
use crate::view::shaders;

const PLANT: ProgramDesc = ProgramDesc {
    name: "plant",
    files: &[shaders::WATER, shaders::MESH],
    defines: &[],
    uniforms: SceneUniforms::UNIFORMS,
    textures: &["pattern", "shadow_map"],
    vertex: MeshVertex::LAYOUT,
    instance: MeshInstance::LAYOUT,
    blend: BlendMode::Opaque,
    depth: DepthMode::TestAndWrite,
    two_sided: true,
};
const FISH: ProgramDesc = ProgramDesc {
    name: "fish",
    files: &[shaders::WATER, shaders::FISH],
    textures: &[],
    instance: FishInstance::LAYOUT,
    ..PLANT
};
const ENTITY: ProgramDesc = ProgramDesc {
    name: "entity",
    defines: &["ENTITY"],
    textures: &["pattern", "shadow_map", "meshlets"],
    vertex: &[("vertex_id", VertexFormat::Float1)],
    instance: MeshletInstance::LAYOUT,
    two_sided: false,
    ..PLANT
};
const TERRAIN: ProgramDesc = ProgramDesc {
    name: "terrain",
    files: &[shaders::WATER, shaders::TERRAIN],
    vertex: TerrainVertex::LAYOUT,
    instance: &[],
    two_sided: false,
    ..PLANT
};
const STRUCTURE: ProgramDesc = ProgramDesc {
    name: "structure",
    files: &[shaders::WATER, shaders::STRUCTURE],
    vertex: StructureVertex::LAYOUT,
    ..TERRAIN
};
const BACKGROUND: ProgramDesc = ProgramDesc {
    name: "background",
    files: &[shaders::WATER, shaders::BACKGROUND],
    vertex: &[("corner", VertexFormat::Float2)],
    instance: &[],
    depth: DepthMode::TestOnly,
    ..PLANT
};
const SPRITE: ProgramDesc = ProgramDesc {
    name: "sprite",
    files: &[shaders::WATER, shaders::SPRITE],
    instance: Sprite::LAYOUT,
    blend: BlendMode::Premultiplied,
    ..BACKGROUND
};
const SHADOW: ProgramDesc = ProgramDesc {
    name: "shadow",
    files: &[shaders::WATER, shaders::SHADOW],
    textures: &[],
    instance: BlobShadow::LAYOUT,
    depth: DepthMode::Disabled,
    ..SPRITE
};
const UPSCALE: ProgramDesc = ProgramDesc {
    name: "upscale",
    files: &[shaders::UPSCALE],
    uniforms: &[],
    textures: &["scene"],
    depth: DepthMode::Disabled,
    ..BACKGROUND
};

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
    pub fn compile(gpu: &mut Gpu) -> Result<Self, ShaderError> {
        Ok(Self {
            shadow: Program::compile(gpu, &SHADOW)?,
            fish: Program::compile(gpu, &FISH)?,
            plant: Program::compile(gpu, &PLANT)?,
            terrain: Program::compile(gpu, &TERRAIN)?,
            structure: Program::compile(gpu, &STRUCTURE)?,
            entity: Program::compile(gpu, &ENTITY)?,
            background: Program::compile(gpu, &BACKGROUND)?,
            sprite: Program::compile(gpu, &SPRITE)?,
            upscale: Program::compile(gpu, &UPSCALE)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names that `desc`'s files declare with `qualifier`, such as `uniform`.
    fn declared(desc: &ProgramDesc, qualifier: &str) -> Vec<&'static str> {
        let lines = desc.files.iter().flat_map(|file| file.source.lines());
        lines.filter_map(|line| line.strip_prefix(qualifier)?.strip_suffix(';')?.rsplit(' ').next()).collect()
    }

    /// The driver ignores a name that a shader lacks, so a mismatch would otherwise show only as a wrong image.
    #[test]
    fn every_uniform_sampler_and_attribute_is_declared_by_its_shader() {
        for desc in [SHADOW, FISH, PLANT, TERRAIN, STRUCTURE, ENTITY, BACKGROUND, SPRITE, UPSCALE] {
            let file = desc.files.last().unwrap().name;
            for name in desc.uniforms.iter().map(|(name, _)| name).chain(desc.textures) {
                assert!(declared(&desc, "uniform ").contains(name), "{file} has no uniform {name}");
            }
            for (name, _) in desc.vertex.iter().chain(desc.instance) {
                assert!(declared(&desc, "attribute ").contains(name), "{file} has no attribute {name}");
            }
        }
    }
}
