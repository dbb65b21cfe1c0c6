//! Paints the touch controls. Each button is also the gauge of what it uses.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::fire_control::is_loaded;
use super::stick::{Stick, STICK_RADIUS};
use super::{Circle, PlacedLayout, TouchButton, TouchControls};
use crate::game::components::{DiverRules, DiverState, Role};
use crate::view::art::pictograms;
use crate::view::paint::palette::{AMBER, DUSK, FOAM, LAGOON, LURE, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

const MOVE_LABEL: &str = "touch-move";
const LABEL: TextStyle = TextStyle::new(13.0).bold().shadow().align(Align::Center);
/// The shares of its size at which a weapon's name is tried on a button.
const NAME_SHRINK_STEPS: [f32; 4] = [1.0, 0.9, 0.8, 0.7];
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
    /// For the weapons' names.
    pub strings: &'a Strings,
    /// The seconds until a diver with no lure or pulse gets one.
    pub restock_seconds: Option<u32>,
}

impl TouchControls {
    /// Paints the controls. A dead diver has no `gauges`, and gets only the pause button. `label` is a key from
    /// [`Self::next_label`]. The mark button is left to [`paint_mark_button`].
    pub fn paint(
        &self,
        placed: &PlacedLayout,
        gauges: Option<ButtonGauges>,
        opacity: f32,
        label: Option<&str>,
        painter: &mut Painter,
    ) {
        painter.opacity = opacity;
        paint_background(placed.pause, false, painter);
        for side in [-5.0, 5.0] {
            painter.rounded(Rect::around(placed.pause.center + Vec2::X * side, Vec2::new(5.0, 17.0)), 1.5, FOAM);
        }
        if let Some(gauges) = gauges {
            self.paint_stick(placed, painter);
            for (button, circle) in placed.without(TouchButton::Mark).buttons() {
                let is_lit = match button {
                    TouchButton::Creep => self.creep_latched,
                    TouchButton::Slot(slot) => slot == gauges.diver.weapon,
                    _ => self.fingers.holds(button),
                };
                paint_button(button, circle, is_lit, gauges, painter);
            }
            painter.opacity = 1.0;
            if let Some(key) = label {
                paint_label(key, placed, gauges.strings, painter);
            }
        }
        painter.opacity = 1.0;
    }

    /// Paints the stick. The dashed ring is the limit of a creep, and the rim lights up for a run.
    fn paint_stick(&self, placed: &PlacedLayout, painter: &mut Painter) {
        let stick = self.fingers.stick().unwrap_or(Stick::new(placed.stick_home(), self.is_sneaking()));
        let (middle, thumb, creep_radius) = (stick.center, stick.thumb, stick.creep_radius());
        let (strength, runs) = (if middle == thumb { 0.45 } else { 1.0 }, stick.deflection().length() > 0.55);
        let rim = if runs {
            AMBER
        } else if self.is_sneaking() {
            LAGOON.fade(strength)
        } else {
            FOAM.fade(0.6 * strength)
        };
        painter.disc(middle, STICK_RADIUS, DUSK.fade(0.25 * strength));
        painter.ring(middle, STICK_RADIUS, if runs { 4.0 } else { 1.5 }, rim);
        let dashes = (creep_radius * 0.3).round();
        for dash in 0..dashes as u8 {
            let step = TAU / dashes;
            for (width, color) in [(4.5, DUSK.fade(0.5)), (2.0, LAGOON)] {
                painter.arc(middle, creep_radius, f32::from(dash) * step, step * 0.57, width, color.fade(strength));
            }
        }
        let knob = if self.is_sneaking() { thumb } else { middle + (thumb - middle).clamp_length_max(STICK_RADIUS) };
        painter.disc(knob, 21.0, DUSK.fade(0.4 * strength));
        painter.disc(knob, 19.0, FOAM.fade(0.85 * strength));
    }

    /// The message key of the label that would teach the player what they have yet to do: to move, and then to look.
    pub fn next_label(&self) -> Option<&'static str> {
        let look = (self.aimed_dp < LOOK_HINT_DP).then_some("touch-look");
        (self.moved_seconds < MOVE_HINT_SECONDS).then_some(MOVE_LABEL).or(look)
    }
}

