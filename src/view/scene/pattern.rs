//! The one texture behind caustics, waves and grain. It repeats in both directions.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use rayon::prelude::*;

use crate::engine::geometry::smoothstep;
use crate::engine::random::{scramble, unit_from_bits};
use crate::view::sculpt::to_byte;

/// In texels.
pub const SIDE: u32 = 512;
/// How many cells of the caustic web lie along a side.
const WEB_CELLS: i32 = 8;

/// Red is a web of bright lines, green is noise, and blue and alpha are the slope of waves.
pub fn texels() -> Vec<[u8; 4]> {
    let texel = |index: u32| {
        let place = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
        let slope = slope(place);
        let grain = [(8, 0.45), (16, 0.28), (32, 0.17), (64, 0.1)].map(|(cells, share)| noise(place, cells, 1) * share);
        [web(place + slope * 0.035), (grain.iter().sum::<f32>() - 0.5) * 1.5 + 0.5, slope.x + 0.5, slope.y + 0.5]
            .map(to_byte)
    };
    (0..SIDE * SIDE).into_par_iter().map(texel).collect()
}

/// Bright along the borders of scattered cells, and brightest where three meet, as focused light is.
fn web(place: Vec2) -> f32 {
    let point = place * WEB_CELLS as f32;
    let mut ranges = [0.0; 9];
    for (index, range) in (0..).zip(&mut ranges) {
        let cell = point.floor().as_ivec2() + IVec2::new(index % 3, index / 3) - 1;
        let seed = Vec2::new(lattice(cell, WEB_CELLS, 2), lattice(cell, WEB_CELLS, 3));
        *range = point.distance(cell.as_vec2() + seed * 0.8 + 0.1);
    }
    let nearest = ranges.into_iter().fold(f32::MAX, f32::min);
    let rivals = |softness: f32| ranges.iter().map(|range| ((nearest - range) / softness).exp()).sum::<f32>() - 1.0;
    (rivals(0.055) * 0.5 + rivals(0.16) * 0.2) * (0.55 + noise(place, 6, 4) * 0.6)
}

/// Of a few waves that each fit the texture a whole number of times. From about −0.5 to 0.5.
fn slope(place: Vec2) -> Vec2 {
    const WAVES: [(f32, f32); 9] =
        [(2., 1.), (-1., 3.), (4., -1.), (3., 4.), (-5., 3.), (7., 2.), (-2., 8.), (9., -6.), (8., 11.)];
    let wave = |(index, &(x, y)): (usize, &(f32, f32))| {
        let crests = Vec2::new(x, y);
        crests.normalize() * (crests.dot(place) * TAU + index as f32 * 2.4).cos() * 0.2 / crests.length().sqrt()
    };
    WAVES.iter().enumerate().map(wave).sum()
}

/// From 0 to 1, with `cells` features along a side.
fn noise(place: Vec2, cells: i32, salt: u64) -> f32 {
    let point = place * cells as f32;
    let blend = (point - point.floor()).map(|share| smoothstep(0.0, 1.0, share));
    let corner = |x, y| lattice(point.floor().as_ivec2() + IVec2::new(x, y), cells, salt);
    let edge = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
    edge(0) + (edge(1) - edge(0)) * blend.y
}

fn lattice(cell: IVec2, cells: i32, salt: u64) -> f32 {
    let wrapped = cell.rem_euclid(IVec2::splat(cells));
    unit_from_bits(scramble((salt << 32) + (cells * 65_536 + wrapped.y * 256 + wrapped.x) as u64))
}
