//! The shader program and pipeline state of each of the scene's passes.

use super::meshlets::MeshletInstance;
use super::uniforms::SceneUniforms;
use crate::view::draw::draw_list::{BlobShadow, FishInstance, Sprite};
use crate::view::draw::mesh_builder::MeshVertex;
use crate::view::gpu::{BlendMode, DepthMode, Gpu, Program, ProgramDesc, ShaderError, VertexFormat};
use crate::view::seabed::{PlantInstance, PlantVertex, StructureVertex, TerrainVertex};
use crate::view::shaders;

const PLANT: ProgramDesc = ProgramDesc {
    name: "plant",
    files: &[shaders::WATER, shaders::PLANT],
    defines: &[],
    uniforms: SceneUniforms::UNIFORMS,
    textures: &["pattern", "shadow_map"],
    vertex: PlantVertex::LAYOUT,
    instance: PlantInstance::LAYOUT,
    blend: BlendMode::Opaque,
    depth: DepthMode::TestAndWrite,
    two_sided: true,
};
const FADING_PLANT: ProgramDesc = ProgramDesc { name: "fading plant", defines: &["FADING"], ..PLANT };
const FISH: ProgramDesc = ProgramDesc {
    name: "fish",
    files: &[shaders::WATER, shaders::FISH],
    textures: &[],
    vertex: MeshVertex::LAYOUT,
    instance: FishInstance::LAYOUT,
    ..PLANT
};
const ENTITY: ProgramDesc = ProgramDesc {
    name: "entity",
    files: &[shaders::WATER, shaders::ENTITY],
    textures: &["pattern", "meshlets"],
    vertex: &[("vertex_id", VertexFormat::Float1)],
    instance: MeshletInstance::LAYOUT,
    two_sided: false,
    ..PLANT
};
const DISSOLVING: ProgramDesc = ProgramDesc { name: "dissolving", defines: &["DISSOLVING"], ..ENTITY };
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
    textures: &["pattern", "shapes"],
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
    pub fading_plant: Program,
    pub terrain: Program,
    pub structure: Program,
    pub entity: Program,
    pub dissolving: Program,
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
            fading_plant: Program::compile(gpu, &FADING_PLANT)?,
            terrain: Program::compile(gpu, &TERRAIN)?,
            structure: Program::compile(gpu, &STRUCTURE)?,
            entity: Program::compile(gpu, &ENTITY)?,
            dissolving: Program::compile(gpu, &DISSOLVING)?,
            background: Program::compile(gpu, &BACKGROUND)?,
            sprite: Program::compile(gpu, &SPRITE)?,
            upscale: Program::compile(gpu, &UPSCALE)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: [ProgramDesc; 9] = [SHADOW, FISH, PLANT, TERRAIN, STRUCTURE, ENTITY, BACKGROUND, SPRITE, UPSCALE];

    /// The names that `desc`'s files declare with `qualifier`, such as `uniform`.
    fn declared(desc: &ProgramDesc, qualifier: &str) -> Vec<&'static str> {
        let lines = desc.files.iter().flat_map(|file| file.source.lines());
        lines.filter_map(|line| line.strip_prefix(qualifier)?.strip_suffix(';')?.rsplit(' ').next()).collect()
    }

    /// The driver ignores a name that a shader lacks, so a mismatch would otherwise show only as a wrong image.
    #[test]
    fn every_uniform_sampler_and_attribute_is_declared_by_its_shader() {
        for desc in ALL {
            let file = desc.files.last().unwrap().name;
            for name in desc.uniforms.iter().map(|(name, _)| name).chain(desc.textures) {
                assert!(declared(&desc, "uniform ").contains(name), "{file} has no uniform {name}");
            }
            for (name, _) in desc.vertex.iter().chain(desc.instance) {
                assert!(declared(&desc, "attribute ").contains(name), "{file} has no attribute {name}");
            }
        }
    }

    /// Multisampling extrapolates varyings beyond their range, and a root or a power of a negative number is a NaN.
    #[test]
    fn no_root_or_power_trusts_its_argument_to_be_positive() {
        let mut calls = 0;
        for file in ALL.iter().flat_map(|desc| desc.files) {
            for (start, name) in
                ["sqrt(", "pow(", "log(", "log2("].iter().flat_map(|name| file.source.match_indices(name))
            {
                let argument = &file.source[start + name.len()..];
                let line = argument.lines().next().unwrap();
                assert!(argument.starts_with("max(") || argument.starts_with("clamp("), "{}: {name}{line}", file.name);
                calls += 1;
            }
        }
        assert!(calls > 10);
    }
}
