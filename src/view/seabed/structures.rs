//! The mesh of a level's structures, with light baked in.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::glow::{Glow, Glows};
use super::light::{openness, skylight, sunlight};
use crate::game::level::{facing, Finish, Level, Piece, Shape};
use crate::view::gpu::{Layout, VertexFormat};
use crate::view::sculpt::{linear, pack_normal, round_y, to_byte, unpack_normal, Sculpt, Skin};

/// Faces are cut about this fine, in metres, since light is kept only at vertices.
const CELL: f32 = 1.1;
const MAX_CELLS: usize = 16;
/// One plate of a `Plated` surface, in metres. `structure.glsl` has this too.
const PLATE: Vec2 = Vec2::new(2.0, 1.4);
/// How thick a plate is drawn. Its ribs fill the rest of what is solid.
const SKIN: f32 = 0.16;
const INSIDE: [u8; 3] = [150, 112, 84];

/// One vertex of a structure, as the GPU reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Built {
    position: [f32; 3],
    /// Across and up its face, in metres.
    chart: [f32; 2],
    normal: [u8; 4],
    /// Red, green, blue and the finish.
    color: [u8; 4],
    /// The shares of the sun and of the light from all around, in 255ths.
    pub(super) light: [u8; 4],
    glow: [u8; 4],
}

impl Built {
    /// For a program's recipe.
    pub const LAYOUT: Layout = &[
        ("position", VertexFormat::Float3),
        ("chart", VertexFormat::Float2),
        ("normal", VertexFormat::Byte4),
        ("color", VertexFormat::Byte4),
        ("light", VertexFormat::Byte4),
        ("glow", VertexFormat::Byte4),
    ];

    /// Where it is.
    pub fn position(&self) -> Vec3 {
        self.position.into()
    }

    /// Which way it faces.
    pub fn normal(&self) -> Vec3 {
        unpack_normal(self.normal)
    }

    fn bake_light(&mut self, level: &Level, to_sun: Vec3) {
        let (solids, normal, face) = (&level.solids, self.normal(), self.position());
        // A face may lie a little inside what is solid, so the light is read where the water starts.
        let mut steps = (0..4).map(|step| face + normal * 0.25 * step as f32);
        let point = steps.find(|&point| solids.distance(point) > -0.08).unwrap_or(face);
        let clear = point + normal * 0.3;
        let around = openness(solids, point, normal) * skylight(solids, clear);
        self.light = [sunlight(solids, clear, to_sun), around, 0.0, 0.0].map(to_byte);
    }
}

/// All of a level's structures as one mesh.
#[derive(Default)]
pub struct Structures {
    /// The corners.
    pub vertices: Vec<Built>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
}

impl Structures {
    pub(super) fn build(level: &Level, to_sun: Vec3) -> Self {
        let mut mesh = Self::default();
        level.pieces.iter().for_each(|piece| Shop { mesh: &mut mesh, level, piece }.make());
        mesh.vertices.par_iter_mut().for_each(|vertex| vertex.bake_light(level, to_sun));
        mesh
    }

    pub(super) fn light_with(&mut self, glows: &Glows) {
        self.vertices.par_iter_mut().for_each(|vertex| vertex.glow = glows.on(vertex.position(), vertex.normal()));
    }
}

/// The light of each piece that is a lamp.
pub(super) fn lamps(level: &Level) -> impl Iterator<Item = Glow> + '_ {
    level.pieces.iter().filter(|piece| piece.finish == Finish::Lamp).map(|piece| {
        let (low, high) = piece.bounds();
        let size = low.distance(high).min(1.5);
        Glow { at: low.midpoint(high), reach: 3.0 + size * 3.0, color: linear(piece.color) * 1.6, halo: 0.6 + size }
    })
}

/// Turns one piece into faces.
struct Shop<'a> {
    mesh: &'a mut Structures,
    level: &'a Level,
    piece: &'a Piece,
}

