//! Thins the fish in front of an entity that cover leaves visible.

use glam::Vec3;

use crate::engine::flock::{Lanes, Vec3Lanes};
use crate::engine::geometry::{smoothstep, Capsule, Ray};

/// A sight cone's soft edge ends at this many times the width of its entity.
const CONE_EDGE: f32 = 1.7;

/// The cone from the eye to an entity that cover leaves visible. Fish inside it shrink away, so that the image agrees
/// with the rules however many fish there are.
#[derive(Clone, Copy, Debug)]
pub struct SightCone {
    ray: Ray,
    range: f32,
    /// The tangent of the cone's half angle.
    spread: f32,
    /// The fraction of the fish inside the cone that vanish.
    thinning: f32,
    /// From 0 to 1: how far a dense school is also thinned to the density that it would have with `MIN_FISH`.
    levelling: f32,
}

impl SightCone {
    /// The cone from `eye` to a body of this `radius`, of which cover lets the fraction `visibility` be seen.
    pub fn new(eye: Vec3, body: Vec3, radius: f32, visibility: f32) -> Self {
        let (ray, range) = Ray::between(eye, body);
        Self {
            ray,
            range,
            spread: radius / range.max(radius),
            thinning: smoothstep(0.1, 0.8, visibility) * 0.92,
            levelling: smoothstep(0.08, 0.2, visibility),
        }
    }

    /// Whether the cone's axis enters `volume` before it reaches the entity.
    pub(super) fn crosses(&self, volume: &Capsule) -> bool {
        volume.intersect(&self.ray).is_some_and(|span| span.enter < self.range)
    }

    /// Lowers `scale`, the multiplier on the size of each fish at `position`, to what this cone allows: 1 outside the
    /// cone, and 0 if the fish is thinned out.
    #[inline(always)]
    pub(super) fn thin<L: Lanes>(&self, scale: L, position: Vec3Lanes<L>, variation: L, density_scale: f32) -> L {
        let offset = position - Vec3Lanes::broadcast(scale, self.ray.origin);
        let along = offset.dot(Vec3Lanes::broadcast(scale, self.ray.direction));
        let (gap_squared, width) = (offset.dot(offset) - along * along, along * self.spread + 0.15);
        let around_axis = gap_squared.less_than_mask(width * width * (CONE_EDGE * CONE_EDGE));
        if around_axis == 0 {
            return scale;
        }
        let in_front = scale.broadcast(0.0).less_than_mask(along) & along.less_than_mask(scale.broadcast(self.range));
        let aside = gap_squared.at_least(0.0).lane_sqrt() / width;
        let kept = (1.0 - self.thinning) * (1.0 + (density_scale - 1.0) * self.levelling);
        let kept = ((aside - CONE_EDGE) * (1.0 / (1.0 - CONE_EDGE))).smoothstep() * (kept - 1.0) + 1.0;
        // Uses a middle digit of the variation, so that the fish that stay are of every size and from every part of the
        // school. Those up to a quarter beyond the kept fraction shrink.
        let allowed = ((variation * 509.0).lane_fract() / kept * -4.0 + 5.0).smoothstep();
        scale.replaced(around_axis & in_front, allowed.lane_min(scale))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fish_thin_out_only_in_front_of_a_visible_body() {
        let kept = |visibility: f32, position: Vec3| {
            let cone = SightCone::new(Vec3::ZERO, Vec3::Z * 10.0, 1.0, visibility);
            (0..100).map(|fish| cone.thin(1.0, position.into(), fish as f32 / 100.0, 1.0)).sum::<f32>()
        };
        assert!(kept(1.0, Vec3::Z * 5.0) < 20.0);
        assert_eq!(kept(0.05, Vec3::Z * 5.0), 100.0, "a hidden body leaves no gap");
        assert_eq!(kept(1.0, Vec3::Z * 11.0), 100.0, "behind it");
        assert_eq!(kept(1.0, Vec3::new(2.0, 0.0, 5.0)), 100.0, "beside it");
    }
}
