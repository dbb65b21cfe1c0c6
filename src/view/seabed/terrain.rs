//! Builds the terrain mesh from the same signed distance field that bodies collide with.
//!
//! The method is surface nets: one vertex in each cell that the surface crosses, and one quad around each crossed edge.

use std::array::from_fn;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{UVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::occlusion::{ambient_occlusion, sky_visibility, soft_shadows};
use super::static_lights::LightGrid;
use crate::engine::geometry::packet::{pack, LANES};
use crate::engine::geometry::{smoothstep, DistanceField};
use crate::game::level::Level;
use crate::view::draw::mesh_builder::{pack_normal, to_byte, unpack_normal};
use crate::view::gpu::{VertexFormat, VertexLayout};

/// The number of cells along each horizontal side of a chunk.
pub(super) const CHUNK_CELLS: u32 = 24;
/// The outermost vertices are moved this many times as far out, so that the terrain never shows an edge.
const SKIRT_SCALE: f32 = 2.6;
/// Progress is reported once in this many vertices.
const PROGRESS_INTERVAL: usize = 128 * LANES;

/// One terrain vertex, laid out as `terrain.glsl` reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TerrainVertex {
    position: [f32; 3],
    normal: [u8; 4],
    /// The sunlight that reaches the vertex, from 0 to 255.
    pub sun: u8,
    /// The ambient light that reaches the vertex, from 0 to 255.
    pub ambient: u8,
    /// The material blend, from 0 for sand to 255 for rock.
    pub rock: u8,
    /// The ambient light that a roof overhead lets through, from 0 to 255.
    sky: u8,
    static_light: [u8; 4],
}

impl TerrainVertex {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[
        ("position", VertexFormat::Float3),
        ("normal", VertexFormat::Byte4),
        ("light", VertexFormat::Byte4),
        ("static_light", VertexFormat::Byte4),
    ];

    pub fn position(&self) -> Vec3 {
        self.position.into()
    }

    pub fn normal(&self) -> Vec3 {
        unpack_normal(self.normal)
    }

    /// How differently two vertices are shaded, from 0 to about 1.
    pub(super) fn contrast(&self, other: &Self) -> f32 {
        let bytes = |it: &Self| [it.normal, [it.sun, it.ambient, it.rock, it.sky], it.static_light];
        let (own, others) = (bytes(self), bytes(other));
        let differences = own.as_flattened().iter().zip(others.as_flattened()).map(|(own, other)| own.abs_diff(*other));
        f32::from(differences.max().unwrap_or(0)) / 255.0
    }

    /// The vertices of a packet of cells, with their lighting.
    fn packet(cells: &[UVec3], level: &Level, ground: &DistanceField, to_sun: Vec3) -> [Self; LANES] {
        let points = pack(cells, |&cell| surface_point(ground, cell));
        let normals = ground.normals(&points);
        let lifted = |metres: f32| -> [Vec3; LANES] { from_fn(|lane| points[lane] + normals[lane] * metres) };
        let sun = soft_shadows(&level.solids, &lifted(0.25), to_sun);
        let sky = sky_visibility(&level.solids, &lifted(0.6));
        let ambient = ambient_occlusion(&level.solids, &points, &normals);
        let scales = pack(cells, |&cell| if TerrainMesh::is_skirt(cell, level) { SKIRT_SCALE } else { 1.0 });
        from_fn(|lane| Self {
            position: (points[lane] * Vec3::new(scales[lane], 1.0, scales[lane])).into(),
            normal: pack_normal(normals[lane]),
            sun: to_byte(sun[lane]),
            ambient: to_byte(ambient[lane]),
            rock: to_byte(smoothstep(0.0, 0.5, points[lane].y - level.on_floor(points[lane].xz()).y)),
            sky: to_byte(sky[lane]),
            static_light: [0; 4],
        })
    }
}

/// The mesh of all of a level's sand and rock, in full detail.
pub(super) struct TerrainMesh {
    /// A vertex on the border between two chunks is stored once for each.
    pub vertices: Vec<TerrainVertex>,
    /// The cell of the distance field that holds each vertex.
    pub cells: Vec<UVec3>,
    /// For each square of the terrain, three indices for each triangle.
    pub chunks: Vec<Vec<u32>>,
}

impl TerrainMesh {
    pub(super) fn build(level: &Level, ground: &DistanceField, to_sun: Vec3, progress: &(dyn Fn(f32) + Sync)) -> Self {
        let counts = (ground.size() - 1 + CHUNK_CELLS - 1) / CHUNK_CELLS;
        let build_chunk =
            |index: u32| ChunkMesher::build(ground, UVec3::new(index % counts.x, 0, index / counts.x) * CHUNK_CELLS);
        let meshers: Vec<_> = (0..counts.x * counts.z).into_par_iter().map(build_chunk).collect();

        let mut cells = Vec::with_capacity(meshers.iter().map(|mesher| mesher.cells.len()).sum());
        let mut chunks = Vec::new();
        for mesher in meshers.into_iter().filter(|mesher| !mesher.indices.is_empty()) {
            let first_vertex = cells.len() as u32;
            cells.extend(mesher.cells);
            chunks.push(mesher.indices.into_iter().map(|index| index + first_vertex).collect());
        }

        let (begun, count) = (AtomicUsize::new(0), cells.len());
        let packets = cells.par_chunks(LANES).map(|packet| {
            let done = begun.fetch_add(LANES, Ordering::Relaxed);
            if done.is_multiple_of(PROGRESS_INTERVAL) {
                progress(done as f32 / count as f32);
            }
            TerrainVertex::packet(packet, level, ground, to_sun)
        });
        let mut vertices = packets.collect::<Vec<_>>().into_flattened();
        vertices.truncate(count);
        Self { vertices, cells, chunks }
    }

