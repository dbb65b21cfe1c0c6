//! The inputs of a flock's step: where the schools are, what frightens fish, and what is solid.

use glam::Vec3;

use crate::engine::geometry::DistanceField;

/// Fish begin to react to a threat this far outside it, in metres.
pub const THREAT_MARGIN: f32 = 2.0;

/// Where a school is now. Its shape is the capsules of `radius` between consecutive spine points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SchoolGuide {
    /// The virtual leader, then points along its trail.
    pub spine: [Vec3; 4],
    /// In metres.
    pub radius: f32,
    /// The leader's velocity, in m/s.
    pub velocity: Vec3,
    /// From 0, streaming after the leader, to 1, milling round it as a bait ball.
    pub ball: f32,
}

impl SchoolGuide {
    /// Whether every number is finite, and small enough that no product of them overflows.
    pub(super) fn is_usable(&self) -> bool {
        let vectors = self.spine.iter().chain([&self.velocity]);
        vectors.flat_map(Vec3::to_array).chain([self.radius, self.ball]).all(|number| number.abs() < 1e5)
    }
}

/// A sphere that fish flee from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub centre: Vec3,
    /// In metres.
    pub radius: f32,
    /// From 0, where fish part calmly round the threat, to 1, where they flee and spread the alarm.
    pub alarm: f32,
}

/// Everything outside the flock that steers it.
#[derive(Clone, Copy, Debug)]
pub struct FlockEnvironment<'a> {
    /// One guide for each school. A school whose guide is missing, or holds NaN or a huge number, keeps its last.
    pub guides: &'a [SchoolGuide],
    /// Every threat affects every school.
    pub threats: &'a [Threat],
    /// Rock and floor, which are assumed not to move.
    pub solids: Option<&'a DistanceField>,
    /// The height of the surface, in metres. It may be infinite.
    pub ceiling: f32,
}
