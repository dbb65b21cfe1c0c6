//! Paints the touch controls. Each button is also the gauge of what it uses.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::fingers::{CREEP_SHARE, STICK_RADIUS};
use super::{Circle, PlacedLayout, TouchButton, TouchControls};
use crate::game::components::{DiverRules, DiverState};
use crate::view::paint::palette::{AMBER, DUSK, FOAM, LAGOON, LURE, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

const LABEL: TextStyle = TextStyle::new(13.0).bold().shadow().align(Align::Center);
/// A new player is shown how to move until they have done so for this long.
const MOVE_HINT_SECONDS: f32 = 1.5;
/// A new player is shown how to look until they have dragged this far.
const LOOK_HINT_DP: f32 = 160.0;

/// What the touch buttons show.
#[derive(Clone, Copy)]
pub struct ButtonGauges<'a> {
    /// The diver's boost, lures and ammunition.
    pub diver: &'a DiverState,
    /// The maximum of each gauge.
    pub rules: &'a DiverRules,
    /// For the weapon's name.
    pub strings: &'a Strings,
    /// If false, the fire and weapon buttons are left out.
    pub is_armed: bool,
}

impl TouchControls {
    /// Paints the controls. A dead diver has no `gauges`, and gets only the pause button. `show_hints` adds labels for
    /// a new player.
    pub fn paint(
        &self,
        placed: &PlacedLayout,
        gauges: Option<ButtonGauges>,
        opacity: f32,
        show_hints: bool,
        painter: &mut Painter,
    ) {
        painter.opacity = opacity;
        paint_background(placed.pause, false, painter);
        for side in [-5.0, 5.0] {
            painter.rounded(Rect::around(placed.pause.center + Vec2::X * side, Vec2::new(5.0, 17.0)), 1.5, FOAM);
        }
        if let Some(gauges) = gauges {
            self.paint_stick(placed, painter);
            for button in TouchButton::ALL
                .into_iter()
                .filter(|button| gauges.is_armed || !matches!(button, TouchButton::Fire | TouchButton::Weapon))
            {
                paint_button(button, placed.circle(button), self.fingers.holds(button), gauges, painter);
            }
            painter.opacity = 1.0;
            if show_hints {
                self.paint_hints(placed, gauges.strings, painter);
            }
        }
        painter.opacity = 1.0;
    }

    /// Paints the stick. The inner ring is the limit of a creep, and the outer one lights up for a run.
    fn paint_stick(&self, placed: &PlacedLayout, painter: &mut Painter) {
        let (middle, thumb) = self.fingers.thumb_on_stick().unwrap_or((placed.stick_home(), placed.stick_home()));
        let (strength, runs) = (if middle == thumb { 0.45 } else { 1.0 }, self.fingers.stick().length() > 0.55);
        painter.disc(middle, STICK_RADIUS, DUSK.fade(0.25 * strength));
        painter.ring(
            middle,
            STICK_RADIUS,
            if runs { 4.0 } else { 1.5 },
            if runs { AMBER } else { FOAM.fade(0.6 * strength) },
        );
        for dash in 0..12 {
            painter.arc(middle, STICK_RADIUS * CREEP_SHARE, dash as f32 * TAU / 12.0, 0.3, 2.0, LAGOON.fade(strength));
        }
        let knob = middle + (thumb - middle).clamp_length_max(STICK_RADIUS);
        painter.disc(knob, 21.0, DUSK.fade(0.4 * strength));
        painter.disc(knob, 19.0, FOAM.fade(0.85 * strength));
    }

    fn paint_hints(&self, placed: &PlacedLayout, strings: &Strings, painter: &mut Painter) {
        let mut hint = |key: &str, place: Vec2| {
            let text = strings.get(key);
            let pill = Rect::around(place, Vec2::new(painter.measure(&text, LABEL) + 24.0, 28.0));
            painter.rounded(pill, 14.0, DUSK.fade(0.7));
            painter.text(&text, place, LABEL.color(AMBER));
        };
        if self.moved_seconds < MOVE_HINT_SECONDS {
            hint("touch-move", placed.stick_home() - Vec2::Y * (STICK_RADIUS + 22.0));
        }
        if self.aimed_dp < LOOK_HINT_DP {
            let fire = placed.circle(TouchButton::Fire);
            hint("touch-look", fire.center.lerp(placed.safe_area.center(), 0.4).with_y(placed.safe_area.center().y));
        }
    }
}

