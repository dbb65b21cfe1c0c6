//! Line icons for tiles and tabs, on a grid from -10 to 10.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::view::paint::{Color, Painter};

/// A line icon, named for what it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Fish,
    Waves,
    Book,
    Sliders,
    Splash,
    Flag,
    Trophy,
    Gauge,
    Gear,
    Person,
    Door,
    Power,
    Sight,
    Picture,
    Speaker,
    Eye,
    Globe,
    Crown,
    Sheets,
    Tick,
    Shield,
    Share,
    Suit,
    Helmet,
    Sparkles,
    Lock,
    Back,
}

enum IconPart {
    Line(&'static [(f32, f32)]),
    /// An arc's centre, radius, start angle and sweep.
    Arc((f32, f32), f32, f32, f32),
    /// A filled circle's centre and radius.
    Dot((f32, f32), f32),
    /// A number of spokes, their inner radius and their outer radius.
    Spokes(u8, f32, f32),
}

impl Icon {
    /// Paints the icon, `size` dp across.
    pub fn paint(self, middle: Vec2, size: f32, color: Color, painter: &mut Painter) {
        let unit = size / 20.0;
        let (at, width) = (|point: (f32, f32)| middle + Vec2::from(point) * unit, 1.8 * unit);
        for stroke in self.strokes() {
            match *stroke {
                IconPart::Line(points) => {
                    painter.polyline(&Vec::from_iter(points.iter().copied().map(at)), width, color)
                }
                IconPart::Arc(centre, radius, start, sweep) => {
                    painter.arc(at(centre), radius * unit, start, sweep, width, color)
                }
                IconPart::Dot(centre, radius) => painter.disc(at(centre), radius * unit, color),
                IconPart::Spokes(count, inner, outer) => {
                    for out in (0..count).map(|index| Vec2::from_angle(TAU * f32::from(index) / f32::from(count))) {
                        let thick = if count > 4 { 1.9 } else { 1.0 };
                        painter.line(middle + out * inner * unit, middle + out * outer * unit, width * thick, color);
                    }
                }
            }
        }
    }

