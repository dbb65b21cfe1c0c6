//! Draws a level's static geometry, with frustum culling and levels of detail chosen by size on the screen.

use std::ops::Range;

use super::batch::InstanceBatch;
use crate::engine::geometry::smoothstep;
use crate::engine::profile::scope;
use crate::game::level::Level;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::gpu::{Gpu, GpuMesh};
use crate::view::seabed::{Seabed, StaticLight, TerrainChunk, Water};

/// A plant uses its fine mesh while its radius is more than this fraction of half the screen's height.
const FINE_LOD_SIZE: f32 = 0.1;
/// A plant shrinks to nothing between these fractions of half the screen's height, so that it never pops.
const PLANT_FADE_SIZES: (f32, f32) = (0.021, 0.029);
/// A halo fades out between these fractions of half the screen's height.
const HALO_FADE_SIZES: (f32, f32) = (0.02, 0.045);

pub struct SeabedRenderer {
    pub water: Water,
    pub surface_height: f32,
    terrain: GpuMesh,
    chunks: Vec<TerrainChunk>,
    /// The mesh of all structures, and its index count. `None` if the level has no structures.
    structures: Option<(GpuMesh, usize)>,
    lights: Vec<StaticLight>,
    /// The batch for the static lights' halos, and scratch space for one frame's sprites.
    halos: (InstanceBatch, Vec<Sprite>),
    plant_batches: Vec<PlantBatch>,
    /// Scratch space for the visible plants of one kind: fine, then coarse.
    visible_plants: [Vec<MeshInstance>; 2],
}

struct PlantBatch {
    batches: [InstanceBatch; 2],
    plants: Vec<(MeshInstance, f32)>,
}

impl SeabedRenderer {
    pub fn new(
        gpu: &mut Gpu,
        level: &Level,
        Seabed { water, terrain, structures, plant_groups, lights }: Seabed,
    ) -> Self {
        let mesh = GpuMesh::new(gpu, &terrain.vertices, &terrain.indices);
        let structures = Some(structures)
            .filter(|source| !source.indices.is_empty())
            .map(|source| (GpuMesh::new(gpu, &source.vertices, &source.indices), source.indices.len()));
        let halos = (InstanceBatch::new(GpuMesh::quad(gpu)), Vec::with_capacity(lights.len()));
        let batches = plant_groups.into_iter().map(|group| PlantBatch {
            batches: group.meshes.map(|mesh| InstanceBatch::from_mesh(gpu, &mesh)),
            plants: group.plants,
        });
        Self {
            water,
            surface_height: level.def.surface,
            terrain: mesh,
            chunks: terrain.chunks,
            structures,
            lights,
            halos,
            plant_batches: batches.collect(),
            visible_plants: Default::default(),
        }
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.terrain.delete(gpu);
        if let Some((mesh, _)) = self.structures {
            mesh.delete(gpu);
        }
        self.halos.0.delete(gpu);
        self.plant_batches.into_iter().flat_map(|group| group.batches).for_each(|batch| batch.delete(gpu));
    }

    /// Draws the terrain chunks in the frustum, with one call for each run of consecutive chunks.
    pub fn draw_terrain(&self, gpu: &mut Gpu, camera: &Camera) {
        let frustum = camera.frustum(self.water.visibility);
        let mut run: Option<Range<usize>> = None;
        for chunk in self.chunks.iter().filter(|chunk| frustum.intersects_sphere(chunk.centre, chunk.radius)) {
            if let Some(ended) = run.take_if(|run| run.end != chunk.indices.start) {
                self.terrain.draw(gpu, ended);
            }
            run.get_or_insert(chunk.indices.clone()).end = chunk.indices.end;
        }
        if let Some(last) = run {
            self.terrain.draw(gpu, last);
        }
    }

    pub fn draw_structures(&self, gpu: &mut Gpu) {
        if let Some((mesh, index_count)) = &self.structures {
            mesh.draw(gpu, 0..*index_count);
        }
    }

    /// Draws a halo around each static light. Each pulses with a phase of its own.
    pub fn draw_halos(&mut self, gpu: &mut Gpu, camera: &Camera, seconds: f64, lod_scale: f32) {
        let (frustum, (batch, halos)) = (camera.frustum(self.water.visibility), &mut self.halos);
        halos.clear();
        for light in self.lights.iter().filter(|light| frustum.intersects_sphere(light.position, light.halo_radius)) {
            let range = light.position.distance(camera.eye);
            // A halo also fades when it is so close that it would fill the view.
            let strength = smoothstep(
                HALO_FADE_SIZES.0,
                HALO_FADE_SIZES.1,
                lod_scale * light.halo_radius / (range * camera.tan_half_fov.y),
            ) * smoothstep(light.halo_radius * 1.5, light.halo_radius * 4.0, range);
            if strength > 0.0 {
                let pulse = 0.85 + 0.15 * (seconds * 1.3 + f64::from(light.position.x + light.position.z)).sin() as f32;
                let centre = light.position.lerp(camera.eye, light.halo_radius * 0.5 / range);
                let color = light.color.powf(0.5) * strength * pulse * 0.36;
                halos.push(Sprite::round(SpriteShape::Glow, centre, light.halo_radius, color.extend(0.0)));
            }
        }
        batch.draw(gpu, halos);
    }

    pub fn draw_plants(&mut self, gpu: &mut Gpu, camera: &Camera, lod_scale: f32) {
        scope!("plants");
        let frustum = camera.frustum(self.water.visibility * 0.95);
        for group in &mut self.plant_batches {
            self.visible_plants.iter_mut().for_each(Vec::clear);
            for &(plant, radius) in
                group.plants.iter().filter(|(plant, radius)| frustum.intersects_sphere(plant.origin(), *radius))
            {
                // The radius is capped because kelp is tall, but its leaves are small.
                let size = lod_scale * radius.min(3.0) / (plant.origin().distance(camera.eye) * camera.tan_half_fov.y);
                if size > PLANT_FADE_SIZES.0 {
                    let grown = smoothstep(PLANT_FADE_SIZES.0, PLANT_FADE_SIZES.1, size);
                    self.visible_plants[usize::from(size < FINE_LOD_SIZE)].push(plant.scaled(grown));
                }
            }
            group.batches.iter_mut().zip(&self.visible_plants).for_each(|(batch, plants)| batch.draw(gpu, plants));
        }
    }
}
