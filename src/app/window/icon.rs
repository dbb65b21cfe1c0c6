//! The window's icon, a coral fish in deep water, rasterised from signed distance functions.

use glam::Vec2;
use macroquad::miniquad::conf::Icon;

use crate::view::paint::palette::{ABYSS, AMBER, CORAL, NAVY, OCEAN};
use crate::view::paint::Color;

/// The icon in the three sizes that window systems ask for.
pub fn icon() -> Icon {
    Icon { small: image(), medium: image(), big: image() }
}

/// A square RGBA image of `BYTES` bytes.
fn image<const BYTES: usize>() -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    let pixel = 2.0 / side as f32;
    let mut bytes = [0; BYTES];
    for (index, rgba) in bytes.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let point = (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) * pixel - 1.0;
        *rgba = color_at(point, pixel).to_bytes();
    }
    bytes
}

/// `point` runs from -1 to 1. Each shape is a signed distance, which gives its edge a soft pixel.
fn color_at(point: Vec2, pixel: f32) -> Color {
    let covered = |distance: f32| (0.5 - distance / pixel).clamp(0.0, 1.0);
    let tile = (point.abs() - 0.56).max(Vec2::ZERO).length() - 0.42;
    // The fish is the same above and below its spine, and swims up to the right.
    let fish = Vec2::from_angle(0.35).rotate(point);
    let half = Vec2::new(fish.x, fish.y.abs());
    let body = half.distance(Vec2::new(0.17, -0.4)) - 0.76;
    let tail = (half.y * 0.75 + (half.x + 0.33) * 0.66).max(-0.74 - half.x);
    let eye = fish.distance(Vec2::new(0.47, -0.06)) - 0.07;

    let water = OCEAN.mix(NAVY, point.y * 0.5 + 0.5);
    let scales = CORAL.mix(AMBER, fish.x * 0.7 + 0.4);
    water.mix(scales, covered(body.min(tail))).mix(ABYSS, covered(eye)).fade(covered(tile))
}
