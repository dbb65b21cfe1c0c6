//! The four primitive shapes that every structure is cut into, and their signed distance functions.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::engine::geometry::Capsule;
use crate::game::content::SurfaceFinish;

/// How far a plate is solid behind its face, in metres. A ray could slip through anything thinner in the field.
const PLATE_THICKNESS: f32 = 0.6;

/// A primitive shape, in its piece's local space.
#[derive(Clone, Debug)]
pub enum PieceShape {
    /// A box about the origin, given by its half-extents.
    Box(Vec3),
    /// An ellipsoid about the origin, with its radii.
    Ball(Vec3),
    /// A pipe with flat ends.
    Pipe {
        /// Two or more cross-sections, each a centre and a radius.
        rings: Vec<(Vec3, f32)>,
        /// How many faces the pipe is drawn with.
        sides: u8,
    },
    /// A sheet of steel: the corners of its face, anticlockwise as seen from in front.
    Plate([Vec3; 4]),
}

/// One shape in a level. Bodies collide with it, and the view draws it.
#[derive(Clone, Debug)]
pub struct StructurePiece {
    pub shape: PieceShape,
    /// From local space to level space. It may mirror, and its scale is uniform.
    pub transform: Affine3A,
    /// The colour as a screen shows it.
    pub color: [u8; 3],
    pub finish: SurfaceFinish,
    /// Whether the piece stops bodies, shots and sight.
    pub is_solid: bool,
}

impl StructurePiece {
    /// The lowest and the highest corner of the piece's axis-aligned bounding box.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let (low, high) = self.shape.bounds();
        let corner = |bits: u32| Vec3::select(glam::BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), low, high);
        bounds_of_spheres((0..8).map(|bits| (self.transform.transform_point3(corner(bits)), 0.0)))
    }
}

impl PieceShape {
    fn bounds(&self) -> (Vec3, Vec3) {
        match self {
            Self::Box(half) | Self::Ball(half) => (-*half, *half),
            Self::Pipe { rings, .. } => bounds_of_spheres(rings.iter().copied()),
            Self::Plate(corners) => bounds_of_spheres(corners.iter().map(|&corner| (corner, PLATE_THICKNESS))),
        }
    }

    fn distance(&self, point: Vec3) -> f32 {
        match self {
            Self::Box(half) => {
                let beyond = point.abs() - *half;
                beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0)
            }
            Self::Ball(radii) => ellipsoid_distance(point, *radii),
            Self::Pipe { rings, .. } => {
                rings.windows(2).map(|pair| cone_distance(point, pair[0], pair[1])).fold(f32::MAX, f32::min)
            }
            Self::Plate(corners) => plate_distance(point, corners),
        }
    }
}

/// The signed distance function of a solid piece, with its inverse transform and bounds cached.
pub struct PieceSdf<'a> {
    shape: &'a PieceShape,
    to_local: Affine3A,
    scale: f32,
    bounds: (Vec3, Vec3),
    /// For a plate, a slab round it, which fits far better than the box.
    slab: Option<Slab>,
}

/// The space between two parallel planes.
struct Slab {
    centre: Vec3,
    normal: Vec3,
    half_thickness: f32,
}

impl Slab {
    fn round_plate(corners: &[Vec3; 4], piece: &StructurePiece, scale: f32) -> Self {
        let (normal, face) = (plate_normal(corners), corners.iter().sum::<Vec3>() / 4.0);
        let warp = corners.iter().map(|&corner| (corner - face).dot(normal).abs()).fold(0.0, f32::max);
        Self {
            centre: piece.transform.transform_point3(face - normal * PLATE_THICKNESS / 2.0),
            normal: piece.transform.transform_vector3(normal) / scale,
            // With a millimetre to spare for rounding.
            half_thickness: (PLATE_THICKNESS / 2.0 + warp) * scale + 0.001,
        }
    }

    #[inline]
    fn distance(&self, point: Vec3) -> f32 {
        (point - self.centre).dot(self.normal).abs() - self.half_thickness
    }
}

impl<'a> PieceSdf<'a> {
    pub fn new(piece: &'a StructurePiece) -> Option<Self> {
        let (to_local, scale) = (piece.transform.inverse(), piece.transform.x_axis.length());
        let slab = match &piece.shape {
            PieceShape::Plate(corners) => Some(Slab::round_plate(corners, piece, scale)),
            _ => None,
        };
        piece.is_solid.then(|| Self { shape: &piece.shape, to_local, scale, bounds: piece.bounds(), slab })
    }

    /// The distance from `place` as seen from above; never more than the true distance.
    pub fn horizontal_distance(&self, place: Vec2) -> f32 {
        place.distance(place.clamp(self.bounds.0.xz(), self.bounds.1.xz()))
    }

