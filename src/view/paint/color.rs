//! Colours, and the ways to fill a shape with them.

use glam::{Vec2, Vec4};

use super::Rect;

/// Red, green, blue and alpha in sRGB, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(Vec4);

impl Color {
    /// An opaque colour written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self(Vec4::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0))
    }

    /// This colour with its alpha multiplied by `opacity`.
    pub const fn fade(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0.to_array();
        Self(Vec4::new(red, green, blue, alpha * opacity))
    }

    /// Interpolates from this colour at 0 to `other` at 1.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(self.0.lerp(other.0, amount.clamp(0.0, 1.0)))
    }

    /// RGBA bytes with straight alpha, as image files have.
    pub fn to_bytes(self) -> [u8; 4] {
        self.0.to_array().map(|channel| (channel * 255.0).round() as u8)
    }

    /// RGBA bytes with premultiplied alpha, so that a fade to transparent picks up no fringe.
    pub(super) fn premultiplied(self) -> [u8; 4] {
        let alpha = self.0.w.clamp(0.0, 1.0);
        Self((self.0.truncate() * alpha).extend(alpha)).to_bytes()
    }
}

/// One colour, or a straight gradient between two. Any [`Color`] converts into it.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    start: Vec2,
    /// The vector from the gradient's start to its end, divided by its squared length.
    slope: Vec2,
    from: Color,
    to: Color,
}

impl Fill {
    /// A gradient from a colour at one point to a colour at another. Colours are taken at a shape's
    /// corners, so the shape should lie between the two points.
    pub fn gradient((start, from): (Vec2, Color), (end, to): (Vec2, Color)) -> Self {
        Self { start, slope: (end - start) / start.distance_squared(end).max(f32::EPSILON), from, to }
    }

    /// A gradient from the top of `area` to its bottom.
    pub fn vertical(area: Rect, top: Color, bottom: Color) -> Self {
        Self::gradient((area.min, top), (area.at(0.0, 1.0), bottom))
    }

    /// A gradient from the left of `area` to its right.
    pub fn horizontal(area: Rect, left: Color, right: Color) -> Self {
        Self::gradient((area.min, left), (area.at(1.0, 0.0), right))
    }

    pub(super) fn at(&self, point: Vec2) -> Color {
        self.from.mix(self.to, (point - self.start).dot(self.slope))
    }
}

impl From<Color> for Fill {
    fn from(color: Color) -> Self {
        Self { start: Vec2::ZERO, slope: Vec2::ZERO, from: color, to: color }
    }
}
