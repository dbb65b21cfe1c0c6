//! Smooth value noise, the same on every processor.

use glam::{IVec3, Vec3};

use super::lerp;
use crate::engine::random::{mix_bits, unit_from_bits};

/// Noise from −1 to 1, with features about one unit apart.
pub fn value(point: Vec3, seed: u64) -> f32 {
    let floor = point.floor();
    let cell = floor.as_ivec3();
    let within = point - floor;
    let blend = within * within * (3.0 - 2.0 * within);
    let corner = |x, y, z| lattice_value(cell + IVec3::new(x, y, z), seed);
    let edge = |y, z| lerp(corner(0, y, z), corner(1, y, z), blend.x);
    let face = |z| lerp(edge(0, z), edge(1, z), blend.y);
    lerp(face(0), face(1), blend.z)
}

/// Fractal noise (fBm) from −1 to 1: octaves of [`value`] noise, each twice as fine and half as strong as the last.
pub fn fractal(point: Vec3, octaves: u32, seed: u64) -> f32 {
    let (mut sum, mut total, mut scale) = (0.0, 0.0, 1.0);
    for octave in 0..octaves {
        sum += value(point * scale, seed.wrapping_add(octave.into())) / scale;
        total += 1.0 / scale;
        scale *= 2.0;
    }
    sum / total
}

fn lattice_value(cell: IVec3, seed: u64) -> f32 {
    let [x, y, z] = cell.to_array().map(|coordinate| u64::from(coordinate as u32 & 0x1f_ffff));
    let key = (x << 42 | y << 21 | z) ^ seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    unit_from_bits(mix_bits(key)) * 2.0 - 1.0
}
