//! Makes meshes from formulas. Every coral, fish and machine starts here.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use super::gpu::{Gpu, Layout, Mesh, VertexFormat};

/// A colour as files give it: red, green and blue from 0 to 255, as a screen shows them.
pub type Rgb = [u8; 3];

/// The amounts of light in a colour, which is what shaders add and multiply.
pub fn linear(color: Rgb) -> Vec3 {
    Vec3::from(color.map(|byte| (f32::from(byte) / 255.0).powi(2)))
}

/// What a surface is like at one vertex. All but the colour run from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Skin {
    /// Linear.
    pub color: Vec3,
    /// How far an instance's tint dyes it.
    pub dye: f32,
    /// How far it shines by itself.
    pub glow: f32,
    /// How far it mirrors.
    pub gloss: f32,
    /// How far the swell moves a plant, in metres.
    pub sway: f32,
    /// How far a figure is chipped and rusty. It shares a byte with `sway`, since nothing has both.
    pub wear: f32,
    /// The share of light from all around that reaches it.
    pub openness: f32,
}

impl Skin {
    /// Matt, still and in the open.
    pub const fn plain(color: Vec3) -> Self {
        Self { color, dye: 0.0, glow: 0.0, gloss: 0.0, sway: 0.0, wear: 0.0, openness: 1.0 }
    }
}

/// One corner of a triangle, as the GPU reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Vertex {
    /// In metres.
    pub position: [f32; 3],
    /// Of any length.
    pub normal: [f32; 3],
    /// Red, green, blue and dye.
    pub color: [u8; 4],
    /// Glow, gloss, sway or wear, and openness.
    pub traits: [u8; 4],
}

impl Vertex {
    /// For a program's recipe.
    pub const LAYOUT: Layout = &[
        ("position", VertexFormat::Float3),
        ("normal", VertexFormat::Float3),
        ("color", VertexFormat::Byte4),
        ("traits", VertexFormat::Byte4),
    ];

    fn new(position: Vec3, skin: Skin) -> Self {
        let [red, green, blue] = skin.color.to_array().map(f32::sqrt);
        Self {
            position: position.into(),
            normal: [0.0; 3],
            color: [red, green, blue, skin.dye].map(to_byte),
            traits: [skin.glow, skin.gloss, skin.sway + skin.wear, skin.openness].map(to_byte),
        }
    }
}

/// A share from 0 to 1 as a shader's byte attribute.
pub fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

/// A unit normal as a shader's byte attribute.
pub fn pack_normal(normal: Vec3) -> [u8; 4] {
    (normal * 0.5 + 0.5).extend(0.0).to_array().map(to_byte)
}

/// That normal again, to within rounding.
pub fn unpack_normal(bytes: [u8; 4]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| f32::from(bytes[axis]) / 127.5 - 1.0))
}

/// Triangles in the making. Their fronts wind anticlockwise.
#[derive(Clone, Debug, Default)]
pub struct Sculpt {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Sculpt {
    /// A smooth grid of `rows` by `columns` cells. `point` gets shares from 0 to 1 of each.
    ///
    /// With columns running right and rows running up, it faces the viewer.
    pub fn sheet(rows: usize, columns: usize, mut point: impl FnMut(f32, f32) -> (Vec3, Skin)) -> Self {
        Self::grid(rows, columns, false, |row, across| point(row as f32 / rows as f32, across))
    }

    /// A sheet whose columns close into a ring. `point` gets a share of the rows, and a direction round +Y.
    pub fn lathe(rows: usize, sides: usize, mut point: impl FnMut(f32, Vec3) -> (Vec3, Skin)) -> Self {
        Self::grid(rows, sides, true, |row, around| point(row as f32 / rows as f32, round_y(around * TAU)))
    }

    /// A closed ball. `point` gets a unit direction from its middle.
    pub fn ball(rows: usize, sides: usize, mut point: impl FnMut(Vec3) -> (Vec3, Skin)) -> Self {
        Self::lathe(rows, sides, |share, out| point(out * (share * PI).sin() - Vec3::Y * (share * PI).cos()))
    }

    /// A pipe through two or more rings, each a middle and a radius. A radius of 0 closes an end.
    pub fn tube(rings: &[(Vec3, f32, Skin)], sides: usize) -> Self {
        let (first, last) = (rings[0].0, rings[rings.len() - 1].0);
        let mut heading = (last - first).normalize_or(Vec3::Y);
        let mut turn = Quat::from_rotation_arc(Vec3::Y, heading);
        Self::grid(rings.len() - 1, sides, true, |row, around| {
            if around == 0.0 {
                // Each ring turns from the last by the least that it can, so the pipe never twists.
                let run = rings[(row + 1).min(rings.len() - 1)].0 - rings[row.saturating_sub(1)].0;
                let next = run.normalize_or(heading);
                (turn, heading) = (Quat::from_rotation_arc(heading, next) * turn, next);
            }
            let (middle, radius, skin) = rings[row];
            (middle + turn * round_y((around + 0.5 / sides as f32) * TAU) * radius, skin)
        })
    }

