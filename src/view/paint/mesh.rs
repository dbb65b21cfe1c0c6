//! The triangles of one frame.

use glam::Vec2;

use super::atlas::SOLID_TEXEL;
use super::Rect;

/// One corner of a triangle, as the shader reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Vertex {
    position_px: [f32; 2],
    texel: [f32; 2],
    /// Premultiplied by alpha.
    color: [u8; 4],
}

#[derive(Default)]
pub(super) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    /// The index that the next vertex will get.
    pub fn next_index(&self) -> u32 {
        self.vertices.len() as u32
    }

    /// Adds a vertex of plain colour.
    pub fn vertex(&mut self, position_px: Vec2, color: [u8; 4]) {
        self.vertices.push(Vertex { position_px: position_px.to_array(), texel: SOLID_TEXEL, color });
    }

    /// Joins four vertices, given in order round the edge.
    pub fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }

    /// Adds a piece of the atlas, one texel to a pixel.
    pub fn sprite(&mut self, corner_px: Vec2, texels: Rect, color: [u8; 4]) {
        let first = self.next_index();
        for (across, down) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
            let texel = texels.at(across, down);
            let position_px = (corner_px + texel - texels.min).to_array();
            self.vertices.push(Vertex { position_px, texel: texel.to_array(), color });
        }
        self.quad([first, first + 1, first + 2, first + 3]);
    }

    pub fn append_faded(&mut self, other: &Mesh, opacity: f32) {
        let first = self.next_index();
        let fade = |channel: u8| (f32::from(channel) * opacity) as u8;
        self.vertices.extend(other.vertices.iter().map(|&vertex| Vertex { color: vertex.color.map(fade), ..vertex }));
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }
}