/// Paints one button, with its icon and its gauge.
pub fn paint_button(
    button: TouchButton,
    circle: Circle,
    held: bool,
    ButtonGauges { diver, rules, strings, .. }: ButtonGauges,
    painter: &mut Painter,
) {
    paint_background(circle, held, painter);
    let (middle, unit) = (circle.center, circle.radius / 10.0);
    let at = |x: f32, y: f32| middle + Vec2::new(x, y) * unit;
    match button {
        TouchButton::Fire => {
            painter.ring(middle, 3.6 * unit, 2.5, FOAM);
            painter.disc(middle, 0.9 * unit, FOAM);
            for out in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                painter.line(middle + out * 2.6 * unit, middle + out * 5.4 * unit, 2.5, FOAM);
            }
        }
        TouchButton::Jump => {
            painter.polyline(&[at(-3.4, -0.8), at(0.0, -4.2), at(3.4, -0.8)], 3.0, FOAM);
            painter.line(at(0.0, -3.8), at(0.0, 2.0), 3.0, FOAM);
            painter.line(at(-3.4, 4.2), at(3.4, 4.2), 2.5, MIST);
        }
        TouchButton::Boost => {
            let count = f32::from(rules.abilities.boosts);
            let color = FOAM.fade(if diver.boost_charge * count >= 1.0 { 1.0 } else { 0.35 });
            for x in [-3.4, 0.6] {
                painter.polyline(&[at(x, -3.4), at(x + 3.2, 0.0), at(x, 3.4)], 3.0, color);
            }
            paint_gauge(circle, rules.abilities.boosts, diver.boost_charge * count, LAGOON, painter);
        }
        TouchButton::Lure => {
            let color = LURE.fade(if diver.lures > 0 { 1.0 } else { 0.35 });
            painter.disc(middle, 2.0 * unit, color);
            for side in [0.0, TAU / 2.0] {
                painter.arc(middle, 4.4 * unit, side - 0.75, 1.5, 2.0, color);
            }
            paint_gauge(circle, rules.abilities.lures, diver.lures.into(), LURE, painter);
        }
        TouchButton::Weapon => {
            let (weapon, ammo) = (rules.weapon(diver.weapon), diver.ammo_in_hand());
            let share = f32::from(ammo.magazine) / f32::from(weapon.magazine.max(1));
            let color = if share <= 0.3 { AMBER } else { FOAM };
            paint_gauge(circle, 1, share, color, painter);
            let name = Rect::around(at(0.0, -4.4), Vec2::new(15.5 * unit, 1.0));
            painter.label(&strings.title(&weapon.name), name, LABEL.size(3.3 * unit));
            painter.text(&ammo.magazine.to_string(), at(0.0, 0.4), LABEL.size(6.4 * unit).tabular().color(color));
            painter.text(&ammo.reserve.to_string(), at(0.0, 5.4), LABEL.size(3.6 * unit).tabular().color(MIST));
        }
    }
}

fn paint_background(circle: Circle, held: bool, painter: &mut Painter) {
    painter.disc(circle.center, circle.radius, if held { LAGOON.fade(0.55) } else { DUSK.fade(0.55) });
    painter.ring(circle.center, circle.radius - 0.75, 1.5, FOAM.fade(if held { 1.0 } else { 0.45 }));
}

/// Paints a button's rim in `count` segments, of which `filled` are lit, clockwise from the top.
fn paint_gauge(circle: Circle, count: u8, filled: f32, color: Color, painter: &mut Painter) {
    let (step, gap) = (TAU / f32::from(count.max(1)), if count > 1 { 0.2 } else { 0.0 });
    for index in (0..count).map(f32::from).filter(|&index| filled > index) {
        let lit = (filled - index).min(1.0);
        let start = index * step + gap / 2.0 - FRAC_PI_2;
        painter.arc(
            circle.center,
            circle.radius - 1.5,
            start,
            (step - gap) * lit,
            3.0,
            color.fade(if lit < 1.0 && count > 1 { 0.5 } else { 1.0 }),
        );
    }
}
