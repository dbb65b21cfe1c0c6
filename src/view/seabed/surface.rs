//! The mesh of a level, traced from the same distance field that bodies collide with.
//!
//! It is a surface net: one vertex in each cell that the surface crosses, and one quad round each crossed edge.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{UVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::glow::Glows;
use super::light::{openness, skylight, sunlight};
use crate::engine::geometry::{smoothstep, DistanceField};
use crate::game::level::Level;
use crate::view::gpu::{Layout, VertexFormat};
use crate::view::sculpt::{pack_normal, to_byte, unpack_normal};

/// The cells along each side of a chunk.
const CHUNK_CELLS: u32 = 24;
/// The outermost vertices move this many times as far out, so that the land never shows an edge.
const SKIRT: f32 = 2.6;

/// One vertex of the seabed, as the GPU reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ground {
    position: [f32; 3],
    normal: [u8; 4],
    /// The share of the sun that reaches it, in 255ths.
    pub sun: u8,
    /// The share of light from all around, in 255ths.
    pub openness: u8,
    /// From 0 for sand to 255 for rock.
    pub rock: u8,
    /// What a roof leaves of the light from all around, in 255ths.
    sky: u8,
    glow: [u8; 4],
}

impl Ground {
    /// For a program's recipe.
    pub const LAYOUT: Layout = &[
        ("position", VertexFormat::Float3),
        ("normal", VertexFormat::Byte4),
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

    fn at(point: Vec3, level: &Level, to_sun: Vec3) -> Self {
        let normal = level.ground().normal(point);
        let above_sand = point.y - level.on_floor(point.xz()).y;
        Self {
            position: point.into(),
            normal: pack_normal(normal),
            sun: to_byte(sunlight(&level.solids, point + normal * 0.25, to_sun)),
            openness: to_byte(openness(&level.solids, point, normal)),
            rock: to_byte(smoothstep(0.0, 0.5, above_sand)),
            sky: to_byte(skylight(&level.solids, point + normal * 0.6)),
            glow: [0; 4],
        }
    }
}

/// A square of the map, which is drawn or skipped as one.
#[derive(Clone, Debug)]
pub struct Chunk {
    /// Of a ball that holds it.
    pub centre: Vec3,
    /// Of that ball.
    pub radius: f32,
    /// Its part of the surface's indices.
    pub indices: Range<usize>,
}

/// All the sand and rock.
#[derive(Default)]
pub struct Surface {
    /// Those on the border between two chunks come twice.
    pub vertices: Vec<Ground>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
    /// Row by row, so that neighbours in a row can be drawn in one call.
    pub chunks: Vec<Chunk>,
}

impl Surface {
    pub(super) fn trace(level: &Level, to_sun: Vec3, progress: &(dyn Fn(f32) + Sync)) -> Self {
        let counts = (level.ground().size() - 1 + CHUNK_CELLS - 1) / CHUNK_CELLS;
        let begun = AtomicU32::new(0);
        let trace_chunk = |index: u32| {
            progress(begun.fetch_add(1, Ordering::Relaxed) as f32 / (counts.x * counts.z) as f32);
            Net::over(level, to_sun, UVec3::new(index % counts.x, 0, index / counts.x) * CHUNK_CELLS)
        };
        let nets: Vec<_> = (0..counts.x * counts.z).into_par_iter().map(trace_chunk).collect();

        let mut surface = Self::default();
        for net in nets.into_iter().filter(|net| !net.indices.is_empty()) {
            let (first_vertex, first_index) = (surface.vertices.len() as u32, surface.indices.len());
            let corners = net.vertices.iter().map(Ground::position);
            let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
            surface.vertices.extend(net.vertices);
            surface.indices.extend(net.indices.iter().map(|index| index + first_vertex));
            let indices = first_index..surface.indices.len();
            surface.chunks.push(Chunk { centre: low.midpoint(high), radius: low.distance(high) / 2.0, indices });
        }
        surface
    }

    pub(super) fn light_with(&mut self, glows: &Glows) {
        self.vertices.par_iter_mut().for_each(|vertex| vertex.glow = glows.on(vertex.position(), vertex.normal()));
    }
}

/// One chunk in the making.
struct Net<'a> {
    level: &'a Level,
    to_sun: Vec3,
    /// Its lowest cell. It also has vertices in the cells just before that one.
    first: UVec3,
    vertex_of_cell: Vec<Option<u32>>,
    vertices: Vec<Ground>,
    indices: Vec<u32>,
}

impl<'a> Net<'a> {
    fn over(level: &'a Level, to_sun: Vec3, first: UVec3) -> Self {
        let last_point = level.ground().size() - 1;
        let vertex_of_cell = vec![None; ((CHUNK_CELLS + 1).pow(2) * last_point.y) as usize];
        let mut net = Self { level, to_sun, first, vertex_of_cell, vertices: Vec::new(), indices: Vec::new() };
        let (start, end) = (first.max(UVec3::ONE), (first + CHUNK_CELLS).min(last_point));
        for (z, x) in (start.z..end.z).flat_map(|z| (start.x..end.x).map(move |x| (z, x))) {
            (1..last_point.y).for_each(|y| net.cross_edges(UVec3::new(x, y, z)));
        }
        net.vertex_of_cell = Vec::new();
        net
    }

    /// Adds a quad round each of the three edges from `point` that the surface crosses.
    fn cross_edges(&mut self, point: UVec3) {
        let solids = self.level.ground();
        let inside = solids.stored(point) < 0.0;
        for axis in 0..3 {
            if inside != (solids.stored(point + UVec3::AXES[axis]) < 0.0) {
                let (across, up) = (UVec3::AXES[(axis + 1) % 3], UVec3::AXES[(axis + 2) % 3]);
                let [a, b, c, d] =
                    [point - across - up, point - up, point, point - across].map(|cell| self.vertex(cell));
                self.indices.extend(if inside { [a, b, c, a, c, d] } else { [a, c, b, a, d, c] });
            }
        }
    }

    fn vertex(&mut self, cell: UVec3) -> u32 {
        let (solids, own) = (self.level.ground(), cell + UVec3::new(1, 0, 1) - self.first);
        let slot = (own.y * (CHUNK_CELLS + 1) + own.z) * (CHUNK_CELLS + 1) + own.x;
        *self.vertex_of_cell[slot as usize].get_or_insert_with(|| {
            let mut vertex = Ground::at(crossing(solids, cell), self.level, self.to_sun);
            if cell.xz().min_element() == 0 || (solids.size() - cell).xz().min_element() == 2 {
                vertex.position = (vertex.position() * Vec3::new(SKIRT, 1.0, SKIRT)).into();
            }
            self.vertices.push(vertex);
            self.vertices.len() as u32 - 1
        })
    }
}

/// The mean of the points where the surface crosses a cell's edges.
fn crossing(solids: &DistanceField, cell: UVec3) -> Vec3 {
    let (mut sum, mut count) = (Vec3::ZERO, 0.0);
    for corner in (0..8).map(|bits| UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2)) {
        for axis in (0..3).filter(|&axis| corner[axis] == 0) {
            let (from, to) = (solids.stored(cell + corner), solids.stored(cell + corner + UVec3::AXES[axis]));
            if (from < 0.0) != (to < 0.0) {
                sum += corner.as_vec3() + Vec3::AXES[axis] * from / (from - to);
                count += 1.0;
            }
        }
    }
    solids.position(cell.as_vec3() + sum / count)
}
