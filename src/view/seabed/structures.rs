//! Builds the mesh of a level's structures, with lighting baked into its vertices.

use std::array::from_fn;
use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::occlusion::{ambient_occlusion, sky_visibility, soft_shadows};
use super::static_lights::{LightGrid, StaticLight};
use crate::engine::geometry::packet::{pack, LANES};
use crate::engine::geometry::DistanceField;
use crate::game::content::SurfaceFinish;
use crate::game::level::{plate_normal, Level, PieceShape, StructurePiece};
use crate::view::draw::mesh_builder::{
    direction_around_y, pack_normal, to_byte, to_linear, unpack_normal, Material, MeshBuilder,
};
use crate::view::gpu::{VertexFormat, VertexLayout};

/// Faces are subdivided to about this size, in metres, since lighting is stored only at vertices.
const CELL_SIZE: f32 = 1.1;
const MAX_CELLS: usize = 16;
/// The size of one plate of a `Plated` surface, in metres. `structure.glsl` repeats it.
const PLATE_SIZE: Vec2 = Vec2::new(2.0, 1.4);
/// How thick a plate is drawn, in metres. Its ribs fill the rest of its collision shape.
const PLATE_THICKNESS: f32 = 0.16;
const INSIDE_COLOR: [u8; 3] = [150, 112, 84];

/// One vertex of a structure, laid out as `structure.glsl` reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct StructureVertex {
    position: [f32; 3],
    /// Texture coordinates across and up the face, in metres.
    uv: [f32; 2],
    normal: [u8; 4],
    /// Red, green, blue, and the discriminant of the surface finish.
    pub color: [u8; 4],
    /// The sunlight and the ambient light that reach the vertex, from 0 to 255, and two unused bytes.
    pub(super) light: [u8; 4],
    static_light: [u8; 4],
}

impl StructureVertex {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[
        ("position", VertexFormat::Float3),
        ("uv", VertexFormat::Float2),
        ("normal", VertexFormat::Byte4),
        ("color", VertexFormat::Byte4),
        ("light", VertexFormat::Byte4),
        ("static_light", VertexFormat::Byte4),
    ];

    pub fn position(&self) -> Vec3 {
        self.position.into()
    }

    pub fn normal(&self) -> Vec3 {
        unpack_normal(self.normal)
    }

    /// The bytes that shade the vertex.
    pub(super) fn shading(&self) -> [[u8; 4]; 3] {
        [self.normal, self.light, self.static_light]
    }

    /// A face may lie a little inside the distance field's solid, so its light is sampled here, where the water starts.
    fn first_point_in_water(&self, solids: &DistanceField) -> Vec3 {
        let mut steps = (0..4).map(|step| self.position() + self.normal() * 0.25 * step as f32);
        steps.find(|&point| solids.distance(point) > -0.08).unwrap_or(self.position())
    }

    fn bake_light(packet: &mut [Self], solids: &DistanceField, to_sun: Vec3) {
        let (points, normals) =
            (pack(packet, |vertex| vertex.first_point_in_water(solids)), pack(packet, Self::normal));
        let clear: [Vec3; LANES] = from_fn(|lane| points[lane] + normals[lane] * 0.3);
        let (sun, sky) = (soft_shadows(solids, &clear, to_sun), sky_visibility(solids, &clear));
        let ambient = ambient_occlusion(solids, &points, &normals);
        for (lane, vertex) in packet.iter_mut().enumerate() {
            vertex.light = [sun[lane], ambient[lane] * sky[lane], 0.0, 0.0].map(to_byte);
        }
    }
}

/// All of a level's structures as one mesh.
#[derive(Default)]
pub(super) struct StructureMesh {
    pub vertices: Vec<StructureVertex>,
    /// Three indices for each triangle.
    pub indices: Vec<u32>,
    pub patches: Vec<Patch>,
}

/// One face: a grid of vertices, row by row.
pub(super) struct Patch {
    pub first_vertex: usize,
    /// The numbers of cells, each one less than that of vertices.
    pub rows: usize,
    pub columns: usize,
    /// Whether the grid runs clockwise, seen from outside.
    pub is_mirrored: bool,
    /// The face is left out from this tolerance on, in metres.
    pub vanishes_at: f32,
}

