//! Procedural meshes: grids, lathes, spheres, tubes and polygons, from which every plant, fish and model is built.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use crate::view::gpu::{Gpu, GpuMesh, VertexFormat, VertexLayout};

/// A colour as content files give it: sRGB red, green and blue, from 0 to 255.
pub type Rgb = [u8; 3];

/// Converts a colour to linear light, which shaders add and multiply. Gamma is approximated as 2.
pub fn to_linear(color: Rgb) -> Vec3 {
    Vec3::from(color.map(|byte| (f32::from(byte) / 255.0).powi(2)))
}

/// The surface properties of one vertex. Every field but the colour runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// The albedo, in linear light.
    pub color: Vec3,
    /// How strongly an instance's tint colours the vertex.
    pub dye: f32,
    /// How much light the surface gives by itself.
    pub emission: f32,
    /// How strongly the surface reflects.
    pub gloss: f32,
    /// How far the swell moves this vertex of a plant, in metres.
    pub sway: f32,
    /// How chipped and rusty an entity's paint is. It shares a byte with `sway`, since no mesh has both.
    pub wear: f32,
    /// The fraction of ambient light that reaches the vertex: baked ambient occlusion.
    pub ambient: f32,
    /// How much weed covers an entity's paint. With `is_cloth` it shares a byte with `ambient`, which models leave at 0.
    pub growth: f32,
    /// Whether the vertex takes the colour of a diver's suit.
    pub is_cloth: bool,
}

impl Material {
    /// A material with this colour, and no tint, emission, gloss, sway, wear or occlusion.
    pub const fn matte(color: Vec3) -> Self {
        Self {
            color,
            dye: 0.0,
            emission: 0.0,
            gloss: 0.0,
            sway: 0.0,
            wear: 0.0,
            ambient: 1.0,
            growth: 0.0,
            is_cloth: false,
        }
    }

    /// A blend that is `share` of the way to `other`.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        let blend = |part: fn(&Self) -> f32| part(&self) + (part(&other) - part(&self)) * share;
        Self {
            color: self.color.lerp(other.color, share),
            dye: blend(|it| it.dye),
            emission: blend(|it| it.emission),
            gloss: blend(|it| it.gloss),
            wear: blend(|it| it.wear),
            growth: blend(|it| it.growth),
            ..if share < 0.5 { self } else { other }
        }
    }
}

/// One vertex of a procedural mesh, laid out as `fish.glsl` reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct MeshVertex {
    /// The position in model space, in metres.
    pub position: [f32; 3],
    /// The normal, which need not have unit length.
    pub normal: [f32; 3],
    /// Red, green and blue in display space, and the strength of the dye.
    pub color: [u8; 4],
    /// Emission, gloss, sway or wear, and ambient light. A model has growth in that byte's high half, and cloth in its
    /// lowest bit.
    pub material: [u8; 4],
}

impl MeshVertex {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[
        ("position", VertexFormat::Float3),
        ("normal", VertexFormat::Float3),
        ("color", VertexFormat::Byte4),
        ("material", VertexFormat::Byte4),
    ];

    /// A vertex with no normal yet.
    pub fn new(position: Vec3, material: Material) -> Self {
        let last =
            to_byte(material.ambient) | ((material.growth * 15.0).round() as u8) << 4 | u8::from(material.is_cloth);
        let [red, green, blue] = material.color.to_array().map(f32::sqrt);
        Self {
            position: position.into(),
            normal: [0.0; 3],
            color: [red, green, blue, material.dye].map(to_byte),
            material: [
                to_byte(material.emission),
                to_byte(material.gloss),
                to_byte(material.sway + material.wear),
                last,
            ],
        }
    }
}

/// Quantises a fraction from 0 to 1 into a byte attribute.
pub fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

/// Quantises a unit normal into a byte attribute.
pub fn pack_normal(normal: Vec3) -> [u8; 4] {
    (normal * 0.5 + 0.5).extend(0.0).to_array().map(to_byte)
}

/// The inverse of [`pack_normal`], to within rounding.
pub fn unpack_normal(bytes: [u8; 4]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| f32::from(bytes[axis]) / 127.5 - 1.0))
}

