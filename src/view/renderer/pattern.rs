//! Generates the one tiling texture behind caustics, waves and surface grain.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use rayon::prelude::*;

use crate::engine::geometry::smoothstep;
use crate::engine::random::{mix_bits, unit_from_bits};
use crate::view::draw::mesh_builder::to_byte;

/// The texture's width and height, in texels.
pub const SIZE: u32 = 512;
/// The number of Voronoi cells along each side of the caustics pattern.
const CAUSTIC_CELLS: i32 = 8;

/// The texels, row by row. Red is caustics, green is fractal noise, and blue and alpha are the slope of the waves.
pub fn texels() -> Vec<[u8; 4]> {
    let texel = |index: u32| {
        let uv = Vec2::new((index % SIZE) as f32, (index / SIZE) as f32) / SIZE as f32;
        let slope = wave_slope(uv);
        let grain =
            [(8, 0.45), (16, 0.28), (32, 0.17), (64, 0.1)].map(|(cells, share)| value_noise(uv, cells, 1) * share);
        [caustics(uv + slope * 0.035), (grain.iter().sum::<f32>() - 0.5) * 1.5 + 0.5, slope.x + 0.5, slope.y + 0.5]
            .map(to_byte)
    };
    (0..SIZE * SIZE).into_par_iter().map(texel).collect()
}

/// A Voronoi pattern that is bright along the cells' borders, and brightest where three meet, as focused light is.
fn caustics(uv: Vec2) -> f32 {
    let point = uv * CAUSTIC_CELLS as f32;
    let mut distances = [0.0; 9];
    for (index, range) in (0..).zip(&mut distances) {
        let cell = point.floor().as_ivec2() + IVec2::new(index % 3, index / 3) - 1;
        let seed = Vec2::new(lattice_value(cell, CAUSTIC_CELLS, 2), lattice_value(cell, CAUSTIC_CELLS, 3));
        *range = point.distance(cell.as_vec2() + seed * 0.8 + 0.1);
    }
    let nearest = distances.into_iter().fold(f32::MAX, f32::min);
    let near_ties =
        |softness: f32| distances.iter().map(|range| ((nearest - range) / softness).exp()).sum::<f32>() - 1.0;
    (near_ties(0.055) * 0.5 + near_ties(0.16) * 0.2) * (0.55 + value_noise(uv, 6, 4) * 0.6)
}

/// The summed slope of a few waves that each fit the texture a whole number of times. From about −0.5 to 0.5.
fn wave_slope(uv: Vec2) -> Vec2 {
    const WAVES: [(f32, f32); 9] =
        [(2., 1.), (-1., 3.), (4., -1.), (3., 4.), (-5., 3.), (7., 2.), (-2., 8.), (9., -6.), (8., 11.)];
    let wave = |(index, &(x, y)): (usize, &(f32, f32))| {
        let crests = Vec2::new(x, y);
        crests.normalize() * (crests.dot(uv) * TAU + index as f32 * 2.4).cos() * 0.2 / crests.length().sqrt()
    };
    WAVES.iter().enumerate().map(wave).sum()
}

/// Tiling value noise from 0 to 1, with `cells` features along a side.
fn value_noise(uv: Vec2, cells: i32, salt: u64) -> f32 {
    let point = uv * cells as f32;
    let blend = (point - point.floor()).map(|share| smoothstep(0.0, 1.0, share));
    let corner = |x, y| lattice_value(point.floor().as_ivec2() + IVec2::new(x, y), cells, salt);
    let edge = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
    edge(0) + (edge(1) - edge(0)) * blend.y
}

fn lattice_value(cell: IVec2, cells: i32, salt: u64) -> f32 {
    let wrapped = cell.rem_euclid(IVec2::splat(cells));
    unit_from_bits(mix_bits((salt << 32) + (cells * 65_536 + wrapped.y * 256 + wrapped.x) as u64))
}
