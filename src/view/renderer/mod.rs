//! The forward renderer: draws the static seabed, and a [`DrawList`] of everything that moves.
//!
//! `docs/rendering.md` explains the passes and their order.

mod meshlets;
mod pattern;
mod programs;
mod seabed_renderer;
mod uniforms;

use glam::UVec2;
use meshlets::Meshlets;
use programs::ScenePrograms;
use seabed_renderer::SeabedRenderer;
use uniforms::{SceneUniforms, SHADOW_MAP_SIZE};

use super::art::Art;
use super::draw::camera::Camera;
use super::draw::draw_list::DrawList;
use super::draw::mesh_builder::MeshBuilder;
use super::fish::GpuFlock;
use super::gpu::{Framebuffer, Gpu, GpuMesh, RenderTarget, StreamBuffer, Texture};
use super::seabed::Seabed;
use crate::engine::content::{Assets, ContentError};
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

/// A mesh, and the stream buffer for its instances.
struct InstanceBatch {
    mesh: GpuMesh,
    stream: StreamBuffer,
}

impl InstanceBatch {
    fn new(mesh: GpuMesh) -> Self {
        Self { mesh, stream: StreamBuffer::default() }
    }

    fn from_mesh(gpu: &mut Gpu, shape: &MeshBuilder) -> Self {
        Self::new(shape.upload(gpu))
    }

    fn draw<T>(&mut self, gpu: &mut Gpu, instances: &[T]) {
        gpu.draw_instanced(&self.mesh, instances, &mut self.stream);
    }

    fn delete(self, gpu: &mut Gpu) {
        self.mesh.delete(gpu);
        self.stream.delete(gpu);
    }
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
    pub fn new(gpu: &mut Gpu, assets: &Assets, art: &Art) -> Result<Self, ContentError> {
        Ok(Self {
            programs: ScenePrograms::compile(gpu, assets)?,
            pattern: Texture::tiling(gpu, pattern::SIZE, &pattern::texels()),
            shadow_map: RenderTarget::new(gpu, UVec2::splat(SHADOW_MAP_SIZE)),
            framebuffer: None,
            screen_quad: GpuMesh::quad(gpu),
            shadows: InstanceBatch::new(GpuMesh::quad(gpu)),
            sprites: InstanceBatch::new(GpuMesh::quad(gpu)),
            view_model_sprites: InstanceBatch::new(GpuMesh::quad(gpu)),
            meshlets: Meshlets::new(gpu, &art.models.meshes)?,
            meshlet_streams: Default::default(),
            fish: Self::fish(gpu, art),
            seabed: None,
        })
    }

    /// Replaces the model and fish meshes. If it fails, nothing has changed.
    pub fn reload(&mut self, gpu: &mut Gpu, shaders: Option<&Assets>, art: &Art) -> Result<(), ContentError> {
        let programs = shaders.map(|shaders| ScenePrograms::compile(gpu, shaders)).transpose()?;
        let (meshlets, fish) = (Meshlets::new(gpu, &art.models.meshes)?, Self::fish(gpu, art));
        programs.into_iter().for_each(|programs| self.programs = programs);
        std::mem::replace(&mut self.meshlets, meshlets).delete(gpu);
        std::mem::replace(&mut self.fish, fish).into_iter().flatten().for_each(|batch| batch.delete(gpu));
        Ok(())
    }

    fn fish(gpu: &mut Gpu, art: &Art) -> Vec<[InstanceBatch; 2]> {
        art.species.iter().map(|species| species.meshes().map(|shape| InstanceBatch::from_mesh(gpu, &shape))).collect()
    }

    /// Uploads a level's static geometry, and frees the previous level's.
    pub fn set_seabed(&mut self, gpu: &mut Gpu, level: &Level, seabed: Seabed) {
        let new = SeabedRenderer::new(gpu, level, seabed);
        self.seabed.replace(new).into_iter().for_each(|old| old.delete(gpu));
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
        let Some(seabed_renderer) = &mut self.seabed else { return };
        let uniforms = SceneUniforms::new(
            camera,
            &seabed_renderer.water,
            seabed_renderer.surface_height,
            seconds,
            draw_list.dynamic_light(),
        );
        let (programs, textures) = (&self.programs, [self.pattern, self.shadow_map.texture]);

        let entity_textures = [self.pattern, self.shadow_map.texture, self.meshlets.texture];
        let (size, samples) = (quality.render_size(gpu.screen_px()), quality.samples);
        self.framebuffer
            .take_if(|framebuffer| framebuffer.size_and_samples != (size, samples))
            .into_iter()
            .for_each(|old| old.delete(gpu));
        let framebuffer = self.framebuffer.get_or_insert_with(|| Framebuffer::new(gpu, size, samples));

        gpu.begin_timer("gpu shadows");
        gpu.render_to_target(&self.shadow_map, |gpu| {
            gpu.use_program(&programs.shadow, &uniforms, &[]);
            self.shadows.draw(gpu, &draw_list.shadows);
            flock.iter().for_each(|flock| flock.draw_shadows(gpu));
        });
        gpu.begin_timer("gpu fish");
        // Opaque passes go roughly from near to far, to limit overdraw.
        gpu.render_to_framebuffer(framebuffer, |gpu| {
            gpu.use_program(&programs.fish, &uniforms, &[]);
            for (batch, fish) in self.fish.iter_mut().flatten().zip(draw_list.fish.iter().flatten()) {
                batch.draw(gpu, fish);
            }
            flock.iter().for_each(|flock| flock.draw_fish(gpu));
            gpu.begin_timer("gpu plants");
            gpu.use_program(&programs.plant, &uniforms, &textures);
            seabed_renderer.draw_plants(gpu, camera, quality.plant_lod_scale);
            gpu.begin_timer("gpu seabed");
            gpu.use_program(&programs.structure, &uniforms, &textures);
            seabed_renderer.draw_structures(gpu);
            gpu.use_program(&programs.terrain, &uniforms, &textures);
            seabed_renderer.draw_terrain(gpu, camera);
            gpu.begin_timer("gpu figures");
            gpu.use_program(&programs.entity, &uniforms, &entity_textures);
            self.meshlets.draw(gpu, &draw_list.pieces, &mut self.meshlet_streams[0]);
            gpu.begin_timer("gpu water");
            gpu.use_program(&programs.background, &uniforms, &textures);
            gpu.draw(&self.screen_quad, 0..6);
            gpu.begin_timer("gpu effects");
            gpu.use_program(&programs.sprite, &uniforms, &textures);
            seabed_renderer.draw_halos(gpu, camera, seconds, quality.plant_lod_scale);
            self.sprites.draw(gpu, &draw_list.sprites);

            if !draw_list.view_model_pieces.is_empty() {
                gpu.begin_timer("gpu weapon");
                gpu.clear_depth();
                gpu.use_program(&programs.entity, &uniforms, &entity_textures);
                self.meshlets.draw(gpu, &draw_list.view_model_pieces, &mut self.meshlet_streams[1]);
                gpu.use_program(&programs.sprite, &uniforms, &textures);
                self.view_model_sprites.draw(gpu, &draw_list.view_model_sprites);
            }
        });
        gpu.begin_timer("gpu stretch");
        gpu.render_to_screen(|gpu| {
            gpu.use_program(&programs.upscale, &(), &[framebuffer.resolved.texture]);
            gpu.draw(&self.screen_quad, 0..6);
        });
    }
}
