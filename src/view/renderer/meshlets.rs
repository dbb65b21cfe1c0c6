//! Draws every piece of every model in one instanced call, by vertex pulling from a texture.
//!
//! Each piece is cut into meshlets of 32 triangles, whose vertices are stored in the texture. One small mesh that holds
//! only vertex numbers is drawn once for each visible meshlet, and the vertex shader fetches the real vertices.

use glam::{UVec2, Vec3};

use crate::engine::content::ContentError;
use crate::view::draw::mesh_builder::{pack_normal, MeshBuilder, MeshVertex};
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::gpu::{Gpu, GpuMesh, StreamBuffer, Texture, VertexFormat, VertexLayout};

/// The vertices in one meshlet. `mesh.glsl` repeats the row width that follows from these three constants.
const MESHLET_VERTICES: usize = 96;
const TEXELS_PER_VERTEX: usize = 4;
const MESHLETS_PER_ROW: usize = 4;
/// The greatest texture height that every driver supports.
const MAX_ROWS: usize = 2048;

/// The per-instance data of one meshlet, laid out as `mesh.glsl` reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct MeshletInstance {
    instance: MeshInstance,
    /// The texture coordinates at which the meshlet's vertices start, and the size of its piece in metres.
    source: [f32; 3],
}

impl MeshletInstance {
    pub const LAYOUT: VertexLayout = &[
        MeshInstance::LAYOUT[0],
        MeshInstance::LAYOUT[1],
        MeshInstance::LAYOUT[2],
        MeshInstance::LAYOUT[3],
        MeshInstance::LAYOUT[4],
        ("source", VertexFormat::Float3),
    ];
}

pub struct Meshlets {
    pub texture: Texture,
    vertex_ids: GpuMesh,
    /// For each piece, the `source` of each of its meshlets.
    pieces: Vec<Vec<[f32; 3]>>,
    /// Scratch space for one draw's instances, kept so that a frame allocates nothing.
    instances: Vec<MeshletInstance>,
}

impl Meshlets {
    pub fn new(gpu: &mut Gpu, meshes: &[MeshBuilder]) -> Result<Self, ContentError> {
        let count = |mesh: &MeshBuilder| mesh.indices.len().div_ceil(MESHLET_VERTICES);
        let rows = meshes.iter().map(count).sum::<usize>().div_ceil(MESHLETS_PER_ROW).max(1);
        if rows > MAX_ROWS {
            let most = MAX_ROWS * MESHLETS_PER_ROW * MESHLET_VERTICES / 3;
            return Err(ContentError::in_file("models", format!("together they may have {most} triangles at most")));
        }
        let (mut texels, mut pieces) = (Vec::new(), Vec::new());
        for mesh in meshes {
            let size =
                mesh.vertices.iter().map(|vertex| Vec3::from(vertex.position).abs().max_element()).fold(1e-3, f32::max);
            let first = texels.len() / (MESHLET_VERTICES * TEXELS_PER_VERTEX);
            pieces.push(Vec::from_iter((first..first + count(mesh)).map(|meshlet| {
                [
                    (meshlet % MESHLETS_PER_ROW) as f32 / MESHLETS_PER_ROW as f32,
                    ((meshlet / MESHLETS_PER_ROW) as f32 + 0.5) / rows as f32,
                    size,
                ]
            })));
            texels.extend(mesh.indices.iter().flat_map(|&index| pack_vertex(&mesh.vertices[index as usize], size)));
            // Pads the last meshlet with identical vertices, whose triangles are degenerate.
            texels.resize(texels.len().next_multiple_of(MESHLET_VERTICES * TEXELS_PER_VERTEX), [0; 4]);
        }
        let size = UVec2::new((MESHLETS_PER_ROW * MESHLET_VERTICES * TEXELS_PER_VERTEX) as u32, rows as u32);
        texels.resize(size.element_product() as usize, [0; 4]);
        let numbers = Vec::from_iter(0..MESHLET_VERTICES as u32);
        let vertex_ids = GpuMesh::new(gpu, &Vec::from_iter(numbers.iter().map(|&number| number as f32)), &numbers);
        Ok(Self { texture: Texture::lookup_table(gpu, size, &texels), vertex_ids, pieces, instances: Vec::new() })
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.texture.delete(gpu);
        self.vertex_ids.delete(gpu);
    }

    /// Draws all of `visible` in one call. Each entry is an index into the meshes given to `new`, and an instance.
    pub fn draw(&mut self, gpu: &mut Gpu, visible: &[(usize, MeshInstance)], stream: &mut StreamBuffer) {
        self.instances.clear();
        for &(piece, instance) in visible {
            self.instances.extend(self.pieces[piece].iter().map(|&source| MeshletInstance { instance, source }));
        }
        self.vertex_ids.draw_instanced(gpu, &self.instances, stream);
    }
}

/// Quantises a vertex: 16 bits for each coordinate, as a fraction of the piece's `size`, and 8 bits for every other
/// value.
fn pack_vertex(vertex: &MeshVertex, size: f32) -> [[u8; 4]; TEXELS_PER_VERTEX] {
    let [x, y, z] = vertex.position.map(|metres| (((metres / size + 1.0) * 32_767.0).round() as u16).to_be_bytes());
    let [across, up, back, _] = pack_normal(Vec3::from(vertex.normal).normalize_or_zero());
    let [glow, gloss, wear, _] = vertex.material;
    [[x[0], x[1], y[0], y[1]], [z[0], z[1], glow, gloss], [across, up, back, wear], vertex.color]
}
