//! How the touch controls look. Each button is also the gauge of what it uses.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::fingers::{CREEP_SHARE, STICK_REACH};
use super::{Control, Disc, Placed, Touch};
use crate::game::diver::{DiverRules, Suit};
use crate::view::paint::palette::{AMBER, DUSK, FOAM, LAGOON, LURE, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

const WORD: TextStyle = TextStyle::new(13.0).bold().shadow().align(Align::Center);
/// A new player is shown how to move until they have done so for this many seconds, and how to aim for this many dp.
const PRACTISED: (f32, f32) = (1.5, 160.0);

/// What the buttons show.
#[derive(Clone, Copy)]
pub struct Dials<'a> {
    /// The boost, the lures and the ammunition.
    pub suit: &'a Suit,
    /// Their limits.
    pub rules: &'a DiverRules,
    /// For the weapon's name.
    pub strings: &'a Strings,
    /// If not, the buttons of the weapons are left out.
    pub is_armed: bool,
}

impl Touch {
    /// Paints the controls. A fallen diver has no `dials`, and gets only the pause mark. `coach` names each control.
    pub fn paint(&self, placed: &Placed, dials: Option<Dials>, opacity: f32, coach: bool, painter: &mut Painter) {
        painter.opacity = opacity;
        face(placed.pause, false, painter);
        for side in [-5.0, 5.0] {
            painter.rounded(Rect::around(placed.pause.middle + Vec2::X * side, Vec2::new(5.0, 17.0)), 1.5, FOAM);
        }
        if let Some(dials) = dials {
            self.paint_stick(placed, painter);
            for control in Control::ALL
                .into_iter()
                .filter(|control| dials.is_armed || !matches!(control, Control::Fire | Control::Weapon))
            {
                button(control, placed.disc(control), self.fingers.holds(control), dials, painter);
            }
            painter.opacity = 1.0;
            if coach {
                self.paint_lessons(placed, dials.strings, painter);
            }
        }
        painter.opacity = 1.0;
    }

    /// The inner ring is the edge of a creep, and the outer one lights up for a run.
    fn paint_stick(&self, placed: &Placed, painter: &mut Painter) {
        let (middle, thumb) = self.fingers.thumb_on_stick().unwrap_or((placed.stick_home(), placed.stick_home()));
        let (strength, runs) = (if middle == thumb { 0.45 } else { 1.0 }, self.fingers.stick().length() > 0.55);
        painter.disc(middle, STICK_REACH, DUSK.fade(0.25 * strength));
        painter.ring(
            middle,
            STICK_REACH,
            if runs { 4.0 } else { 1.5 },
            if runs { AMBER } else { FOAM.fade(0.6 * strength) },
        );
        for dash in 0..12 {
            painter.arc(middle, STICK_REACH * CREEP_SHARE, dash as f32 * TAU / 12.0, 0.3, 2.0, LAGOON.fade(strength));
        }
        let knob = middle + (thumb - middle).clamp_length_max(STICK_REACH);
        painter.disc(knob, 21.0, DUSK.fade(0.4 * strength));
        painter.disc(knob, 19.0, FOAM.fade(0.85 * strength));
    }

    fn paint_lessons(&self, placed: &Placed, strings: &Strings, painter: &mut Painter) {
        let mut lesson = |key: &str, place: Vec2| {
            let text = strings.get(key);
            let pill = Rect::around(place, Vec2::new(painter.measure(&text, WORD) + 24.0, 28.0));
            painter.rounded(pill, 14.0, DUSK.fade(0.7));
            painter.text(&text, place, WORD.color(AMBER));
        };
        if self.practice.0 < PRACTISED.0 {
            lesson("touch-move", placed.stick_home() - Vec2::Y * (STICK_REACH + 22.0));
        }
        if self.practice.1 < PRACTISED.1 {
            let fire = placed.disc(Control::Fire);
            lesson("touch-look", fire.middle.lerp(placed.safe.center(), 0.4).with_y(placed.safe.center().y));
        }
    }
}

