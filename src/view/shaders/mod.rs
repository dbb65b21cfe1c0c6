//! The GLSL sources, compiled into the binary.
//!
//! Shaders are code, not content: each must match the renderer's uniforms and vertex layouts exactly, and an edited one
//! could draw what cover hides. So mods cannot replace them.

use crate::view::gpu::ShaderFile;

macro_rules! shader_file {
    ($name:literal) => {
        ShaderFile { name: $name, source: include_str!($name) }
    };
}

pub const BACKGROUND: ShaderFile = shader_file!("background.glsl");
pub const ENTITY: ShaderFile = shader_file!("entity.glsl");
pub const FISH: ShaderFile = shader_file!("fish.glsl");
pub const FLOCK: ShaderFile = shader_file!("flock.glsl");
pub const FLOCK_FORMATION: ShaderFile = shader_file!("flock_formation.glsl");
pub const FLOCK_INSTANCES: ShaderFile = shader_file!("flock_instances.glsl");
pub const FLOCK_OBSTACLES: ShaderFile = shader_file!("flock_obstacles.glsl");
pub const FLOCK_SORT: ShaderFile = shader_file!("flock_sort.glsl");
pub const FLOCK_STEER: ShaderFile = shader_file!("flock_steer.glsl");
pub const PAINT: ShaderFile = shader_file!("paint.glsl");
pub const PLANT: ShaderFile = shader_file!("plant.glsl");
pub const SHADOW: ShaderFile = shader_file!("shadow.glsl");
pub const SPRITE: ShaderFile = shader_file!("sprite.glsl");
pub const STRUCTURE: ShaderFile = shader_file!("structure.glsl");
pub const TERRAIN: ShaderFile = shader_file!("terrain.glsl");
pub const UPSCALE: ShaderFile = shader_file!("upscale.glsl");
pub const WATER: ShaderFile = shader_file!("water.glsl");
