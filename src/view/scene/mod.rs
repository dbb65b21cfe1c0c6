//! Draws the sea: the seabed that never changes, and a [`Picture`] of all that does.
//!
//! `docs/rendering.md` explains the passes and their order.

mod landscape;
mod optics;
mod pattern;
mod programs;
mod shards;

use glam::UVec2;
use landscape::Landscape;
use optics::{Optics, SHADE_SIDE};
use programs::Programs;
use shards::Shards;

use super::art::Art;
use super::camera::Camera;
use super::fish::GpuFlock;
use super::gpu::{Canvas, Gpu, Mesh, Stream, Target, Texture};
use super::picture::Picture;
use super::sculpt::Sculpt;
use super::seabed::Seabed;
use crate::engine::content::{Assets, Fault};
use crate::engine::profile::scope;
use crate::game::level::Level;

/// How much work goes into a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// The most rows of pixels. A taller window shows the picture stretched.
    pub rows: u32,
    /// Multiplies the width and height that are left.
    pub scale: f32,
    /// For each pixel; 0 for no multisampling.
    pub samples: u8,
    /// Multiplies the distances up to which plants are drawn, and drawn finely.
    pub growth: f32,
}

impl Detail {
    fn size(&self, screen_px: UVec2) -> UVec2 {
        let scale = self.scale * (self.rows as f32 / screen_px.y as f32).min(1.0);
        (screen_px.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}

/// A mesh, and room for its instances.
struct Batch {
    mesh: Mesh,
    stream: Stream,
}

impl Batch {
    fn new(mesh: Mesh) -> Self {
        Self { mesh, stream: Stream::default() }
    }

    fn of(gpu: &mut Gpu, shape: &Sculpt) -> Self {
        Self::new(shape.upload(gpu))
    }

    fn draw<T>(&mut self, gpu: &mut Gpu, instances: &[T]) {
        gpu.draw_each(&self.mesh, instances, &mut self.stream);
    }

    fn delete(self, gpu: &mut Gpu) {
        self.mesh.delete(gpu);
        self.stream.delete(gpu);
    }
}

/// All that the GPU holds for the sea.
pub struct Scene {
    programs: Programs,
    pattern: Texture,
    shade: Target,
    canvas: Option<Canvas>,
    screen: Mesh,
    blots: Batch,
    sprites: Batch,
    held_sprites: Batch,
    shards: Shards,
    /// For the shards in the world, and for those in the hands.
    shard_streams: [Stream; 2],
    fish: Vec<[Batch; 2]>,
    ground: Option<Landscape>,
}

impl Scene {
    /// Compiles the shaders and sends every model and fish to the GPU.
    pub fn new(gpu: &mut Gpu, assets: &Assets, art: &Art) -> Result<Self, Fault> {
        Ok(Self {
            programs: Programs::compile(gpu, assets)?,
            pattern: Texture::tiling(gpu, pattern::SIDE, &pattern::texels()),
            shade: Target::new(gpu, UVec2::splat(SHADE_SIDE)),
            canvas: None,
            screen: Mesh::square(gpu),
            blots: Batch::new(Mesh::square(gpu)),
            sprites: Batch::new(Mesh::square(gpu)),
            held_sprites: Batch::new(Mesh::square(gpu)),
            shards: Shards::new(gpu, &art.models.shapes)?,
            shard_streams: Default::default(),
            fish: Self::fish(gpu, art),
            ground: None,
        })
    }

    /// Takes other models and fish, and any other `shaders`. After a fault, nothing has changed.
    pub fn reload(&mut self, gpu: &mut Gpu, shaders: Option<&Assets>, art: &Art) -> Result<(), Fault> {
        let programs = shaders.map(|shaders| Programs::compile(gpu, shaders)).transpose()?;
        let (shards, fish) = (Shards::new(gpu, &art.models.shapes)?, Self::fish(gpu, art));
        programs.into_iter().for_each(|programs| self.programs = programs);
        std::mem::replace(&mut self.shards, shards).delete(gpu);
        std::mem::replace(&mut self.fish, fish).into_iter().flatten().for_each(|batch| batch.delete(gpu));
        Ok(())
    }

    fn fish(gpu: &mut Gpu, art: &Art) -> Vec<[Batch; 2]> {
        art.species.iter().map(|species| species.shapes().map(|shape| Batch::of(gpu, &shape))).collect()
    }

    /// Sends a level to the GPU, in place of the one before.
    pub fn set_seabed(&mut self, gpu: &mut Gpu, level: &Level, seabed: Seabed) {
        let new = Landscape::new(gpu, level, seabed);
        self.ground.replace(new).into_iter().for_each(|old| old.delete(gpu));
    }

    /// Fills the screen, once it has a seabed. `seconds` drives the waves. A `flock` brings fish of its own.
    pub fn draw(
        &mut self,
        gpu: &mut Gpu,
        camera: &Camera,
        seconds: f64,
        picture: &Picture,
        flock: Option<&GpuFlock>,
        detail: Detail,
    ) {
        scope!("scene");
        let Some(ground) = &mut self.ground else { return };
        let optics = Optics::new(camera, &ground.water, ground.surface_height, seconds, picture.flare());
        let (programs, textures) = (&self.programs, [self.pattern, self.shade.texture]);

        let figure_textures = [self.pattern, self.shade.texture, self.shards.texture];
        let (size, samples) = (detail.size(gpu.screen_px()), detail.samples);
        self.canvas.take_if(|canvas| canvas.shape != (size, samples)).into_iter().for_each(|old| old.delete(gpu));
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(gpu, size, samples));

        gpu.time("gpu shadows");
        gpu.on_target(&self.shade, |gpu| {
            gpu.use_program(&programs.shade, &optics, &[]);
            self.blots.draw(gpu, &picture.blots);
            flock.iter().for_each(|flock| flock.draw_shadows(gpu));
        });
        gpu.time("gpu fish");
        // Solid things go roughly from near to far, so that few pixels are shaded twice.
        gpu.on_canvas(canvas, |gpu| {
            gpu.use_program(&programs.fish, &optics, &[]);
            for (batch, fish) in self.fish.iter_mut().flatten().zip(picture.fish.iter().flatten()) {
                batch.draw(gpu, fish);
            }
            flock.iter().for_each(|flock| flock.draw_fish(gpu));
            gpu.time("gpu plants");
            gpu.use_program(&programs.growth, &optics, &textures);
            ground.draw_growth(gpu, camera, detail.growth);
            gpu.time("gpu seabed");
            gpu.use_program(&programs.structure, &optics, &textures);
            ground.draw_structures(gpu);
            gpu.use_program(&programs.seabed, &optics, &textures);
            ground.draw_surface(gpu, camera);
            gpu.time("gpu figures");
            gpu.use_program(&programs.figure, &optics, &figure_textures);
            self.shards.draw(gpu, &picture.pieces, &mut self.shard_streams[0]);
            gpu.time("gpu water");
            gpu.use_program(&programs.backdrop, &optics, &textures);
            gpu.draw(&self.screen, 0..6);
            gpu.time("gpu effects");
            gpu.use_program(&programs.sprite, &optics, &textures);
            ground.draw_halos(gpu, camera, seconds, detail.growth);
            self.sprites.draw(gpu, &picture.sprites);

            if !picture.held.is_empty() {
                gpu.time("gpu weapon");
                gpu.forget_depth();
                gpu.use_program(&programs.figure, &optics, &figure_textures);
                self.shards.draw(gpu, &picture.held, &mut self.shard_streams[1]);
                gpu.use_program(&programs.sprite, &optics, &textures);
                self.held_sprites.draw(gpu, &picture.held_sprites);
            }
        });
        gpu.time("gpu stretch");
        gpu.on_screen(|gpu| {
            gpu.use_program(&programs.stretch, &(), &[canvas.finished.texture]);
            gpu.draw(&self.screen, 0..6);
        });
    }
}
