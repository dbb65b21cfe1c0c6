//! The painter's triangle mesh for one frame, with vertical clipping.

use std::array::from_fn;

use glam::{Vec2, Vec3};

use super::atlas::SOLID_TEXEL;
use super::Rect;

/// One corner of a triangle, as the shader reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct PaintVertex {
    position_px: [f32; 2],
    texel: [f32; 2],
    /// Premultiplied by alpha.
    color: [u8; 4],
}

impl PaintVertex {
    /// The interpolated vertex between this one and `other` that lies at the height `y_px`.
    fn lerp_to_height(self, other: Self, y_px: f32) -> Self {
        let share = (y_px - self.position_px[1]) / (other.position_px[1] - self.position_px[1]);
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self {
            position_px: [mix(self.position_px[0], other.position_px[0]), y_px],
            texel: from_fn(|axis| mix(self.texel[axis], other.texel[axis])),
            color: from_fn(|channel| mix(self.color[channel].into(), other.color[channel].into()).round() as u8),
        }
    }
}

#[derive(Default)]
pub(super) struct PaintMesh {
    pub vertices: Vec<PaintVertex>,
    pub indices: Vec<u32>,
}

impl PaintMesh {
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
        self.vertices.push(PaintVertex { position_px: position_px.to_array(), texel: SOLID_TEXEL, color });
    }

    /// Adds two triangles over four vertices, given in order round the edge.
    pub fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }

    /// Adds a piece of the atlas, one texel to a pixel.
    pub fn sprite(&mut self, corner_px: Vec2, texels: Rect, color: [u8; 4]) {
        self.stretched_sprite(corner_px, texels.size(), texels, color);
    }

    pub fn stretched_sprite(&mut self, corner_px: Vec2, size_px: Vec2, texels: Rect, color: [u8; 4]) {
        let first = self.next_index();
        for (across, down) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
            let texel = texels.at(across, down);
            let position_px = (corner_px + size_px * Vec2::new(across, down)).to_array();
            self.vertices.push(PaintVertex { position_px, texel: texel.to_array(), color });
        }
        self.quad([first, first + 1, first + 2, first + 3]);
    }

    /// The combined alpha at a point of the triangles from `first_index` on.
    pub fn opacity_at(&self, first_index: usize, point_px: Vec2) -> f32 {
        let alpha_of = |triangle: &[u32; 3]| {
            let corners = triangle.map(|index| self.vertices[index as usize]);
            let [a, b, c] = corners.map(|corner| Vec2::from(corner.position_px) - point_px);
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let weights = areas / areas.element_sum();
            let alphas = Vec3::from(corners.map(|corner| f32::from(corner.color[3]) / 255.0));
            (weights.is_finite() && weights.min_element() >= 0.0).then(|| weights.dot(alphas))
        };
        let triangles = self.indices.get(first_index..).unwrap_or_default().as_chunks().0;
        1.0 - triangles.iter().filter_map(alpha_of).map(|alpha| 1.0 - alpha).product::<f32>()
    }

    /// Trims the triangles from `first_index` on to what lies between two heights.
    pub fn clip(&mut self, first_index: usize, top_px: f32, bottom_px: f32) {
        let end = self.indices.len();
        for start in (first_index..end).step_by(3) {
            let corners = from_fn::<_, 3, _>(|corner| self.vertices[self.indices[start + corner] as usize]);
            if corners.iter().all(|corner| (top_px..=bottom_px).contains(&corner.position_px[1])) {
                self.indices.extend_from_within(start..start + 3);
            } else {
                let (first, kept) =
                    (self.next_index(), clip_polygon(&clip_polygon(&corners, top_px, 1.0), bottom_px, -1.0));
                self.indices.extend((2..kept.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
                self.vertices.extend(kept);
            }
        }
        self.indices.drain(first_index..end);
    }

    pub fn append_faded(&mut self, other: &PaintMesh, opacity: f32) {
        let first = self.next_index();
        let fade = |channel: u8| (f32::from(channel) * opacity) as u8;
        self.vertices
            .extend(other.vertices.iter().map(|&vertex| PaintVertex { color: vertex.color.map(fade), ..vertex }));
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }
}

/// The part of a convex polygon below `y_px`, or above it if `side` is negative (Sutherland–Hodgman).
fn clip_polygon(polygon: &[PaintVertex], y_px: f32, side: f32) -> Vec<PaintVertex> {
    let is_kept = |vertex: PaintVertex| (vertex.position_px[1] - y_px) * side >= 0.0;
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let corners = |(&from, &to)| {
        [is_kept(from).then_some(from), (is_kept(from) != is_kept(to)).then(|| from.lerp_to_height(to, y_px))]
    };
    edges.flat_map(corners).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_keeps_the_part_in_the_band_and_its_share_of_the_texture() {
        let mut mesh = PaintMesh::default();
        for y in [-50.0, 5.0, 200.0] {
            mesh.sprite(Vec2::new(0.0, y), Rect::new(Vec2::ZERO, Vec2::new(10.0, 20.0)), [255; 4]);
        }
        mesh.clip(0, 10.0, 18.0);
        let vertex = |index: u32| mesh.vertices[index as usize];
        let area = |&triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| Vec2::from(vertex(index).position_px));
            (b - a).perp_dot(c - a).abs() / 2.0
        };
        assert!((mesh.indices.as_chunks().0.iter().map(area).sum::<f32>() - 80.0).abs() < 0.01);
        assert!(mesh
            .indices
            .iter()
            .all(|&index| (vertex(index).position_px[1] - vertex(index).texel[1] - 5.0).abs() < 0.01));
    }
}
