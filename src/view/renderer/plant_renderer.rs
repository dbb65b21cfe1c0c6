//! Draws one kind of plant, with frustum culling and levels of detail chosen by size on the screen.

use super::batch::InstanceBatch;
use crate::engine::geometry::smoothstep;
use crate::view::draw::camera::Frustum;
use crate::view::gpu::{Gpu, GpuMesh};
use crate::view::seabed::{Plant, PlantGroup, PlantInstance, PLANT_LODS};

/// A plant moves to its next mesh as its detail falls under each of these fractions of half the screen's height.
const LOD_SIZES: [f32; PLANT_LODS - 1] = [0.1, 0.03];
/// A plant shrinks to nothing between these fractions of half the screen's height, so that it never pops.
const FADE_SIZES: (f32, f32) = (0.021, 0.029);

/// How large a plant seems, as a fraction of half the screen's height, for a metre of size at a metre's distance.
#[derive(Clone, Copy)]
pub struct PlantMagnification {
    pub for_lod: f32,
    pub for_fading: f32,
}

pub struct PlantRenderer {
    plants: Vec<Plant>,
    /// For each level of detail, the mesh and scratch space for one frame's instances.
    batches: [(InstanceBatch, Vec<PlantInstance>); PLANT_LODS],
}

impl PlantRenderer {
    pub fn new(gpu: &mut Gpu, PlantGroup { meshes, plants, .. }: PlantGroup) -> Self {
        let batches =
            meshes.map(|mesh| (InstanceBatch::new(GpuMesh::new(gpu, &mesh.vertices, &mesh.indices)), Vec::new()));
        Self { plants, batches }
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.batches.into_iter().for_each(|(batch, _)| batch.delete(gpu));
    }

    /// Lists the plants that show, for [`Self::draw`].
    pub fn cull(&mut self, frustum: &Frustum, magnification: PlantMagnification) {
        self.batches.iter_mut().for_each(|(_, instances)| instances.clear());
        let reach = magnification.for_fading / FADE_SIZES.0;
        for plant in &self.plants {
            let distance_squared = plant.instance.foot().distance_squared(frustum.eye);
            if distance_squared < (plant.detail_size * reach).powi(2)
                && frustum.intersects_sphere(plant.centre, plant.radius)
            {
                let size = plant.detail_size / distance_squared.sqrt();
                let level = LOD_SIZES.iter().filter(|&&least| size * magnification.for_lod < least).count();
                let grown = smoothstep(FADE_SIZES.0, FADE_SIZES.1, size * magnification.for_fading);
                self.batches[level].1.push(plant.instance.scaled(grown));
            }
        }
    }

    pub fn draw(&mut self, gpu: &mut Gpu, level: usize) {
        let (batch, instances) = &mut self.batches[level];
        batch.draw(gpu, instances);
    }
}