fn paint_label(key: &str, placed: &PlacedLayout, strings: &Strings, painter: &mut Painter) {
    let (middle, stick) = (placed.safe_area.center(), placed.stick_home());
    let place = match key {
        MOVE_LABEL => stick - Vec2::Y * (STICK_RADIUS + 22.0),
        // Between the crosshair and the buttons.
        _ => middle + Vec2::new((middle.x - stick.x) * 0.25, 40.0),
    };
    let text = strings.get(key);
    let pill = Rect::around(place, Vec2::new(painter.measure(&text, LABEL) + 24.0, 28.0));
    painter.rounded(pill, 14.0, DUSK.fade(0.7));
    painter.text(&text, place, LABEL.color(AMBER));
}

/// Paints the mark button, which a diver who is down has too. Unless it `can_mark`, it shows that it is for chat.
pub fn paint_mark_button(circle: Circle, is_lit: bool, can_mark: bool, painter: &mut Painter) {
    paint_background(circle, is_lit, painter);
    paint_mark_icon(circle, can_mark, painter);
}

fn paint_mark_icon(Circle { center, radius }: Circle, can_mark: bool, painter: &mut Painter) {
    let unit = radius / 10.0;
    let at = |x: f32, y: f32| center + Vec2::new(x, y) * unit;
    if can_mark {
        painter.ring(at(0.0, -1.8), 2.8 * unit, 1.9 * unit, AMBER);
        painter.polygon(&[at(-3.0, 0.5), at(3.0, 0.5), at(0.0, 5.8)], AMBER);
    } else {
        painter.rounded(Rect::around(at(0.0, -0.7), Vec2::new(11.0, 7.4) * unit), 2.4 * unit, FOAM);
        painter.polygon(&[at(-3.2, 2.6), at(0.4, 2.6), at(-3.2, 5.8)], FOAM);
        for x in [-2.7, 0.0, 2.7] {
            painter.disc(at(x, -0.7), 0.85 * unit, DUSK);
        }
    }
}