impl Shop<'_> {
    fn make(&mut self) {
        match self.piece.shape {
            Shape::Box(half) => self.cuboid(half),
            Shape::Ball(radii) => {
                let rows = (cells(radii.max_element() * PI) + 5).min(MAX_CELLS);
                self.patch([rows, rows * 3 / 2], self.piece.color, |up, around| {
                    let out = round_y(around * TAU) * (up * PI).sin() - Vec3::Y * (up * PI).cos();
                    (out * radii, Vec2::new(around * TAU * radii.x, up * PI * radii.y))
                });
            }
            Shape::Pipe { ref rings, sides } => self.pipe(rings, sides.into()),
            Shape::Plate(face) => {
                let back = face.map(|corner| corner - facing(&face) * SKIN);
                self.quad(face, PLATE, self.piece.color);
                self.quad([back[1], back[0], back[3], back[2]], PLATE, INSIDE);
                for (this, next) in (0..4).map(|corner| (corner, (corner + 1) % 4)) {
                    let rim = [back[this], back[next], face[next], face[this]];
                    self.patch([1, 1], INSIDE, |up, across| (bilinear(rim, up, across), Vec2::ZERO));
                }
            }
        }
    }

    fn cuboid(&mut self, half: Vec3) {
        let walls = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|out| (out, Vec3::Y));
        for (out, up) in walls.into_iter().chain([(Vec3::Y, Vec3::X), (Vec3::NEG_Y, Vec3::X)]) {
            let (middle, right, up) = (out * half, up.cross(out) * half, up * half);
            let corners = [middle - right - up, middle + right - up, middle + right + up, middle - right + up];
            self.quad(corners, Vec2::new(right.length(), up.length()) * 2.0, self.piece.color);
        }
    }

    fn pipe(&mut self, rings: &[(Vec3, f32)], sides: usize) {
        let skin = Skin::plain(Vec3::ONE);
        let mut fine = vec![(rings[0].0, rings[0].1, skin)];
        for pair in rings.windows(2) {
            let ((from, first), (to, last)) = (pair[0], pair[1]);
            // A wire needs no light of its own along its length.
            let cuts =
                if first.max(last) < 0.3 { cells(from.distance(to) / 4.0) } else { cells(from.distance(to) / 1.5) };
            let shares = (1..=cuts).map(|cut| cut as f32 / cuts as f32);
            fine.extend(shares.map(|share| (from.lerp(to, share), first + (last - first) * share, skin)));
        }
        let (tube, rows) = (Sculpt::tube(&fine, sides), fine.len() - 1);
        let corner = |row: usize, side: usize| Vec3::from(tube.vertices[row * sides + side % sides].position);
        let (girth, length) = (rings[0].1 * TAU, rings[0].0.distance(rings[rings.len() - 1].0));
        // A smooth pipe is one patch, and one with flat faces has a patch for each.
        let width = if sides > 8 { sides } else { 1 };
        for first in (0..sides).step_by(width) {
            self.patch([rows, width], self.piece.color, |up, across| {
                let side = first + (across * width as f32).round() as usize;
                let chart = Vec2::new(side as f32 / sides as f32 * girth, up * length);
                (corner((up * rows as f32).round() as usize, side), chart)
            });
        }
        for (row, outward) in [(0, 1.0), (rows, 0.0)].into_iter().filter(|&(row, _)| fine[row].1 > 0.1) {
            self.patch([1, sides], self.piece.color, |up, around| {
                let rim = corner(row, (around * sides as f32).round() as usize);
                (if up == outward { rim } else { fine[row].0 }, Vec2::splat(0.7))
            });
        }
    }

    /// `size` is what its chart measures.
    fn quad(&mut self, corners: [Vec3; 4], size: Vec2, color: [u8; 3]) {
        let cuts = [corners[3], corners[1]].map(|corner| cells(corner.distance(corners[0])));
        self.patch(cuts, color, |up, across| (bilinear(corners, up, across), Vec2::new(across, up) * size));
    }

    /// A smooth sheet, unless all of it is buried. `point` gives a place in the piece's space, and one on the chart.
    fn patch(&mut self, [rows, columns]: [usize; 2], color: [u8; 3], point: impl Fn(f32, f32) -> (Vec3, Vec2)) {
        let (mut charts, mut placed) = (Vec::new(), Sculpt::default());
        let sheet = Sculpt::sheet(rows, columns, |up, across| {
            let (position, chart) = point(up, across);
            charts.push(chart);
            (position, Skin::plain(Vec3::ONE))
        });
        placed.add_at(&sheet, self.piece.place);
        if placed.vertices.iter().all(|vertex| self.level.ground().distance(vertex.position.into()) < -0.3) {
            return;
        }
        let first = self.mesh.vertices.len() as u32;
        self.mesh.indices.extend(placed.indices.iter().map(|index| index + first));
        self.mesh.vertices.extend(placed.vertices.iter().zip(charts).map(|(vertex, chart)| Built {
            position: vertex.position,
            chart: chart.into(),
            normal: pack_normal(vertex.normal.into()),
            color: [color[0], color[1], color[2], self.piece.finish as u8],
            light: [0; 4],
            glow: [0; 4],
        }));
    }
}

fn cells(length: f32) -> usize {
    ((length / CELL).round() as usize).clamp(1, MAX_CELLS)
}

fn bilinear([a, b, c, d]: [Vec3; 4], up: f32, across: f32) -> Vec3 {
    a.lerp(b, across).lerp(d.lerp(c, across), up)
}
