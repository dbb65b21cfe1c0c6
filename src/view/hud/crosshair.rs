//! The crosshair: the weapon's true spread, whether an enemy is under it, hit markers, and the state of the magazine.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::Vec2;

use super::input::HudInput;
use super::style::{outlined_arc, outlined_line, DANGER, SMALL};
use crate::engine::geometry::smoothstep;
use crate::game::components::{DiverState, HitZone};
use crate::game::messages::Event;
use crate::view::draw::easing::ease;
use crate::view::paint::palette::{ABYSS, AMBER, FOAM, MIST};
use crate::view::paint::{Align, Painter};

const HIT_MARKER_SECONDS: f32 = 0.32;
const KILL_MARKER_SECONDS: f32 = 0.6;
/// The radius of the ring that shows a reload or an empty magazine, in dp.
const RING_RADIUS: f32 = 17.0;

/// What the server confirmed that the player's shot did. Each kind has its own shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum HitMarker {
    Hit(HitZone),
    Kill,
}

#[derive(Default)]
pub struct Crosshair {
    /// The latest hit marker, and the seconds for which it still shows.
    hit_marker: Option<(HitMarker, f32)>,
    /// Eases from 0 to 1 while the crosshair is on a visible enemy.
    on_enemy: f32,
}

impl Crosshair {
    pub fn update(&mut self, input: &HudInput) {
        let frame = input.frame;
        self.hit_marker = self
            .hit_marker
            .map(|(marker, seconds_left)| (marker, seconds_left - frame.seconds))
            .filter(|&(_, seconds_left)| seconds_left > 0.0);
        for event in frame.events {
            match *event {
                Event::Hit { attacker, .. } if Some(attacker) != frame.own_body => {}
                Event::Hit { fatal: true, .. } => self.hit_marker = Some((HitMarker::Kill, KILL_MARKER_SECONDS)),
                Event::Hit { zone, .. }
                    if !matches!(self.hit_marker, Some((HitMarker::Kill, HIT_MARKER_SECONDS..))) =>
                {
                    self.hit_marker = Some((HitMarker::Hit(zone), HIT_MARKER_SECONDS));
                }
                _ => {}
            }
        }
        self.on_enemy = ease(self.on_enemy, input.aim.on_enemy.into(), 30.0, frame.seconds);
    }

    pub fn paint(&self, input: &HudInput, painter: &mut Painter) {
        let Some(diver) = input.local_player.diver else { return };
        let (middle, rules) = (painter.screen().center(), input.frame.rules);
        if !diver.state.role.can_shoot() {
            painter.disc(middle, 3.2, ABYSS.fade(0.6));
            painter.disc(middle, 1.8, FOAM);
        } else if let Some(done) = diver.state.reload_progress(rules) {
            outlined_arc(painter, middle, RING_RADIUS, (0.0, TAU), 3.0, FOAM.fade(0.25));
            painter.arc(middle, RING_RADIUS, -FRAC_PI_2, TAU * done, 3.0, FOAM);
        } else if diver.state.ammo_in_hand().magazine == 0 {
            paint_empty_magazine(input, &diver.state, painter);
        } else {
            let spread =
                diver.state.spread(rules).tan() / input.camera.tan_half_fov.y * painter.screen().size().y / 2.0;
            self.paint_spread(spread + 3.0, painter);
        }
        if let Some((marker, seconds_left)) = self.hit_marker {
            paint_hit_marker(marker, seconds_left, painter);
        }
    }

    /// Paints four ticks outside the circle in which a shot may land. Over an enemy, they become arrowheads.
    fn paint_spread(&self, gap: f32, painter: &mut Painter) {
        let (middle, color) = (painter.screen().center(), FOAM.mix(AMBER, self.on_enemy));
        for out in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let (tip, tail) = (middle + out * (gap + 1.0), middle + out * (gap + 9.0));
            if self.on_enemy > 0.3 {
                let wing = out.perp() * 4.5 * self.on_enemy;
                outlined_line(painter, &[tail + wing, tip + out * 2.0, tail - wing], 2.0, color, 1.0);
            } else {
                outlined_line(painter, &[tip, tail], 2.0, color, 1.0);
            }
        }
        painter.disc(middle, 2.6, ABYSS.fade(0.8));
        painter.disc(middle, 1.3, color);
    }
}

