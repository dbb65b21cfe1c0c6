//! The GPU's copy of a level: its terrain, structures and plants, and the halos of its lights.

use super::chunk_renderer::ChunkRenderer;
use super::plant_renderer::{PlantMagnification, PlantRenderer};
use super::quality::RenderQuality;
use crate::engine::geometry::smoothstep;
use crate::engine::profile::scope;
use crate::game::level::Level;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::gpu::Gpu;
use crate::view::seabed::{Seabed, StaticLight, Water, PLANT_LODS};

/// A halo fades out between these fractions of half the screen's height.
const HALO_FADE_SIZES: (f32, f32) = (0.02, 0.045);
/// The most kinds of plant that cross-fade at once, since each takes two more draw calls. The rest wait their turn.
const MAX_FADING_KINDS: usize = 4;

pub struct SeabedRenderer {
    pub water: Water,
    pub surface_height: f32,
    pub terrain: Option<ChunkRenderer>,
    pub structures: Option<ChunkRenderer>,
    plants: Vec<PlantRenderer>,
    lights: Vec<StaticLight>,
}

impl SeabedRenderer {
    pub fn new(
        gpu: &mut Gpu,
        level: &Level,
        Seabed { water, terrain, structures, plant_groups, lights }: Seabed,
    ) -> Self {
        Self {
            water,
            surface_height: level.def.surface,
            terrain: ChunkRenderer::new(gpu, terrain),
            structures: ChunkRenderer::new(gpu, structures),
            plants: plant_groups.into_iter().map(|group| PlantRenderer::new(gpu, group)).collect(),
            lights,
        }
    }

    pub fn delete(self, gpu: &mut Gpu) {
        [self.terrain, self.structures].into_iter().flatten().for_each(|mesh| mesh.delete(gpu));
        self.plants.into_iter().for_each(|kind| kind.delete(gpu));
    }

    /// A halo around each static light in view. Each pulses with a phase of its own.
    pub fn halos<'a>(
        &'a self,
        camera: &'a Camera,
        seconds: f64,
        range_scale: f32,
    ) -> impl Iterator<Item = Sprite> + 'a {
        let frustum = camera.frustum(self.water.visibility);
        let in_view =
            self.lights.iter().filter(move |light| frustum.intersects_sphere(light.position, light.halo_radius));
        in_view.filter_map(move |light| {
            let range = light.position.distance(camera.eye);
            let size = range_scale * light.halo_radius / (range * camera.tan_half_fov.y);
            // A halo also fades when it is so close that it would fill the view.
            let strength = smoothstep(HALO_FADE_SIZES.0, HALO_FADE_SIZES.1, size)
                * smoothstep(light.halo_radius * 1.5, light.halo_radius * 4.0, range);
            (strength > 0.0).then(|| {
                let pulse = 0.85 + 0.15 * (seconds * 1.3 + f64::from(light.position.x + light.position.z)).sin() as f32;
                let centre = light.position.lerp(camera.eye, light.halo_radius * 0.5 / range);
                let color = light.color.map(f32::sqrt) * strength * pulse * 0.36;
                Sprite::round(SpriteShape::Glow, centre, light.halo_radius, color.extend(0.0))
            })
        })
    }

    /// Draws the plants, the nearest first, but for those that are fading between two meshes.
    pub fn draw_plants(&mut self, gpu: &mut Gpu, camera: &Camera, seconds: f64, quality: RenderQuality) {
        scope!("plants");
        let frustum = camera.frustum(self.water.visibility * 0.95);
        let [for_lod, for_fading] = [quality.lod_scale, quality.plant_range].map(|scale| scale / camera.tan_half_fov.y);
        let mut fading_kinds = self.plants.iter().filter(|kind| kind.is_fading()).count();
        for kind in &mut self.plants {
            fading_kinds -= usize::from(kind.is_fading());
            kind.cull(&frustum, PlantMagnification { for_lod, for_fading }, seconds, fading_kinds < MAX_FADING_KINDS);
            fading_kinds += usize::from(kind.is_fading());
        }
        for level in 0..PLANT_LODS {
            self.plants.iter_mut().for_each(|kind| kind.draw(gpu, level));
        }
    }

    /// Draws the plants that [`Self::draw_plants`] left out.
    pub fn draw_fading_plants(&mut self, gpu: &mut Gpu) {
        self.plants.iter_mut().for_each(|kind| kind.draw_fading(gpu));
    }
}
