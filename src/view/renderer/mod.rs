//! The forward renderer: draws the static seabed, and a [`DrawList`] of everything that moves.
//!
//! `docs/rendering.md` explains the passes and their order.

mod batch;
mod canvas;
mod chunk_renderer;
mod cross_fade;
mod meshlets;
mod pattern;
mod plant_renderer;
mod programs;
mod quality;
mod seabed_renderer;
mod sprite_budget;
mod sprite_shapes;
mod uniforms;

use batch::InstanceBatch;
use canvas::Canvas;
use glam::UVec2;
use meshlets::{MeshletLists, Meshlets};
use programs::ScenePrograms;
pub use quality::RenderQuality;
use seabed_renderer::SeabedRenderer;
use sprite_budget::SpriteBudget;
use uniforms::{SceneUniforms, SHADOW_MAP_SIZE};

use super::art::species::Species;
use super::art::Art;
use super::draw::camera::Camera;
use super::draw::draw_list::DrawList;
use super::draw::lod::LodSelector;
use super::fish::GpuFlock;
use super::gpu::{Gpu, GpuMesh, RenderTarget, ShaderError, Texture};
use super::seabed::{Seabed, Water};
use crate::engine::content::ContentError;
use crate::engine::profile::scope;
use crate::game::level::Level;

/// Why the GPU's resources could not be created.
#[derive(Debug, thiserror::Error)]
pub enum RendererError {
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// The models do not fit in their texture.
    #[error(transparent)]
    Models(#[from] ContentError),
}

/// Owns the GPU resources of the 3D scene, and draws its passes.
pub struct Renderer {
    programs: ScenePrograms,
    pattern: Texture,
    shadow_map: RenderTarget,
    sprite_shapes: Texture,
    canvas: Canvas,
    screen_quad: GpuMesh,
    shadows: InstanceBatch,
    sprites: InstanceBatch,
    sprite_budget: SpriteBudget,
    view_model_sprites: InstanceBatch,
    meshlets: Meshlets,
    entities: MeshletLists,
    view_model: MeshletLists,
    /// Each mesh of each species.
    fish: Vec<InstanceBatch>,
    seabed: Option<SeabedRenderer>,
}

impl Renderer {
    /// Compiles the shaders, and uploads every model and fish mesh.
    pub fn new(gpu: &mut Gpu, art: &Art) -> Result<Self, RendererError> {
        Ok(Self {
            programs: ScenePrograms::compile(gpu)?,
            pattern: Texture::tiling(gpu, pattern::SIZE, &pattern::texels()),
            shadow_map: RenderTarget::new(gpu, UVec2::splat(SHADOW_MAP_SIZE)),
            sprite_shapes: Texture::smooth(gpu, sprite_shapes::SIZE, &sprite_shapes::texels()),
            canvas: Canvas::default(),
            screen_quad: GpuMesh::quad(gpu),
            shadows: InstanceBatch::new(GpuMesh::quad(gpu)),
            sprites: InstanceBatch::new(GpuMesh::quad(gpu)),
            sprite_budget: SpriteBudget::default(),
            view_model_sprites: InstanceBatch::new(GpuMesh::quad(gpu)),
            meshlets: Meshlets::new(gpu, &art.models)?,
            entities: MeshletLists::new(gpu),
            view_model: MeshletLists::new(gpu),
            fish: Self::upload_fish(gpu, art),
            seabed: None,
        })
    }

    /// Replaces the model and fish meshes. If it fails, nothing has changed.
    pub fn reload(&mut self, gpu: &mut Gpu, art: &Art) -> Result<(), ContentError> {
        let (meshlets, fish) = (Meshlets::new(gpu, &art.models)?, Self::upload_fish(gpu, art));
        std::mem::replace(&mut self.meshlets, meshlets).delete(gpu);
        std::mem::replace(&mut self.fish, fish).into_iter().for_each(|batch| batch.delete(gpu));
        Ok(())
    }

    fn upload_fish(gpu: &mut Gpu, art: &Art) -> Vec<InstanceBatch> {
        art.species.iter().flat_map(Species::all_meshes).map(|mesh| InstanceBatch::from_mesh(gpu, &mesh)).collect()
    }

    /// Uploads a level's static geometry, and frees the previous level's.
    pub fn set_seabed(&mut self, gpu: &mut Gpu, level: &Level, seabed: Seabed) {
        let new = SeabedRenderer::new(gpu, level, seabed);
        self.clear_seabed(gpu);
        self.seabed = Some(new);
    }

    /// Frees the level's static geometry. Nothing is drawn until another level's is set.
    pub fn clear_seabed(&mut self, gpu: &mut Gpu) {
        if let Some(old) = self.seabed.take() {
            old.delete(gpu);
        }
    }