/// An indexed triangle mesh in main memory. Front faces wind anticlockwise.
#[derive(Clone, Debug, Default)]
pub struct MeshBuilder {
    pub vertices: Vec<MeshVertex>,
    /// Three indices for each triangle.
    pub indices: Vec<u32>,
}

impl MeshBuilder {
    /// A smooth grid of `rows` by `columns` cells. `point` gets the row and the column as fractions from 0 to 1.
    ///
    /// With columns running right and rows running up, the sheet faces the viewer.
    pub fn sheet(rows: usize, columns: usize, mut point: impl FnMut(f32, f32) -> (Vec3, Material)) -> Self {
        Self::grid(rows, columns, false, |row, across| point(row as f32 / rows as f32, across))
    }

    /// A surface of revolution. `point` gets the row as a fraction from 0 to 1, and a unit direction around +Y.
    pub fn lathe(rows: usize, sides: usize, mut point: impl FnMut(f32, Vec3) -> (Vec3, Material)) -> Self {
        Self::grid(rows, sides, true, |row, around| point(row as f32 / rows as f32, direction_around_y(around * TAU)))
    }

    /// A closed surface with a sphere's topology. `point` gets a unit direction from the centre.
    pub fn sphere(rows: usize, sides: usize, mut point: impl FnMut(Vec3) -> (Vec3, Material)) -> Self {
        Self::lathe(rows, sides, |fraction, out| point(out * (fraction * PI).sin() - Vec3::Y * (fraction * PI).cos()))
    }

    /// A tube through two or more rings, each a centre, a radius and a material. A radius of 0 closes an end.
    pub fn tube(rings: &[(Vec3, f32, Material)], sides: usize) -> Self {
        let (first, last) = (rings[0].0, rings[rings.len() - 1].0);
        let mut heading = (last - first).normalize_or(Vec3::Y);
        let mut rotation = Quat::from_rotation_arc(Vec3::Y, heading);
        Self::grid(rings.len() - 1, sides, true, |row, around| {
            if around == 0.0 {
                // Parallel transport: each ring takes the least rotation from the last, so the tube never twists.
                let run = rings[(row + 1).min(rings.len() - 1)].0 - rings[row.saturating_sub(1)].0;
                let next = run.normalize_or(heading);
                (rotation, heading) = (Quat::from_rotation_arc(heading, next) * rotation, next);
            }
            let (centre, radius, material) = rings[row];
            (centre + rotation * direction_around_y((around + 0.5 / sides as f32) * TAU) * radius, material)
        })
    }

    /// A flat convex polygon.
    pub fn polygon(corners: &[(Vec3, Material)]) -> Self {
        let vertices = corners.iter().map(|&(position, material)| MeshVertex::new(position, material)).collect();
        let indices = (2..corners.len() as u32).flat_map(|corner| [0, corner - 1, corner]).collect();
        Self { vertices, indices }.with_normals()
    }

    /// This mesh with its vertices unshared, so that each triangle has its own normal.
    pub fn flat_shaded(self) -> Self {
        let vertices = self.indices.iter().map(|&index| self.vertices[index as usize]).collect();
        Self { vertices, indices: (0..self.indices.len() as u32).collect() }.with_normals()
    }

    /// This mesh with one smooth vertex wherever several have the same position and material, and none unused.
    pub fn welded(self) -> Self {
        let (mut welded, mut known) = (Self::default(), HashMap::new());
        for vertex in self.indices.iter().map(|&index| self.vertices[index as usize]) {
            let key = (vertex.position.map(|metres| (metres * 1e4).round() as i32), vertex.color, vertex.material);
            let index = *known.entry(key).or_insert(welded.vertices.len());
            match welded.vertices.get_mut(index) {
                Some(kept) => kept.normal = (Vec3::from(kept.normal) + Vec3::from(vertex.normal)).into(),
                None => welded.vertices.push(vertex),
            }
            welded.indices.push(index as u32);
        }
        for vertex in &mut welded.vertices {
            vertex.normal = Vec3::from(vertex.normal).normalize_or(Vec3::Y).into();
        }
        welded
    }

    /// Appends another mesh, untransformed.
    pub fn append(&mut self, other: &Self) {
        self.append_transformed(other, Affine3A::IDENTITY);
    }