/// Paints one button, with its icon and its gauge.
pub fn paint_button(
    button: TouchButton,
    circle: Circle,
    is_lit: bool,
    ButtonGauges { diver, rules, strings, restock_seconds }: ButtonGauges,
    painter: &mut Painter,
) {
    paint_background(circle, is_lit, painter);
    let (middle, unit) = (circle.center, circle.radius / 10.0);
    let at = |x: f32, y: f32| middle + Vec2::new(x, y) * unit;
    let (lures, most_lures) = (f32::from(diver.lures), diver.lure_capacity(rules));
    match button {
        TouchButton::Fire | TouchButton::SecondFire if diver.role == Role::Carrier => {
            pictograms::paint_strongbox(at(-2.6, 2.8), 3.2 * unit, painter);
            painter.arc(at(3.6, 1.4), 6.0 * unit, -2.85, 1.3, 3.0, FOAM);
            painter.polygon(&[at(3.0, -6.8), at(6.4, -4.4), at(3.0, -2.4)], FOAM);
        }
        TouchButton::Weapon | TouchButton::Reload if diver.role == Role::Carrier => {
            pictograms::paint_strongbox(at(0.0, -3.0), 3.6 * unit, painter);
            painter.polyline(&[at(-3.0, 2.6), at(0.0, 5.6), at(3.0, 2.6)], 3.0, FOAM);
        }
        TouchButton::Fire | TouchButton::SecondFire => {
            painter.ring(middle, 3.6 * unit, 2.5, FOAM);
            painter.disc(middle, 0.9 * unit, FOAM);
            for out in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                painter.line(middle + out * 2.6 * unit, middle + out * 5.4 * unit, 2.5, FOAM);
            }
        }
        TouchButton::Mark => paint_mark_icon(circle, true, painter),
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
        TouchButton::Lure if restock_seconds.is_some() => {
            let seconds = strings.format("hud-seconds", &[("value", restock_seconds.unwrap_or_default().into())]);
            painter.text(&seconds, middle, LABEL.size(5.6 * unit).tabular().color(MIST));
        }
        TouchButton::Lure if diver.role == Role::Hunter => {
            let color = LAGOON.mix(FOAM, 0.4).fade(if diver.lures > 0 { 1.0 } else { 0.35 });
            pictograms::paint_pulse(at(0.0, 4.6), Vec2::NEG_Y * 9.6 * unit, color, painter);
            paint_gauge(circle, most_lures, lures, LAGOON, painter);
        }
        TouchButton::Lure => {
            let color = LURE.fade(if diver.lures > 0 { 1.0 } else { 0.35 });
            painter.disc(middle, 2.0 * unit, color);
            for side in [0.0, TAU / 2.0] {
                painter.arc(middle, 4.4 * unit, side - 0.75, 1.5, 2.0, color);
            }
            paint_gauge(circle, most_lures, lures, LURE, painter);
        }
        TouchButton::Weapon => {
            let (weapon, ammo) = (rules.weapon(diver.weapon), diver.ammo_in_hand());
            let share = f32::from(ammo.magazine) / f32::from(weapon.magazine.max(1));
            let color = if share <= 0.3 { AMBER } else { FOAM };
            let name = Rect::around(at(0.0, -4.4), Vec2::new(15.5 * unit, 1.0));
            paint_name(&strings.title(&weapon.name), name, 3.3 * unit, FOAM, painter);
            painter.text(&ammo.magazine.to_string(), at(0.0, 0.4), LABEL.size(6.4 * unit).tabular().color(color));
            if diver.role.has_every_weapon() {
                paint_gauge(circle, 1, share, color, painter);
                painter.text(&ammo.reserve.to_string(), at(0.0, 5.4), LABEL.size(3.6 * unit).tabular().color(MIST));
            }
        }
        TouchButton::Reload => {
            painter.arc(middle, 4.2 * unit, 0.0, 0.78 * TAU, 2.5, FOAM);
            painter.polygon(&[at(0.2, -6.6), at(3.8, -3.6), at(-0.2, -1.6)], FOAM);
            if diver.reload_left > 0.0 {
                paint_gauge(
                    circle,
                    1,
                    1.0 - diver.reload_left / rules.weapon(diver.weapon).reload_seconds,
                    AMBER,
                    painter,
                );
            }
        }
        TouchButton::Creep => {
            for foot in [Vec2::new(-2.4, 0.4), Vec2::new(2.4, -2.0)] {
                painter.rounded(Rect::around(at(foot.x, foot.y), Vec2::new(3.2, 5.2) * unit), 1.6 * unit, FOAM);
                painter.disc(at(foot.x, foot.y + 4.3), 1.2 * unit, FOAM);
            }
        }
        TouchButton::Slot(slot) => {
            let (weapon, ammo) = (rules.weapon(slot), diver.ammo.get(usize::from(slot)).copied().unwrap_or_default());
            let color = FOAM.fade(if is_loaded(diver, slot) { 1.0 } else { 0.35 });
            paint_gauge(circle, 1, f32::from(ammo.magazine) / f32::from(weapon.magazine.max(1)), MIST, painter);
            painter.text(&(slot + 1).to_string(), at(0.0, -3.6), LABEL.size(6.4 * unit).tabular().color(color));
            let name = Rect::around(at(0.0, 2.2), Vec2::new(17.5 * unit, 1.0));
            paint_name(&strings.title(&weapon.name), name, 4.0 * unit, color, painter);
        }
    }
}

/// Paints a weapon's name, smaller than other text may be if `area` is too narrow for it.
fn paint_name(name: &str, area: Rect, size: f32, color: Color, painter: &mut Painter) {
    let style = LABEL.size(size).color(color);
    let mut sizes = NAME_SHRINK_STEPS.into_iter().map(|share| style.size(size * share));
    let fitting = sizes.find(|&smaller| painter.measure(name, smaller) <= area.size().x);
    painter.label(name, area, fitting.unwrap_or(style));
}

/// Paints the disc of a button.
pub fn paint_background(circle: Circle, is_lit: bool, painter: &mut Painter) {
    painter.disc(circle.center, circle.radius, if is_lit { LAGOON.fade(0.55) } else { DUSK.fade(0.55) });
    painter.ring(circle.center, circle.radius - 0.75, 1.5, FOAM.fade(if is_lit { 1.0 } else { 0.45 }));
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
