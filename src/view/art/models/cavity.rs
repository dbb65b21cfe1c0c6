//! Bakes ambient occlusion into a model's colours, by marching short rays through a grid of its surfaces.

use glam::{IVec3, Vec3};

use crate::view::draw::mesh_builder::MeshBuilder;

/// The cells along the model's longest side.
const CELLS: i32 = 64;
/// A ray starts this many cells off its surface, so that it does not meet that surface.
const RAY_START: f32 = 1.8;
const RAY_STEPS: u8 = 8;
/// The most points that are marked for each triangle, on average. It bounds the time that a mod's model can take.
const POINTS_PER_TRIANGLE: usize = 400;

/// The cells that a model's surfaces pass through.
pub struct SurfaceGrid {
    origin: Vec3,
    /// In metres.
    cell: f32,
    is_filled: Vec<bool>,
}

impl SurfaceGrid {
    pub fn new(mesh: &MeshBuilder) -> Self {
        let (centre, half) = mesh.bounds();
        let cell = (half.max_element() * 2.0 / (CELLS - 1) as f32).max(0.004);
        let mut grid = Self { origin: centre - half, cell, is_filled: vec![false; CELLS.pow(3) as usize] };
        let points = mesh.indices.as_chunks::<3>().0.iter().flat_map(|triangle| {
            let [a, b, c] = triangle.map(|corner| Vec3::from(mesh.vertices[corner as usize].position));
            line(a, b, a.distance(b).max(c.distance(b)) / cell).zip(line(c, b, a.distance(b).max(c.distance(b)) / cell))
        });
        let points = points.flat_map(|(from, to)| line(from, to, from.distance(to) / cell));
        for point in points.take(mesh.indices.len() / 3 * POINTS_PER_TRIANGLE) {
            if let Some(index) = grid.index(point) {
                grid.is_filled[index] = true;
            }
        }
        grid
    }

    /// Darkens each vertex that does not glow by up to `strength`, as far as the model covers it.
    pub fn darken(&self, mesh: &mut MeshBuilder, strength: f32) {
        let neighbours = (0..27).map(|at| IVec3::new(at % 3, at / 3 % 3, at / 9) - 1);
        let directions = Vec::from_iter(neighbours.filter_map(|to| to.as_vec3().try_normalize()));
        for vertex in mesh.vertices.iter_mut().filter(|vertex| vertex.material[0] == 0) {
            let normal = Vec3::from(vertex.normal);
            let start = Vec3::from(vertex.position) + normal * self.cell * RAY_START;
            let (mut covered, mut total) = (0.0, 1e-6);
            for &direction in directions.iter().filter(|direction| direction.dot(normal) > 0.25) {
                // Most light comes from above.
                let weight = direction.dot(normal) * (1.0 + direction.y * 0.6);
                let is_hit = |step: u8| {
                    self.index(start + direction * self.cell * f32::from(step)).is_some_and(|at| self.is_filled[at])
                };
                covered += weight * f32::from((0..RAY_STEPS).any(is_hit));
                total += weight;
            }
            // The bytes are in display space.
            let kept = (1.0 - strength * covered / total).sqrt();
            vertex.color[..3].iter_mut().for_each(|byte| *byte = (f32::from(*byte) * kept).round() as u8);
        }
    }

    fn index(&self, point: Vec3) -> Option<usize> {
        let at = ((point - self.origin) / self.cell + 1.5).as_ivec3() - 1;
        (at.min_element() >= 0 && at.max_element() < CELLS).then(|| ((at.z * CELLS + at.y) * CELLS + at.x) as usize)
    }
}

/// Points along a line that is `cells` long, less than a cell apart.
fn line(from: Vec3, to: Vec3, cells: f32) -> impl Iterator<Item = Vec3> {
    let steps = (cells * 1.3) as u32 + 1;
    (0..=steps).map(move |step| from.lerp(to, step as f32 / steps as f32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::draw::mesh_builder::Material;

    #[test]
    fn a_ball_is_darker_only_where_another_is_close() {
        let ball = |x: f32| MeshBuilder::sphere(8, 16, |out| (out + Vec3::X * x, Material::matte(Vec3::ONE)));
        let (mut left, mut both) = (ball(0.0), ball(2.25));
        both.append(&left);
        SurfaceGrid::new(&both).darken(&mut left, 0.75);
        for vertex in &left.vertices {
            assert!(vertex.position[0] > 0.0 || vertex.color[0] == 255, "{vertex:?}");
            assert!(vertex.position[0] < 0.99 || vertex.color[0] < 150, "{vertex:?}");
        }
    }
}
