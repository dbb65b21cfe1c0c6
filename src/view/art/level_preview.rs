//! A top-down preview of a level, for menus. It is drawn from the level's definition alone, so the level need not be
//! baked.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::vector_icon::paint_fish;
use crate::engine::content::ContentError;
use crate::game::components::School;
use crate::game::content::{Content, Rock, Vent};
use crate::game::level::{build_pieces, PieceShape, StructurePiece};
use crate::view::draw::mesh_builder::Rgb;
use crate::view::paint::palette::{ABYSS, CORAL, FOAM};
use crate::view::paint::{Color, Fill, Painter, Rect};
use crate::view::seabed::Water;

/// How fast the preview's fish move along their routes, in m/s.
const FISH_SPEED: f32 = 5.0;
/// A piece of a structure whose footprint is smaller than this, in metres, is left out.
const MIN_PIECE_SIZE: f32 = 1.6;

/// The map on a level's card. Positions are world X and Z, in metres.
pub struct LevelPreview {
    radius: f32,
    /// Sorted by height, lowest first, which is the order of painting.
    landmarks: Vec<Landmark>,
    /// The routes of the schools that give cover. Each ends at its first point.
    routes: Vec<Vec<Vec2>>,
}

/// A rock, a vent or a piece of a structure, seen from above.
struct Landmark {
    footprint: Footprint,
    color: Color,
    top: f32,
}

enum Footprint {
    /// A segment between two points, and a radius around the segment in metres.
    Capsule([Vec2; 2], f32),
    Quad([Vec2; 4]),
}

impl LevelPreview {
    /// Builds the preview of the level called `name`, in the colours of `water`.
    pub fn new(name: &str, content: &Content, water: &Water) -> Result<Self, ContentError> {
        let (definition, source) = content.level(name)?;
        let stone = color(water.sand).mix(color(water.rock), 0.3);
        let mut landmarks = Vec::from_iter(definition.rocks.iter().map(|rock| Landmark {
            footprint: rock_footprint(rock),
            color: stone,
            top: f32::MIN,
        }));
        let vent = |vent: &Vent| Landmark {
            footprint: Footprint::Capsule([vent.at.into(); 2], vent.radius * 0.7),
            color: CORAL,
            top: vent.height,
        };
        landmarks.extend(definition.vents.iter().map(vent));
        for piece in build_pieces(definition, source)?.iter().filter(|piece| piece.is_solid) {
            let (low, high) = piece.bounds();
            let outlines =
                piece_footprints(piece).into_iter().filter(|_| low.xz().distance(high.xz()) > MIN_PIECE_SIZE);
            landmarks.extend(outlines.map(|footprint| Landmark { footprint, color: color(piece.color), top: high.y }));
        }
        landmarks.sort_by(|a, b| a.top.total_cmp(&b.top));
        let gives_cover =
            |name: &str| content.component::<School>(name).is_some_and(|kind| kind.hugs_floor() && kind.speed > 0.0);
        let routes =
            definition.schools.iter().filter(|school| gives_cover(&school.blueprint)).map(|school| &school.route);
        let routes =
            routes.map(|route| route.iter().chain(route.first()).map(|&position| position.into()).collect()).collect();
        Ok(Self { radius: definition.reach, landmarks, routes })
    }

    /// Paints the preview in `area`. `seconds` animates the schools along their routes.
    pub fn paint(&self, water: &Water, area: Rect, seconds: f32, painter: &mut Painter) {
        let (sea, deep) = (color(water.level), color(water.below));
        painter.rounded(area, 8.0, Fill::vertical(area, deep.mix(sea, 0.3), deep.mix(ABYSS, 0.5)));
        let (middle, radius) = (area.center(), area.size().min_element() / 2.0 - 7.0);
        let scale = radius / (self.radius + 4.0);
        let at = |position: Vec2| middle + position.clamp_length_max(self.radius) * scale;
        let floor = sea.mix(color(water.above), 0.45);
        painter.disc(middle + Vec2::Y * 3.0, radius + 3.0, ABYSS.fade(0.25));
        painter.disc(middle, radius, Fill::vertical(area, floor, sea.mix(deep, 0.3)));
        painter.ring(middle, radius, 2.5, color(water.sand).mix(floor, 0.35));

        for (offset, shade) in [(Vec2::splat(1.5), 1.0), (Vec2::ZERO, 0.0)] {
            for Landmark { footprint, color, .. } in &self.landmarks {
                let (ink, at) = (color.mix(deep, shade), |position| at(position) + offset);
                match *footprint {
                    Footprint::Quad(corners) => painter.polygon(&corners.map(at), ink),
                    Footprint::Capsule(ends, width) => {
                        let width = (width.min(self.radius / 6.0) * scale).max(0.6);
                        painter.line(at(ends[0]), at(ends[1]), 2.0 * width, ink);
                        ends.into_iter().filter(|_| width > 1.0).for_each(|end| painter.disc(at(end), width, ink));
                    }
                }
            }
        }
        for route in &self.routes {
            route.windows(2).for_each(|leg| painter.line(at(leg[0]), at(leg[1]), 1.0, FOAM.fade(0.3)));
            for (behind, aside) in [(0.0, 0.0), (5.0, 2.2), (6.0, -2.2)] {
                let (position, heading) = point_along_route(route, seconds * FISH_SPEED - behind);
                paint_fish(at(position + heading.perp() * aside), heading * 3.0 * scale, FOAM, painter);
            }
        }
    }
}

fn rock_footprint(rock: &Rock) -> Footprint {
    match *rock {
        Rock::Boulder { at, radius, .. } | Rock::Stack { at, radius, .. } | Rock::Table { at, radius, .. } => {
            Footprint::Capsule([at.into(); 2], radius)
        }
        Rock::Arch { from, to, radius, .. }
        | Rock::Ramp { from, to, radius, .. }
        | Rock::Wall { from, to, radius, .. } => Footprint::Capsule([from.into(), to.into()], radius),
    }
}

fn piece_footprints(piece: &StructurePiece) -> Vec<Footprint> {
    let (flat, scale) = (|point: Vec3| piece.transform.transform_point3(point).xz(), piece.transform.x_axis.length());
    match &piece.shape {
        PieceShape::Box(half) => {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            vec![Footprint::Quad(corners.map(|(x, z)| flat(*half * Vec3::new(x, 1.0, z))))]
        }
        PieceShape::Ball(radii) => {
            vec![Footprint::Capsule([flat(Vec3::ZERO); 2], radii.xz().element_sum() / 2.0 * scale)]
        }
        PieceShape::Pipe { rings, .. } => rings
            .windows(2)
            .map(|ends| Footprint::Capsule([flat(ends[0].0), flat(ends[1].0)], ends[0].1 * scale))
            .collect(),
        PieceShape::Plate(corners) => vec![Footprint::Quad(corners.map(flat))],
    }
}

/// The position and heading at `distance` metres along a closed route.
fn point_along_route(corners: &[Vec2], distance: f32) -> (Vec2, Vec2) {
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