    #[rustfmt::skip]
    fn strokes(self) -> &'static [IconPart] {
        use IconPart::{Arc, Dot, Line, Spokes};
        const MIDDLE: (f32, f32) = (0.0, 0.0);
        match self {
            Self::Fish => &[
                Arc((2.5, 3.2), 9.0, PI + 0.36, PI - 0.72), Arc((2.5, -3.2), 9.0, 0.36, PI - 0.72), Dot((6.0, -0.8), 1.2),
                Line(&[(-6.0, 0.0), (-11.0, -4.5), (-11.0, 4.5), (-6.0, 0.0)]),
            ],
            Self::Waves => &[
                Arc((-5.0, -8.0), 5.5, 0.4, PI - 0.8), Arc((5.0, -8.0), 5.5, 0.4, PI - 0.8),
                Arc((-5.0, 1.0), 5.5, 0.4, PI - 0.8), Arc((5.0, 1.0), 5.5, 0.4, PI - 0.8),
            ],
            Self::Book => &[
                Line(&[(0.0, -5.5), (-4.0, -7.5), (-10.0, -7.5), (-10.0, 6.5), (-4.0, 6.5), (0.0, 8.5), (4.0, 6.5), (10.0, 6.5), (10.0, -7.5), (4.0, -7.5), (0.0, -5.5)]),
                Line(&[(0.0, -5.5), (0.0, 8.0)]),
            ],
            Self::Sliders => &[
                Line(&[(-9.0, -6.5), (9.0, -6.5)]), Line(&[(-9.0, 0.0), (9.0, 0.0)]), Line(&[(-9.0, 6.5), (9.0, 6.5)]),
                Dot((3.5, -6.5), 2.7), Dot((-4.0, 0.0), 2.7), Dot((1.5, 6.5), 2.7),
            ],
            Self::Splash => &[Dot(MIDDLE, 1.8), Arc(MIDDLE, 5.5, 0.0, TAU), Arc(MIDDLE, 10.0, -0.7, 1.4), Arc(MIDDLE, 10.0, PI - 0.7, 1.4)],
            Self::Flag => &[Line(&[(-7.0, 10.0), (-7.0, -8.5), (8.0, -8.5), (4.5, -3.5), (8.0, 1.5), (-7.0, 1.5)])],
            Self::Trophy => &[
                Line(&[(-5.5, -2.0), (-5.5, -8.5), (5.5, -8.5), (5.5, -2.0)]), Arc((0.0, -2.0), 5.5, 0.0, PI),
                Arc((-6.0, -3.5), 3.2, PI / 2.0, PI), Arc((6.0, -3.5), 3.2, -PI / 2.0, PI),
                Line(&[(0.0, 3.5), (0.0, 8.5)]), Line(&[(-5.0, 8.5), (5.0, 8.5)]),
            ],
            Self::Gauge => &[Arc((0.0, 2.0), 10.0, PI - 0.6, PI + 1.2), Line(&[(0.0, 3.0), (4.5, -3.0)]), Dot((0.0, 3.0), 2.2)],
            Self::Gear => &[Arc(MIDDLE, 6.5, 0.0, TAU), Dot(MIDDLE, 2.2), Spokes(8, 7.2, 9.2)],
            Self::Person => &[Arc((0.0, -4.5), 4.3, 0.0, TAU), Arc((0.0, 11.5), 8.7, PI + 0.25, PI - 0.5)],
            Self::Door => &[
                Line(&[(0.0, -8.5), (-8.0, -8.5), (-8.0, 8.5), (0.0, 8.5)]), Line(&[(-2.0, 0.0), (9.0, 0.0)]),
                Line(&[(5.0, -4.5), (9.5, 0.0), (5.0, 4.5)]),
            ],
            Self::Power => &[Arc((0.0, 1.0), 8.2, -PI / 2.0 + 0.65, TAU - 1.3), Line(&[(0.0, -9.5), (0.0, 0.0)])],
            Self::Sight => &[Arc(MIDDLE, 7.0, 0.0, TAU), Dot(MIDDLE, 1.5), Spokes(4, 4.5, 10.0)],
            Self::Picture => &[
                Line(&[(0.0, -8.0), (10.0, -8.0), (10.0, 8.0), (-10.0, 8.0), (-10.0, -8.0), (0.0, -8.0)]),
                Line(&[(-10.0, 5.5), (-3.5, -1.0), (1.5, 4.0), (4.5, 1.5), (10.0, 6.0)]), Dot((4.5, -3.5), 1.7),
            ],
            Self::Speaker => &[
                Line(&[(-9.0, 0.0), (-9.0, -3.0), (-5.5, -3.0), (0.0, -7.5), (0.0, 7.5), (-5.5, 3.0), (-9.0, 3.0), (-9.0, 0.0)]),
                Arc(MIDDLE, 5.0, -0.65, 1.3), Arc(MIDDLE, 9.5, -0.75, 1.5),
            ],
            Self::Eye => &[Arc((0.0, 5.0), 12.0, PI + 0.43, PI - 0.86), Arc((0.0, -5.0), 12.0, 0.43, PI - 0.86), Dot(MIDDLE, 3.2)],
            Self::Crown => &[Line(&[(0.0, 7.5), (-8.0, 7.5), (-10.0, -5.0), (-4.5, 0.5), (0.0, -8.0), (4.5, 0.5), (10.0, -5.0), (8.0, 7.5), (0.0, 7.5)])],
            Self::Sheets => &[
                Line(&[(3.0, -3.0), (9.0, -3.0), (9.0, 9.0), (-3.0, 9.0), (-3.0, -3.0), (3.0, -3.0)]),
                Line(&[(-9.0, 4.0), (-9.0, -9.0), (4.0, -9.0)]),
            ],
            Self::Shield => &[Line(&[(0.0, -9.5), (8.0, -6.5), (7.5, 1.5), (4.5, 6.5), (0.0, 10.0), (-4.5, 6.5), (-7.5, 1.5), (-8.0, -6.5), (0.0, -9.5)])],
            Self::Share => &[Line(&[(6.0, -7.0), (-6.5, 0.0), (6.0, 7.0)]), Dot((6.0, -7.0), 3.2), Dot((-6.5, 0.0), 3.2), Dot((6.0, 7.0), 3.2)],
            Self::Suit => &[Line(&[
                (0.0, 9.0), (-5.5, 9.0), (-5.5, -1.0), (-8.5, 1.0), (-11.0, -3.5), (-4.0, -8.5), (0.0, -6.0), (4.0, -8.5), (11.0, -3.5),
                (8.5, 1.0), (5.5, -1.0), (5.5, 9.0), (0.0, 9.0),
            ])],
            Self::Helmet => &[
                Arc((0.0, -1.5), 8.5, PI - 0.85, PI + 1.7), Arc((0.0, -1.5), 4.0, 0.0, TAU),
                Line(&[(0.0, 5.5), (6.5, 5.5), (9.0, 9.5), (-9.0, 9.5), (-6.5, 5.5), (0.0, 5.5)]),
            ],
            Self::Sparkles => &[
                Line(&[(4.0, -6.0), (5.0, -4.0), (10.0, -2.0), (5.0, 0.0), (3.0, 5.0), (1.0, 0.0), (-4.0, -2.0), (1.0, -4.0), (3.0, -9.0), (4.0, -6.0)]),
                Dot((-4.5, 4.5), 2.0), Dot((-9.0, 8.0), 1.3),
            ],
            Self::Lock => &[
                Line(&[(0.0, -1.0), (7.0, -1.0), (7.0, 9.0), (-7.0, 9.0), (-7.0, -1.0), (0.0, -1.0)]), Dot((0.0, 4.0), 1.8),
                Arc((0.0, -4.5), 4.2, PI, PI), Line(&[(-4.2, -4.5), (-4.2, -1.0)]), Line(&[(4.2, -4.5), (4.2, -1.0)]),
            ],
            Self::Back => &[Line(&[(3.5, -8.0), (-4.5, 0.0), (3.5, 8.0)])],
            Self::Tick => &[Line(&[(-9.0, 1.0), (-3.0, 7.0), (9.0, -7.0)])],
            Self::Globe => &[
                Arc(MIDDLE, 9.0, 0.0, TAU), Line(&[(-9.0, 0.0), (9.0, 0.0)]),
                Arc((8.1, 0.0), 12.1, PI - 0.84, 1.68), Arc((-8.1, 0.0), 12.1, -0.84, 1.68),
            ],
        }
    }
}
