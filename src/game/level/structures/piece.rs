//! The four primitive shapes that every structure is cut into.

use glam::{Affine3A, Vec3};

use crate::game::content::SurfaceFinish;

/// How far a plate is solid behind its face, in metres. A ray could slip through anything thinner in the field.
pub(super) const PLATE_THICKNESS: f32 = 0.6;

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
}

/// The unit normal of a plate's face.
pub fn plate_normal([a, b, c, d]: &[Vec3; 4]) -> Vec3 {
    (*c - *a).cross(*d - *b).normalize_or(Vec3::Y)
}

fn bounds_of_spheres(spheres: impl Iterator<Item = (Vec3, f32)>) -> (Vec3, Vec3) {
    spheres.fold((Vec3::MAX, Vec3::MIN), |(low, high), (at, radius)| (low.min(at - radius), high.max(at + radius)))
}