    /// Whether a cell is one of the outermost, whose vertex is moved far out.
    pub(super) fn is_skirt(cell: UVec3, level: &Level) -> bool {
        cell.xz().min_element() == 0 || (level.solids.size() - cell).xz().min_element() == 2
    }

    pub(super) fn bake_static_lights(&mut self, lights: &LightGrid) {
        self.vertices
            .par_iter_mut()
            .for_each(|vertex| vertex.static_light = lights.light_at(vertex.position(), vertex.normal()));
    }
}

/// Runs surface nets over one chunk.
struct ChunkMesher<'a> {
    ground: &'a DistanceField,
    /// The chunk's lowest cell. The chunk also has vertices in the cells just before this one.
    first_cell: UVec3,
    /// For the cells at even Z, and those at odd. A quad needs only its own row and the one before.
    vertex_of_cell: [Vec<Option<u32>>; 2],
    /// The cell of each vertex.
    cells: Vec<UVec3>,
    indices: Vec<u32>,
}

impl<'a> ChunkMesher<'a> {
    fn build(ground: &'a DistanceField, first_cell: UVec3) -> Self {
        let last_point = ground.size() - 1;
        let vertex_of_cell = [(); 2].map(|()| vec![None; ((CHUNK_CELLS + 1) * last_point.y) as usize]);
        let mut mesher = Self { ground, first_cell, vertex_of_cell, cells: Vec::new(), indices: Vec::new() };
        let (start, end) = (first_cell.max(UVec3::ONE), (first_cell + CHUNK_CELLS).min(last_point));
        for (z, x) in (start.z..end.z).flat_map(|z| (start.x..end.x).map(move |x| (z, x))) {
            if x == start.x {
                mesher.vertex_of_cell[z as usize % 2].fill(None);
            }
            // Most of a column is all water or all rock, which a comparison of signs shows quickly.
            let [own, east, south] = [(x, z), (x + 1, z), (x, z + 1)].map(|(x, z)| column(ground, x, z));
            for y in 1..own.len() - 1 {
                if ((own[y] ^ own[y + 1]) | (own[y] ^ east[y]) | (own[y] ^ south[y])) < 0 {
                    mesher.add_quads(UVec3::new(x, y as u32, z));
                }
            }
        }
        mesher.vertex_of_cell = Default::default();
        mesher
    }

    /// Adds a quad around each of the three edges from `point` that the surface crosses.
    fn add_quads(&mut self, point: UVec3) {
        let solids = self.ground;
        let inside = solids.at_grid_point(point) < 0.0;
        for axis in 0..3 {
            if inside != (solids.at_grid_point(point + UVec3::AXES[axis]) < 0.0) {
                let (across, up) = (UVec3::AXES[(axis + 1) % 3], UVec3::AXES[(axis + 2) % 3]);
                let [a, b, c, d] =
                    [point - across - up, point - up, point, point - across].map(|cell| self.vertex(cell));
                self.indices.extend(if inside { [a, b, c, a, c, d] } else { [a, c, b, a, d, c] });
            }
        }
    }

    fn vertex(&mut self, cell: UVec3) -> u32 {
        let slot = cell.y * (CHUNK_CELLS + 1) + cell.x + 1 - self.first_cell.x;
        *self.vertex_of_cell[cell.z as usize % 2][slot as usize].get_or_insert_with(|| {
            self.cells.push(cell);
            self.cells.len() as u32 - 1
        })
    }
}

/// The distances of one column of the grid, from the bottom up.
fn column(solids: &DistanceField, x: u32, z: u32) -> &[i16] {
    let size = solids.size();
    &solids.millimetres()[((z * size.x + x) * size.y) as usize..][..size.y as usize]
}

/// The mean of the points where the surface crosses a cell's edges.
fn surface_point(solids: &DistanceField, cell: UVec3) -> Vec3 {
    let (mut sum, mut count) = (Vec3::ZERO, 0.0);
    let corners: [UVec3; 8] =
        std::array::from_fn(|bits| UVec3::new(bits as u32 & 1, bits as u32 >> 1 & 1, bits as u32 >> 2));
    let distances = corners.map(|corner| solids.at_grid_point(cell + corner));
    for (bits, corner) in corners.into_iter().enumerate() {
        for axis in (0..3).filter(|&axis| corner[axis] == 0) {
            let (from, to) = (distances[bits], distances[bits | 1 << axis]);
            if (from < 0.0) != (to < 0.0) {
                sum += corner.as_vec3() + Vec3::AXES[axis] * from / (from - to);
                count += 1.0;
            }
        }
    }
    solids.position(cell.as_vec3() + sum / count)
}
