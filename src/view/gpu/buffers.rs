//! Triangles that stay on the GPU, and data that is sent anew in every frame.

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::Gpu;

/// Writing to a buffer that the GPU is still reading would stall, so frames take turns.
const FRAMES_IN_FLIGHT: usize = 3;

/// Triangles that never change.
pub struct Mesh {
    pub(super) vertices: BufferId,
    pub(super) indices: BufferId,
    pub(super) index_count: usize,
}

impl Mesh {
    /// Sends them to the GPU.
    pub fn new<V>(gpu: &mut Gpu, vertices: &[V], indices: &[u32]) -> Self {
        let mut send = |kind, source| gpu.gl().new_buffer(kind, BufferUsage::Immutable, source);
        Self {
            vertices: send(BufferType::VertexBuffer, BufferSource::slice(vertices)),
            indices: send(BufferType::IndexBuffer, BufferSource::slice(indices)),
            index_count: indices.len(),
        }
    }

    /// A square with corners at ±1, as one `Float2` attribute.
    pub fn square(gpu: &mut Gpu) -> Self {
        Self::new(gpu, &[[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]], &[0, 1, 2, 0, 2, 3])
    }

    /// Gives its memory back.
    pub fn delete(self, gpu: &mut Gpu) {
        gpu.gl().delete_buffer(self.vertices);
        gpu.gl().delete_buffer(self.indices);
    }
}

/// Room on the GPU for one draw's data in each frame. It grows as needed.
#[derive(Default)]
pub struct Stream {
    /// The first has rested longest.
    buffers: [Option<BufferId>; FRAMES_IN_FLIGHT],
}

impl Stream {
    /// Gives its memory back.
    pub fn delete(self, gpu: &mut Gpu) {
        self.buffers.into_iter().flatten().for_each(|buffer| gpu.gl().delete_buffer(buffer));
    }

    pub(super) fn send_vertices<T>(&mut self, gpu: &mut Gpu, items: &[T]) -> BufferId {
        self.send(gpu, BufferType::VertexBuffer, items)
    }

    pub(super) fn send_indices(&mut self, gpu: &mut Gpu, items: &[u32]) -> BufferId {
        self.send(gpu, BufferType::IndexBuffer, items)
    }

    fn send<T>(&mut self, gpu: &mut Gpu, kind: BufferType, items: &[T]) -> BufferId {
        let (gl, slot) = (gpu.gl(), &mut self.buffers[0]);
        let room = BufferSource::empty::<T>(items.len().next_power_of_two());
        // The old buffer goes last: a new one with its name would be mistaken for it by miniquad's cache.
        let outgrown = slot.take_if(|buffer| gl.buffer_size(*buffer) < size_of_val(items));
        let buffer = *slot.get_or_insert_with(|| gl.new_buffer(kind, BufferUsage::Stream, room));
        outgrown.into_iter().for_each(|small| gl.delete_buffer(small));
        gl.buffer_update(buffer, BufferSource::slice(items));
        self.buffers.rotate_left(1);
        buffer
    }
}
