//! Draws one kind of plant, with frustum culling and levels of detail chosen by size on the screen.

use super::cross_fade::CrossFade;
use crate::engine::geometry::smoothstep;
use crate::view::draw::camera::Frustum;
use crate::view::gpu::{Gpu, GpuMesh, StreamBuffer};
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

/// One frame's instances of one mesh.
#[derive(Default)]
struct PlantList {
    instances: Vec<PlantInstance>,
    stream: StreamBuffer,
}

pub struct PlantRenderer {
    /// Each has a cross-fade while it is in view. Only the change to the finest mesh is large enough to need one.
    plants: Vec<(Plant, Option<CrossFade>)>,
    meshes: [GpuMesh; PLANT_LODS],
    /// For each level of detail, the plants that show it alone.
    whole: [PlantList; PLANT_LODS],
    /// For the two finest levels, the plants that are fading between them.
    fading: [PlantList; 2],
}

impl PlantRenderer {
    pub fn new(gpu: &mut Gpu, PlantGroup { meshes, plants, .. }: PlantGroup) -> Self {
        Self {
            plants: plants.into_iter().map(|plant| (plant, None)).collect(),
            meshes: meshes.map(|mesh| GpuMesh::new(gpu, &mesh.vertices, &mesh.indices)),
            whole: Default::default(),
            fading: Default::default(),
        }
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.meshes.into_iter().for_each(|mesh| mesh.delete(gpu));
        self.whole.into_iter().chain(self.fading).for_each(|list| list.stream.delete(gpu));
    }

    pub fn is_fading(&self) -> bool {
        !self.fading[0].instances.is_empty()
    }

    /// Lists the plants that show at this time in `seconds`. Unless they `may_fade`, no cross-fade begins.
    pub fn cull(&mut self, frustum: &Frustum, magnification: PlantMagnification, seconds: f64, may_fade: bool) {
        self.whole.iter_mut().chain(&mut self.fading).for_each(|list| list.instances.clear());
        let reach = magnification.for_fading / FADE_SIZES.0;
        for (plant, fade) in &mut self.plants {
            let distance_squared = plant.instance.foot().distance_squared(frustum.eye);
            if distance_squared >= (plant.detail_size * reach).powi(2)
                || !frustum.intersects_sphere(plant.centre, plant.radius)
            {
                *fade = None;
                continue;
            }
            let size = plant.detail_size / distance_squared.sqrt();
            let level = LOD_SIZES.iter().filter(|&&least| size * magnification.for_lod < least).count();
            let instance =
                plant.instance.scaled(smoothstep(FADE_SIZES.0, FADE_SIZES.1, size * magnification.for_fading));
            let fade = fade.get_or_insert(CrossFade::settled(level == 0));
            match fade.update(level == 0, seconds, may_fade) {
                Some(fine_share) => {
                    self.fading[0].instances.push(instance.dithered(fine_share - 1.0));
                    self.fading[1].instances.push(instance.dithered(fine_share));
                }
                None => self.whole[if fade.is_fine { 0 } else { level.max(1) }].instances.push(instance),
            }
        }
    }

    pub fn draw(&mut self, gpu: &mut Gpu, level: usize) {
        let PlantList { instances, stream } = &mut self.whole[level];
        self.meshes[level].draw_instanced(gpu, instances, stream);
    }

    pub fn draw_fading(&mut self, gpu: &mut Gpu) {
        for (mesh, PlantList { instances, stream }) in self.meshes.iter().zip(&mut self.fading) {
            mesh.draw_instanced(gpu, instances, stream);
        }
    }
}