    /// The size at which the scene was last drawn, before it was scaled to the window.
    pub fn canvas_px(&self) -> Option<UVec2> {
        self.canvas.size
    }

    /// Lights the seabed's frames from now on with `water`, whose sun must stand where it did for the bake.
    pub fn set_water(&mut self, water: &Water) {
        if let Some(seabed) = &mut self.seabed {
            seabed.water.clone_from(water);
        }
    }

    /// Draws the scene over the whole screen, or nothing if no seabed is set. `seconds` animates the waves.
    /// `flock` is given when the fish are simulated on the GPU, and so are not in the draw list.
    pub fn draw(
        &mut self,
        gpu: &mut Gpu,
        camera: &Camera,
        seconds: f64,
        draw_list: &DrawList,
        flock: Option<&GpuFlock>,
        quality: RenderQuality,
    ) {
        scope!("scene");
        let Some(seabed) = &mut self.seabed else { return };
        let uniforms = SceneUniforms::new(camera, &seabed.water, seabed.surface_height, seconds, draw_list);
        let view_model_uniforms = uniforms.in_front_of_the_world();
        let (programs, textures) = (&self.programs, [self.pattern, self.shadow_map.texture]);
        let (entity_textures, sprite_textures) =
            ([self.pattern, self.meshlets.texture], [self.pattern, self.sprite_shapes]);
        let (frustum, scenery_lod) =
            (camera.frustum(seabed.water.visibility), LodSelector::new(camera, quality.lod_scale));
        let actor_lod = LodSelector::new(camera, quality.actor_lod_scale());
        self.entities.fill(&self.meshlets, &draw_list.pieces, &frustum, actor_lod);
        self.view_model.fill(&self.meshlets, &draw_list.view_model_pieces, &frustum, actor_lod);
        let sprites = seabed.halos(camera, seconds, quality.plant_range).chain(draw_list.sprites.iter().copied());
        let sprites = self.sprite_budget.fit(sprites, camera, quality.sprite_screens);
        self.canvas.prepare(gpu, quality);

        gpu.begin_timer("gpu shadows");
        self.shadow_map.render(gpu, |gpu| {
            programs.shadow.bind(gpu, &uniforms, &[]);
            self.shadows.draw(gpu, &draw_list.shadows);
            if let Some(flock) = flock {
                flock.draw_shadows(gpu);
            }
        });
        gpu.begin_timer("gpu weapon");
        // Opaque passes go roughly from near to far, to limit overdraw.
        self.canvas.render(gpu, &programs.upscale, &self.screen_quad, |gpu| {
            self.view_model.draw(gpu, false, |gpu| programs.entity.bind(gpu, &view_model_uniforms, &entity_textures));
            gpu.begin_timer("gpu fish");
            programs.fish.bind(gpu, &uniforms, &[]);
            for (batch, fish) in self.fish.iter_mut().zip(draw_list.fish.iter().flatten()) {
                batch.draw(gpu, fish);
            }
            if let Some(flock) = flock {
                flock.draw_fish(gpu, &draw_list.finest_gpu_fish);
            }
            gpu.begin_timer("gpu entities");
            self.entities.draw(gpu, false, |gpu| programs.entity.bind(gpu, &uniforms, &entity_textures));
            gpu.begin_timer("gpu plants");
            programs.plant.bind(gpu, &uniforms, &textures);
            seabed.draw_plants(gpu, camera, seconds, quality);
            gpu.begin_timer("gpu seabed");
            for (program, mesh) in
                [(&programs.structure, &mut seabed.structures), (&programs.terrain, &mut seabed.terrain)]
            {
                if let Some(mesh) = mesh {
                    program.bind(gpu, &uniforms, &textures);
                    mesh.draw(gpu, &frustum, scenery_lod);
                }
            }
            // A shader that discards goes after all that do not, which keep their early depth test.
            gpu.begin_timer("gpu dissolving");
            for (lists, uniforms) in [(&mut self.view_model, &view_model_uniforms), (&mut self.entities, &uniforms)] {
                lists.draw(gpu, true, |gpu| programs.dissolving.bind(gpu, uniforms, &entity_textures));
            }
            programs.fading_plant.bind(gpu, &uniforms, &textures);
            seabed.draw_fading_plants(gpu);
            gpu.begin_timer("gpu water");
            programs.background.bind(gpu, &uniforms, &textures);
            self.screen_quad.draw(gpu);
            gpu.begin_timer("gpu effects");
            programs.sprite.bind(gpu, &uniforms, &sprite_textures);
            self.sprites.draw(gpu, sprites);
            if !draw_list.view_model_sprites.is_empty() {
                programs.sprite.bind(gpu, &view_model_uniforms, &sprite_textures);
                self.view_model_sprites.draw(gpu, &draw_list.view_model_sprites);
            }
        });
    }
}