impl StructureMesh {
    pub(super) fn build(level: &Level, ground: &DistanceField, to_sun: Vec3) -> Self {
        let mut mesh = Self::default();
        for piece in &level.pieces {
            let (low, high) = piece.bounds();
            let vanishes_at = if piece.finish == SurfaceFinish::Lamp { f32::MAX } else { low.distance(high) / 2.0 };
            PieceMesher { mesh: &mut mesh, ground, piece, vanishes_at }.build();
        }
        mesh.vertices
            .par_chunks_mut(LANES)
            .for_each(|packet| StructureVertex::bake_light(packet, &level.solids, to_sun));
        mesh
    }

    pub(super) fn bake_static_lights(&mut self, lights: &LightGrid) {
        self.vertices
            .par_iter_mut()
            .for_each(|vertex| vertex.static_light = lights.light_at(vertex.position(), vertex.normal()));
    }
}

/// A static light for each piece whose finish is `Lamp`.
pub(super) fn lamp_lights(level: &Level) -> impl Iterator<Item = StaticLight> + '_ {
    level.pieces.iter().filter(|piece| piece.finish == SurfaceFinish::Lamp).map(|piece| {
        let (low, high) = piece.bounds();
        let size = low.distance(high).min(1.5);
        StaticLight {
            position: low.midpoint(high),
            range: 3.0 + size * 3.0,
            color: to_linear(piece.color) * 1.6,
            halo_radius: 0.6 + size,
        }
    })
}

/// Appends the faces of one piece of a structure to the mesh.
struct PieceMesher<'a> {
    mesh: &'a mut StructureMesh,
    /// The sand and the rock, which hide the faces that they bury.
    ground: &'a DistanceField,
    piece: &'a StructurePiece,
    /// For the faces that are added next.
    vanishes_at: f32,
}

