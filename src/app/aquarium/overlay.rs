//! Draws, over one fish, what it sees and what each rule asks of it.

use glam::{Vec2, Vec3};

use crate::engine::flock::Insight;
use crate::view::camera::Camera;
use crate::view::fish::Shoal;
use crate::view::paint::palette::{ALARM, AMBER, DUSK, FOAM, LAGOON, LURE};
use crate::view::paint::{Color, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

/// An arrow is as long as its velocity carries a fish in this time.
const ARROW_SECONDS: f32 = 0.7;
/// The fish that is chosen is the one nearest to a point this many metres ahead.
const CHOOSING_RANGE: f32 = 4.0;
/// Another is chosen once it is this much further from that point than the nearest is.
const LOYALTY: f32 = 3.0;
const CLEAR: Color = Color::hex(0x7c_f0_8c);

#[derive(Default)]
pub struct Overlay {
    /// The fish's school, and what is known of it.
    subject: Option<(usize, Insight)>,
}

impl Overlay {
    /// Stays with its fish while that is near the middle of the view. Without a shoal, it shows nothing.
    pub fn follow(&mut self, shoal: Option<&mut Shoal>, camera: &Camera) {
        let (last, goal) = (self.subject.take(), camera.eye + camera.forward() * CHOOSING_RANGE);
        let Some((flock, surroundings)) = shoal.map(Shoal::flock) else { return };
        let in_view = |point: Vec3| camera.project(point).is_some_and(|place| place.abs().max_element() < 0.85);
        let all = (0..surroundings.guides.len()).flat_map(|school| flock.fish(school).map(move |fish| (school, fish)));
        let nearest = all.filter(|(_, fish)| in_view(fish.position)).min_by(|(_, one), (_, other)| {
            one.position.distance_squared(goal).total_cmp(&other.position.distance_squared(goal))
        });
        let Some(nearest) = nearest else { return };
        let kept = last.map(|(school, insight)| (school, insight.fish)).filter(|(_, fish)| {
            in_view(fish.position) && fish.position.distance(goal) < nearest.1.position.distance(goal) + LOYALTY
        });
        let (school, fish) = kept.unwrap_or(nearest);
        self.subject = flock.inspect(school, fish.variety, &surroundings).map(|insight| (school, insight));
    }

    pub fn paint(&self, camera: &Camera, strings: &Strings, painter: &mut Painter) {
        let Some((_, insight)) = &self.subject else { return };
        let (screen, fish) = (painter.screen(), insight.fish.position);
        let place = |point: Vec3| camera.place_on(screen, point);
        let Some((middle, rim)) = place(fish).zip(place(fish + camera.right() * insight.sight)) else { return };
        painter.disc(middle, middle.distance(rim), DUSK.fade(0.3));
        painter.ring(middle, middle.distance(rim), 1.5, FOAM.fade(0.7));
        for neighbour in insight.neighbours.iter().filter_map(|&neighbour| place(neighbour)) {
            painter.line(middle, neighbour, 1.0, FOAM.fade(0.45));
            painter.ring(neighbour, 4.0, 1.5, FOAM);
        }
        for (end, is_clear) in insight.probes.iter().filter_map(|&(way, is_clear)| Some((place(fish + way)?, is_clear)))
        {
            painter.line(middle, end, 1.5, if is_clear { CLEAR } else { ALARM.fade(0.7) });
            if is_clear {
                painter.ring(end, 5.0, 2.0, CLEAR);
            } else {
                [Vec2::ONE, Vec2::new(1.0, -1.0)]
                    .into_iter()
                    .for_each(|arm| painter.line(end - arm * 4.0, end + arm * 4.0, 2.0, ALARM));
            }
        }
        let arrows = [
            ("insight-following", insight.following, AMBER),
            ("insight-company", insight.company, LAGOON),
            ("insight-flight", insight.flight, LURE),
        ];
        for (key, velocity, color) in arrows {
            if let Some(tip) = place(fish + velocity * ARROW_SECONDS).filter(|tip| tip.distance(middle) > 8.0) {
                arrow(middle, tip, color, painter);
                painter.tag(
                    &strings.get(key),
                    tip + Vec2::new(8.0, -10.0),
                    TextStyle::new(13.0).bold().shadow().color(color),
                );
            }
        }
        painter.disc(middle, 4.0, FOAM);

        let facts = [("count", insight.neighbours.len().into()), ("sight", strings.decimal(insight.sight, 1).into())];
        let (text, style) = (strings.with("insight-legend", &facts), TextStyle::new(13.0));
        let legend = Rect::new(painter.safe().at(0.0, 1.0) + Vec2::new(16.0, -78.0), Vec2::new(250.0, 62.0));
        painter.rounded(legend.grow(6.0), 10.0, DUSK.fade(0.66));
        painter.paragraph(&text, legend.inset(4.0, 0.0), style);
    }
}

fn arrow(from: Vec2, to: Vec2, color: Color, painter: &mut Painter) {
    let way = (to - from).normalize_or(Vec2::X);
    painter.line(from, to - way * 6.0, 5.0, DUSK.fade(0.6));
    painter.line(from, to - way * 6.0, 3.0, color);
    painter.polygon(&[to - way * 11.0 + way.perp() * 6.0, to, to - way * 11.0 - way.perp() * 6.0], color);
}
