//! The marks of the player and their mates. Each kind has a shape of its own.

use glam::{Vec2, Vec3};

use super::input::HudInput;
use super::pin::paint_colored_pin;
use super::style::{outlined_line, DANGER, SMALL};
use crate::engine::geometry::smoothstep;
use crate::game::components::{Frame, Pickup};
use crate::game::messages::{Mark, MarkKind};
use crate::game::TICK_SECONDS;
use crate::view::draw::easing::ease;
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM, LAGOON};
use crate::view::paint::{Align, Color, Painter, Rect};

/// How far a mark's sign stands over its point, in dp, so that it does not cover the aim.
const LIFT: f32 = 22.0;
/// How far from the crosshair a mark lies when out of view, in screen heights.
const ORBIT: f32 = 0.23;
/// A mark that is older than this when it is first shown makes no sound, as on following another player.
const FRESH_SECONDS: f32 = 1.0;

#[derive(Default)]
pub struct MarkPins {
    /// Each mark, and where it is drawn.
    shown: Vec<(Mark, Vec3)>,
}

impl MarkPins {
    /// Adds the sounds of new marks to `sounds`.
    pub fn update(&mut self, input: &HudInput, sounds: &mut Vec<&'static str>) {
        let (frame, before) = (input.frame, std::mem::take(&mut self.shown));
        for &mark in input.marks {
            let old = before.iter().find(|(old, _)| (old.by, old.tick) == (mark.by, mark.tick));
            if old.is_none() && age_seconds(&mark, input) < FRESH_SECONDS {
                sounds.push(if mark.kind == MarkKind::Foe { "mark_foe" } else { "mark" });
            }
            // A mark on a foe whom only the marker sees moves in steps, one for each snapshot.
            let eased = old.map_or(mark.at, |&(_, at)| at.lerp(mark.at, ease(0.0, 1.0, 14.0, frame.seconds)));
            let body = mark.body.and_then(|id| frame.snapshot.entity(id));
            self.shown.push((mark, body.map_or(eased, |body| body.position)));
        }
    }

    pub fn paint(&self, input: &HudInput, painter: &mut Painter) {
        for &(mark, at) in &self.shown {
            let (age, color) = (age_seconds(&mark, input), color(mark.kind));
            let point = at + Vec3::Y * height(&mark, input);
            painter.opacity = smoothstep(0.0, 0.6, Mark::LIFETIME_TICKS as f32 * TICK_SECONDS - age);
            let in_view = input.on_screen(point, painter.screen());
            let Some(foot) = in_view.filter(|&place| painter.screen().grow(-40.0).contains(place)) else {
                let middle = paint_colored_pin(input, point, color, ORBIT, painter);
                paint_sign(&mark, middle, 8.0, painter);
                continue;
            };
            let middle = foot - Vec2::Y * LIFT;
            let ripple = (age / 0.7).fract() * painter.accessibility.motion_scale();
            if age < 1.4 && ripple > 0.0 {
                painter.ring(middle, 12.0 + ripple * 22.0, 2.5, color.fade(1.0 - ripple));
            }
            outlined_line(painter, &[middle + Vec2::Y * 10.0, foot - Vec2::Y * 2.0], 2.0, color, 1.0);
            paint_sign(&mark, middle, 10.0, painter);
            let metres = at.distance(input.camera.eye).round();
            let metres = input.strings.format("haul-metres", &[("value", metres.into())]);
            let (text, style) = (format!("{} · {metres}", title(&mark, input)), SMALL.tracking(0.0).tabular());
            let (place, width) = (middle - Vec2::Y * 25.0, painter.measure(&text, style));
            painter.rounded(Rect::around(place, Vec2::new(width + 14.0, 18.0)), 9.0, DUSK.fade(0.62));
            painter.world_text(&text, place, style.align(Align::Center));
        }
        painter.opacity = 1.0;
    }
}

/// Paints a diamond for a foe, which is hollow once they are lost from sight; a square for a pickup; a disc for a place.
pub fn paint_sign(mark: &Mark, middle: Vec2, radius: f32, painter: &mut Painter) {
    let (color, edge) = (color(mark.kind), DUSK.fade(0.8));
    let diamond = |radius: f32| [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| middle + out * radius * 1.25);
    let at = |x: f32, y: f32| middle + Vec2::new(x, y) * radius;
    match mark.kind {
        MarkKind::Foe => {
            painter.polygon(&diamond(radius + 1.5), edge);
            painter.polygon(&diamond(radius), color);
            if mark.body.is_none() {
                return painter.polygon(&diamond(radius * 0.68), ABYSS);
            }
            painter.line(at(0.0, -0.55), at(0.0, 0.1), radius * 0.26, FOAM);
            painter.disc(at(0.0, 0.52), radius * 0.16, FOAM);
        }
        MarkKind::Pickup => {
            let square = Rect::around(middle, Vec2::splat(radius * 1.8));
            painter.rounded(square.grow(1.5), radius * 0.45, edge);
            painter.rounded(square, radius * 0.35, color);
            painter.polyline(&[at(-0.45, -0.2), at(0.0, 0.3), at(0.45, -0.2)], radius * 0.26, ABYSS);
        }
        MarkKind::Place => {
            painter.disc(middle, radius + 1.5, edge);
            painter.disc(middle, radius, color);
            painter.disc(middle, radius * 0.38, ABYSS);
        }
    }
}

fn color(kind: MarkKind) -> Color {
    match kind {
        MarkKind::Place => AMBER,
        MarkKind::Foe => DANGER,
        MarkKind::Pickup => LAGOON,
    }
}

fn age_seconds(mark: &Mark, input: &HudInput) -> f32 {
    (input.frame.snapshot.cover.tick - f64::from(mark.tick)).max(0.0) as f32 * TICK_SECONDS
}

/// How many metres over its feet a mark's subject ends, with room for any tag.
fn height(mark: &Mark, input: &HudInput) -> f32 {
    match mark.kind {
        MarkKind::Place => 0.0,
        MarkKind::Pickup => 0.7,
        MarkKind::Foe => {
            input.frame.content.component_of(mark.subject.blueprint).map_or(1.0, |it: &Frame| it.height + 0.6)
        }
    }
}

/// What is marked. For a place, that is who marked it.
fn title(mark: &Mark, input: &HudInput) -> String {
    match (mark.kind, mark.subject.player) {
        (MarkKind::Place, _) => input.player_name(mark.by).to_owned(),
        (MarkKind::Foe, Some(rival)) => input.player_name(rival).to_owned(),
        (MarkKind::Foe, None) => input.blueprint_title(mark.subject.blueprint),
        (MarkKind::Pickup, _) => input.strings.get(match input.frame.content.component_of(mark.subject.blueprint) {
            Some(&Pickup { health, .. }) if health > 0.0 => "mark-health",
            Some(&Pickup { lures: 1.., .. }) => "hud-lures",
            Some(&Pickup { ammo, .. }) if ammo > 0.0 => "mark-ammo",
            _ => "mark-loot",
        }),
    }
}
