//! Builds the mesh of each primitive that a model's pieces are made of, at any level of detail.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3};

use super::definition::{Coordinates, Primitive};
use super::mesher::PrimitiveMesher;
use super::sweeps::LoftSection;
use crate::engine::geometry::lerp;
use crate::view::draw::lod::simplify_line;
use crate::view::draw::mesh_builder::{direction_around_y, MeshBuilder, MeshVertex};

/// A spindle uses at most this many of its radii.
const MAX_RINGS: usize = 32;

impl PrimitiveMesher {
    /// The point that a form turns about, and its mesh about that point.
    pub fn mesh(&self, form: &Primitive) -> (Vec3, MeshBuilder) {
        let ends = |from: Coordinates, to: Coordinates| {
            (Vec3::from(from).midpoint(to.into()), (Vec3::from(to) - Vec3::from(from)) / 2.0)
        };
        match *form {
            Primitive::Ball { at, size } => (at.into(), self.ball(7, 12, size)),
            Primitive::Shell { at, size } => (at.into(), self.ball(5, 8, size).flat_shaded()),
            Primitive::Block { at, size, taper } => {
                (at.into(), self.block(Vec3::from(size) / 2.0, taper.unwrap_or(0.0)))
            }
            Primitive::Rod { from, to, radii, sides } => {
                let (centre, half) = ends(from, to);
                (centre, self.rod(half, radii, sides.unwrap_or(6).into()))
            }
            Primitive::Spindle { at, length, ref radii, width } => {
                (at.into(), self.spindle(length, radii, width.unwrap_or(1.0)))
            }
            Primitive::Fin { corners, thickness } => self.fin(corners.map(Vec3::from), thickness),
            Primitive::Ring { at, radii: [radius, wire] } => (at.into(), self.ring(radius, wire)),
            Primitive::Plate { at, ref outline, thickness, bevel, crown } => {
                (at.into(), self.plate(outline, thickness, bevel.unwrap_or(0.0), crown.unwrap_or(0.0)))
            }
            Primitive::Loft { at, ref sections, upright, sides, square, arc, bevel, smooth } => {
                let section = LoftSection { sides: sides.unwrap_or(8).into(), square: square.unwrap_or(0.0), arc };
                let (bevel, is_smooth) = (bevel.unwrap_or(0.0), smooth == Some(true));
                if upright != Some(true) {
                    return (at.into(), self.loft(sections, section, bevel, is_smooth));
                }
                // Stood on end, the loft's Z is up and its Y is ahead.
                let sections = Vec::from_iter(sections.iter().map(|&[y, width, depth, z]| [y, width, depth, -z]));
                let (mut mesh, stand) = (MeshBuilder::default(), Affine3A::from_rotation_x(-PI / 2.0));
                mesh.append_transformed(&self.loft(&sections, section, bevel, is_smooth), stand);
                (at.into(), mesh)
            }
            Primitive::Lathe { from, to, ref profile, sides, smooth } => {
                let ((centre, half), sides) = (ends(from, to), sides.unwrap_or(8));
                (centre, self.lathe(half, profile, sides.into(), smooth.unwrap_or(sides > 8)))
            }
            Primitive::Hose { ref through, ref radii, sides, ribs } => {
                self.hose(through, radii, sides.unwrap_or(6).into(), ribs.unwrap_or(0).into())
            }
        }
    }

    fn ball(&self, most_rows: usize, most_sides: usize, size: Coordinates) -> MeshBuilder {
        let radii = Vec3::from(size) / 2.0;
        let (sides, swell) = self.sides(radii.max_element(), 4, most_sides);
        let rows = if sides == most_sides { most_rows } else { sides.div_ceil(2) };
        // A ball loses width both round its axis and along it.
        MeshBuilder::sphere(rows, sides, |out| (out * radii * swell.powf(1.6), self.coat.base))
    }

    fn ring(&self, radius: f32, wire: f32) -> MeshBuilder {
        let ((rows, swell), (sides, _)) = (self.sides(wire, 3, 6), self.sides(radius + wire, 5, 14));
        MeshBuilder::lathe(rows, sides, |share, out| {
            let (out, section) = (Vec3::new(out.x, -out.z, 0.0), direction_around_y(share * TAU) * wire * swell);
            (out * (radius - section.x) + Vec3::Z * section.z, self.coat.base)
        })
    }