    /// The lowest and the highest corner of the piece's axis-aligned bounding box.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.bounds
    }

    /// The smaller of `nearest` and the distance from `point` to the piece.
    #[inline]
    pub fn min_distance(&self, point: Vec3, nearest: f32) -> f32 {
        let reach = nearest.max(0.0);
        if point.distance_squared(point.clamp(self.bounds.0, self.bounds.1)) > reach * reach
            || self.slab.as_ref().is_some_and(|slab| slab.distance(point) > nearest)
        {
            return nearest;
        }
        nearest.min(self.shape.distance(self.to_local.transform_point3(point)) * self.scale)
    }
}

/// The unit normal of a plate's face.
pub fn plate_normal([a, b, c, d]: &[Vec3; 4]) -> Vec3 {
    (*c - *a).cross(*d - *b).normalize_or(Vec3::Y)
}

/// The approximate signed distance to an ellipsoid: its implicit equation divided by the length of its gradient.
/// Accurate near the surface.
#[inline(always)]
pub fn ellipsoid_distance(offset: Vec3, radii: Vec3) -> f32 {
    // glam's `length` takes its square root from libm, which a loop cannot be vectorised round.
    let length = |vector: Vec3| vector.length_squared().sqrt();
    let scaled = length(offset / radii).max(1e-4);
    (scaled - 1.0) * scaled / length(offset / (radii * radii)).max(1e-4 / radii.min_element())
}

fn cone_distance(point: Vec3, (from, first): (Vec3, f32), (to, last): (Vec3, f32)) -> f32 {
    let (axis, length) = ((to - from).normalize_or(Vec3::Y), from.distance(to).max(1e-3));
    let along = (point - from).dot(axis);
    let radius = first + (last - first) * (along / length).clamp(0.0, 1.0);
    let beyond = Vec2::new((point - from - axis * along).length() - radius, (-along).max(along - length));
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
}

fn plate_distance(point: Vec3, corners: &[Vec3; 4]) -> f32 {
    let (normal, half) = (plate_normal(corners), PLATE_THICKNESS / 2.0);
    let point = point + normal * half;
    let edges = (0..4).map(|index| (corners[index], corners[(index + 1) % 4]));
    if edges.clone().all(|(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0) {
        return (point - corners.iter().sum::<Vec3>() / 4.0).dot(normal).abs() - half;
    }
    let squared = |(from, to)| point.distance_squared(Capsule { from, to, radius: half }.nearest_on_axis(point));
    edges.map(squared).fold(f32::MAX, f32::min).sqrt() - half
}

fn bounds_of_spheres(spheres: impl Iterator<Item = (Vec3, f32)>) -> (Vec3, Vec3) {
    spheres.fold((Vec3::MAX, Vec3::MIN), |(low, high), (at, radius)| (low.min(at - radius), high.max(at + radius)))
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn every_shape_is_solid_just_behind_its_face_and_open_outside_its_bounds_however_it_is_placed() {
        let square = [Vec3::ZERO, Vec3::NEG_X, Vec3::new(-1.0, 0.0, 2.0), Vec3::Z * 2.0].map(|at| at + Vec3::Y);
        let shapes = [
            (PieceShape::Box(Vec3::new(2.0, 1.0, 3.0)), Vec3::Y),
            (PieceShape::Ball(Vec3::new(2.0, 1.0, 1.5)), Vec3::Y),
            (PieceShape::Pipe { rings: vec![(Vec3::NEG_Y, 2.0), (Vec3::Y, 1.0)], sides: 9 }, Vec3::Y),
            (PieceShape::Plate(square), Vec3::new(-0.5, 1.0, 1.0)),
        ];
        let mut random = Random::new(1);
        for (shape, face) in shapes.iter().cycle().take(400) {
            let scale = random.between(0.5, 2.0);
            let stretch = Vec3::new(random.signed().signum(), 1.0, 1.0) * scale;
            let turn = Quat::from_scaled_axis(random.in_ball() * 3.0);
            let transform = Affine3A::from_scale_rotation_translation(stretch, turn, random.in_ball() * 30.0);
            let piece = StructurePiece {
                shape: shape.clone(),
                transform,
                color: [0; 3],
                finish: SurfaceFinish::Stone,
                is_solid: true,
            };
            let obstacle = PieceSdf::new(&piece).unwrap();
            for height in [-0.2, 0.0, 0.7] {
                let found = obstacle.min_distance(transform.transform_point3(*face + Vec3::Y * height), 4.0);
                assert!((found - height * scale).abs() < 0.01, "{shape:?}: {found} at {height}");
            }
            let (anywhere, (low, high)) = (random.in_ball() * 5.0, piece.bounds());
            let placed = transform.transform_point3(anywhere);
            assert!(shape.distance(anywhere) > 0.0 || placed.clamp(low, high) == placed, "{shape:?} at {anywhere}");
        }
    }
}
