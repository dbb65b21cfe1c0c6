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
#[derive(Clone, Copy, Default)]
struct Collapse {
    into: u32,
    error: f32,
}

/// Frees each input as soon as it can, since this is the peak of the game's memory.
pub(super) fn simplify(terrain: TerrainMesh, level: &Level) -> ChunkedMesh<TerrainVertex> {
    let collapses = cluster(&terrain, level);
    let TerrainMesh { vertices, cells, chunks } = terrain;
    let simplify_chunk = move |mut triangles: Vec<u32>| -> ChunkTriangles {
        SEABED_TOLERANCES.map(|tolerance| {
            let collapsed = |index: u32| {
                let is_shared = borders(cells[index as usize]) != 0;
                let tolerance = if is_shared { SEABED_TOLERANCES[0] } else { tolerance };
                let sizes = collapses[index as usize].iter();
                sizes.take_while(|collapse| collapse.error <= tolerance).last().map_or(index, |collapse| collapse.into)
            };
            let moved = triangles.chunks_exact(3).map(|corners| [0, 1, 2].map(|corner| collapsed(corners[corner])));
            triangles = moved.filter(|[a, b, c]| a != b && b != c && c != a).flatten().collect();
            triangles.clone()
        })
    };
    let chunks = chunks.into_par_iter().map(simplify_chunk).collect();
    ChunkedMesh::new(&vertices, TerrainVertex::position, chunks)
}

/// A bit for each of X and Z, if the cell is shared with the next chunk that way.
fn borders(cell: UVec3) -> u64 {
    u64::from(cell.x % CHUNK_CELLS == CHUNK_CELLS - 1) | u64::from(cell.z % CHUNK_CELLS == CHUNK_CELLS - 1) << 1
}

/// For each vertex, the collapse of each cube that holds it, from its own cell up. A larger cube's error is no less.
fn cluster(terrain: &TerrainMesh, level: &Level) -> Vec<[Collapse; DEPTH + 1]> {
    // Sorting by Morton code puts each cube's vertices side by side. The class keeps borders and the skirt apart.
    let key = |cell: UVec3| {
        let class = borders(cell) << 1 | u64::from(TerrainMesh::is_skirt(cell, level));
        let cube = (cell >> DEPTH as u32).as_u64vec3();
        let octants = (0..DEPTH as u32).rev().map(|bit| cell >> bit & 1).map(|it| it.x << 2 | it.y << 1 | it.z);
        octants.fold(class << 48 | cube.z << 32 | cube.x << 16 | cube.y, |key, octant| key << 3 | u64::from(octant))
    };
    let mut order = Vec::from_iter(terrain.cells.iter().zip(0..).map(|(&cell, index)| (key(cell), index)));
    order.par_sort_unstable();

    let mut collapses = vec![[Collapse::default(); DEPTH + 1]; order.len()];
    for depth in 0..=DEPTH {
        for cube in order.chunk_by(|first, second| first.0 >> (3 * depth) == second.0 >> (3 * depth)) {
            let members = || cube.iter().map(|&(_, index)| index as usize);
            let mut collapse = Collapse { into: cube[0].1, error: 0.0 };
            if depth > 0 {
                collapse = collapse_of(members, &terrain.vertices, level);
                collapse.error =
                    members().map(|index| collapses[index][depth - 1].error).fold(collapse.error, f32::max);
            }
            members().for_each(|index| collapses[index][depth] = collapse);
        }
    }
    collapses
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
