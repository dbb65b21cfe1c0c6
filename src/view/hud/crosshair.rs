//! The crosshair: the real spread, what it rests on, what the last shot did, and the state of the magazine.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::Vec2;

use super::{stroke, stroke_arc, Readings, DANGER, SMALL};
use crate::engine::geometry::smoothstep;
use crate::game::diver::Suit;
use crate::game::events::Event;
use crate::game::weapons::Zone;
use crate::view::easing::ease;
use crate::view::paint::palette::{ABYSS, AMBER, FOAM, MIST};
use crate::view::paint::{Align, Painter};

const MARK_SECONDS: f32 = 0.32;
const KILL_MARK_SECONDS: f32 = 0.6;
/// The radius of the ring that shows a reload or an empty magazine, in dp.
const RING: f32 = 17.0;

/// What the server said that a shot did. Each has its own shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Hit(Zone),
    Kill,
}

#[derive(Default)]
pub struct Crosshair {
    /// The last mark, and the seconds that are left of it.
    mark: Option<(Mark, f32)>,
    /// From 0 to 1 as it comes to rest on a foe that shows.
    on_foe: f32,
}

impl Crosshair {
    pub fn update(&mut self, readings: &Readings) {
        let moment = readings.moment;
        self.mark = self.mark.map(|(mark, left)| (mark, left - moment.seconds)).filter(|&(_, left)| left > 0.0);
        for event in moment.events {
            match *event {
                Event::Hit { attacker, .. } if Some(attacker) != moment.own_body => {}
                Event::Hit { fatal: true, .. } => self.mark = Some((Mark::Kill, KILL_MARK_SECONDS)),
                Event::Hit { zone, .. } if !matches!(self.mark, Some((Mark::Kill, MARK_SECONDS..))) => {
                    self.mark = Some((Mark::Hit(zone), MARK_SECONDS));
                }
                _ => {}
            }
        }
        self.on_foe = ease(self.on_foe, readings.aim.on_foe.into(), 30.0, moment.seconds);
    }

    pub fn paint(&self, readings: &Readings, painter: &mut Painter) {
        let Some(diver) = readings.own.diver else { return };
        let (middle, rules) = (painter.screen().center(), readings.moment.rules);
        if let Some(done) = diver.suit.reloaded(rules) {
            stroke_arc(painter, middle, RING, (0.0, TAU), 3.0, FOAM.fade(0.25));
            painter.arc(middle, RING, -FRAC_PI_2, TAU * done, 3.0, FOAM);
        } else if diver.suit.ammo_in_hand().magazine == 0 {
            paint_empty(readings, &diver.suit, painter);
        } else {
            let spread = diver.suit.spread(rules).tan() / readings.camera.lens.y * painter.screen().size().y / 2.0;
            self.paint_aim(spread + 3.0, painter);
        }
        if let Some((mark, left)) = self.mark {
            paint_mark(mark, left, painter);
        }
    }

    /// Four ticks outside the circle in which a shot may land. Over a foe, they become arrowheads.
    fn paint_aim(&self, gap: f32, painter: &mut Painter) {
        let (middle, color) = (painter.screen().center(), FOAM.mix(AMBER, self.on_foe));
        for out in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let (tip, tail) = (middle + out * (gap + 1.0), middle + out * (gap + 9.0));
            if self.on_foe > 0.3 {
                let wing = out.perp() * 4.5 * self.on_foe;
                stroke(painter, &[tail + wing, tip + out * 2.0, tail - wing], 2.0, color, 1.0);
            } else {
                stroke(painter, &[tip, tail], 2.0, color, 1.0);
            }
        }
        painter.disc(middle, 2.6, ABYSS.fade(0.8));
        painter.disc(middle, 1.3, color);
    }
}

/// A ring that is struck through, and what to do about it.
fn paint_empty(readings: &Readings, suit: &Suit, painter: &mut Painter) {
    let middle = painter.screen().center();
    let slash = Vec2::from_angle(-FRAC_PI_4) * RING * 0.7;
    stroke_arc(painter, middle, RING * 0.7, (0.0, TAU), 2.0, AMBER);
    stroke(painter, &[middle - slash, middle + slash], 2.0, AMBER, 1.0);
    let advice = readings.strings.get(if suit.ammo_in_hand().reserve > 0 { "hud-reload" } else { "hud-no-ammo" });
    painter.text(&advice.to_uppercase(), middle + Vec2::Y * 32.0, SMALL.color(AMBER).align(Align::Center));
}

fn paint_mark(mark: Mark, left: f32, painter: &mut Painter) {
    let (middle, opacity) = (painter.screen().center(), smoothstep(0.0, 0.15, left));
    let spring = 1.0 + 0.35 * smoothstep(MARK_SECONDS - 0.12, MARK_SECONDS, left % KILL_MARK_SECONDS);
    for quarter in 0..4 {
        let out = Vec2::from_angle(FRAC_PI_4 + quarter as f32 * FRAC_PI_2) * spring;
        let at = |along: f32, aside: f32| middle + out * along + out.perp() * aside;
        match mark {
            // A cross.
            Mark::Hit(Zone::Body) => stroke(painter, &[at(10.0, 0.0), at(18.0, 0.0)], 2.5, FOAM, opacity),
            // A doubled cross.
            Mark::Hit(Zone::Weak) => {
                for aside in [-3.0, 3.0] {
                    stroke(painter, &[at(11.0, aside), at(23.0, aside)], 2.5, AMBER, opacity);
                }
            }
            // The corners of a shield.
            Mark::Hit(Zone::Armour) => {
                stroke(painter, &[at(15.0, -5.0), at(20.0, 0.0), at(15.0, 5.0)], 2.5, MIST, opacity)
            }
            // A heavy cross in a broken ring.
            Mark::Kill => {
                stroke(painter, &[at(9.0, 0.0), at(24.0, 0.0)], 4.0, DANGER, opacity);
                painter.arc(middle, 34.0 - left * 16.0, out.to_angle() + 0.3, FRAC_PI_2 - 0.6, 2.5, FOAM.fade(opacity));
            }
        }
    }
}

/// The dark surround and the hairs of a weapon's sight.
pub fn paint_sight(sighted: f32, painter: &mut Painter) {
    if sighted < 0.02 {
        return;
    }
    let screen = painter.screen();
    let (middle, radius) = (screen.center(), screen.size().y * (0.85 - 0.39 * sighted));
    let beyond = screen.size().length() / 2.0;
    painter.ring(middle, radius + beyond / 2.0, beyond, ABYSS.fade(0.78 * sighted));
    painter.ring(middle, radius, 4.0, ABYSS.fade(sighted));
    for out in [Vec2::X, Vec2::Y, Vec2::NEG_X] {
        painter.line(middle + out * 44.0, middle + out * radius, 1.5, ABYSS.fade(0.7 * sighted));
    }
}
