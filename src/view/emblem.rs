//! The badge of an upgrade, drawn from the `icon` of its file.

use glam::Vec2;
use nanoserde::DeRon;

use super::paint::palette::{ABYSS, AMBER, CORAL, FOAM, LAGOON};
use super::paint::{Color, Fill, Painter, Rect};
use super::strings::Strings;
use crate::engine::content::{Assets, Fault, Record};
use crate::game::content::Content;
use crate::game::upgrades::Family;

/// An icon's coordinates run from minus this to this, rightward and down.
const HALF: f32 = 12.0;
/// The most strokes in an icon, and points in a stroke.
const MOST: usize = 32;

/// One mark of an icon.
#[derive(Clone, Debug, DeRon)]
enum Stroke {
    /// Through these points.
    Line(Vec<[f32; 2]>),
    /// A convex shape with these corners.
    Solid(Vec<[f32; 2]>),
    /// These begin with a middle and a radius.
    Disc(f32, f32, f32),
    Ring(f32, f32, f32),
    /// From an angle through another, in degrees clockwise from the right.
    Arc(f32, f32, f32, f32, f32),
    /// One that swims to the right.
    Fish(f32, f32, f32),
}

/// An upgrade as a player sees it.
#[derive(Clone, Debug)]
pub struct Emblem {
    name: String,
    family: Family,
    strokes: Vec<Stroke>,
}

impl Emblem {
    /// That of every upgrade, in order of id.
    pub fn read_all(assets: &Assets, content: &Content) -> Result<Vec<Self>, Fault> {
        let read = |name: &str, family| {
            let file = assets.node(&format!("upgrades/{name}.ron"))?;
            let strokes = file.field("icon").map_or(&[][..], |icon| icon.items());
            if let Some(stroke) = strokes.get(MOST) {
                return Err(stroke.fault(format!("an icon may have {MOST} strokes at most")));
            }
            let strokes =
                strokes.iter().map(|node| node.read::<Stroke>()?.checked().ok_or_else(|| node.fault(MISSHAPEN)));
            Ok(Self { name: name.to_owned(), family, strokes: strokes.collect::<Result<_, _>>()? })
        };
        content.upgrades().map(|(_, upgrade)| read(&upgrade.name, upgrade.family)).collect()
    }

    /// What it is called.
    pub fn title(&self, strings: &Strings) -> String {
        strings.title(&self.name)
    }

    /// What it does, if the strings say.
    pub fn about(&self, strings: &Strings) -> String {
        strings.about(&self.name)
    }

    /// The key of its family's name, and that family's colour.
    pub fn family(&self) -> (&'static str, Color) {
        match self.family {
            Family::Shoal => ("family-shoal", LAGOON),
            Family::Weapon => ("family-weapon", CORAL),
            Family::Suit => ("family-suit", AMBER),
        }
    }

    /// Paints its badge.
    pub fn paint(&self, middle: Vec2, radius: f32, painter: &mut Painter) {
        let (color, bounds) = (self.family().1, Rect::around(middle, Vec2::splat(2.0 * radius)));
        painter.disc(middle, radius, Fill::down(bounds, ABYSS.mix(color, 0.42), ABYSS.mix(color, 0.1)));
        painter.ring(middle, radius, (radius * 0.05).max(1.2), Fill::down(bounds, color, color.fade(0.35)));
        let (scale, ink) = (radius * 0.64 / HALF, FOAM.mix(color, 0.25));
        let (at, width) = (|x: f32, y: f32| middle + Vec2::new(x, y) * scale, (1.6 * scale).max(1.3));
        let placed = |points: &[[f32; 2]]| Vec::from_iter(points.iter().map(|&[x, y]| at(x, y)));
        for stroke in if self.strokes.is_empty() { &[Stroke::Fish(0.0, 0.0, 9.0)] } else { &self.strokes[..] } {
            match *stroke {
                Stroke::Line(ref points) => painter.polyline(&placed(points), width, ink),
                Stroke::Solid(ref corners) => painter.polygon(&placed(corners), ink),
                Stroke::Disc(x, y, size) => painter.disc(at(x, y), size * scale, ink),
                Stroke::Ring(x, y, size) => painter.ring(at(x, y), size * scale, width, ink),
                Stroke::Arc(x, y, size, from, sweep) => {
                    painter.arc(at(x, y), size * scale, from.to_radians(), sweep.to_radians(), width, ink)
                }
                Stroke::Fish(x, y, size) => paint_fish(at(x, y), Vec2::X * size * scale, ink, painter),
            }
        }
    }
}

const MISSHAPEN: &str = "a stroke needs 2 to 32 points within 24 of the middle, or a radius from 0.1 to 24";

impl Record for Stroke {}

impl Stroke {
    fn checked(self) -> Option<Self> {
        let is_near = |numbers: &[f32]| numbers.iter().all(|number| number.abs() <= 2.0 * HALF);
        let is_sound = match self {
            Self::Line(ref points) | Self::Solid(ref points) => {
                (2..=MOST).contains(&points.len()) && is_near(points.as_flattened())
            }
            Self::Arc(.., from, sweep) if from.abs().max(sweep.abs()) > 360.0 => false,
            Self::Disc(x, y, size) | Self::Ring(x, y, size) | Self::Arc(x, y, size, ..) | Self::Fish(x, y, size) => {
                size >= 0.1 && is_near(&[x, y, size])
            }
        };
        is_sound.then_some(self)
    }
}

/// A fish whose nose is `ahead` of its middle.
pub fn paint_fish(middle: Vec2, ahead: Vec2, ink: Color, painter: &mut Painter) {
    let at = |[along, across]: [f32; 2]| middle + ahead * along + ahead.perp() * across;
    let body =
        [[1.0, 0.0], [0.65, 0.32], [0.2, 0.44], [-0.25, 0.3], [-0.65, 0.0], [-0.25, -0.3], [0.2, -0.44], [0.65, -0.32]];
    painter.polygon(&body.map(at), ink);
    painter.polygon(&[[-0.45, 0.0], [-1.0, 0.45], [-1.0, -0.45]].map(at), ink);
}
