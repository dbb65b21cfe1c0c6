//! Explains boids on one fish: draws its sight radius, its neighbours, its obstacle probes, and each steering rule's
//! velocity.

use glam::{Vec2, Vec3};

use crate::engine::flock::SteeringBreakdown;
use crate::view::draw::camera::Camera;
use crate::view::fish::FishSimulation;
use crate::view::paint::palette::{ALARM, AMBER, DUSK, FOAM, LAGOON, LURE};
use crate::view::paint::{Color, Painter, TextStyle};
use crate::view::strings::Strings;

/// An arrow's length is the distance that its velocity covers in this time.
const ARROW_SECONDS: f32 = 0.7;
/// The overlay picks the fish nearest to the point this many metres ahead of the camera.
const PICK_DISTANCE: f32 = 4.0;
/// The overlay switches fish once its own is this many metres further from that point than the nearest one.
const PICK_HYSTERESIS: f32 = 3.0;
const CLEAR_PROBE_COLOR: Color = Color::hex(0x7c_f0_8c);

#[derive(Default)]
pub struct BoidsOverlay {
    /// The index of the picked fish's school, and the fish's steering.
    subject: Option<(usize, SteeringBreakdown)>,
}

impl BoidsOverlay {
    /// Picks a fish, keeping the last one while it is near the middle of the view. Without `simulation`, the
    /// overlay is hidden.
    pub fn update(&mut self, simulation: Option<&mut FishSimulation>, camera: &Camera) {
        let (last, goal) = (self.subject.take(), camera.eye + camera.forward() * PICK_DISTANCE);
        let Some((flock, environment)) = simulation.map(FishSimulation::flock) else { return };
        let in_view = |point: Vec3| camera.project(point).is_some_and(|on_screen| on_screen.abs().max_element() < 0.85);
        let all = (0..environment.guides.len()).flat_map(|school| flock.fish(school).map(move |fish| (school, fish)));
        let nearest = all.filter(|(_, fish)| in_view(fish.position)).min_by(|(_, one), (_, other)| {
            one.position.distance_squared(goal).total_cmp(&other.position.distance_squared(goal))
        });
        let Some(nearest) = nearest else { return };
        let kept = last.map(|(school, steering)| (school, steering.fish)).filter(|(_, fish)| {
            in_view(fish.position) && fish.position.distance(goal) < nearest.1.position.distance(goal) + PICK_HYSTERESIS
        });
        let (school, fish) = kept.unwrap_or(nearest);
        self.subject = flock.inspect(school, fish.variation, &environment).map(|steering| (school, steering));
    }

    /// The legend is at the top right if `is_high`, and otherwise at the bottom left.
    pub fn paint(&self, camera: &Camera, is_high: bool, strings: &Strings, painter: &mut Painter) {
        let Some((_, steering)) = &self.subject else { return };
        let (screen, fish) = (painter.screen(), steering.fish.position);
        let project = |point: Vec3| camera.project_to_screen(screen, point);
        let Some((middle, rim)) = project(fish).zip(project(fish + camera.right() * steering.sight)) else { return };
        painter.disc(middle, middle.distance(rim), DUSK.fade(0.3));
        painter.ring(middle, middle.distance(rim), 1.5, FOAM.fade(0.7));
        for neighbour in steering.neighbours.iter().filter_map(|&neighbour| project(neighbour)) {
            painter.line(middle, neighbour, 1.0, FOAM.fade(0.45));
            painter.ring(neighbour, 4.0, 1.5, FOAM);
        }
        for (end, is_clear) in
            steering.probes.iter().filter_map(|&(direction, is_clear)| Some((project(fish + direction)?, is_clear)))
        {
            painter.line(middle, end, 1.5, if is_clear { CLEAR_PROBE_COLOR } else { ALARM.fade(0.7) });
            if is_clear {
                painter.ring(end, 5.0, 2.0, CLEAR_PROBE_COLOR);
            } else {
                for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)] {
                    painter.line(end - arm * 4.0, end + arm * 4.0, 2.0, ALARM);
                }
            }
        }
        let arrows = [
            ("insight-following", steering.station_keeping, AMBER),
            ("insight-company", steering.flocking, LAGOON),
            ("insight-flight", steering.fleeing, LURE),
        ];
        for (key, velocity, color) in arrows {
            if let Some(tip) = project(fish + velocity * ARROW_SECONDS).filter(|tip| tip.distance(middle) > 8.0) {
                paint_arrow(middle, tip, color, painter);
                painter.world_text(
                    &strings.get(key),
                    tip + Vec2::new(8.0, -10.0),
                    TextStyle::new(13.0).bold().shadow().color(color),
                );
            }
        }
        painter.disc(middle, 4.0, FOAM);

        let arguments =
            [("count", steering.neighbours.len().into()), ("sight", strings.decimal(steering.sight, 1).into())];
        let (text, style) = (strings.format("insight-legend", &arguments), TextStyle::new(13.0));
        let (mut room, size) = (painter.safe_area().grow(-16.0), Vec2::new(250.0, 62.0));
        let legend =
            if is_high { room.cut_top(size.y).cut_right(size.x) } else { room.cut_bottom(size.y).cut_left(size.x) };
        painter.rounded(legend.grow(6.0), 10.0, DUSK.fade(0.66));
        painter.paragraph(&text, legend.inset(4.0, 0.0), style);
    }
}

fn paint_arrow(from: Vec2, to: Vec2, color: Color, painter: &mut Painter) {
    let direction = (to - from).normalize_or(Vec2::X);
    painter.line(from, to - direction * 6.0, 5.0, DUSK.fade(0.6));
    painter.line(from, to - direction * 6.0, 3.0, color);
    painter.polygon(
        &[to - direction * 11.0 + direction.perp() * 6.0, to, to - direction * 11.0 - direction.perp() * 6.0],
        color,
    );
}
