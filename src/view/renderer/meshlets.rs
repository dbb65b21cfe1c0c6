//! Draws the pieces of every model in one instanced call, by vertex pulling from a texture.
//!
//! Each level of detail of a piece is cut into meshlets of 8 quads, whose vertices are stored in the texture. One
//! small mesh that holds only vertex numbers is drawn once for each visible meshlet, and the vertex shader fetches the
//! real vertices. Two triangles that share an edge make a quad, and so cost four vertices and not six.

use std::ops::Range;

use glam::{UVec2, Vec3};

use super::batch::InstanceBatch;
use crate::engine::content::ContentError;
use crate::view::art::models::{Models, MODEL_TOLERANCES};
use crate::view::draw::camera::Frustum;
use crate::view::draw::lod::LodSelector;
use crate::view::draw::mesh_builder::{pack_normal, to_byte, MeshBuilder, MeshVertex};
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::gpu::{Gpu, GpuMesh, Texture, VertexFormat, VertexLayout};

/// The vertices in one meshlet. `entity.glsl` repeats the row width that follows from these three constants.
const MESHLET_VERTICES: usize = 32;
const TEXELS_PER_VERTEX: usize = 4;
const MESHLETS_PER_ROW: usize = 16;
const MESHLET_TEXELS: usize = MESHLET_VERTICES * TEXELS_PER_VERTEX;
/// Every driver supports a texture of 2,048 rows.
const MAX_MESHLETS: usize = 2048 * MESHLETS_PER_ROW;
/// At the visibilities between these, `entity.glsl` draws some of a piece and not all.
const DISSOLVING: Range<f32> = 0.095..0.98;

/// The per-instance data of one meshlet, laid out as `entity.glsl` reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct MeshletInstance {
    /// The texture coordinates at which the meshlet's vertices start, the size of its piece in metres, and the flash.
    source: [f32; 4],
    transform_rows: [[f32; 4]; 3],
    /// The tint, and the cloth's three bytes as one whole number.
    tint: [f32; 4],
    /// Sunlight, ambient light, visibility and standout.
    state: [u8; 4],
}

impl MeshletInstance {
    pub const LAYOUT: VertexLayout = &[
        ("source", VertexFormat::Float4),
        ("row_x", VertexFormat::Float4),
        ("row_y", VertexFormat::Float4),
        ("row_z", VertexFormat::Float4),
        ("tint", VertexFormat::Float4),
        ("state", VertexFormat::Byte4),
    ];
}

/// The texture of vertices, and where each piece is in it.
pub struct Meshlets {
    pub texture: Texture,
    rows: usize,
    pieces: Vec<PieceMeshlets>,
}

struct PieceMeshlets {
    /// The bounding sphere, in model space.
    centre: Vec3,
    radius: f32,
    /// The greatest coordinate at any level of detail, in metres.
    size: f32,
    /// The meshlets of each level of detail.
    levels: [Range<usize>; MODEL_TOLERANCES.len()],
}

impl Meshlets {
    pub fn new(gpu: &mut Gpu, models: &Models) -> Result<Self, ContentError> {
        let (mut texels, pieces) = pack(models)?;
        let rows = texels.len().div_ceil(MESHLETS_PER_ROW * MESHLET_TEXELS).max(1);
        let size = UVec2::new((MESHLETS_PER_ROW * MESHLET_TEXELS) as u32, rows as u32);
        texels.resize(size.element_product() as usize, [0; 4]);
        Ok(Self { texture: Texture::lookup_table(gpu, size, &texels), rows, pieces })
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.texture.delete(gpu);
    }
}

/// The meshlets that one frame draws of the world, or of the view model.
pub struct MeshletLists {
    /// Those that are whole, and those that are dissolving.
    lists: [(InstanceBatch, Vec<MeshletInstance>); 2],
}

impl MeshletLists {
    pub fn new(gpu: &mut Gpu) -> Self {
        let vertex_ids = Vec::from_iter((0..MESHLET_VERTICES).map(|number| number as f32));
        let indices = Vec::from_iter(
            (0..MESHLET_VERTICES as u32).step_by(4).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| quad + at)),
        );
        Self { lists: [(); 2].map(|()| (InstanceBatch::new(GpuMesh::new(gpu, &vertex_ids, &indices)), Vec::new())) }
    }

    /// Lists those of `pieces` that show. Each is an index into `Models::meshes`, and an instance.
    pub fn fill(&mut self, meshlets: &Meshlets, pieces: &[(usize, MeshInstance)], frustum: &Frustum, lod: LodSelector) {
        self.lists.iter_mut().for_each(|(_, list)| list.clear());
        for (piece, instance) in pieces.iter().filter(|(_, instance)| instance.visibility >= DISSOLVING.start) {
            let (piece, transform) = (&meshlets.pieces[*piece], instance.transform());
            let axes = [transform.x_axis, transform.y_axis, transform.z_axis];
            let scale = axes.into_iter().map(|axis| axis.length_squared()).fold(1e-6, f32::max).sqrt();
            let (centre, radius) = (transform.transform_point3(piece.centre), piece.radius * scale);
            if !frustum.intersects_sphere(centre, radius) {
                continue;
            }
            let level = lod.level(&MODEL_TOLERANCES, (centre.distance(frustum.eye) - radius) / scale);
            let MeshInstance {
                transform_rows,
                tint: [red, green, blue],
                cloth,
                standout,
                sun,
                ambient,
                visibility,
                flash,
            } = *instance;
            let tint = [red, green, blue, u32::from_be_bytes([0, cloth[0], cloth[1], cloth[2]]) as f32];
            let state = [sun, ambient, visibility, standout].map(to_byte);
            self.lists[usize::from(DISSOLVING.contains(&visibility))].1.extend(piece.levels[level].clone().map(
                |meshlet| {
                    let across = (meshlet % MESHLETS_PER_ROW) as f32 / MESHLETS_PER_ROW as f32;
                    let down = ((meshlet / MESHLETS_PER_ROW) as f32 + 0.5) / meshlets.rows as f32;
                    MeshletInstance { source: [across, down, piece.size, flash], transform_rows, tint, state }
                },
            ));
        }
    }

    /// Draws the whole pieces, or the dissolving ones, in one call. If there are any, `bind` first binds their program.
    pub fn draw(&mut self, gpu: &mut Gpu, dissolving: bool, bind: impl FnOnce(&mut Gpu)) {
        let (batch, list) = &mut self.lists[usize::from(dissolving)];
        if !list.is_empty() {
            bind(gpu);
            batch.draw(gpu, list);
        }
    }
}

