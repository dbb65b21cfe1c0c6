//! Draws the chunks of a static mesh that are in view, each at its own level of detail.
//!
//! The chunks that share a level are joined into one list of indices, which is uploaded only when they change. So a
//! whole mesh takes a few draw calls, and goes from near to far.

use crate::view::draw::camera::Frustum;
use crate::view::draw::lod::LodSelector;
use crate::view::gpu::{Gpu, MeshSelection, StaticVertices};
use crate::view::seabed::{Chunk, ChunkedMesh, SEABED_TOLERANCES};

/// At the limit of sight, where fog leaves little contrast, the error may be this many times what it is in clear water.
const FOG_LENIENCE: f32 = 4.0;

pub struct ChunkRenderer {
    vertices: StaticVertices,
    indices: Vec<u32>,
    chunks: Vec<Chunk>,
    /// For each chunk, its level in the selections; `None` if it is out of view.
    selected: Vec<Option<usize>>,
    selections: [MeshSelection; SEABED_TOLERANCES.len()],
    /// Scratch space: chunks by distance, and their joined indices.
    order: Vec<usize>,
    joined: Vec<u32>,
}

impl ChunkRenderer {
    /// `None` if the mesh is empty.
    pub fn new<V>(gpu: &mut Gpu, ChunkedMesh { vertices, indices, chunks }: ChunkedMesh<V>) -> Option<Self> {
        (!vertices.is_empty()).then(|| Self {
            vertices: StaticVertices::new(gpu, &vertices),
            selected: vec![None; chunks.len()],
            indices,
            chunks,
            selections: Default::default(),
            order: Vec::new(),
            joined: Vec::new(),
        })
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.vertices.delete(gpu);
        self.selections.into_iter().for_each(|selection| selection.delete(gpu));
    }

    pub fn draw(&mut self, gpu: &mut Gpu, frustum: &Frustum, lod: LodSelector) {
        let mut has_changed = [false; SEABED_TOLERANCES.len()];
        for (chunk, selected) in self.chunks.iter().zip(&mut self.selected) {
            let level = frustum.intersects_box(chunk.centre, chunk.half_size).then(|| {
                let distance = chunk.distance(frustum.eye);
                lod.level(&SEABED_TOLERANCES, distance * (1.0 + (FOG_LENIENCE - 1.0) * distance / frustum.range))
            });
            if level != *selected {
                [level, std::mem::replace(selected, level)]
                    .into_iter()
                    .flatten()
                    .for_each(|level| has_changed[level] = true);
            }
        }
        for (level, selection) in self.selections.iter_mut().enumerate() {
            if has_changed[level] {
                self.order.clear();
                self.order.extend((0..self.chunks.len()).filter(|&chunk| self.selected[chunk] == Some(level)));
                self.order
                    .sort_unstable_by_key(|&chunk| self.chunks[chunk].centre.distance_squared(frustum.eye) as u32);
                let parts = self.order.iter().map(|&chunk| &self.chunks[chunk].levels[level]);
                self.joined.clear();
                parts.clone().for_each(|part| self.joined.extend_from_slice(&self.indices[part.indices.clone()]));
                selection.select(gpu, &self.joined, parts.map(|part| part.vertex_count).sum());
            }
            selection.draw(gpu, &self.vertices);
        }
    }
}
