//! A signed distance field (SDF) baked on a regular grid, with trilinear sampling and sphere tracing.

use glam::{UVec3, Vec3};
use rayon::prelude::*;

use super::{lerp, Ray};

/// Distances are stored as `i16` millimetres, which takes half the memory of `f32` and reaches 32 m.
const MILLIMETRES_PER_METRE: f32 = 1000.0;
/// A ray has hit once it is this near a surface, in metres.
const HIT_DISTANCE: f32 = 0.01;
/// The shortest step of a ray, in metres. It bounds the work for a ray that grazes a surface.
const MIN_ADVANCE: f32 = 0.08;
/// A ray steps by this share of the sampled distance, because noisy solids make the field overstate it a little.
const ADVANCE_SHARE: f32 = 0.8;

/// A signed distance field (SDF): positive in the open, negative inside solids. Points outside the grid take the value
/// at its nearest edge.
#[derive(Clone, Debug)]
pub struct DistanceField {
    origin: Vec3,
    spacing: f32,
    size: UVec3,
    /// Y varies fastest, then X, then Z, so that a column is one slice.
    millimetres: Vec<i16>,
}

impl DistanceField {
    /// Bakes a grid of `size` points (at least 2 each way) that lie `spacing` metres apart, on all threads.
    ///
    /// `column` gets the lowest point of a vertical column, and writes that column's distances upward.
    pub fn bake(origin: Vec3, spacing: f32, size: UVec3, column: impl Fn(Vec3, &mut [f32]) + Sync) -> Self {
        assert!(size.min_element() >= 2, "a distance field needs two points each way");
        let height = size.y as usize;
        let mut millimetres = vec![0; size.element_product() as usize];
        millimetres.par_chunks_mut(size.x as usize * height).enumerate().for_each(|(z, row)| {
            let mut distances = vec![0.0; height];
            for (x, stored) in row.chunks_mut(height).enumerate() {
                column(origin + Vec3::new(x as f32, 0.0, z as f32) * spacing, &mut distances);
                for (step, distance) in stored.iter_mut().zip(&distances) {
                    *step = (distance * MILLIMETRES_PER_METRE).round() as i16;
                }
            }
        });
        Self { origin, spacing, size, millimetres }
    }

    /// How many grid points there are each way.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The world position of a point given in grid coordinates.
    pub fn position(&self, grid_point: Vec3) -> Vec3 {
        self.origin + grid_point * self.spacing
    }

    /// Every distance in millimetres, with Y varying fastest, then X, then Z.
    pub fn millimetres(&self) -> &[i16] {
        &self.millimetres
    }

    /// The distance in metres stored at one grid point, without interpolation.
    #[inline]
    pub fn at_grid_point(&self, point: UVec3) -> f32 {
        f32::from(self.millimetres[self.index(point)]) / MILLIMETRES_PER_METRE
    }

    /// The signed distance in metres from `point` to the nearest surface, interpolated trilinearly.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        let grid_point = ((point - self.origin) / self.spacing).clamp(Vec3::ZERO, (self.size - 1).as_vec3());
        let low = grid_point.as_uvec3().min(self.size - 2);
        let within = grid_point - low.as_vec3();
        let (x_stride, z_stride) = (self.size.y as usize, (self.size.y * self.size.x) as usize);
        let edge = |index: usize| lerp(self.millimetres[index].into(), self.millimetres[index + 1].into(), within.y);
        let face = |index: usize| lerp(edge(index), edge(index + x_stride), within.x);
        lerp(face(self.index(low)), face(self.index(low) + z_stride), within.z) / MILLIMETRES_PER_METRE
    }

    /// The unit direction away from the nearest surface. It varies smoothly from cell to cell.
    pub fn normal(&self, point: Vec3) -> Vec3 {
        let reach = self.spacing * 0.5;
        let slope = |axis: Vec3| self.distance(point + axis * reach) - self.distance(point - axis * reach);
        Vec3::new(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z)).normalize_or(Vec3::Y)
    }

    /// How far `ray` runs before it hits a surface, if it does so within `range` metres. Uses sphere tracing.
    pub fn raycast(&self, ray: &Ray, range: f32) -> Option<f32> {
        let mut travelled = 0.0;
        while travelled <= range {
            let clearance = self.distance(ray.at(travelled));
            if clearance < HIT_DISTANCE {
                return Some((travelled + clearance.min(0.0)).max(0.0));
            }
            travelled += (clearance * ADVANCE_SHARE).max(MIN_ADVANCE);
        }
        None
    }

    /// Whether there is a line of sight between two points, with nothing solid between them.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (ray, length) = Ray::between(from, to);
        self.raycast(&ray, length).is_none()
    }

    /// The first surface straight below `point`, if there is one within `range` metres.
    pub fn ground_below(&self, point: Vec3, range: f32) -> Option<Vec3> {
        let ray = Ray { origin: point, direction: Vec3::NEG_Y };
        self.raycast(&ray, range).map(|depth| ray.at(depth))
    }

    #[inline]
    fn index(&self, point: UVec3) -> usize {
        ((point.z * self.size.x + point.x) * self.size.y + point.y) as usize
    }
}
