//! The bottom of the screen: health and boost, how well the fish hide the player, and ammunition.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::threats::paint_vignette;
use super::{backing, corners, Readings, DANGER, SMALL};
use crate::game::schools::HIDDEN;
use crate::game::snapshot::OwnDiver;
use crate::view::easing::ease;
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM, LAGOON, LURE, MIST};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const PANEL: Vec2 = Vec2::new(250.0, 78.0);
const FIGURE: TextStyle = TextStyle::new(34.0).bold().tabular();
/// Health and a magazine count as low from this share down.
const LOW: f32 = 0.3;

/// How the player stands towards the fish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Hiding {
    #[default]
    InTheOpen,
    Partly,
    Hidden,
    /// Among fish, but they have been scared away from the diver.
    Exposed,
    /// Among fish, but shown by a shot.
    Revealed,
    /// Newly arrived, and safe until they fire.
    Shielded,
}

#[derive(Default)]
pub struct Gauges {
    /// Sinks slowly to the health, so that the size of a loss shows.
    recent_health: f32,
    hiding: Hiding,
    /// Eased, from 0 to 1.
    concealment: f32,
    /// The opacity of the badge that shows those two.
    badge: f32,
}

impl Gauges {
    pub fn update(&mut self, readings: &Readings) {
        let (moment, own) = (readings.moment, readings.own);
        self.recent_health = ease(self.recent_health, own.health(moment), 2.5, moment.seconds).max(own.health(moment));

        let chest = moment.rules.frame.chest_above(own.feet);
        let (hiding, concealment) = hiding(readings, chest);
        self.concealment = ease(self.concealment, concealment, 10.0, moment.seconds);
        self.badge = ease(self.badge, (hiding != Hiding::InTheOpen).into(), 10.0, moment.seconds);
        if hiding != Hiding::InTheOpen {
            self.hiding = hiding;
        }
    }

    pub fn paint(&self, readings: &Readings, painter: &mut Painter) {
        let Some(diver) = readings.own.diver else { return };
        paint_vignette(DUSK.fade(0.5 * self.concealment * self.badge), painter);
        let mut bottom = corners(painter).cut_bottom(PANEL.y);
        let mut badge = bottom.center();
        if readings.touch {
            // The buttons show the rest.
            let panel = Rect::around(bottom.cut_bottom(40.0).center(), Vec2::new(190.0, 40.0));
            backing(painter, panel);
            self.paint_health(readings, diver, panel.inset(12.0, 7.0), painter);
            badge = panel.center() - Vec2::Y * 46.0;
        } else {
            self.paint_suit(readings, diver, bottom.cut_left(PANEL.x), painter);
            paint_weapons(readings, diver, bottom.cut_right(PANEL.x), painter);
            badge.y -= PANEL.y * f32::from(bottom.size().x < 240.0);
        }
        if self.badge > 0.02 {
            painter.opacity = self.badge;
            self.paint_hiding(readings, badge, painter);
            painter.opacity = 1.0;
        }
    }

    fn paint_health(&self, readings: &Readings, diver: &OwnDiver, mut row: Rect, painter: &mut Painter) {
        let (health, height) = (readings.own.health(readings.moment), row.size().y);
        let color = if health <= LOW { DANGER } else { FOAM };
        let (plus, reach) = (row.cut_left(16.0).center(), height * 0.235);
        [Vec2::X, Vec2::Y]
            .into_iter()
            .for_each(|arm| painter.line(plus - arm * reach, plus + arm * reach, reach * 0.7, color));
        painter.text(
            &diver.health.to_string(),
            row.cut_left(height * 2.53).center(),
            FIGURE.size(height).color(color).align(Align::Center),
        );
        let bar = row.inset(0.0, height * 0.32);
        for (share, color) in [(1.0, ABYSS.fade(0.5)), (self.recent_health, DANGER.fade(0.7)), (health, color)] {
            painter.rounded({ bar }.cut_left(bar.size().x * share.min(1.0)), 3.0, color);
        }
    }

    fn paint_suit(&self, readings: &Readings, diver: &OwnDiver, panel: Rect, painter: &mut Painter) {
        backing(painter, panel);
        let mut area = panel.inset(14.0, 12.0);
        let mut boosts = area.cut_bottom(14.0);
        self.paint_health(readings, diver, area.cut_top(34.0), painter);
        painter.label(&readings.strings.get("hud-boost").to_uppercase(), boosts.cut_left(102.0), SMALL.color(MIST));
        let count = f32::from(readings.moment.rules.abilities.boosts);
        let width = (boosts.size().x + 4.0) / count;
        for index in 0..count as u8 {
            let cell = boosts.cut_left(width).cut_left(width - 4.0).inset(0.0, 4.0);
            let charge = (diver.suit.charge * count - f32::from(index)).clamp(0.0, 1.0);
            painter.rounded(cell, 3.0, ABYSS.fade(0.5));
            painter.rounded(
                { cell }.cut_left(cell.size().x * charge),
                3.0,
                LAGOON.fade(if charge < 1.0 { 0.45 } else { 1.0 }),
            );
        }
    }

