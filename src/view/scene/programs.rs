//! The scene's shaders.

use super::optics::Optics;
use super::shards::Shard;
use crate::engine::content::{Assets, Fault};
use crate::view::gpu::{Blend, Depth, Gpu, Program, Recipe, VertexFormat};
use crate::view::picture::{Blot, Sprite, Swimmer};
use crate::view::prop::Prop;
use crate::view::sculpt::Vertex;
use crate::view::seabed::{Built, Ground};

const SOLID: Recipe = Recipe {
    files: &["water", "prop"],
    defines: &[],
    uniforms: Optics::UNIFORMS,
    textures: &["pattern", "shade"],
    vertex: Vertex::LAYOUT,
    instance: Prop::LAYOUT,
    blend: Blend::Opaque,
    depth: Depth::Solid,
    two_sided: true,
};
const SQUARE: Recipe = Recipe { vertex: &[("corner", VertexFormat::Float2)], depth: Depth::Tested, ..SOLID };
const SOFT: Recipe = Recipe { blend: Blend::Over, ..SQUARE };

pub struct Programs {
    pub shade: Program,
    pub fish: Program,
    pub growth: Program,
    pub seabed: Program,
    pub structure: Program,
    pub figure: Program,
    pub backdrop: Program,
    pub sprite: Program,
    pub stretch: Program,
}

impl Programs {
    pub fn compile(gpu: &mut Gpu, assets: &Assets) -> Result<Self, Fault> {
        let mut compile = |recipe| Program::compile(gpu, assets, &recipe);
        Ok(Self {
            shade: compile(Recipe {
                files: &["water", "shade"],
                textures: &[],
                instance: Blot::LAYOUT,
                depth: Depth::Ignored,
                ..SOFT
            })?,
            fish: compile(Recipe { files: &["water", "fish"], textures: &[], instance: Swimmer::LAYOUT, ..SOLID })?,
            growth: compile(SOLID)?,
            seabed: compile(Recipe {
                files: &["water", "seabed"],
                vertex: Ground::LAYOUT,
                instance: &[],
                two_sided: false,
                ..SOLID
            })?,
            structure: compile(Recipe {
                files: &["water", "structure"],
                vertex: Built::LAYOUT,
                instance: &[],
                two_sided: false,
                ..SOLID
            })?,
            figure: compile(Recipe {
                defines: &["FIGURE"],
                textures: &["pattern", "shade", "shards"],
                vertex: &[("corner", VertexFormat::Float1)],
                instance: Shard::LAYOUT,
                two_sided: false,
                ..SOLID
            })?,
            backdrop: compile(Recipe { files: &["water", "backdrop"], instance: &[], ..SQUARE })?,
            sprite: compile(Recipe { files: &["water", "sprite"], instance: Sprite::LAYOUT, ..SOFT })?,
            stretch: compile(Recipe {
                files: &["stretch"],
                uniforms: &[],
                textures: &["picture"],
                instance: &[],
                depth: Depth::Ignored,
                ..SQUARE
            })?,
        })
    }
}