/// One button.
pub fn button(
    control: Control,
    disc: Disc,
    held: bool,
    Dials { suit, rules, strings, .. }: Dials,
    painter: &mut Painter,
) {
    face(disc, held, painter);
    let (middle, unit) = (disc.middle, disc.radius / 10.0);
    let at = |x: f32, y: f32| middle + Vec2::new(x, y) * unit;
    match control {
        Control::Fire => {
            painter.ring(middle, 3.6 * unit, 2.5, FOAM);
            painter.disc(middle, 0.9 * unit, FOAM);
            for out in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                painter.line(middle + out * 2.6 * unit, middle + out * 5.4 * unit, 2.5, FOAM);
            }
        }
        Control::Jump => {
            painter.polyline(&[at(-3.4, -0.8), at(0.0, -4.2), at(3.4, -0.8)], 3.0, FOAM);
            painter.line(at(0.0, -3.8), at(0.0, 2.0), 3.0, FOAM);
            painter.line(at(-3.4, 4.2), at(3.4, 4.2), 2.5, MIST);
        }
        Control::Boost => {
            let count = f32::from(rules.abilities.boosts);
            let ink = FOAM.fade(if suit.charge * count >= 1.0 { 1.0 } else { 0.35 });
            for x in [-3.4, 0.6] {
                painter.polyline(&[at(x, -3.4), at(x + 3.2, 0.0), at(x, 3.4)], 3.0, ink);
            }
            segments(disc, rules.abilities.boosts, suit.charge * count, LAGOON, painter);
        }
        Control::Lure => {
            let ink = LURE.fade(if suit.lures > 0 { 1.0 } else { 0.35 });
            painter.disc(middle, 2.0 * unit, ink);
            [0.0, TAU / 2.0].into_iter().for_each(|side| painter.arc(middle, 4.4 * unit, side - 0.75, 1.5, 2.0, ink));
            segments(disc, rules.abilities.lures, suit.lures.into(), LURE, painter);
        }
        Control::Weapon => {
            let (weapon, ammo) = (rules.weapon(suit.weapon), suit.ammo_in_hand());
            let share = f32::from(ammo.magazine) / f32::from(weapon.magazine.max(1));
            let ink = if share <= 0.3 { AMBER } else { FOAM };
            segments(disc, 1, share, ink, painter);
            let name = Rect::around(at(0.0, -4.4), Vec2::new(15.5 * unit, 1.0));
            painter.label(&strings.title(&weapon.name), name, WORD.size(3.3 * unit));
            painter.text(&ammo.magazine.to_string(), at(0.0, 0.4), WORD.size(6.4 * unit).tabular().color(ink));
            painter.text(&ammo.reserve.to_string(), at(0.0, 5.4), WORD.size(3.6 * unit).tabular().color(MIST));
        }
    }
}

fn face(disc: Disc, held: bool, painter: &mut Painter) {
    painter.disc(disc.middle, disc.radius, if held { LAGOON.fade(0.55) } else { DUSK.fade(0.55) });
    painter.ring(disc.middle, disc.radius - 0.75, 1.5, FOAM.fade(if held { 1.0 } else { 0.45 }));
}

/// A rim in `count` parts, of which `filled` are lit, clockwise from the top.
fn segments(disc: Disc, count: u8, filled: f32, color: Color, painter: &mut Painter) {
    let (step, gap) = (TAU / f32::from(count.max(1)), if count > 1 { 0.2 } else { 0.0 });
    for index in (0..count).map(f32::from).filter(|&index| filled > index) {
        let lit = (filled - index).min(1.0);
        let start = index * step + gap / 2.0 - FRAC_PI_2;
        painter.arc(
            disc.middle,
            disc.radius - 1.5,
            start,
            (step - gap) * lit,
            3.0,
            color.fade(if lit < 1.0 && count > 1 { 0.5 } else { 1.0 }),
        );
    }
}
