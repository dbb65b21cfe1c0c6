//! Generates the texture of the sprites' shapes: a row of square tiles, one for each [`SpriteShape`].

use glam::{UVec2, Vec2};

use crate::engine::geometry::smoothstep;
use crate::view::draw::draw_list::SpriteShape;
use crate::view::draw::mesh_builder::to_byte;

/// `sprite.glsl` repeats the next three.
const TILE: u32 = 128;
pub const SIZE: UVec2 = UVec2::new(TILE * 8, TILE);
const MAX_COVERAGE: f32 = 1.5;

/// The texels, row by row. Red is the root of the coverage, which keeps faint edges smooth. Green is added to the noise
/// that eats into the shape, so 1 keeps all of it.
pub fn texels() -> Vec<[u8; 4]> {
    let texel = |index: u32| {
        let (x, y) = (index % SIZE.x, index / SIZE.x);
        let shape = SpriteShape::ALL.get((x / TILE) as usize)?;
        let (coverage, noise_bias) = sample(*shape, UVec2::new(x % TILE, y).as_vec2() / (TILE - 1) as f32 * 2.0 - 1.0);
        Some([(coverage / MAX_COVERAGE).sqrt(), noise_bias, 0.0, 0.0].map(to_byte))
    };
    (0..SIZE.element_product()).map(|index| texel(index).unwrap_or_default()).collect()
}

/// The coverage and the noise's bias at a point from −1 to 1. A stretched sprite's axis is Y.
fn sample(shape: SpriteShape, point: Vec2) -> (f32, f32) {
    let (radius, across) = (point.length(), 1.0 - point.x.abs());
    let soft = (1.0 - radius).max(0.0);
    match shape {
        SpriteShape::Glow => (soft * soft * (0.45 + soft * soft * 0.9), 1.0),
        SpriteShape::Bubble => {
            let rim = smoothstep(1.0, 0.88, radius) * (0.1 + smoothstep(0.55, 0.92, radius) * 0.75);
            (rim + smoothstep(0.3, 0.1, point.distance(Vec2::new(-0.3, 0.38))), 1.0)
        }
        SpriteShape::Puff => (smoothstep(0.0, 0.8, soft), 0.2 + soft * 0.25),
        SpriteShape::Streak => (across * across * (0.5 + across * across) * smoothstep(1.0, 0.9, point.y.abs()), 1.0),
        SpriteShape::Shaft => {
            (smoothstep(0.0, 1.0, across) * smoothstep(-1.0, 0.5, point.y) * smoothstep(1.0, 0.75, point.y), 0.15)
        }
        SpriteShape::Ring => (smoothstep(1.0, 0.95, radius) * radius.min(1.0).powi(9), 1.0),
        SpriteShape::Star => {
            (smoothstep(1.0, 0.8, point.abs().powf(0.55).element_sum()) * 1.2 + soft * soft * 0.3, 1.0)
        }
        SpriteShape::Flake => (smoothstep(1.0, 0.85, point.abs().element_sum()) * 1.2, 1.0),
    }
}
