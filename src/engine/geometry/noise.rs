//! Smooth value noise, the same on every processor.

use glam::{IVec3, Vec3};

use super::mix;
use crate::engine::random::{scramble, unit_from_bits};

/// Noise from −1 to 1, with features about one unit apart.
pub fn value(point: Vec3, seed: u64) -> f32 {
    let floor = point.floor();
    let cell = floor.as_ivec3();
    let within = point - floor;
    let blend = within * within * (3.0 - 2.0 * within);
    let corner = |x, y, z| lattice(cell + IVec3::new(x, y, z), seed);
    let edge = |y, z| mix(corner(0, y, z), corner(1, y, z), blend.x);
    let face = |z| mix(edge(0, z), edge(1, z), blend.y);
    mix(face(0), face(1), blend.z)
}

/// Layers of [`value`] noise, each twice as fine and half as strong as the last. From −1 to 1.
pub fn layered(point: Vec3, layers: u32, seed: u64) -> f32 {
    let (mut sum, mut total, mut scale) = (0.0, 0.0, 1.0);
    for layer in 0..layers {
        sum += value(point * scale, seed.wrapping_add(layer.into())) / scale;
        total += 1.0 / scale;
        scale *= 2.0;
    }
    sum / total
}

fn lattice(cell: IVec3, seed: u64) -> f32 {
    let [x, y, z] = cell.to_array().map(|coordinate| u64::from(coordinate as u32 & 0x1f_ffff));
    let key = (x << 42 | y << 21 | z) ^ seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    unit_from_bits(scramble(key)) * 2.0 - 1.0
}