/// Paints a struck-through ring, and "reload" or "no ammo" under it.
fn paint_empty_magazine(input: &HudInput, diver_state: &DiverState, painter: &mut Painter) {
    let middle = painter.screen().center();
    let slash = Vec2::from_angle(-FRAC_PI_4) * RING_RADIUS * 0.7;
    outlined_arc(painter, middle, RING_RADIUS * 0.7, (0.0, TAU), 2.0, AMBER);
    outlined_line(painter, &[middle - slash, middle + slash], 2.0, AMBER, 1.0);
    let advice = input.strings.get(if diver_state.ammo_in_hand().reserve > 0 { "hud-reload" } else { "hud-no-ammo" });
    painter.text(&advice.to_uppercase(), middle + Vec2::Y * 32.0, SMALL.color(AMBER).align(Align::Center));
}

fn paint_hit_marker(marker: HitMarker, seconds_left: f32, painter: &mut Painter) {
    let (middle, opacity) = (painter.screen().center(), smoothstep(0.0, 0.15, seconds_left));
    let spring =
        1.0 + 0.35 * smoothstep(HIT_MARKER_SECONDS - 0.12, HIT_MARKER_SECONDS, seconds_left % KILL_MARKER_SECONDS);
    for quarter in 0..4 {
        let out = Vec2::from_angle(FRAC_PI_4 + quarter as f32 * FRAC_PI_2) * spring;
        let at = |along: f32, aside: f32| middle + out * along + out.perp() * aside;
        match marker {
            // A cross.
            HitMarker::Hit(HitZone::Body) => {
                outlined_line(painter, &[at(10.0, 0.0), at(18.0, 0.0)], 2.5, FOAM, opacity)
            }
            // A doubled cross.
            HitMarker::Hit(HitZone::Weak) => {
                for aside in [-3.0, 3.0] {
                    outlined_line(painter, &[at(11.0, aside), at(23.0, aside)], 2.5, AMBER, opacity);
                }
            }
            // The corners of a shield.
            HitMarker::Hit(HitZone::Armour) => {
                outlined_line(painter, &[at(15.0, -5.0), at(20.0, 0.0), at(15.0, 5.0)], 2.5, MIST, opacity)
            }
            // A heavy cross in a broken ring.
            HitMarker::Kill => {
                outlined_line(painter, &[at(9.0, 0.0), at(24.0, 0.0)], 4.0, DANGER, opacity);
                painter.arc(
                    middle,
                    34.0 - seconds_left * 16.0,
                    out.to_angle() + 0.3,
                    FRAC_PI_2 - 0.6,
                    2.5,
                    FOAM.fade(opacity),
                );
            }
        }
    }
}

/// Paints the dark surround and the hairlines of a weapon's scope.
pub fn paint_scope(scope_amount: f32, painter: &mut Painter) {
    if scope_amount < 0.02 {
        return;
    }
    let screen = painter.screen();
    let (middle, radius) = (screen.center(), screen.size().y * (0.85 - 0.39 * scope_amount));
    let beyond = screen.size().length() / 2.0;
    painter.ring(middle, radius + beyond / 2.0, beyond, ABYSS.fade(0.78 * scope_amount));
    painter.ring(middle, radius, 4.0, ABYSS.fade(scope_amount));
    for out in [Vec2::X, Vec2::Y, Vec2::NEG_X] {
        painter.line(middle + out * 44.0, middle + out * radius, 1.5, ABYSS.fade(0.7 * scope_amount));
    }
}
