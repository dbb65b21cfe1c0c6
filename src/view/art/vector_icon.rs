//! The vector icon of an upgrade or a mutator, painted from the `icon` field of its file.

use glam::Vec2;
use nanoserde::DeRon;

use crate::engine::content::{ContentError, FromRon, RonNode};
use crate::view::paint::palette::{ABYSS, FOAM};
use crate::view::paint::{Color, Fill, Painter, Rect};

/// An icon's coordinates run from minus this value to this value, with x to the right and y down.
const ICON_HALF_SIZE: f32 = 12.0;
/// The most strokes in an icon, and also the most points in a stroke.
const MAX_STROKES: usize = 32;

/// One shape of an icon, in icon coordinates.
#[derive(Clone, Debug, DeRon)]
enum IconStroke {
    /// A polyline through these points.
    Line(Vec<[f32; 2]>),
    /// A filled convex polygon with these corners.
    Solid(Vec<[f32; 2]>),
    /// A filled circle: x, y and radius. `Ring`, `Arc` and `Fish` start with the same three numbers.
    Disc(f32, f32, f32),
    Ring(f32, f32, f32),
    /// x, y, radius, start angle and sweep. Angles are degrees, clockwise from the right.
    Arc(f32, f32, f32, f32, f32),
    /// A fish that faces right: x, y and half its length.
    Fish(f32, f32, f32),
}

#[derive(Clone, Debug)]
pub struct VectorIcon {
    strokes: Vec<IconStroke>,
}

impl VectorIcon {
    /// Reads the optional `icon` of `file`.
    pub fn read(file: &RonNode) -> Result<Self, ContentError> {
        let strokes = file.field("icon").map_or(&[][..], |icon| icon.items());
        if let Some(stroke) = strokes.get(MAX_STROKES) {
            return Err(stroke.error(format!("an icon may have {MAX_STROKES} strokes at most")));
        }
        let read = |node: &RonNode| node.read::<IconStroke>()?.validated().ok_or_else(|| node.error(INVALID_STROKE));
        Ok(Self { strokes: strokes.iter().map(read).collect::<Result<_, _>>()? })
    }

    /// Paints the icon on a disc, in dp. One without strokes is a fish.
    pub fn paint_badge(&self, centre: Vec2, radius: f32, color: Color, painter: &mut Painter) {
        let bounds = Rect::around(centre, Vec2::splat(2.0 * radius));
        painter.disc(centre, radius, Fill::vertical(bounds, ABYSS.mix(color, 0.42), ABYSS.mix(color, 0.1)));
        painter.ring(centre, radius, (radius * 0.05).max(1.2), Fill::vertical(bounds, color, color.fade(0.35)));
        let (scale, ink) = (radius * 0.64 / ICON_HALF_SIZE, FOAM.mix(color, 0.25));
        let (at, width) = (|x: f32, y: f32| centre + Vec2::new(x, y) * scale, (1.6 * scale).max(1.3));
        let placed = |points: &[[f32; 2]]| Vec::from_iter(points.iter().map(|&[x, y]| at(x, y)));
        for stroke in if self.strokes.is_empty() { &[IconStroke::Fish(0.0, 0.0, 9.0)] } else { &self.strokes[..] } {
            match *stroke {
                IconStroke::Line(ref points) => painter.polyline(&placed(points), width, ink),
                IconStroke::Solid(ref corners) => painter.polygon(&placed(corners), ink),
                IconStroke::Disc(x, y, size) => painter.disc(at(x, y), size * scale, ink),
                IconStroke::Ring(x, y, size) => painter.ring(at(x, y), size * scale, width, ink),
                IconStroke::Arc(x, y, size, from, sweep) => {
                    painter.arc(at(x, y), size * scale, from.to_radians(), sweep.to_radians(), width, ink)
                }
                IconStroke::Fish(x, y, size) => paint_fish(at(x, y), Vec2::X * size * scale, ink, painter),
            }
        }
    }
}

const INVALID_STROKE: &str = "a stroke needs 2 to 32 points within 24 of the middle, or a radius from 0.1 to 24";

impl FromRon for IconStroke {}

impl IconStroke {
    fn validated(self) -> Option<Self> {
        let in_bounds = |numbers: &[f32]| numbers.iter().all(|number| number.abs() <= 2.0 * ICON_HALF_SIZE);
        let is_valid = match self {
            Self::Line(ref points) | Self::Solid(ref points) => {
                (2..=MAX_STROKES).contains(&points.len()) && in_bounds(points.as_flattened())
            }
            Self::Arc(.., from, sweep) if from.abs().max(sweep.abs()) > 360.0 => false,
            Self::Disc(x, y, size) | Self::Ring(x, y, size) | Self::Arc(x, y, size, ..) | Self::Fish(x, y, size) => {
                size >= 0.1 && in_bounds(&[x, y, size])
            }
        };
        is_valid.then_some(self)
    }
}

/// Paints a fish symbol. `ahead` runs from its centre to its nose, and so sets its size and direction.
pub fn paint_fish(centre: Vec2, ahead: Vec2, ink: Color, painter: &mut Painter) {
    let at = |[along, across]: [f32; 2]| centre + ahead * along + ahead.perp() * across;
    let body =
        [[1.0, 0.0], [0.65, 0.32], [0.2, 0.44], [-0.25, 0.3], [-0.65, 0.0], [-0.25, -0.3], [0.2, -0.44], [0.65, -0.32]];
    painter.polygon(&body.map(at), ink);
    painter.polygon(&[[-0.45, 0.0], [-1.0, 0.45], [-1.0, -0.45]].map(at), ink);
}
