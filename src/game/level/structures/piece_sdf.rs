//! The signed distance functions of the pieces of structures. They have no branches, so that loops over them vectorise.

use std::array::from_fn;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::piece::{plate_normal, PieceShape, StructurePiece, PLATE_THICKNESS};
use crate::engine::geometry::Capsule;

/// How many points of a column are skipped, or measured, together.
const STRETCH: usize = 4;

/// The signed distance function of a solid piece, with its inverse transform and bounds cached.
pub struct PieceSdf {
    shape: LocalSdf,
    to_local: Affine3A,
    scale: f32,
    bounds: (Vec3, Vec3),
    /// For a plate, a slab round it, which fits far better than the box.
    slab: Option<Slab>,
}

/// A [`PieceShape`], with all that is the same for every point worked out.
enum LocalSdf {
    Box(Vec3),
    Ball(Vec3),
    Pipe(Vec<Cone>),
    Plate(Plate),
}

impl PieceSdf {
    pub fn new(piece: &StructurePiece) -> Option<Self> {
        let (to_local, scale) = (piece.transform.inverse(), piece.transform.x_axis.length());
        let (shape, slab) = match &piece.shape {
            PieceShape::Box(half) => (LocalSdf::Box(*half), None),
            PieceShape::Ball(radii) => (LocalSdf::Ball(*radii), None),
            PieceShape::Pipe { rings, .. } => {
                (LocalSdf::Pipe(rings.windows(2).map(|pair| Cone::new(pair[0], pair[1])).collect()), None)
            }
            PieceShape::Plate(corners) => {
                let plate = Plate::new(*corners);
                (LocalSdf::Plate(plate), Some(Slab::round_plate(&plate, piece, scale)))
            }
        };
        piece.is_solid.then(|| Self { shape, to_local, scale, bounds: piece.bounds(), slab })
    }

    /// The distance from `place` as seen from above; never more than the true distance.
    pub fn horizontal_distance(&self, place: Vec2) -> f32 {
        length((place - place.clamp(self.bounds.0.xz(), self.bounds.1.xz())).extend(0.0))
    }

    /// The lowest and the highest corner of the piece's axis-aligned bounding box.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.bounds
    }

    /// Lowers each of `nearest` to the distance from the piece, at `heights` above `place`.
    pub fn add_to_column(&self, place: Vec2, heights: &[f32], nearest: &mut [f32]) {
        for (heights, stored) in heights.chunks(STRETCH).zip(nearest.chunks_mut(STRETCH)) {
            let [heights, nearest]: [[f32; STRETCH]; 2] = match (heights.first_chunk(), stored.first_chunk()) {
                (Some(&heights), Some(&nearest)) => [heights, nearest],
                _ => [heights, stored].map(|values| from_fn(|lane| values[lane.min(values.len() - 1)])),
            };
            let point = |lane: usize| Vec3::new(place.x, heights[lane], place.y);
            let may_be_nearer: [bool; STRETCH] = from_fn(|lane| self.may_be_within(point(lane), nearest[lane]));
            if may_be_nearer != [false; STRETCH] {
                let distances = self.shape.distances(from_fn(|lane| self.to_local.transform_point3(point(lane))));
                for ((stored, distance), may_be_nearer) in stored.iter_mut().zip(distances).zip(may_be_nearer) {
                    *stored = stored.min(if may_be_nearer { distance * self.scale } else { f32::MAX });
                }
            }
        }
    }

    #[inline(always)]
    fn may_be_within(&self, point: Vec3, distance: f32) -> bool {
        let reach = distance.max(0.0);
        (point.distance_squared(point.clamp(self.bounds.0, self.bounds.1)) <= reach * reach)
            & self.slab.as_ref().is_none_or(|slab| slab.distance(point) <= distance)
    }
}

impl LocalSdf {
    #[inline(always)]
    fn distances(&self, points: [Vec3; STRETCH]) -> [f32; STRETCH] {
        let mut least = [f32::MAX; STRETCH];
        match self {
            Self::Box(half) => lower(&mut least, &points, |point| outside_distance(point.abs() - *half)),
            Self::Ball(radii) => lower(&mut least, &points, |point| ellipsoid_distance(point, *radii)),
            Self::Pipe(cones) => cones.iter().for_each(|cone| lower(&mut least, &points, |point| cone.distance(point))),
            Self::Plate(plate) => least = plate.distances(&points),
        }
        least
    }
}

#[inline(always)]
fn lower(least: &mut [f32; STRETCH], points: &[Vec3; STRETCH], distance: impl Fn(Vec3) -> f32) {
    for (least, &point) in least.iter_mut().zip(points) {
        *least = least.min(distance(point));
    }
}

/// The stretch of a pipe between two of its rings.
struct Cone {
    from: Vec3,
    axis: Vec3,
    length: f32,
    radii: (f32, f32),
}

