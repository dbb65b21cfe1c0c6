//! Flat pictures of the game's things, for markers, touch buttons and the loading screen.

use std::f32::consts::TAU;

use glam::Vec2;

use super::player_colors::Livery;
use super::vector_icon::paint_fish;
use crate::game::components::Team;
use crate::view::paint::palette::{ABYSS, FOAM, LAGOON, NAVY, OCEAN};
use crate::view::paint::{Color, Fill, Painter, Rect};

const SAND: Color = Color::hex(0xf0_d2_8c);

/// Three bubbles, within `radius` of `middle`.
pub fn paint_bubbles(middle: Vec2, radius: f32, color: Color, painter: &mut Painter) {
    for (x, y, size) in [(0.2, -0.45, 0.48), (-0.5, 0.3, 0.32), (0.3, 0.68, 0.2)] {
        painter.ring(middle + Vec2::new(x, y) * radius, size * radius, radius * 0.17, color);
    }
}

/// Waves that spread from `source` as far as `reach`.
pub fn paint_pulse(source: Vec2, reach: Vec2, color: Color, painter: &mut Painter) {
    painter.disc(source, reach.length() * 0.11, color);
    for share in [0.38, 0.69, 1.0] {
        painter.arc(source, reach.length() * share, reach.to_angle() - 0.65, 1.3, reach.length() * 0.09, color);
    }
}

/// A pearl in its shell, within `radius` of `middle`.
pub fn paint_pearl(middle: Vec2, radius: f32, painter: &mut Painter) {
    let shell = Color::hex(0xff_b4_cc);
    painter.arc(middle - Vec2::Y * radius * 0.2, radius * 0.92, 0.3, TAU / 2.0 - 0.6, radius * 0.3, shell);
    painter.disc(middle - Vec2::Y * radius * 0.2, radius * 0.55, FOAM);
}

/// The strongbox, within `radius` of `middle`.
pub fn paint_strongbox(middle: Vec2, radius: f32, painter: &mut Painter) {
    let (gold, dark) = (Color::hex(0xff_e0_82), Color::hex(0x5a_32_0a));
    let body = Rect::around(middle, Vec2::new(2.0, 1.55) * radius);
    painter.rounded(body, radius * 0.3, gold);
    painter.line(body.at(0.0, 0.36), body.at(1.0, 0.36), radius * 0.16, dark);
    painter.rounded(Rect::around(body.at(0.5, 0.46), Vec2::new(0.42, 0.6) * radius), radius * 0.12, dark);
}

/// A diving bell, within `radius` of `middle`.
pub fn paint_bell(middle: Vec2, radius: f32, color: Color, painter: &mut Painter) {
    let right = [(0.3, -0.85), (0.58, -0.55), (0.7, -0.1), (0.85, 0.6)].map(|(x, y)| Vec2::new(x, y) * radius);
    let left = right.iter().rev().map(|corner| corner.with_x(-corner.x));
    painter.polygon(&Vec::from_iter(right.into_iter().chain(left).map(|corner| middle + corner)), color);
    painter.rounded(Rect::around(middle + Vec2::Y * radius * 0.68, Vec2::new(2.0, 0.3) * radius), radius * 0.15, color);
    painter.disc(middle - Vec2::Y * radius * 0.12, radius * 0.3, ABYSS.fade(0.8));
}

/// A stretch of sea floor seen from the side, on which a mode is drawn. Places on it are in units: 100 across, from the
/// left, and upwards from the sand.
#[derive(Clone, Copy)]
pub struct Sketch {
    area: Rect,
}

impl Sketch {
    /// Width over height.
    pub const ASPECT: f32 = 4.0;

    /// Paints the water and the sand.
    pub fn begin(area: Rect, painter: &mut Painter) -> Self {
        let sketch = Self { area };
        painter.rounded(area, 14.0, Fill::vertical(area, OCEAN.mix(LAGOON, 0.25), OCEAN.mix(NAVY, 0.5)));
        let sand = Rect { min: sketch.at(0.0, 0.0), ..area };
        painter.rounded(sand, 14.0, SAND.mix(OCEAN, 0.25));
        painter.rect({ sand }.cut_top(sand.size().y / 2.0), SAND.mix(OCEAN, 0.25));
        sketch
    }

    /// The length of a unit, in dp.
    pub fn unit(self) -> f32 {
        self.area.size().x / 100.0
    }

    pub fn at(self, across: f32, up: f32) -> Vec2 {
        self.area.at(0.0, 1.0) + Vec2::new(across, -up - 3.5) * self.unit()
    }

    /// A diver with their team's crest, who stands at `across` and faces right if `facing` is 1, or left if it is −1.
    pub fn diver(self, across: f32, facing: f32, team: Team, has_gun: bool, painter: &mut Painter) {
        let (unit, livery) = (self.unit(), Livery::Team(team));
        let at = |ahead: f32, up: f32| self.at(across + ahead * facing, up);
        painter.rounded(Rect::around(at(-1.6, 5.6), Vec2::new(1.6, 3.8) * unit), 0.8 * unit, livery.color());
        for foot in [-1.1, 1.2] {
            painter.line(at(foot * 0.3, 4.0), at(foot, 0.0), 1.25 * unit, FOAM.mix(OCEAN, 0.2));
        }
        painter.rounded(Rect::around(at(0.0, 5.3), Vec2::new(2.7, 4.0) * unit), 1.2 * unit, livery.color());
        painter.disc(at(0.2, 8.4), 1.6 * unit, FOAM);
        painter.disc(at(0.8, 8.4), 0.85 * unit, OCEAN);
        if has_gun {
            painter.line(at(0.6, 5.6), at(5.2, 5.8), 1.1 * unit, ABYSS);
        }
        painter.line(at(0.0, 6.2), at(2.3, 5.0), 0.95 * unit, FOAM);
        livery.paint_marker(at(0.0, 12.0), 1.1 * unit, painter);
    }

    /// A school round the place `across`, of these radii. Its fish keep out of a `hole`, given as a centre and a radius.
    pub fn school(self, across: f32, radii: Vec2, hole: Option<(Vec2, f32)>, seconds: f32, painter: &mut Painter) {
        let count = (radii.x * radii.y * 0.85) as u8;
        for index in (0..count).map(f32::from) {
            // Steps of the golden angle fill a disc evenly.
            let spread = Vec2::from_angle(index * 2.4) * ((index + 0.5) / f32::from(count)).sqrt() * radii;
            let sway = (seconds * 2.0 + index).sin();
            let mut place = self.at(across + spread.x + sway * 0.4, radii.y + 0.6 + spread.y);
            let mut color = LAGOON.mix(FOAM, 0.15 + 0.3 * (index * 0.618).fract());
            if let Some((centre, radius)) = hole.filter(|&(centre, radius)| place.distance(centre) < radius) {
                (place, color) = (centre + (place - centre).normalize_or(Vec2::Y) * radius, FOAM);
            }
            paint_fish(place, Vec2::new(1.5, sway * 0.2) * self.unit(), color, painter);
        }
    }
}
