//! A static mesh in chunks, each of which is culled as one and has its own levels of detail.

use std::ops::Range;

use glam::Vec3;

/// The error of each level of detail, in metres. A blur of the baked lighting counts as an error too.
pub const SEABED_TOLERANCES: [f32; 5] = [0.012, 0.04, 0.11, 0.3, 0.8];

/// A chunk's triangles at each level of detail, as indices into the vertices that all chunks share.
pub(super) type ChunkTriangles = [Vec<u32>; SEABED_TOLERANCES.len()];

pub struct ChunkedMesh<V> {
    /// Each level of each chunk has its own, side by side: a phone's GPU shades vertices in runs, used or not.
    pub vertices: Vec<V>,
    /// Three indices for each triangle.
    pub indices: Vec<u32>,
    pub chunks: Vec<Chunk>,
}

pub struct Chunk {
    /// The bounding box.
    pub centre: Vec3,
    pub half_size: Vec3,
    pub levels: [ChunkLevel; SEABED_TOLERANCES.len()],
}

#[derive(Default)]
pub struct ChunkLevel {
    /// The range in [`ChunkedMesh::indices`].
    pub indices: Range<usize>,
    pub vertex_count: usize,
}

impl Chunk {
    /// From `point` to the bounding box, in metres.
    pub fn distance(&self, point: Vec3) -> f32 {
        ((point - self.centre).abs() - self.half_size).max(Vec3::ZERO).length()
    }
}

impl<V: Copy> ChunkedMesh<V> {
    pub(super) fn new(source: &[V], position: fn(&V) -> Vec3, mut chunks: Vec<ChunkTriangles>) -> Self {
        let bounded = |levels: &ChunkTriangles| {
            let corners = levels[0].iter().map(|&index| position(&source[index as usize]));
            let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
            Chunk { centre: low.midpoint(high), half_size: (high - low) / 2.0, levels: Default::default() }
        };
        chunks.retain(|levels| !levels[0].is_empty());
        let indices: Vec<u32> = Vec::with_capacity(chunks.iter().flatten().map(Vec::len).sum());
        // Most meshes have fewer vertices than triangles, and memory that is never written costs nothing.
        let vertices = Vec::with_capacity(indices.capacity() / 3);
        let mut mesh = Self { vertices, indices, chunks: chunks.iter().map(bounded).collect() };
        // One more than the index of each source vertex's latest copy.
        let mut copy_ends = vec![0; source.len()];
        for level in 0..SEABED_TOLERANCES.len() {
            for (chunk, triangles) in mesh.chunks.iter_mut().zip(&mut chunks) {
                let (first_vertex, first_index) = (mesh.vertices.len(), mesh.indices.len());
                mesh.indices.extend(std::mem::take(&mut triangles[level]).into_iter().map(|index| {
                    let copy_end = &mut copy_ends[index as usize];
                    if *copy_end as usize <= first_vertex {
                        mesh.vertices.push(source[index as usize]);
                        *copy_end = mesh.vertices.len() as u32;
                    }
                    *copy_end - 1
                }));
                let vertex_count = mesh.vertices.len() - first_vertex;
                chunk.levels[level] = ChunkLevel { indices: first_index..mesh.indices.len(), vertex_count };
            }
        }
        mesh
    }
}