    /// A flat convex polygon.
    pub fn polygon(corners: &[(Vec3, Skin)]) -> Self {
        let vertices = corners.iter().map(|&(position, skin)| Vertex::new(position, skin)).collect();
        let indices = (2..corners.len() as u32).flat_map(|corner| [0, corner - 1, corner]).collect();
        Self { vertices, indices }.with_normals()
    }

    /// The same shape with every triangle flat.
    pub fn faceted(self) -> Self {
        let vertices = self.indices.iter().map(|&index| self.vertices[index as usize]).collect();
        Self { vertices, indices: (0..self.indices.len() as u32).collect() }.with_normals()
    }

    /// Adds another shape where it is.
    pub fn add(&mut self, other: &Self) {
        self.add_at(other, Affine3A::IDENTITY);
    }

    /// Adds another shape, moved by `place`, which may stretch or mirror it.
    pub fn add_at(&mut self, other: &Self, place: Affine3A) {
        let first = self.vertices.len() as u32;
        let turn_normal = place.matrix3.inverse().transpose();
        self.vertices.extend(other.vertices.iter().map(|vertex| Vertex {
            position: place.transform_point3(vertex.position.into()).into(),
            normal: (turn_normal * Vec3::from(vertex.normal)).normalize_or(Vec3::Y).into(),
            ..*vertex
        }));
        let order = if place.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        self.indices.extend(other.indices.chunks(3).flat_map(|corners| order.map(|corner| corners[corner] + first)));
    }

    /// How far it reaches from its origin.
    pub fn reach(&self) -> f32 {
        self.vertices.iter().map(|vertex| Vec3::from(vertex.position).length()).fold(0.0, f32::max)
    }

    /// The middle of the box round it, and half its size.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        (low.midpoint(high), (high - low) / 2.0)
    }

    /// Sends it to the GPU.
    pub fn upload(&self, gpu: &mut Gpu) -> Mesh {
        Mesh::new(gpu, &self.vertices, &self.indices)
    }

    fn grid(rows: usize, columns: usize, closed: bool, mut point: impl FnMut(usize, f32) -> (Vec3, Skin)) -> Self {
        let width = columns + usize::from(!closed);
        let mut shape = Self::default();
        for (row, column) in (0..=rows).flat_map(|row| (0..width).map(move |column| (row, column))) {
            let (position, skin) = point(row, column as f32 / columns as f32);
            shape.vertices.push(Vertex::new(position, skin));
        }
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let at = |up: usize, right: usize| (row + up) * width + (column + right) % width;
            for corners in [[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]] {
                // Where a ring shrinks to a point, half of its triangles have no area.
                if shape.area_normal(corners).length() > 1e-8 {
                    shape.indices.extend(corners.map(|corner| corner as u32));
                }
            }
        }
        shape.with_normals()
    }

    fn with_normals(mut self) -> Self {
        let mut sums = vec![Vec3::ZERO; self.vertices.len()];
        for triangle in self.indices.chunks(3) {
            let corners = [0, 1, 2].map(|corner| triangle[corner] as usize);
            let normal = self.area_normal(corners);
            corners.into_iter().for_each(|corner| sums[corner] += normal);
        }
        self.vertices.iter_mut().zip(sums).for_each(|(vertex, sum)| vertex.normal = sum.normalize_or(Vec3::Y).into());
        self
    }

    fn area_normal(&self, corners: [usize; 3]) -> Vec3 {
        let [a, b, c] = corners.map(|corner| Vec3::from(self.vertices[corner].position));
        (b - a).cross(c - a)
    }
}

/// The level unit vector at an angle that runs anticlockwise from +X, seen from above.
pub fn round_y(angle: f32) -> Vec3 {
    Vec3::new(angle.cos(), 0.0, -angle.sin())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Positive only if the triangles face outward.
    fn volume(shape: &Sculpt) -> f32 {
        let corner = |index: u32| Vec3::from(shape.vertices[index as usize].position);
        shape.indices.chunks(3).map(|at| corner(at[0]).dot(corner(at[1]).cross(corner(at[2]))) / 6.0).sum()
    }

    #[test]
    fn closed_shapes_face_outward_even_when_mirrored() {
        let skin = Skin::plain(Vec3::ONE);
        let ball = Sculpt::ball(24, 48, |direction| (direction, skin));
        assert!((volume(&ball) - 4.19).abs() < 0.05, "{}", volume(&ball));

        let (from, to) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(1.0, 2.0, 1.0));
        let rod = Sculpt::tube(&[(from, 0.0, skin), (from, 1.0, skin), (to, 1.0, skin), (to, 0.0, skin)], 48);
        let mut mirrored = Sculpt::default();
        mirrored.add_at(&rod.faceted(), Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
        assert!((volume(&mirrored) - TAU).abs() < 0.05, "{}", volume(&mirrored));
    }
}
