//! Smooth value noise, the same on every processor.

use glam::{IVec3, Vec2, Vec3};

use super::lerp;
use crate::engine::random::{mix_bits, unit_from_bits};

/// Noise from −1 to 1, with features about one unit apart.
pub fn value(point: Vec3, seed: u64) -> f32 {
    let ((x, blend_x), (y, blend_y), (z, blend_z)) = (split(point.x), split(point.y), split(point.z));
    let edge = |up, along| edge_value(IVec3::new(x, y.wrapping_add(up), z.wrapping_add(along)), blend_x, seed);
    let face = |along| lerp(edge(0, along), edge(1, along), blend_y);
    // Noise for a flat map has a Z of 0, and needs half the corners.
    if blend_z == 0.0 {
        face(0)
    } else {
        lerp(face(0), face(1), blend_z)
    }
}

/// Fractal noise (fBm) from −1 to 1: octaves of [`value`] noise, each twice as fine and half as strong as the last.
pub fn fractal(point: Vec3, octaves: u32, seed: u64) -> f32 {
    sum_octaves(octaves, |octave, scale| value(point * scale, seed.wrapping_add(octave.into())))
}

/// [`fractal`] noise along one vertical line. Heights that are close together share their lattice values.
pub struct FractalColumn<const OCTAVES: usize> {
    place: Vec2,
    seed: u64,
    /// For each octave, the last cell's Y, and the values on its lower and upper edges at either Z.
    cells: [Option<(i32, [[f32; 2]; 2])>; OCTAVES],
}

impl<const OCTAVES: usize> FractalColumn<OCTAVES> {
    /// The line through `place`, which is `(x, z)`.
    pub fn new(place: Vec2, seed: u64) -> Self {
        Self { place, seed, cells: [None; OCTAVES] }
    }

    pub fn at(&mut self, height: f32) -> f32 {
        sum_octaves(OCTAVES as u32, |octave, scale| {
            let ((y, blend_y), (z, blend_z)) = (split(height * scale), split(self.place.y * scale));
            let edges = |y: i32| {
                let ((x, blend_x), seed) = (split(self.place.x * scale), self.seed.wrapping_add(octave.into()));
                [z, z.wrapping_add(1)].map(|z| edge_value(IVec3::new(x, y, z), blend_x, seed))
            };
            let [lower, upper] = match self.cells[octave as usize] {
                Some((last, both)) if last == y => both,
                Some((last, [_, upper])) if last.wrapping_add(1) == y => [upper, edges(y.wrapping_add(1))],
                _ => [edges(y), edges(y.wrapping_add(1))],
            };
            self.cells[octave as usize] = Some((y, [lower, upper]));
            lerp(lerp(lower[0], upper[0], blend_y), lerp(lower[1], upper[1], blend_y), blend_z)
        })
    }
}

#[inline]
fn sum_octaves(octaves: u32, mut value_of: impl FnMut(u32, f32) -> f32) -> f32 {
    let (mut sum, mut total, mut scale) = (0.0, 0.0, 1.0);
    for octave in 0..octaves {
        sum += value_of(octave, scale) / scale;
        total += 1.0 / scale;
        scale *= 2.0;
    }
    sum / total
}

/// The lattice cell of a coordinate, and the smoothed share of the way through it.
#[inline]
fn split(coordinate: f32) -> (i32, f32) {
    // `floor` is a library call on x86-64 without SSE 4.1.
    let truncated = coordinate as i32;
    let cell = truncated.saturating_sub((truncated as f32 > coordinate).into());
    let within = coordinate - cell as f32;
    (cell, within * within * (3.0 - 2.0 * within))
}

/// The value at `blend` along the lattice's edge from `cell` towards +X.
#[inline]
fn edge_value(cell: IVec3, blend: f32, seed: u64) -> f32 {
    lerp(lattice_value(cell, seed), lattice_value(cell.wrapping_add(IVec3::X), seed), blend)
}

#[inline]
fn lattice_value(cell: IVec3, seed: u64) -> f32 {
    let [x, y, z] = cell.to_array().map(|coordinate| u64::from(coordinate as u32 & 0x1f_ffff));
    let key = (x << 42 | y << 21 | z) ^ seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    unit_from_bits(mix_bits(key)) * 2.0 - 1.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn a_column_gives_the_same_noise_in_any_order_of_heights() {
        let mut random = Random::new(1);
        for seed in 0..50 {
            let mut point = random.in_ball() * 40.0;
            let mut column = FractalColumn::<3>::new(Vec2::new(point.x, point.z), seed);
            for _ in 0..50 {
                point.y += random.between(-0.5, 1.0);
                assert_eq!(column.at(point.y), fractal(point, 3, seed));
            }
        }
    }
}
