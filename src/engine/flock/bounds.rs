//! Boxes round groups of fish.

use glam::{UVec3, Vec3};

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    pub fn point(point: Vec3) -> Self {
        Self { low: point, high: point }
    }

    pub fn including(self, point: Vec3) -> Self {
        Self { low: self.low.min(point), high: self.high.max(point) }
    }

    /// Whether the gap between two boxes is less than `reach`.
    #[inline]
    pub fn is_near(&self, other: &Self, reach: f32) -> bool {
        let gap = (self.low - other.high).max(other.low - self.high).max(Vec3::ZERO);
        gap.length_squared() < reach * reach
    }

    /// The side of the cubes that tile this box: `smallest`, or more if that would take over `most` of them.
    /// `most` must be at least 1.
    pub fn cube_side(&self, smallest: f32, most: usize) -> f32 {
        let mut side = smallest;
        while self.cubes(side).as_dvec3().element_product() > most as f64 {
            side *= 1.1;
        }
        side
    }

    /// How many cubes of this side cover the box each way.
    pub fn cubes(&self, side: f32) -> UVec3 {
        ((self.high - self.low) / side + 1.0).as_uvec3().max(UVec3::ONE)
    }
}