    /// Appends another mesh under `transform`, which may stretch or mirror it.
    pub fn append_transformed(&mut self, other: &Self, transform: Affine3A) {
        let first = self.vertices.len() as u32;
        let normal_matrix = transform.matrix3.inverse().transpose();
        self.vertices.extend(other.vertices.iter().map(|vertex| MeshVertex {
            position: transform.transform_point3(vertex.position.into()).into(),
            normal: (normal_matrix * Vec3::from(vertex.normal)).normalize_or(Vec3::Y).into(),
            ..*vertex
        }));
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        self.indices.extend(other.indices.chunks(3).flat_map(|corners| order.map(|corner| corners[corner] + first)));
    }

    /// The distance from the origin to the furthest vertex.
    pub fn bounding_radius(&self) -> f32 {
        self.vertices.iter().map(|vertex| Vec3::from(vertex.position).length()).fold(0.0, f32::max)
    }

    /// The centre and half extents of the axis-aligned bounding box.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        (low.midpoint(high), (high - low) / 2.0)
    }

    /// The signed volume of a closed mesh, which is positive only if its triangles face outward.
    pub fn volume(&self) -> f32 {
        let corner = |index: u32| Vec3::from(self.vertices[index as usize].position);
        self.indices.chunks(3).map(|at| corner(at[0]).dot(corner(at[1]).cross(corner(at[2]))) / 6.0).sum()
    }

    /// Copies the mesh to the GPU.
    pub fn upload(&self, gpu: &mut Gpu) -> GpuMesh {
        GpuMesh::new(gpu, &self.vertices, &self.indices)
    }

    fn grid(rows: usize, columns: usize, closed: bool, mut point: impl FnMut(usize, f32) -> (Vec3, Material)) -> Self {
        let width = columns + usize::from(!closed);
        let mut mesh = Self::default();
        for (row, column) in (0..=rows).flat_map(|row| (0..width).map(move |column| (row, column))) {
            let (position, material) = point(row, column as f32 / columns as f32);
            mesh.vertices.push(MeshVertex::new(position, material));
        }
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let at = |up: usize, right: usize| (row + up) * width + (column + right) % width;
            for corners in [[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]] {
                // Where a ring shrinks to a point, half of its triangles are degenerate, and are left out.
                if mesh.area_weighted_normal(corners).length() > 1e-8 {
                    mesh.indices.extend(corners.map(|corner| corner as u32));
                }
            }
        }
        mesh.with_normals()
    }

    fn with_normals(mut self) -> Self {
        let mut sums = vec![Vec3::ZERO; self.vertices.len()];
        for triangle in self.indices.chunks(3) {
            let corners = [0, 1, 2].map(|corner| triangle[corner] as usize);
            let normal = self.area_weighted_normal(corners);
            corners.into_iter().for_each(|corner| sums[corner] += normal);
        }
        self.vertices.iter_mut().zip(sums).for_each(|(vertex, sum)| vertex.normal = sum.normalize_or(Vec3::Y).into());
        self
    }

    fn area_weighted_normal(&self, corners: [usize; 3]) -> Vec3 {
        let [a, b, c] = corners.map(|corner| Vec3::from(self.vertices[corner].position));
        (b - a).cross(c - a)
    }
}

/// The horizontal unit vector at `angle` radians anticlockwise from +X, seen from above.
pub fn direction_around_y(angle: f32) -> Vec3 {
    Vec3::new(angle.cos(), 0.0, -angle.sin())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closed_shapes_face_outward_even_when_mirrored() {
        let material = Material::matte(Vec3::ONE);
        let ball = MeshBuilder::sphere(24, 48, |direction| (direction, material));
        assert!((ball.volume() - 4.19).abs() < 0.05, "{}", ball.volume());

        let (from, to) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(1.0, 2.0, 1.0));
        let rod = MeshBuilder::tube(
            &[(from, 0.0, material), (from, 1.0, material), (to, 1.0, material), (to, 0.0, material)],
            48,
        );
        let mut mirrored = MeshBuilder::default();
        mirrored.append_transformed(&rod.flat_shaded(), Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
        assert!((mirrored.volume() - TAU).abs() < 0.05, "{}", mirrored.volume());
    }
}
