//! A level from above, drawn from its plan alone, so that it needs no baking.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::emblem::paint_fish;
use super::paint::palette::{ABYSS, CORAL, FOAM};
use super::paint::{Color, Fill, Painter, Rect};
use super::sculpt::Rgb;
use super::seabed::Water;
use crate::engine::content::Fault;
use crate::game::content::Content;
use crate::game::level::{assemble, Piece, Rock, Shape, Vent};
use crate::game::schools::School;

/// How fast the fish go round their routes, in m/s.
const PACE: f32 = 5.0;
/// A part of a structure that is smaller than this many metres is left out.
const SMALLEST: f32 = 1.6;

/// What a level's card shows. Places are in metres.
pub struct Chart {
    reach: f32,
    /// From the lowest to the highest.
    marks: Vec<Mark>,
    /// Those of the schools that give cover, each closed.
    routes: Vec<Vec<Vec2>>,
}

/// Something that stands on the floor.
struct Mark {
    outline: Outline,
    color: Color,
    top: f32,
}

enum Outline {
    /// Within so many metres of the line between two places.
    Bar([Vec2; 2], f32),
    Quad([Vec2; 4]),
}

impl Chart {
    /// That of one of `content`'s levels.
    pub fn of(name: &str, content: &Content, water: &Water) -> Result<Self, Fault> {
        let (plan, source) = content.level(name)?;
        let stone = color(water.sand).mix(color(water.rock), 0.3);
        let mut marks = Vec::from_iter(plan.rocks.iter().map(|rock| Mark {
            outline: footprint(rock),
            color: stone,
            top: f32::MIN,
        }));
        let vent = |vent: &Vent| Mark {
            outline: Outline::Bar([vent.at.into(); 2], vent.radius * 0.7),
            color: CORAL,
            top: vent.height,
        };
        marks.extend(plan.vents.iter().map(vent));
        for piece in assemble(plan, source)?.iter().filter(|piece| piece.is_solid) {
            let (low, high) = piece.bounds();
            let outlines = outlines(piece).into_iter().filter(|_| low.xz().distance(high.xz()) > SMALLEST);
            marks.extend(outlines.map(|outline| Mark { outline, color: color(piece.color), top: high.y }));
        }
        marks.sort_by(|a, b| a.top.total_cmp(&b.top));
        let gives_cover =
            |name: &str| content.component::<School>(name).is_some_and(|kind| kind.hugs_floor() && kind.speed > 0.0);
        let routes = plan.schools.iter().filter(|school| gives_cover(&school.blueprint)).map(|school| &school.route);
        let routes =
            routes.map(|route| route.iter().chain(route.first()).map(|&place| place.into()).collect()).collect();
        Ok(Self { reach: plan.reach, marks, routes })
    }

    /// Paints it in `area`, with the schools `seconds` along their routes.
    pub fn paint(&self, water: &Water, area: Rect, seconds: f32, painter: &mut Painter) {
        let (sea, deep) = (color(water.level), color(water.below));
        painter.rounded(area, 8.0, Fill::down(area, deep.mix(sea, 0.3), deep.mix(ABYSS, 0.5)));
        let (middle, radius) = (area.center(), area.size().min_element() / 2.0 - 7.0);
        let scale = radius / (self.reach + 4.0);
        let at = |place: Vec2| middle + place.clamp_length_max(self.reach) * scale;
        let floor = sea.mix(color(water.above), 0.45);
        painter.disc(middle + Vec2::Y * 3.0, radius + 3.0, ABYSS.fade(0.25));
        painter.disc(middle, radius, Fill::down(area, floor, sea.mix(deep, 0.3)));
        painter.ring(middle, radius, 2.5, color(water.sand).mix(floor, 0.35));

        for (offset, shade) in [(Vec2::splat(1.5), 1.0), (Vec2::ZERO, 0.0)] {
            for Mark { outline, color, .. } in &self.marks {
                let (ink, at) = (color.mix(deep, shade), |place| at(place) + offset);
                match *outline {
                    Outline::Quad(corners) => painter.polygon(&corners.map(at), ink),
                    Outline::Bar(ends, width) => {
                        let width = (width.min(self.reach / 6.0) * scale).max(0.6);
                        painter.line(at(ends[0]), at(ends[1]), 2.0 * width, ink);
                        ends.into_iter().filter(|_| width > 1.0).for_each(|end| painter.disc(at(end), width, ink));
                    }
                }
            }
        }
        for route in &self.routes {
            route.windows(2).for_each(|leg| painter.line(at(leg[0]), at(leg[1]), 1.0, FOAM.fade(0.3)));
            for (behind, aside) in [(0.0, 0.0), (5.0, 2.2), (6.0, -2.2)] {
                let (place, heading) = along(route, seconds * PACE - behind);
                paint_fish(at(place + heading.perp() * aside), heading * 3.0 * scale, FOAM, painter);
            }
        }
    }
}

fn footprint(rock: &Rock) -> Outline {
    match *rock {
        Rock::Boulder { at, radius, .. } | Rock::Stack { at, radius, .. } | Rock::Table { at, radius, .. } => {
            Outline::Bar([at.into(); 2], radius)
        }
        Rock::Arch { from, to, radius, .. }
        | Rock::Ramp { from, to, radius, .. }
        | Rock::Wall { from, to, radius, .. } => Outline::Bar([from.into(), to.into()], radius),
    }
}

fn outlines(piece: &Piece) -> Vec<Outline> {
    let (flat, scale) = (|point: Vec3| piece.place.transform_point3(point).xz(), piece.place.x_axis.length());
    match &piece.shape {
        Shape::Box(half) => {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            vec![Outline::Quad(corners.map(|(x, z)| flat(*half * Vec3::new(x, 1.0, z))))]
        }
        Shape::Ball(radii) => vec![Outline::Bar([flat(Vec3::ZERO); 2], radii.xz().element_sum() / 2.0 * scale)],
        Shape::Pipe { rings, .. } => {
            rings.windows(2).map(|ends| Outline::Bar([flat(ends[0].0), flat(ends[1].0)], ends[0].1 * scale)).collect()
        }
        Shape::Plate(corners) => vec![Outline::Quad(corners.map(flat))],
    }
}

/// The place and heading that lie some way round a closed path.
fn along(corners: &[Vec2], distance: f32) -> (Vec2, Vec2) {
    let legs = || corners.windows(2).map(|ends| (ends[0], (ends[1] - ends[0]).normalize_and_length()));
    let mut left = distance.rem_euclid(legs().map(|(_, (_, length))| length).sum::<f32>().max(1.0));
    for (start, (heading, length)) in legs() {
        if left <= length {
            return (start + heading * left, heading);
        }
        left -= length;
    }
    (corners[0], Vec2::X)
}

fn color([red, green, blue]: Rgb) -> Color {
    Color::hex(u32::from_be_bytes([0, red, green, blue]))
}
