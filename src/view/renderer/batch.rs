//! Instanced drawing of one mesh.

use crate::view::draw::mesh_builder::MeshBuilder;
use crate::view::gpu::{Gpu, GpuMesh, StreamBuffer};

/// A mesh, and the stream buffer for its instances.
pub struct InstanceBatch {
    mesh: GpuMesh,
    stream: StreamBuffer,
}

impl InstanceBatch {
    pub fn new(mesh: GpuMesh) -> Self {
        Self { mesh, stream: StreamBuffer::default() }
    }

    pub fn from_mesh(gpu: &mut Gpu, mesh: &MeshBuilder) -> Self {
        Self::new(mesh.upload(gpu))
    }

    pub fn draw<T>(&mut self, gpu: &mut Gpu, instances: &[T]) {
        self.mesh.draw_instanced(gpu, instances, &mut self.stream);
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.mesh.delete(gpu);
        self.stream.delete(gpu);
    }
}
