//! Builds the mesh of each primitive that a model's pieces are made of.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};

use super::definition::{rotation, Coordinates, Primitive, ShapeDef};
use crate::view::draw::mesh_builder::{direction_around_y, Material, MeshBuilder};

/// A spindle uses at most this many of its radii.
const MAX_RINGS: usize = 32;

impl ShapeDef {
    pub fn append_to(&self, piece: &mut MeshBuilder, material: Material) {
        let ball = |rows, sides, size: Coordinates| {
            MeshBuilder::sphere(rows, sides, |out| (out * Vec3::from(size) / 2.0, material))
        };
        let (centre, shape) = match self.form {
            Primitive::Ball { at, size } => (at.into(), ball(7, 12, size)),
            Primitive::Shell { at, size } => (at.into(), ball(5, 8, size).flat_shaded()),
            Primitive::Block { at, size, taper } => {
                (at.into(), block(Vec3::from(size) / 2.0, taper.unwrap_or(0.0), material))
            }
            Primitive::Rod { from, to, radii, sides } => {
                let (from, to) = (Vec3::from(from), Vec3::from(to));
                (from.midpoint(to), rod((to - from) / 2.0, radii, sides.unwrap_or(6).into(), material))
            }
            Primitive::Spindle { at, length, ref radii, width } => {
                (at.into(), spindle(length, radii, width.unwrap_or(1.0), material))
            }
            Primitive::Fin { corners, thickness } => fin(corners.map(Vec3::from), thickness, material),
            Primitive::Ring { at, radii: [radius, wire] } => {
                let hoop = MeshBuilder::lathe(6, 14, |share, out| {
                    let (out, section) = (Vec3::new(out.x, -out.z, 0.0), direction_around_y(share * TAU) * wire);
                    (out * (radius - section.x) + Vec3::Z * section.z, material)
                });
                (at.into(), hoop)
            }
        };
        let transform = Affine3A::from_rotation_translation(rotation(self.turn.into()), centre);
        piece.append_transformed(&shape, transform);
        if self.mirror {
            piece.append_transformed(&shape, Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * transform);
        }
    }
}

fn rod(half: Vec3, [first, last]: [f32; 2], sides: usize, material: Material) -> MeshBuilder {
    let rings = [(-half, 0.0, material), (-half, first, material), (half, last, material), (half, 0.0, material)];
    if sides <= 8 {
        return MeshBuilder::tube(&rings, sides).flat_shaded();
    }
    // Doubled rings keep the edge between the side and each end sharp.
    MeshBuilder::tube(&[rings[0], rings[1], rings[1], rings[2], rings[2], rings[3]], sides)
}

fn spindle(length: f32, radii: &[f32], width: f32, material: Material) -> MeshBuilder {
    let last = radii.len().clamp(2, MAX_RINGS) - 1;
    // The first and last rows close its ends.
    MeshBuilder::sheet(last + 2, 12, |row, column| {
        let row = (row * (last + 2) as f32).round() as usize;
        let ring = row.clamp(1, last + 1) - 1;
        let radius = radii.get(ring).filter(|_| ring + 1 == row).copied().unwrap_or(0.0);
        let (sine, cosine) = (column * TAU).sin_cos();
        (Vec3::new(cosine * radius * width, sine * radius, (ring as f32 / last as f32 - 0.5) * length), material)
    })
}

/// A fin's centre, and its mesh about that centre.
fn fin(corners: [Vec3; 3], thickness: f32, material: Material) -> (Vec3, MeshBuilder) {
    let centre = corners.iter().sum::<Vec3>() / 3.0;
    let bulge = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero() * thickness;
    let shape = MeshBuilder::sheet(2, 3, |row, column| {
        (if row == 0.5 { corners[(column * 3.0).round() as usize % 3] - centre } else { bulge * (row - 0.5) }, material)
    });
    (centre, shape.flat_shaded())
}

fn block(half: Vec3, taper: f32, material: Material) -> MeshBuilder {
    const OUTLINE: [(f32, f32, bool); 4] =
        [(1.0, -1.0, false), (1.0, 1.0, true), (-1.0, 1.0, false), (-1.0, -1.0, true)];
    let bevel = half.min_element() * 0.32;
    // From front to back: each ring's position along Z, and how far its outline is inset.
    let rings = [
        (-half.z, f32::MAX),
        (-half.z, bevel),
        (bevel - half.z, 0.0),
        (half.z - bevel, 0.0),
        (half.z, bevel),
        (half.z, f32::MAX),
    ];
    let shape = MeshBuilder::sheet(rings.len() - 1, 8, |row, column| {
        let ((z, inset), corner) = (rings[(row * 5.0).round() as usize], (column * 8.0).round() as usize % 8);
        let (x, y, wide_first) = OUTLINE[corner / 2];
        let (cut_x, cut_y) = if wide_first == (corner % 2 == 0) { (0.0, bevel) } else { (bevel, 0.0) };
        let narrow = 1.0 - taper * (half.z - z) / (half.z * 2.0);
        let reach = |half: f32, cut: f32| (half - cut - inset).max(0.0) * narrow;
        (Vec3::new(x * reach(half.x, cut_x), y * reach(half.y, cut_y), z), material)
    });
    shape.flat_shaded()
}
