//! Static meshes, and stream buffers for data that is uploaded in every frame.

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::Gpu;

/// A stream buffer rotates through this many buffers, since writing to one that the GPU is still reading would stall.
const FRAMES_IN_FLIGHT: usize = 3;

/// An immutable vertex buffer and index buffer.
pub struct GpuMesh {
    vertices: BufferId,
    indices: BufferId,
    vertex_count: usize,
    index_count: usize,
}

impl GpuMesh {
    /// Uploads the vertices and indices.
    pub fn new<V>(gpu: &mut Gpu, vertices: &[V], indices: &[u32]) -> Self {
        let mut send = |kind, source| gpu.gl().new_buffer(kind, BufferUsage::Immutable, source);
        Self {
            vertices: send(BufferType::VertexBuffer, BufferSource::slice(vertices)),
            indices: send(BufferType::IndexBuffer, BufferSource::slice(indices)),
            vertex_count: vertices.len(),
            index_count: indices.len(),
        }
    }

    /// A quad with corners at ±1, as one `Float2` attribute.
    pub fn quad(gpu: &mut Gpu) -> Self {
        Self::new(gpu, &[[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]], &[0, 1, 2, 0, 2, 3])
    }

    /// Draws the mesh with the bound program.
    pub fn draw(&self, gpu: &mut Gpu) {
        gpu.submit(&[self.vertices], self.vertex_count, self.indices, self.index_count, 1);
    }

    /// Draws the mesh once for each of `instances`, which are uploaded through `stream`.
    pub fn draw_instanced<T>(&self, gpu: &mut Gpu, instances: &[T], stream: &mut StreamBuffer) {
        if !instances.is_empty() {
            let buffers = [self.vertices, stream.upload(gpu, BufferType::VertexBuffer, instances)];
            gpu.submit(&buffers, self.vertex_count, self.indices, self.index_count, instances.len());
        }
    }

    /// Frees the GPU's buffers.
    pub fn delete(self, gpu: &mut Gpu) {
        gpu.gl().delete_buffer(self.vertices);
        gpu.gl().delete_buffer(self.indices);
    }
}

/// An immutable vertex buffer, of which [`MeshSelection`]s draw parts.
pub struct StaticVertices(BufferId);

impl StaticVertices {
    pub fn new<V>(gpu: &mut Gpu, vertices: &[V]) -> Self {
        Self(gpu.gl().new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(vertices)))
    }

    pub fn delete(self, gpu: &mut Gpu) {
        gpu.gl().delete_buffer(self.0);
    }
}

/// Triangles of some [`StaticVertices`]. They stay on the GPU until others are selected.
#[derive(Default)]
pub struct MeshSelection {
    stream: StreamBuffer,
    /// The buffer of indices, and the numbers of indices and of distinct vertices in it.
    current: Option<(BufferId, usize, usize)>,
}

impl MeshSelection {
    /// Uploads `indices`, which use `vertex_count` vertices.
    pub fn select(&mut self, gpu: &mut Gpu, indices: &[u32], vertex_count: usize) {
        self.current = (!indices.is_empty())
            .then(|| (self.stream.upload(gpu, BufferType::IndexBuffer, indices), indices.len(), vertex_count));
    }

    /// Draws the triangles with the bound program.
    pub fn draw(&self, gpu: &mut Gpu, vertices: &StaticVertices) {
        if let Some((indices, index_count, vertex_count)) = self.current {
            gpu.submit(&[vertices.0], vertex_count, indices, index_count, 1);
        }
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.stream.delete(gpu);
    }
}

/// The stream buffers of a mesh that is built anew in every frame.
#[derive(Default)]
pub struct DynamicMesh {
    vertices: StreamBuffer,
    indices: StreamBuffer,
}

impl DynamicMesh {
    /// Uploads this frame's triangles, and draws them with the bound program.
    pub fn draw<V>(&mut self, gpu: &mut Gpu, vertices: &[V], indices: &[u32]) {
        if !indices.is_empty() {
            let vertex_buffer = self.vertices.upload(gpu, BufferType::VertexBuffer, vertices);
            let index_buffer = self.indices.upload(gpu, BufferType::IndexBuffer, indices);
            gpu.submit(&[vertex_buffer], vertices.len(), index_buffer, indices.len(), 1);
        }
    }
}

/// A ring of buffers for data that one draw uploads in every frame. The buffers grow as needed.
#[derive(Default)]
pub struct StreamBuffer {
    /// The first buffer is the least recently used.
    buffers: [Option<BufferId>; FRAMES_IN_FLIGHT],
}

impl StreamBuffer {
    /// Frees the GPU's buffers.
    pub fn delete(self, gpu: &mut Gpu) {
        self.buffers.into_iter().flatten().for_each(|buffer| gpu.gl().delete_buffer(buffer));
    }

    fn upload<T>(&mut self, gpu: &mut Gpu, kind: BufferType, items: &[T]) -> BufferId {
        let (gl, slot) = (gpu.gl(), &mut self.buffers[0]);
        let allocation = BufferSource::empty::<T>(items.len().next_power_of_two());
        // The old buffer is deleted last: miniquad's cache would mistake a new buffer that reused its GL name for the
        // old one.
        let outgrown = slot.take_if(|buffer| gl.buffer_size(*buffer) < size_of_val(items));
        let buffer = *slot.get_or_insert_with(|| gl.new_buffer(kind, BufferUsage::Stream, allocation));
        if let Some(outgrown) = outgrown {
            gl.delete_buffer(outgrown);
        }
        gl.buffer_update(buffer, BufferSource::slice(items));
        self.buffers.rotate_left(1);
        buffer
    }
}
