//! Parts the fish in front of an entity that must be seen through them.

use glam::Vec3;

use crate::engine::flock::{Lanes, Vec3Lanes};
use crate::engine::geometry::{Capsule, Ray};

/// A sight cone's soft edge ends at this many times the width of its entity.
const CONE_EDGE: f32 = 1.6;

/// The cone from the eye to an entity that fish do not hide, such as a diver who has just fired. Fish inside it shrink
/// away.
#[derive(Clone, Copy, Debug)]
pub struct SightCone {
    ray: Ray,
    range: f32,
    /// The tangent of the cone's half angle.
    spread: f32,
    /// How far the fish inside the cone have shrunk, from 0 to 1.
    openness: f32,
}

impl SightCone {
    /// The cone from `eye` to a body of this `radius`.
    pub fn new(eye: Vec3, body: Vec3, radius: f32, openness: f32) -> Self {
        let (ray, range) = Ray::between(eye, body);
        Self { ray, range: range + radius * 0.5, spread: radius / range.max(radius), openness }
    }

    /// Whether the cone's axis enters `volume` before it reaches the entity.
    pub(super) fn crosses(&self, volume: &Capsule) -> bool {
        volume.intersect(&self.ray).is_some_and(|span| span.enter < self.range)
    }

    /// Lowers `scale`, the multiplier on the size of each fish at `position`, to what this cone allows.
    #[inline(always)]
    pub(super) fn thin<L: Lanes>(&self, scale: L, position: Vec3Lanes<L>) -> L {
        let offset = position - Vec3Lanes::broadcast(scale, self.ray.origin);
        let along = offset.dot(Vec3Lanes::broadcast(scale, self.ray.direction));
        let in_front = scale.broadcast(0.0).less_than_mask(along) & along.less_than_mask(scale.broadcast(self.range));
        let aside = (offset.dot(offset) - along * along).at_least(0.0).lane_sqrt() / (along * self.spread + 0.15);
        let inside = ((aside - CONE_EDGE) * (1.0 / (1.0 - CONE_EDGE))).smoothstep();
        scale.replaced(in_front, (inside * -self.openness + 1.0).lane_min(scale))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fish_shrink_only_in_front_of_the_body() {
        let scale = |position: Vec3| SightCone::new(Vec3::ZERO, Vec3::Z * 10.0, 1.0, 1.0).thin(1.0, position.into());
        assert_eq!(scale(Vec3::Z * 5.0), 0.0);
        assert_eq!(scale(Vec3::Z * 11.0), 1.0, "behind it");
        assert_eq!(scale(Vec3::new(2.0, 0.0, 5.0)), 1.0, "beside it");
    }
}
