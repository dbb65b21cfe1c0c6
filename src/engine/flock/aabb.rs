//! Axis-aligned bounding boxes round groups of fish.

use glam::{UVec3, Vec3};

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub fn point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    pub fn including(self, point: Vec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    /// Whether the gap between two boxes is less than `reach`.
    #[inline]
    pub fn is_near(&self, other: &Self, reach: f32) -> bool {
        let gap = (self.min - other.max).max(other.min - self.max).max(Vec3::ZERO);
        gap.length_squared() < reach * reach
    }

    /// The side of the cubes that tile this box: `min_side`, or more if that would take over `max_cubes` of them.
    /// `max_cubes` must be at least 1.
    pub fn cube_side(&self, min_side: f32, max_cubes: usize) -> f32 {
        let mut side = min_side;
        while self.cube_counts(side).as_dvec3().element_product() > max_cubes as f64 {
            side *= 1.1;
        }
        side
    }

    /// How many cubes of this side cover the box along each axis.
    pub fn cube_counts(&self, side: f32) -> UVec3 {
        ((self.max - self.min) / side + 1.0).as_uvec3().max(UVec3::ONE)
    }
}
