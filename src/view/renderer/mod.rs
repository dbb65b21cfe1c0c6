//! The forward renderer: draws the static seabed, and a [`DrawList`] of everything that moves.
//!
//! `docs/rendering.md` explains the passes and their order.

mod batch;
mod meshlets;
mod pattern;
mod programs;
mod seabed_renderer;
mod uniforms;

use batch::InstanceBatch;
use glam::UVec2;
use meshlets::Meshlets;
use programs::ScenePrograms;
use seabed_renderer::SeabedRenderer;
use uniforms::{SceneUniforms, SHADOW_MAP_SIZE};

use super::art::Art;
use super::draw::camera::Camera;
use super::draw::draw_list::DrawList;
use super::fish::GpuFlock;
use super::gpu::{Framebuffer, Gpu, GpuMesh, RenderTarget, ShaderError, StreamBuffer, Texture};
use super::seabed::Seabed;
use crate::engine::content::ContentError;
use crate::engine::profile::scope;
use crate::game::level::Level;

/// The quality settings that the renderer applies to one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderQuality {
    /// The greatest height to render at, in pixels. A taller window shows the image upscaled.
    pub max_height: u32,
    /// A further multiplier on the rendered width and height, applied after `max_height`.
    pub scale: f32,
    /// MSAA samples for each pixel; 0 for no multisampling.
    pub samples: u8,
    /// Multiplies the distances up to which plants are drawn at all, and drawn with their fine mesh.
    pub plant_lod_scale: f32,
}

impl RenderQuality {
    fn render_size(&self, screen_px: UVec2) -> UVec2 {
        let scale = self.scale * (self.max_height as f32 / screen_px.y as f32).min(1.0);
        (screen_px.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}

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
    framebuffer: Option<Framebuffer>,
    screen_quad: GpuMesh,
    shadows: InstanceBatch,
    sprites: InstanceBatch,
    view_model_sprites: InstanceBatch,
    meshlets: Meshlets,
    /// The instance buffers for the meshlets of the world, and for those of the view model.
    meshlet_streams: [StreamBuffer; 2],
    fish: Vec<[InstanceBatch; 2]>,
    seabed: Option<SeabedRenderer>,
}

impl Renderer {
    /// Compiles the shaders, and uploads every model and fish mesh.
    pub fn new(gpu: &mut Gpu, art: &Art) -> Result<Self, RendererError> {
        Ok(Self {
            programs: ScenePrograms::compile(gpu)?,
            pattern: Texture::tiling(gpu, pattern::SIZE, &pattern::texels()),
            shadow_map: RenderTarget::new(gpu, UVec2::splat(SHADOW_MAP_SIZE)),
            framebuffer: None,
            screen_quad: GpuMesh::quad(gpu),
            shadows: InstanceBatch::new(GpuMesh::quad(gpu)),
            sprites: InstanceBatch::new(GpuMesh::quad(gpu)),
            view_model_sprites: InstanceBatch::new(GpuMesh::quad(gpu)),
            meshlets: Meshlets::new(gpu, &art.models.meshes)?,
            meshlet_streams: Default::default(),
            fish: Self::upload_fish(gpu, art),
            seabed: None,
        })
    }

    /// Replaces the model and fish meshes. If it fails, nothing has changed.
    pub fn reload(&mut self, gpu: &mut Gpu, art: &Art) -> Result<(), ContentError> {
        let (meshlets, fish) = (Meshlets::new(gpu, &art.models.meshes)?, Self::upload_fish(gpu, art));
        std::mem::replace(&mut self.meshlets, meshlets).delete(gpu);
        std::mem::replace(&mut self.fish, fish).into_iter().flatten().for_each(|batch| batch.delete(gpu));
        Ok(())
    }

    fn upload_fish(gpu: &mut Gpu, art: &Art) -> Vec<[InstanceBatch; 2]> {
        art.species.iter().map(|species| species.meshes().map(|mesh| InstanceBatch::from_mesh(gpu, &mesh))).collect()
    }