impl PieceMesher<'_> {
    fn build(&mut self) {
        match self.piece.shape {
            PieceShape::Box(half) => self.cuboid(half),
            PieceShape::Ball(radii) => {
                let rows = (cell_count(radii.max_element() * PI) + 5).min(MAX_CELLS);
                self.patch([rows, rows * 3 / 2], self.piece.color, |up, around| {
                    let out = direction_around_y(around * TAU) * (up * PI).sin() - Vec3::Y * (up * PI).cos();
                    (out * radii, Vec2::new(around * TAU * radii.x, up * PI * radii.y))
                });
            }
            PieceShape::Pipe { ref rings, sides } => self.pipe(rings, sides.into()),
            PieceShape::Plate(face) => {
                let back = face.map(|corner| corner - plate_normal(&face) * PLATE_THICKNESS);
                self.quad(face, PLATE_SIZE, self.piece.color);
                self.quad([back[1], back[0], back[3], back[2]], PLATE_SIZE, INSIDE_COLOR);
                // Most rims lie hidden between two plates.
                self.vanishes_at = PLATE_THICKNESS / 2.0;
                for (this, next) in (0..4).map(|corner| (corner, (corner + 1) % 4)) {
                    let rim = [back[this], back[next], face[next], face[this]];
                    self.patch([1, 1], INSIDE_COLOR, |up, across| (bilinear(rim, up, across), Vec2::ZERO));
                }
            }
        }
    }

    fn cuboid(&mut self, half: Vec3) {
        let walls = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|out| (out, Vec3::Y));
        for (out, up) in walls.into_iter().chain([(Vec3::Y, Vec3::X), (Vec3::NEG_Y, Vec3::X)]) {
            let (centre, right, up) = (out * half, up.cross(out) * half, up * half);
            let corners = [centre - right - up, centre + right - up, centre + right + up, centre - right + up];
            self.quad(corners, Vec2::new(right.length(), up.length()) * 2.0, self.piece.color);
        }
    }

    fn pipe(&mut self, rings: &[(Vec3, f32)], sides: usize) {
        let material = Material::matte(Vec3::ONE);
        // A wire goes once it is under a third of a pixel wide.
        self.vanishes_at = self.vanishes_at.min(rings.iter().map(|ring| ring.1).fold(0.0, f32::max) * 12.0);
        let mut fine = vec![(rings[0].0, rings[0].1, material)];
        for pair in rings.windows(2) {
            let ((from, first), (to, last)) = (pair[0], pair[1]);
            // A thin pipe is subdivided less, since lighting barely shows along it.
            let cuts = if first.max(last) < 0.3 {
                cell_count(from.distance(to) / 4.0)
            } else {
                cell_count(from.distance(to) / 1.5)
            };
            let fractions = (1..=cuts).map(|cut| cut as f32 / cuts as f32);
            fine.extend(
                fractions.map(|fraction| (from.lerp(to, fraction), first + (last - first) * fraction, material)),
            );
        }
        let (tube, rows) = (MeshBuilder::tube(&fine, sides), fine.len() - 1);
        let corner = |row: usize, side: usize| Vec3::from(tube.vertices[row * sides + side % sides].position);
        let (girth, length) = (rings[0].1 * TAU, rings[0].0.distance(rings[rings.len() - 1].0));
        // A smooth pipe is one patch, and one with flat faces has a patch for each.
        let width = if sides > 8 { sides } else { 1 };
        for first in (0..sides).step_by(width) {
            self.patch([rows, width], self.piece.color, |up, across| {
                let side = first + (across * width as f32).round() as usize;
                let uv = Vec2::new(side as f32 / sides as f32 * girth, up * length);
                (corner((up * rows as f32).round() as usize, side), uv)
            });
        }
        for (row, outward) in [(0, 1.0), (rows, 0.0)].into_iter().filter(|&(row, _)| fine[row].1 > 0.1) {
            self.patch([1, sides], self.piece.color, |up, around| {
                let rim = corner(row, (around * sides as f32).round() as usize);
                (if up == outward { rim } else { fine[row].0 }, Vec2::splat(0.7))
            });
        }
    }

    /// Adds a subdivided quad, whose texture coordinates run from zero to `size`.
    fn quad(&mut self, corners: [Vec3; 4], size: Vec2, color: [u8; 3]) {
        let cuts = [corners[3], corners[1]].map(|corner| cell_count(corner.distance(corners[0])));
        self.patch(cuts, color, |up, across| (bilinear(corners, up, across), Vec2::new(across, up) * size));
    }

    /// Adds a smooth sheet, unless all of it is buried. `point` returns a position in the piece's space, and its
    /// texture coordinates.
    fn patch(&mut self, [rows, columns]: [usize; 2], color: [u8; 3], point: impl Fn(f32, f32) -> (Vec3, Vec2)) {
        let (mut uvs, mut placed) = (Vec::new(), MeshBuilder::default());
        let sheet = MeshBuilder::sheet(rows, columns, |up, across| {
            let (position, uv) = point(up, across);
            uvs.push(uv);
            (position, Material::matte(Vec3::ONE))
        });
        placed.append_transformed(&sheet, self.piece.transform);
        if placed.vertices.iter().all(|vertex| self.ground.distance(vertex.position.into()) < -0.3) {
            return;
        }
        let first = self.mesh.vertices.len() as u32;
        let (is_mirrored, vanishes_at) = (self.piece.transform.matrix3.determinant() < 0.0, self.vanishes_at);
        self.mesh.patches.push(Patch { first_vertex: first as usize, rows, columns, is_mirrored, vanishes_at });
        self.mesh.indices.extend(placed.indices.iter().map(|index| index + first));
        self.mesh.vertices.extend(placed.vertices.iter().zip(uvs).map(|(vertex, uv)| StructureVertex {
            position: vertex.position,
            uv: uv.into(),
            normal: pack_normal(vertex.normal.into()),
            color: [color[0], color[1], color[2], self.piece.finish as u8],
            light: [0; 4],
            static_light: [0; 4],
        }));
    }
}

fn cell_count(length: f32) -> usize {
    ((length / CELL_SIZE).round() as usize).clamp(1, MAX_CELLS)
}

fn bilinear([a, b, c, d]: [Vec3; 4], up: f32, across: f32) -> Vec3 {
    a.lerp(b, across).lerp(d.lerp(c, across), up)
}