    /// An eye that closes as the fish hide the diver, and a word.
    fn paint_hiding(&self, readings: &Readings, middle: Vec2, painter: &mut Painter) {
        let (key, color) = match self.hiding {
            Hiding::Hidden => ("hud-hidden", LAGOON),
            Hiding::Partly | Hiding::InTheOpen => ("hud-partly-hidden", FOAM),
            Hiding::Exposed => ("hud-exposed", AMBER),
            Hiding::Revealed => ("hud-revealed", DANGER),
            Hiding::Shielded => ("hud-shielded", FOAM),
        };
        let (word, style) =
            (readings.strings.get(key).to_uppercase(), TextStyle::new(15.0).bold().tracking(0.1).color(color));
        let mut badge = Rect::around(middle, Vec2::new(painter.measure(&word, style) + 72.0, 40.0));
        painter.rounded(badge, 20.0, DUSK.fade(0.66));
        let (eye, open) = (badge.cut_left(56.0).at(0.55, 0.5), (1.0 - self.concealment * 1.25).max(0.0));
        if self.hiding == Hiding::Shielded {
            painter.ring(eye, 12.0, 2.0, color);
        }
        for lid in [1.0, 1.0 - open * 2.0].into_iter().filter(|_| self.hiding != Hiding::Shielded) {
            let curve = |step: u8| {
                eye + Vec2::new(
                    f32::from(step) * 3.25 - 13.0,
                    (f32::from(step) * PI / 8.0).sin() * 7.0 * lid - (1.0 - open) * 3.0,
                )
            };
            painter.polyline(&Vec::from_iter((0..=8).map(curve)), 2.0, color);
        }
        painter.disc(eye, 4.5 * open * open, color);
        painter.label(&word, badge, style);
    }
}

/// And how much of the diver is hidden, from 0 to 1.
fn hiding(readings: &Readings, chest: Vec3) -> (Hiding, f32) {
    let (moment, cover) = (readings.moment, &readings.moment.snapshot.cover);
    let figure = moment.own_body.and_then(|id| moment.snapshot.figure(id));
    let concealment = cover.concealment(chest);
    match figure {
        Some(figure) if figure.shielded => (Hiding::Shielded, 0.0),
        _ if !cover.is_among_fish(chest) => (Hiding::InTheOpen, 0.0),
        Some(figure) if figure.revealed => (Hiding::Revealed, 0.0),
        _ if concealment > HIDDEN => (Hiding::Hidden, concealment),
        _ if cover.holes.iter().any(|hole| hole.gap(cover.tick).distance(chest) < 0.0) => {
            (Hiding::Exposed, concealment)
        }
        _ => (Hiding::Partly, concealment),
    }
}

fn paint_weapons(readings: &Readings, diver: &OwnDiver, panel: Rect, painter: &mut Painter) {
    let (suit, rules) = (&diver.suit, readings.moment.rules);
    let (weapon, ammo) = (rules.weapon(suit.weapon), suit.ammo_in_hand());
    backing(painter, panel);
    let mut area = panel.inset(14.0, 12.0);
    let color = if f32::from(ammo.magazine) <= f32::from(weapon.magazine) * LOW { AMBER } else { FOAM };

    // One tick for each round, while they are few enough to tell apart.
    let (mut rounds, ticks) = (area.cut_bottom(10.0), weapon.magazine.clamp(1, 40));
    let width = (rounds.size().x + 2.0) / f32::from(ticks);
    for tick in 0..ticks {
        let loaded = u32::from(tick) * u32::from(weapon.magazine) < u32::from(ammo.magazine) * u32::from(ticks);
        painter.rounded(
            rounds.cut_left(width).cut_left(width - 2.0),
            1.5,
            if loaded { color } else { ABYSS.fade(0.5) },
        );
    }
    let mut row = area.cut_top(34.0);
    let reserve = TextStyle::new(17.0).bold().tabular().color(MIST).align(Align::Right);
    let reserve_width = painter.text(&format!("/ {}", ammo.reserve), row.at(1.0, 0.68), reserve);
    row.cut_right(reserve_width + 6.0);
    painter.text(&ammo.magazine.to_string(), row.at(1.0, 0.5), FIGURE.color(color).align(Align::Right));
    painter.label(&readings.strings.title(&weapon.name), row.cut_left(112.0), TextStyle::new(18.0).bold());

    let mut above = Rect::new(panel.min - Vec2::Y * 34.0, Vec2::new(PANEL.x, 28.0));
    for slot in 0..rules.slots() {
        let (key, in_hand) = (above.cut_left(32.0).cut_left(28.0), slot == suit.weapon);
        let spent = suit.ammo[usize::from(slot)] == Default::default();
        painter.rounded(key, 8.0, if in_hand { FOAM } else { DUSK.fade(0.58) });
        let ink = if in_hand { ABYSS } else { MIST };
        // A key with a long name has no room here, and its slot goes by its number.
        let name = readings.strings.key_name(&format!("weapon{}", slot + 1)).filter(|name| name.chars().count() < 3);
        painter.text(
            &name.unwrap_or_else(|| (slot + 1).to_string()),
            key.center(),
            TextStyle::new(14.0).bold().color(ink).align(Align::Center),
        );
        if spent {
            painter.line(key.at(0.2, 0.8), key.at(0.8, 0.2), 2.0, DANGER);
        }
    }
    paint_lures(readings, suit.lures, above, painter);
}

fn paint_lures(readings: &Readings, left: u8, mut area: Rect, painter: &mut Painter) {
    let (most, word) = (readings.moment.rules.abilities.lures, readings.strings.get("hud-lures").to_uppercase());
    let mut area = area.cut_right(painter.measure(&word, SMALL) + 24.0 + f32::from(most) * 18.0);
    painter.rounded(area, 8.0, DUSK.fade(0.58));
    area = area.inset(9.0, 0.0);
    for lure in (0..most).rev() {
        let middle = area.cut_right(18.0).center();
        painter.arc(middle, 6.0, 0.0, TAU, 1.5, LURE.fade(if lure < left { 1.0 } else { 0.45 }));
        if lure < left {
            painter.disc(middle, 6.0, LURE);
        }
    }
    painter.label(&word, area, SMALL.color(MIST));
}