    fn rod(&self, half: Vec3, radii: [f32; 2], most_sides: usize) -> MeshBuilder {
        let (widest, material) = (radii[0].max(radii[1]), self.coat.base);
        let (sides, swell) = self.sides(widest, 3, most_sides);
        let [first, last] = radii.map(|radius| radius * swell);
        let rings = [(-half, 0.0, material), (-half, first, material), (half, last, material), (half, 0.0, material)];
        // The ends of a rod that is long and thin do not show.
        if widest < self.tolerance.min(half.length()) {
            return MeshBuilder::tube(&rings[1..3], sides);
        }
        if most_sides <= 8 {
            return MeshBuilder::tube(&rings, sides).flat_shaded();
        }
        // Doubled rings keep the edge between the side and each end sharp.
        MeshBuilder::tube(&[rings[0], rings[1], rings[1], rings[2], rings[2], rings[3]], sides)
    }

    fn spindle(&self, length: f32, radii: &[f32], width: f32) -> MeshBuilder {
        let last = radii.len().clamp(2, MAX_RINGS) - 1;
        let radius = |ring: usize| radii.get(ring).copied().unwrap_or(0.0);
        let (sides, swell) = self.sides((0..=last).map(radius).fold(0.0, f32::max) * width.max(1.0), 4, 12);
        let rings = simplify_line(last, |from, ring, to| {
            let straight = lerp(radius(from), radius(to), (ring - from) as f32 / (to - from) as f32);
            (radius(ring) - straight).abs() < self.tolerance
        });
        // The first and last rows close its ends.
        MeshBuilder::sheet(rings.len() + 1, sides, |row, column| {
            let row = (row * (rings.len() + 1) as f32).round() as usize;
            let ring = rings[row.clamp(1, rings.len()) - 1];
            let radius = if (1..=rings.len()).contains(&row) { radius(ring) * swell } else { 0.0 };
            let ((sine, cosine), along) = ((column * TAU).sin_cos(), (ring as f32 / last as f32 - 0.5) * length);
            (Vec3::new(cosine * radius * width, sine * radius, along), self.coat.base)
        })
    }

    /// A fin's centre, and its mesh about that centre.
    fn fin(&self, corners: [Vec3; 3], thickness: f32) -> (Vec3, MeshBuilder) {
        let centre = corners.iter().sum::<Vec3>() / 3.0;
        if thickness < self.tolerance {
            let [a, b, c] = corners.map(|corner| (corner - centre, self.coat.base));
            let mut faces = MeshBuilder::polygon(&[a, b, c]);
            faces.append(&MeshBuilder::polygon(&[a, c, b]));
            return (centre, faces);
        }
        let bulge = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero() * thickness;
        let shape = MeshBuilder::sheet(2, 3, |row, column| {
            let corner = corners[(column * 3.0).round() as usize % 3] - centre;
            (if row == 0.5 { corner } else { bulge * (row - 0.5) }, self.coat.base)
        });
        (centre, shape.flat_shaded())
    }

    fn block(&self, half: Vec3, taper: f32) -> MeshBuilder {
        const OUTLINE: [(f32, f32, bool); 4] =
            [(1.0, -1.0, false), (1.0, 1.0, true), (-1.0, 1.0, false), (-1.0, -1.0, true)];
        let narrow = |z: f32| 1.0 - taper * (half.z - z) / (half.z * 2.0);
        let bevel = half.min_element() * 0.32;
        if bevel < self.tolerance * 1.5 {
            let corner = |index: usize, z: f32| {
                let (x, y, _) = OUTLINE[index % 4];
                (Vec3::new(x * half.x * narrow(z), y * half.y * narrow(z), z), self.coat.base)
            };
            let mut faces = MeshBuilder::sheet(1, 4, |row, column| {
                corner((column * 4.0).round() as usize, (row * 2.0 - 1.0) * half.z)
            });
            faces.append(&MeshBuilder::polygon(&[3, 2, 1, 0].map(|index| corner(index, -half.z))));
            faces.append(&MeshBuilder::polygon(&[0, 1, 2, 3].map(|index| corner(index, half.z))));
            return faces.flat_shaded();
        }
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
            let reach = |half: f32, cut: f32| (half - cut - inset).max(0.0) * narrow(z);
            (Vec3::new(x * reach(half.x, cut_x), y * reach(half.y, cut_y), z), self.coat.base)
        });
        let (mut shape, edge) = (shape.flat_shaded(), self.coat.on_edge(self.coat.base));
        for vertex in shape.vertices.iter_mut().filter(|vertex| Vec3::from(vertex.normal).abs().max_element() < 0.85) {
            *vertex = MeshVertex { normal: vertex.normal, ..MeshVertex::new(vertex.position.into(), edge) };
        }
        shape
    }
}