    /// Uploads a level's static geometry, and frees the previous level's.
    pub fn set_seabed(&mut self, gpu: &mut Gpu, level: &Level, seabed: Seabed) {
        let new = SeabedRenderer::new(gpu, level, seabed);
        if let Some(old) = self.seabed.replace(new) {
            old.delete(gpu);
        }
    }

    /// The size at which the scene was last drawn, before it was scaled to the window.
    pub fn canvas_px(&self) -> Option<UVec2> {
        self.framebuffer.as_ref().map(|framebuffer| framebuffer.size_and_samples.0)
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
        let uniforms =
            SceneUniforms::new(camera, &seabed.water, seabed.surface_height, seconds, draw_list.dynamic_light());
        let (programs, textures) = (&self.programs, [self.pattern, self.shadow_map.texture]);

        let entity_textures = [self.pattern, self.shadow_map.texture, self.meshlets.texture];
        let (size, samples) = (quality.render_size(gpu.screen_px()), quality.samples);
        if let Some(old) = self.framebuffer.take_if(|old| old.size_and_samples != (size, samples)) {
            old.delete(gpu);
        }
        let framebuffer = self.framebuffer.get_or_insert_with(|| Framebuffer::new(gpu, size, samples));

        gpu.begin_timer("gpu shadows");
        self.shadow_map.render(gpu, |gpu| {
            programs.shadow.bind(gpu, &uniforms, &[]);
            self.shadows.draw(gpu, &draw_list.shadows);
            if let Some(flock) = flock {
                flock.draw_shadows(gpu);
            }
        });
        gpu.begin_timer("gpu fish");
        // Opaque passes go roughly from near to far, to limit overdraw.
        framebuffer.render(gpu, |gpu| {
            programs.fish.bind(gpu, &uniforms, &[]);
            for (batch, fish) in self.fish.iter_mut().flatten().zip(draw_list.fish.iter().flatten()) {
                batch.draw(gpu, fish);
            }
            if let Some(flock) = flock {
                flock.draw_fish(gpu);
            }
            gpu.begin_timer("gpu plants");
            programs.plant.bind(gpu, &uniforms, &textures);
            seabed.draw_plants(gpu, camera, quality.plant_lod_scale);
            gpu.begin_timer("gpu seabed");
            programs.structure.bind(gpu, &uniforms, &textures);
            seabed.draw_structures(gpu);
            programs.terrain.bind(gpu, &uniforms, &textures);
            seabed.draw_terrain(gpu, camera);
            gpu.begin_timer("gpu entities");
            programs.entity.bind(gpu, &uniforms, &entity_textures);
            self.meshlets.draw(gpu, &draw_list.pieces, &mut self.meshlet_streams[0]);
            gpu.begin_timer("gpu water");
            programs.background.bind(gpu, &uniforms, &textures);
            self.screen_quad.draw(gpu, 0..6);
            gpu.begin_timer("gpu effects");
            programs.sprite.bind(gpu, &uniforms, &textures);
            seabed.draw_halos(gpu, camera, seconds, quality.plant_lod_scale);
            self.sprites.draw(gpu, &draw_list.sprites);

            if !draw_list.view_model_pieces.is_empty() {
                gpu.begin_timer("gpu weapon");
                gpu.clear_depth();
                programs.entity.bind(gpu, &uniforms, &entity_textures);
                self.meshlets.draw(gpu, &draw_list.view_model_pieces, &mut self.meshlet_streams[1]);
                programs.sprite.bind(gpu, &uniforms, &textures);
                self.view_model_sprites.draw(gpu, &draw_list.view_model_sprites);
            }
        });
        gpu.begin_timer("gpu upscale");
        gpu.render_to_screen(|gpu| {
            programs.upscale.bind(gpu, &(), &[framebuffer.resolved.texture]);
            self.screen_quad.draw(gpu, 0..6);
        });
    }
}