/// The texels of every piece. A coarse level of detail that no longer fits is replaced by the one before it.
fn pack(models: &Models) -> Result<(Vec<[u8; 4]>, Vec<PieceMeshlets>), ContentError> {
    let mut texels = Vec::new();
    let mut append = |mesh: &MeshBuilder, size: f32| {
        let first = texels.len() / MESHLET_TEXELS;
        let quads = quads(mesh, size);
        let end = Some(first + (quads.len() * 4).div_ceil(MESHLET_VERTICES)).filter(|&end| end <= MAX_MESHLETS)?;
        texels.extend(quads.into_iter().flatten().flatten());
        // Pads the last meshlet with identical vertices, whose triangles are degenerate.
        texels.resize(end * MESHLET_TEXELS, [0; 4]);
        Some(first..end)
    };
    let (mut pieces, meshes) = (Vec::new(), models.build_levels_of_detail());
    for (levels, &(centre, half)) in meshes.iter().zip(&models.bounds) {
        let vertices = levels.iter().flat_map(|mesh| &mesh.vertices);
        let size = vertices.map(|vertex| Vec3::from(vertex.position).abs().max_element()).fold(1e-3, f32::max);
        let finest = append(&levels[0], size)
            .ok_or_else(|| ContentError::in_file("models", "together they have too many pieces and triangles"))?;
        pieces.push(PieceMeshlets {
            centre,
            radius: half.length(),
            size,
            levels: std::array::from_fn(|_| finest.clone()),
        });
    }
    for (piece, levels) in pieces.iter_mut().zip(&meshes) {
        for (before, mesh) in levels[1..].iter().enumerate() {
            piece.levels[before + 1] = append(mesh, piece.size).unwrap_or_else(|| piece.levels[before].clone());
        }
    }
    Ok((texels, pieces))
}

type PackedVertex = [[u8; 4]; TEXELS_PER_VERTEX];

/// A mesh's triangles in pairs. One that shares no edge with the next has its last corner twice.
fn quads(mesh: &MeshBuilder, size: f32) -> Vec<[PackedVertex; 4]> {
    let pack = |triangle: &[u32; 3]| triangle.map(|index| pack_vertex(&mesh.vertices[index as usize], size));
    let (mut triangles, mut quads) = (mesh.indices.as_chunks().0.iter().map(pack).peekable(), Vec::new());
    let rotations = |[a, b, c]: [PackedVertex; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    while let Some(first) = triangles.next() {
        let joined = triangles.peek().and_then(|&second| {
            let mut pairs =
                rotations(first).into_iter().flat_map(|first| rotations(second).map(|second| (first, second)));
            pairs.find_map(|([a, b, c], [d, e, f])| (a == d && c == e).then_some([a, b, c, f]))
        });
        triangles.next_if(|_| joined.is_some());
        quads.push(joined.unwrap_or([first[0], first[1], first[2], first[2]]));
    }
    quads
}

/// Quantises a vertex: 16 bits for each coordinate, as a fraction of the piece's `size`; 4 each for gloss and growth; 7
/// for dye and 1 for cloth; and 8 for every other value.
fn pack_vertex(vertex: &MeshVertex, size: f32) -> PackedVertex {
    let [x, y, z] = vertex.position.map(|metres| (((metres / size + 1.0) * 32_767.0).round() as u16).to_be_bytes());
    let [across, up, back, _] = pack_normal(Vec3::from(vertex.normal).normalize_or_zero());
    let ([glow, gloss, wear, marks], [red, green, blue, dye]) = (vertex.material, vertex.color);
    let (finish, dye) = (marks & 0xf0 | gloss >> 4, marks << 7 | dye >> 1);
    [[x[0], x[1], y[0], y[1]], [z[0], z[1], glow, finish], [across, up, back, wear], [red, green, blue, dye]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::draw::mesh_builder::Material;

    #[test]
    fn quads_hold_every_triangle_once_and_with_its_winding() {
        let ball = MeshBuilder::sphere(5, 7, |out| (out, Material::matte(Vec3::ONE)));
        let sorted = |triangles: Vec<[PackedVertex; 3]>| {
            let mut least =
                Vec::from_iter(triangles.into_iter().map(|[a, b, c]| [a, b, c].min([b, c, a]).min([c, a, b])));
            // A triangle with a corner twice covers nothing.
            least.retain(|[a, b, c]| a != b && b != c && c != a);
            least.sort_unstable();
            least
        };
        for mesh in [ball.clone(), ball.clone().flat_shaded()] {
            let pack = |triangle: &[u32; 3]| triangle.map(|index| pack_vertex(&mesh.vertices[index as usize], 1.0));
            let halves = quads(&mesh, 1.0).into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
            assert!(sorted(halves.collect()) == sorted(mesh.indices.as_chunks().0.iter().map(pack).collect()));
        }
        assert!(quads(&ball, 1.0).len() * 5 < ball.indices.len(), "most triangles are paired");
    }
}