impl Cone {
    fn new((from, first): (Vec3, f32), (to, last): (Vec3, f32)) -> Self {
        Self {
            from,
            axis: (to - from).normalize_or(Vec3::Y),
            length: from.distance(to).max(1e-3),
            radii: (first, last),
        }
    }

    #[inline(always)]
    fn distance(&self, point: Vec3) -> f32 {
        let along = (point - self.from).dot(self.axis);
        let radius = self.radii.0 + (self.radii.1 - self.radii.0) * (along / self.length).clamp(0.0, 1.0);
        let across = length(point - self.from - self.axis * along);
        outside_distance(Vec3::new(across - radius, (-along).max(along - self.length), f32::MIN))
    }
}

#[derive(Clone, Copy)]
struct Plate {
    corners: [Vec3; 4],
    normal: Vec3,
    /// The middle of the face.
    middle: Vec3,
}

impl Plate {
    fn new(corners: [Vec3; 4]) -> Self {
        Self { corners, normal: plate_normal(&corners), middle: corners.iter().sum::<Vec3>() / 4.0 }
    }

    #[inline(always)]
    fn distances(&self, points: &[Vec3; STRETCH]) -> [f32; STRETCH] {
        let half = PLATE_THICKNESS / 2.0;
        let lifted = |point: Vec3| point + self.normal * half;
        // How far inside every edge each point is, and the square of its distance from the nearest.
        let (mut inside, mut squared) = ([f32::MAX; STRETCH], [f32::MAX; STRETCH]);
        for (index, &from) in self.corners.iter().enumerate() {
            let edge = Capsule { from, to: self.corners[(index + 1) % 4], radius: half };
            lower(&mut inside, points, |point| (edge.to - from).cross(lifted(point) - from).dot(self.normal));
            lower(&mut squared, points, |point| lifted(point).distance_squared(edge.nearest_on_axis(lifted(point))));
        }
        from_fn(|lane| {
            let from_plane = (lifted(points[lane]) - self.middle).dot(self.normal).abs();
            (if inside[lane] >= 0.0 { from_plane } else { squared[lane].sqrt() }) - half
        })
    }
}

/// The space between two parallel planes.
struct Slab {
    centre: Vec3,
    normal: Vec3,
    half_thickness: f32,
}

impl Slab {
    fn round_plate(&Plate { corners, normal, middle }: &Plate, piece: &StructurePiece, scale: f32) -> Self {
        let warp = corners.iter().map(|&corner| (corner - middle).dot(normal).abs()).fold(0.0, f32::max);
        Self {
            centre: piece.transform.transform_point3(middle - normal * PLATE_THICKNESS / 2.0),
            normal: piece.transform.transform_vector3(normal) / scale,
            // With a millimetre to spare for rounding.
            half_thickness: (PLATE_THICKNESS / 2.0 + warp) * scale + 0.001,
        }
    }

    #[inline(always)]
    fn distance(&self, point: Vec3) -> f32 {
        (point - self.centre).dot(self.normal).abs() - self.half_thickness
    }
}

/// The approximate signed distance to an ellipsoid: its implicit equation divided by the length of its gradient.
/// Accurate near the surface.
#[inline(always)]
pub fn ellipsoid_distance(offset: Vec3, radii: Vec3) -> f32 {
    let scaled = length(offset / radii).max(1e-4);
    (scaled - 1.0) * scaled / length(offset / (radii * radii)).max(1e-4 / radii.min_element())
}

/// The signed distance to a box, from how far a point is beyond its faces along each axis.
#[inline(always)]
fn outside_distance(beyond: Vec3) -> f32 {
    length(beyond.max(Vec3::ZERO)) + beyond.max_element().min(0.0)
}

/// glam's `length` takes its square root from libm, which a loop cannot be vectorised round.
#[inline(always)]
fn length(vector: Vec3) -> f32 {
    vector.length_squared().sqrt()
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;
    use crate::engine::random::Random;
    use crate::game::content::SurfaceFinish;

    fn distance(piece: &PieceSdf, point: Vec3) -> f32 {
        let mut nearest = [4.0];
        piece.add_to_column(point.xz(), &[point.y], &mut nearest);
        nearest[0]
    }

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
                let found = distance(&obstacle, transform.transform_point3(*face + Vec3::Y * height));
                assert!((found - height * scale).abs() < 0.01, "{shape:?}: {found} at {height}");
            }
            let (anywhere, (low, high)) = (random.in_ball() * 5.0, piece.bounds());
            let placed = transform.transform_point3(anywhere);
            let unbounded = PieceSdf { bounds: (Vec3::MIN, Vec3::MAX), slab: None, ..obstacle };
            let is_open = distance(&unbounded, placed) > 0.0;
            assert!(is_open || placed.clamp(low, high) == placed, "{shape:?} at {anywhere}");
        }
    }
}
