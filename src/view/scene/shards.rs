//! Draws every piece of every model in one call, however many kinds are in view.
//!
//! The pieces are cut into shards of a few triangles, which lie in a texture. One small mesh of numbered corners is
//! drawn once for each shard in the picture, and its vertex shader looks the real corners up.

use glam::{UVec2, Vec3};

use crate::engine::content::Fault;
use crate::view::gpu::{Gpu, Layout, Mesh, Stream, Texture, VertexFormat};
use crate::view::prop::Prop;
use crate::view::sculpt::{pack_normal, Sculpt, Vertex};

/// `prop.glsl` has these numbers too.
const CORNERS: usize = 96;
const TEXELS_PER_CORNER: usize = 4;
const SHARDS_PER_ROW: usize = 4;
/// Every driver takes a texture this high.
const MAX_ROWS: usize = 2048;

/// One shard in the picture, as the GPU reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shard {
    prop: Prop,
    /// Where it starts in the texture, across and down from 0 to 1, and its piece's size in metres.
    source: [f32; 3],
}

impl Shard {
    pub const LAYOUT: Layout = &[
        Prop::LAYOUT[0],
        Prop::LAYOUT[1],
        Prop::LAYOUT[2],
        Prop::LAYOUT[3],
        Prop::LAYOUT[4],
        ("source", VertexFormat::Float3),
    ];
}

pub struct Shards {
    pub texture: Texture,
    corners: Mesh,
    /// For each piece, the source of each of its shards.
    pieces: Vec<Vec<[f32; 3]>>,
    /// One draw's instances. It is kept for its memory.
    chosen: Vec<Shard>,
}

impl Shards {
    pub fn new(gpu: &mut Gpu, shapes: &[Sculpt]) -> Result<Self, Fault> {
        let count = |shape: &Sculpt| shape.indices.len().div_ceil(CORNERS);
        let rows = shapes.iter().map(count).sum::<usize>().div_ceil(SHARDS_PER_ROW).max(1);
        if rows > MAX_ROWS {
            let most = MAX_ROWS * SHARDS_PER_ROW * CORNERS / 3;
            return Err(Fault::in_file("models", format!("together they may have {most} triangles at most")));
        }
        let (mut texels, mut pieces) = (Vec::new(), Vec::new());
        for shape in shapes {
            let size = shape
                .vertices
                .iter()
                .map(|vertex| Vec3::from(vertex.position).abs().max_element())
                .fold(1e-3, f32::max);
            let first = texels.len() / (CORNERS * TEXELS_PER_CORNER);
            pieces.push(Vec::from_iter((first..first + count(shape)).map(|shard| {
                [
                    (shard % SHARDS_PER_ROW) as f32 / SHARDS_PER_ROW as f32,
                    ((shard / SHARDS_PER_ROW) as f32 + 0.5) / rows as f32,
                    size,
                ]
            })));
            texels.extend(shape.indices.iter().flat_map(|&index| pack(&shape.vertices[index as usize], size)));
            // The spare corners are all in one place, so their triangles cover nothing.
            texels.resize(texels.len().next_multiple_of(CORNERS * TEXELS_PER_CORNER), [0; 4]);
        }
        let size = UVec2::new((SHARDS_PER_ROW * CORNERS * TEXELS_PER_CORNER) as u32, rows as u32);
        texels.resize(size.element_product() as usize, [0; 4]);
        let numbers = Vec::from_iter(0..CORNERS as u32);
        let corners = Mesh::new(gpu, &Vec::from_iter(numbers.iter().map(|&number| number as f32)), &numbers);
        Ok(Self { texture: Texture::table(gpu, size, &texels), corners, pieces, chosen: Vec::new() })
    }

    pub fn delete(self, gpu: &mut Gpu) {
        self.texture.delete(gpu);
        self.corners.delete(gpu);
    }

    /// Draws each piece where its prop says.
    pub fn draw(&mut self, gpu: &mut Gpu, placed: &[(usize, Prop)], stream: &mut Stream) {
        self.chosen.clear();
        for &(piece, prop) in placed {
            self.chosen.extend(self.pieces[piece].iter().map(|&source| Shard { prop, source }));
        }
        gpu.draw_each(&self.corners, &self.chosen, stream);
    }
}

/// Sixteen bits for each coordinate, as a share of the piece's `size`, and eight for all else.
fn pack(vertex: &Vertex, size: f32) -> [[u8; 4]; TEXELS_PER_CORNER] {
    let [x, y, z] = vertex.position.map(|metres| (((metres / size + 1.0) * 32_767.0).round() as u16).to_be_bytes());
    let [across, up, back, _] = pack_normal(Vec3::from(vertex.normal).normalize_or_zero());
    let [glow, gloss, wear, _] = vertex.traits;
    [[x[0], x[1], y[0], y[1]], [z[0], z[1], glow, gloss], [across, up, back, wear], vertex.color]
}
