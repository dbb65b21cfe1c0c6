//! Levels of detail for the terrain, by clustering its vertices in an octree.
//!
//! The vertices in a cube of cells collapse into the one nearest their middle, if that moves the surface and its baked
//! lighting by less than the level's tolerance. So open sand gets large triangles, and edges and shadows keep small
//! ones. Vertices that two chunks share collapse alike at every level, so no crack opens between different levels.

use glam::{UVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::chunked_mesh::{ChunkTriangles, ChunkedMesh, SEABED_TOLERANCES};
use super::terrain::{TerrainMesh, TerrainVertex, CHUNK_CELLS};
use crate::game::level::Level;

/// The largest cluster is 2³ cells wide, which divides a chunk.
const DEPTH: usize = 3;
/// The error, for each metre, of a blur from full light to none.
const SHADING_WEIGHT: f32 = 0.3;

/// The vertex that stands for a cluster, and how far the cluster strays from it, in metres.
struct Collapse {
    into: u32,
    error: f32,
}

/// Frees each input as soon as it can, since this is the peak of the game's memory.
pub(super) fn simplify(terrain: TerrainMesh, level: &Level) -> ChunkedMesh<TerrainVertex> {
    let stand_ins = cluster(&terrain, level);
    let TerrainMesh { vertices, cells, chunks } = terrain;
    drop(cells);
    let simplify_chunk = move |finest: Vec<u32>| {
        let mut levels = ChunkTriangles::default();
        for level in 0..levels.len() {
            let finer = if level == 0 { &finest } else { &levels[level - 1] };
            let (stand_in, mut kept) = (|index: u32| stand_ins[index as usize][level], Vec::with_capacity(finer.len()));
            for corners in finer.chunks_exact(3) {
                let (a, b, c) = (stand_in(corners[0]), stand_in(corners[1]), stand_in(corners[2]));
                if a != b && b != c && c != a {
                    kept.extend([a, b, c]);
                }
            }
            kept.shrink_to_fit();
            levels[level] = kept;
        }
        levels
    };
    let chunks = chunks.into_par_iter().map(simplify_chunk).collect();
    ChunkedMesh::new(&vertices, TerrainVertex::position, chunks)
}

/// A bit for each of X and Z, if the cell is shared with the next chunk that way.
fn borders(cell: UVec3) -> u64 {
    u64::from(cell.x % CHUNK_CELLS == CHUNK_CELLS - 1) | u64::from(cell.z % CHUNK_CELLS == CHUNK_CELLS - 1) << 1
}

/// For each vertex, the one that stands in for it at each level of detail.
fn cluster(terrain: &TerrainMesh, level: &Level) -> Vec<[u32; SEABED_TOLERANCES.len()]> {
    // Sorting by Morton code puts each cube's vertices side by side. The class keeps borders and the skirt apart.
    let key = |cell: UVec3| {
        let class = borders(cell) << 1 | u64::from(TerrainMesh::is_skirt(cell, level));
        let cube = (cell >> DEPTH as u32).as_u64vec3();
        let octants = (0..DEPTH as u32).rev().map(|bit| cell >> bit & 1).map(|it| it.x << 2 | it.y << 1 | it.z);
        octants.fold(class << 48 | cube.z << 32 | cube.x << 16 | cube.y, |key, octant| key << 3 | u64::from(octant))
    };
    let mut order = Vec::from_iter(terrain.cells.iter().zip(0..).map(|(&cell, index)| (key(cell), index)));
    order.par_sort_unstable();

    let mut stand_ins = vec![[0; SEABED_TOLERANCES.len()]; order.len()];
    // Of the largest cube so far round each vertex. A larger cube's error is no less.
    let mut errors = vec![0.0_f32; order.len()];
    for depth in 0..=DEPTH {
        for cube in order.chunk_by(|first, second| first.0 >> (3 * depth) == second.0 >> (3 * depth)) {
            let members = || cube.iter().map(|&(_, index)| index as usize);
            let is_shared = borders(terrain.cells[cube[0].1 as usize]) != 0;
            let tolerances =
                if is_shared { [SEABED_TOLERANCES[0]; SEABED_TOLERANCES.len()] } else { SEABED_TOLERANCES };
            let mut collapse =
                Collapse { into: cube[0].1, error: members().map(|index| errors[index]).fold(0.0, f32::max) };
            if depth > 0 && collapse.error <= tolerances[tolerances.len() - 1] {
                let own = collapse_of(members, &terrain.vertices, level);
                collapse = Collapse { into: own.into, error: own.error.max(collapse.error) };
            }
            let first_level = tolerances.partition_point(|&tolerance| tolerance < collapse.error);
            for index in members() {
                errors[index] = collapse.error;
                stand_ins[index][first_level..].fill(collapse.into);
            }
        }
    }
    stand_ins
}

fn collapse_of<I: Iterator<Item = usize>>(
    members: impl Fn() -> I,
    vertices: &[TerrainVertex],
    level: &Level,
) -> Collapse {
    let middle = members().map(|index| vertices[index].position()).sum::<Vec3>() / members().count() as f32;
    // The bits of a positive float sort as it does.
    let into =
        members().min_by_key(|&index| vertices[index].position().distance_squared(middle).to_bits()).unwrap_or(0);
    let (kept, normal) = (&vertices[into], vertices[into].normal());
    let error = |vertex: &TerrainVertex| {
        let (offset, contrast) = (vertex.position() - kept.position(), vertex.contrast(kept));
        // The triangles between clusters follow a curve about twice as well as the tangent plane does.
        (offset.dot(normal).abs() / 2.0).max(offset.length() * contrast * contrast.sqrt() * SHADING_WEIGHT)
    };
    // Nobody gets near what lies beyond the boundary.
    let lenience = 1.0 + (middle.xz().length() - level.boundary()).max(0.0) * 0.5;
    Collapse { into: into as u32, error: members().map(|index| error(&vertices[index])).fold(0.0, f32::max) / lenience }
}
