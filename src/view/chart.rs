//! A level from above, drawn from its plan alone, so that it needs no baking.

use glam::Vec2;

use super::emblem::paint_fish;
use super::paint::palette::{ABYSS, FOAM};
use super::paint::{Color, Fill, Painter, Rect};
use super::sculpt::Rgb;
use super::seabed::Water;
use crate::game::content::Content;
use crate::game::level::{LevelPlan, Rock};
use crate::game::schools::School;

/// How fast the fish go round their routes, in m/s.
const PACE: f32 = 5.0;

/// Paints it in `area`, with the schools that give cover `seconds` along their routes.
pub fn paint(plan: &LevelPlan, content: &Content, water: &Water, area: Rect, seconds: f32, painter: &mut Painter) {
    let (sea, deep) = (color(water.level), color(water.below));
    painter.rounded(area, 8.0, Fill::down(area, color(water.above).mix(sea, 0.55), deep));
    let (middle, radius) = (area.center(), area.size().min_element() / 2.0 - 7.0);
    let scale = radius / (plan.reach + 4.0);
    let at = |place: Vec2| middle + place.clamp_length_max(plan.reach) * scale;
    let (sand, rock) = (color(water.sand).mix(sea, 0.4), color(water.rock).mix(deep, 0.4));
    painter.disc(middle + Vec2::Y * 3.0, radius + 3.0, ABYSS.fade(0.25));
    painter.disc(middle, radius, Fill::down(area, sand, sand.mix(deep, 0.45)));
    painter.ring(middle, radius, 4.0, rock);

    for (offset, ink) in [(Vec2::splat(1.5), ABYSS.fade(0.3)), (Vec2::ZERO, rock)] {
        for stone in &plan.rocks {
            let (ends, width) = footprint(stone);
            let [from, to] = ends.map(|end| at(end.into()) + offset);
            painter.line(from, to, 2.0 * width * scale, ink);
            [from, to].into_iter().for_each(|end| painter.disc(end, width * scale, ink));
        }
    }
    let gives_cover =
        |name: &str| content.component::<School>(name).is_some_and(|kind| kind.hugs_floor() && kind.speed > 0.0);
    for route in plan.schools.iter().filter(|school| gives_cover(&school.blueprint)).map(|school| &school.route) {
        let corners = Vec::from_iter(route.iter().chain(route.first()).map(|&place| at(place.into())));
        painter.polyline(&corners, 1.0, FOAM.fade(0.3));
        for (behind, aside) in [(0.0, 0.0), (5.0, 2.2), (6.0, -2.2)] {
            let (place, heading) = along(&corners, (seconds * PACE - behind) * scale);
            paint_fish(place + heading.perp() * aside * scale, heading * 3.0 * scale, FOAM, painter);
        }
    }
}

fn footprint(rock: &Rock) -> ([[f32; 2]; 2], f32) {
    match *rock {
        Rock::Boulder { at, radius, .. } | Rock::Stack { at, radius, .. } | Rock::Table { at, radius, .. } => {
            ([at; 2], radius)
        }
        Rock::Arch { from, to, radius, .. } | Rock::Ramp { from, to, radius, .. } => ([from, to], radius),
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
