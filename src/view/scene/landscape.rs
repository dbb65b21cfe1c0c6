//! A seabed on the GPU, and the choice of which parts of it to draw.

use std::ops::Range;

use super::Batch;
use crate::engine::geometry::smoothstep;
use crate::engine::profile::scope;
use crate::game::level::Level;
use crate::view::camera::Camera;
use crate::view::gpu::{Gpu, Mesh};
use crate::view::picture::{Shape, Sprite};
use crate::view::prop::Prop;
use crate::view::seabed::{Chunk, Glow, Seabed, Water};

/// A plant has its fine shape while its reach is more than this share of half the screen's height.
const FINE_SIZE: f32 = 0.1;
/// Between these shares it shrinks away, so that nothing pops in.
const VANISHING_SIZES: (f32, f32) = (0.021, 0.029);
/// Between these shares a halo fades away.
const FADING_HALOS: (f32, f32) = (0.02, 0.045);

pub struct Landscape {
    pub water: Water,
    pub surface_height: f32,
    mesh: Mesh,
    chunks: Vec<Chunk>,
    /// With the number of its indices.
    structures: Option<(Mesh, usize)>,
    glows: Vec<Glow>,
    /// For the halos of those, and this frame's.
    halos: (Batch, Vec<Sprite>),
    beds: Vec<Planting>,
    /// This frame's plants of one bed: fine, and coarse.
    chosen: [Vec<Prop>; 2],
}

struct Planting {
    batches: [Batch; 2],
    plants: Vec<(Prop, f32)>,
}

impl Landscape {
    pub fn new(gpu: &mut Gpu, level: &Level, Seabed { water, surface, structures, beds, glows }: Seabed) -> Self {
        let mesh = Mesh::new(gpu, &surface.vertices, &surface.indices);
        let structures = Some(structures)
            .filter(|built| !built.indices.is_empty())
            .map(|built| (Mesh::new(gpu, &built.vertices, &built.indices), built.indices.len()));
        let halos = (Batch::new(Mesh::square(gpu)), Vec::with_capacity(glows.len()));
        let beds = beds
            .into_iter()
            .map(|bed| Planting { batches: bed.shapes.map(|shape| Batch::of(gpu, &shape)), plants: bed.plants });
        Self {
            water,
            surface_height: level.plan.surface,
            mesh,
            chunks: surface.chunks,
            structures,
            glows,
            halos,
            beds: beds.collect(),
            chosen: Default::default(),
        }
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.mesh.delete(gpu);
        self.structures.into_iter().for_each(|(mesh, _)| mesh.delete(gpu));
        self.halos.0.delete(gpu);
        self.beds.into_iter().flat_map(|bed| bed.batches).for_each(|batch| batch.delete(gpu));
    }

    /// Draws each run of visible chunks in one call.
    pub fn draw_surface(&self, gpu: &mut Gpu, camera: &Camera) {
        let frustum = camera.frustum(self.water.visibility);
        let mut run: Option<Range<usize>> = None;
        for chunk in self.chunks.iter().filter(|chunk| frustum.touches(chunk.centre, chunk.radius)) {
            if let Some(ended) = run.take_if(|run| run.end != chunk.indices.start) {
                gpu.draw(&self.mesh, ended);
            }
            run.get_or_insert(chunk.indices.clone()).end = chunk.indices.end;
        }
        run.into_iter().for_each(|last| gpu.draw(&self.mesh, last));
    }

    pub fn draw_structures(&self, gpu: &mut Gpu) {
        self.structures.iter().for_each(|(mesh, indices)| gpu.draw(mesh, 0..*indices));
    }

    /// The lit water round whatever shines. Each breathes at its own pace.
    pub fn draw_halos(&mut self, gpu: &mut Gpu, camera: &Camera, seconds: f64, detail: f32) {
        let (frustum, (batch, halos)) = (camera.frustum(self.water.visibility), &mut self.halos);
        halos.clear();
        for glow in self.glows.iter().filter(|glow| frustum.touches(glow.at, glow.halo)) {
            let range = glow.at.distance(camera.eye);
            // One that would fill the view fades too.
            let strength = smoothstep(FADING_HALOS.0, FADING_HALOS.1, detail * glow.halo / (range * camera.lens.y))
                * smoothstep(glow.halo * 1.5, glow.halo * 4.0, range);
            if strength > 0.0 {
                let breath = 0.85 + 0.15 * (seconds * 1.3 + f64::from(glow.at.x + glow.at.z)).sin() as f32;
                let middle = glow.at.lerp(camera.eye, glow.halo * 0.5 / range);
                let color = glow.color.powf(0.5) * strength * breath * 0.36;
                halos.push(Sprite::round(Shape::Glow, middle, glow.halo, color.extend(0.0)));
            }
        }
        batch.draw(gpu, halos);
    }

    pub fn draw_growth(&mut self, gpu: &mut Gpu, camera: &Camera, detail: f32) {
        scope!("growth");
        let frustum = camera.frustum(self.water.visibility * 0.95);
        for bed in &mut self.beds {
            self.chosen.iter_mut().for_each(Vec::clear);
            for &(plant, reach) in bed.plants.iter().filter(|(plant, reach)| frustum.touches(plant.origin(), *reach)) {
                // Kelp is tall, but its leaves are small.
                let size = detail * reach.min(3.0) / (plant.origin().distance(camera.eye) * camera.lens.y);
                if size > VANISHING_SIZES.0 {
                    let grown = smoothstep(VANISHING_SIZES.0, VANISHING_SIZES.1, size);
                    self.chosen[usize::from(size < FINE_SIZE)].push(plant.scaled(grown));
                }
            }
            bed.batches.iter_mut().zip(&self.chosen).for_each(|(batch, plants)| batch.draw(gpu, plants));
        }
    }
}
