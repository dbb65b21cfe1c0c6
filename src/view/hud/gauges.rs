//! The gauges at the bottom of the screen: health and boost, how well the fish hide the player, and ammunition.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::input::HudInput;
use super::layout::hud_area;
use super::style::{paint_backing, paint_vignette, DANGER, LOW_SHARE, SMALL};
use crate::game::components::{DiverState, Role};
use crate::game::messages::OwnDiver;
use crate::game::rules::visibility::HIDDEN_CONCEALMENT;
use crate::view::art::pictograms;
use crate::view::draw::easing::ease;
use crate::view::entities::trails_bubbles;
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM, LAGOON, LURE, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};

const PANEL_SIZE: Vec2 = Vec2::new(250.0, 78.0);
/// How far the row of weapon slots starts above its panel, in dp.
const SLOT_ROW_RISE: f32 = 34.0;
const BADGE: TextStyle = TextStyle::new(15.0).bold().tracking(0.1);
const LARGE_NUMBER: TextStyle = TextStyle::new(34.0).bold().tabular();
/// A diver who waits in a school is warned from this exposure.
const WAITING_PERCENT: u8 = 65;

/// How well the fish hide the player's diver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum CoverStatus {
    #[default]
    InTheOpen,
    Partly,
    Hidden,
    /// Among fish, but they have been scared away from the diver.
    Exposed,
    /// Among fish, but revealed by a shot.
    Revealed,
    /// In the open, in a role that will soon be marked for it.
    MustHide,
    /// In a school for so long that they will soon be marked for it.
    MustMove,
    /// Shown to everyone, by a trail of bubbles.
    Bubbling,
    /// Shown to everyone, by a marker on the strongbox.
    Marked,
    /// Under spawn protection, which ends when the diver fires.
    Shielded,
}

#[derive(Default)]
pub struct Gauges {
    /// Falls slowly to the current health, so that the size of a loss shows.
    recent_health: f32,
    cover_status: CoverStatus,
    /// How much of the diver is hidden, eased, from 0 to 1.
    concealment: f32,
    /// How near the diver is to being marked, from 0 to 1.
    exposure: f32,
    /// The opacity of the badge that shows `cover_status` and `concealment`.
    badge_opacity: f32,
}

impl Gauges {
    pub fn update(&mut self, input: &HudInput) {
        let (frame, own) = (input.frame, input.local_player);
        self.recent_health =
            ease(self.recent_health, own.health_fraction(frame), 2.5, frame.seconds).max(own.health_fraction(frame));

        let chest = frame.rules.frame.chest_above(own.feet);
        let (status, concealment) = cover_status(input, chest);
        self.concealment = ease(self.concealment, concealment, 10.0, frame.seconds);
        self.exposure = own.diver.map_or(0.0, |diver| f32::from(diver.state.exposure_percent.min(100)) / 100.0);
        self.badge_opacity = ease(self.badge_opacity, (status != CoverStatus::InTheOpen).into(), 10.0, frame.seconds);
        if status != CoverStatus::InTheOpen {
            self.cover_status = status;
        }
    }

    pub fn paint(&self, input: &HudInput, painter: &mut Painter) {
        let Some(diver) = input.local_player.diver else { return };
        paint_vignette(DUSK.fade(0.5 * self.concealment * self.badge_opacity), painter);
        let mut bottom = hud_area(painter).cut_bottom(PANEL_SIZE.y);
        let (word, color) = self.cover_word(input);
        let mut badge = Rect::around(bottom.center(), Vec2::new(painter.measure(&word, BADGE) + 72.0, 40.0));
        if input.touch {
            // The touch buttons show the boost, the lures and the ammunition.
            let panel = Rect::around(bottom.cut_bottom(40.0).center(), Vec2::new(190.0, 40.0));
            paint_backing(painter, panel);
            self.paint_health(input, diver, panel.inset(12.0, 7.0), painter);
            badge = Rect::around(panel.center() - Vec2::Y * 46.0, badge.size());
        } else {
            self.paint_health_and_boost(input, diver, bottom.cut_left(PANEL_SIZE.x), painter);
            paint_weapons(input, diver, bottom.cut_right(PANEL_SIZE.x), painter);
            if badge.size().x + 16.0 > bottom.size().x {
                badge = Rect::around(bottom.at(0.5, 0.0) - Vec2::Y * (SLOT_ROW_RISE + 26.0), badge.size());
            }
        }
        if self.badge_opacity > 0.02 {
            painter.opacity = self.badge_opacity;
            self.paint_cover_badge(&word, color, badge, painter);
            painter.opacity = 1.0;
        }
    }

    fn paint_health(&self, input: &HudInput, diver: &OwnDiver, mut row: Rect, painter: &mut Painter) {
        let (health, height) = (input.local_player.health_fraction(input.frame), row.size().y);
        let color = if health <= LOW_SHARE { DANGER } else { FOAM };
        let (plus, reach) = (row.cut_left(16.0).center(), height * 0.235);
        for arm in [Vec2::X, Vec2::Y] {
            painter.line(plus - arm * reach, plus + arm * reach, reach * 0.7, color);
        }
        painter.text(
            &diver.health.to_string(),
            row.cut_left(height * 2.53).center(),
            LARGE_NUMBER.size(height).color(color).align(Align::Center),
        );
        let bar = row.inset(0.0, height * 0.32);
        for (share, color) in [(1.0, ABYSS.fade(0.5)), (self.recent_health, DANGER.fade(0.7)), (health, color)] {
            painter.rounded({ bar }.cut_left(bar.size().x * share.min(1.0)), 3.0, color);
        }
    }

    fn paint_health_and_boost(&self, input: &HudInput, diver: &OwnDiver, panel: Rect, painter: &mut Painter) {
        paint_backing(painter, panel);
        let mut area = panel.inset(14.0, 12.0);
        let mut boosts = area.cut_bottom(14.0);
        self.paint_health(input, diver, area.cut_top(34.0), painter);
        painter.label(&input.strings.get("hud-boost").to_uppercase(), boosts.cut_left(102.0), SMALL.color(MIST));
        let count = f32::from(input.frame.rules.abilities.boosts);
        let width = (boosts.size().x + 4.0) / count;
        for index in 0..count as u8 {
            let cell = boosts.cut_left(width).cut_left(width - 4.0).inset(0.0, 4.0);
            let charge = (diver.state.boost_charge * count - f32::from(index)).clamp(0.0, 1.0);
            painter.rounded(cell, 3.0, ABYSS.fade(0.5));
            painter.rounded(
                { cell }.cut_left(cell.size().x * charge),
                3.0,
                LAGOON.fade(if charge < 1.0 { 0.45 } else { 1.0 }),
            );
        }
    }

    fn cover_word(&self, input: &HudInput) -> (String, Color) {
        let (key, color) = match self.cover_status {
            CoverStatus::Hidden => ("hud-hidden", LAGOON),
            CoverStatus::Partly | CoverStatus::InTheOpen => ("hud-partly-hidden", FOAM),
            CoverStatus::Exposed => ("hud-exposed", AMBER),
            CoverStatus::Revealed => ("hud-revealed", DANGER),
            CoverStatus::MustHide => ("hud-must-hide", AMBER),
            CoverStatus::MustMove => ("hud-must-move", AMBER),
            CoverStatus::Bubbling => ("hud-bubbling", DANGER.mix(FOAM, 0.25)),
            CoverStatus::Marked => ("hud-marked", DANGER.mix(FOAM, 0.25)),
            CoverStatus::Shielded => ("hud-shielded", FOAM),
        };
        (input.strings.get(key).to_uppercase(), color)
    }

    /// Paints the cover status as a word, and an eye that closes as the fish hide the diver.
    fn paint_cover_badge(&self, word: &str, color: Color, mut badge: Rect, painter: &mut Painter) {
        painter.rounded(badge, 20.0, DUSK.fade(0.66));
        if self.exposure > 0.0 {
            let mut bar = badge.inset(20.0, 3.0).cut_bottom(3.0);
            painter.rounded(bar, 1.5, FOAM.fade(0.18));
            painter.rounded(bar.cut_left(bar.size().x * self.exposure), 1.5, AMBER.mix(DANGER, self.exposure.powi(3)));
        }
        let (eye, open) = (badge.cut_left(56.0).at(0.55, 0.5), (1.0 - self.concealment * 1.25).max(0.0));
        painter.label(word, badge, BADGE.color(color));
        if self.cover_status == CoverStatus::Bubbling {
            return pictograms::paint_bubbles(eye, 11.0, color, painter);
        }
        if self.cover_status == CoverStatus::Shielded {
            painter.ring(eye, 12.0, 2.0, color);
        }
        for lid in [1.0, 1.0 - open * 2.0].into_iter().filter(|_| self.cover_status != CoverStatus::Shielded) {
            let curve = |step: u8| {
                eye + Vec2::new(
                    f32::from(step) * 3.25 - 13.0,
                    (f32::from(step) * PI / 8.0).sin() * 7.0 * lid - (1.0 - open) * 3.0,
                )
            };
            painter.polyline(&Vec::from_iter((0..=8).map(curve)), 2.0, color);
        }
        painter.disc(eye, 4.5 * open * open, color);
    }
}

/// The diver's cover status, and how much of them is hidden, from 0 to 1.
fn cover_status(input: &HudInput, chest: Vec3) -> (CoverStatus, f32) {
    let (frame, cover) = (input.frame, &input.frame.snapshot.cover);
    let entity = frame.own_body.and_then(|id| frame.snapshot.entity(id));
    let concealment = cover.concealment(chest);
    let (role, exposure) =
        (input.local_player.role(), input.local_player.diver.map_or(0, |it| it.state.exposure_percent));
    match entity {
        Some(entity) if trails_bubbles(entity) => (CoverStatus::Bubbling, 0.0),
        Some(entity) if entity.marked => (CoverStatus::Marked, 0.0),
        Some(entity) if entity.shielded => (CoverStatus::Shielded, 0.0),
        _ if !cover.is_among_fish(chest) && role == Role::Hider => (CoverStatus::MustHide, 0.0),
        _ if !cover.is_among_fish(chest) => (CoverStatus::InTheOpen, 0.0),
        Some(entity) if entity.revealed => (CoverStatus::Revealed, 0.0),
        _ if role == Role::Armed && exposure >= WAITING_PERCENT => (CoverStatus::MustMove, concealment),
        _ if concealment > HIDDEN_CONCEALMENT => (CoverStatus::Hidden, concealment),
        _ if cover.holes.iter().any(|hole| hole.sphere_at(cover.tick).distance(chest) < 0.0) => {
            (CoverStatus::Exposed, concealment)
        }
        _ => (CoverStatus::Partly, concealment),
    }
}

fn paint_weapons(input: &HudInput, diver: &OwnDiver, panel: Rect, painter: &mut Painter) {
    let (diver_state, rules) = (&diver.state, input.frame.rules);
    if !diver_state.role.can_shoot() {
        return paint_lures(input, diver_state, { panel }.cut_bottom(36.0), painter);
    }
    let (weapon, ammo) = (rules.weapon(diver_state.weapon), diver_state.ammo_in_hand());
    paint_backing(painter, panel);
    let mut area = panel.inset(14.0, 12.0);
    let color = if f32::from(ammo.magazine) <= f32::from(weapon.magazine) * LOW_SHARE { AMBER } else { FOAM };

    // One tick for each round, while they are few enough to tell apart.
    let (mut rounds, ticks) = (area.cut_bottom(10.0), weapon.magazine.clamp(1, 40));
    let width = (rounds.size().x + 2.0) / f32::from(ticks);
    // A hunter's shells come back one by one, to no full magazine and from no reserve.
    let has_reserve = diver_state.role.has_every_weapon();
    for tick in (0..ticks).filter(|&tick| has_reserve || tick < ammo.magazine) {
        let loaded = u32::from(tick) * u32::from(weapon.magazine) < u32::from(ammo.magazine) * u32::from(ticks);
        painter.rounded(
            rounds.cut_left(width).cut_left(width - 2.0),
            1.5,
            if loaded { color } else { ABYSS.fade(0.5) },
        );
    }
    let mut row = area.cut_top(34.0);
    let reserve = TextStyle::new(17.0).bold().tabular().color(MIST).align(Align::Right);
    if has_reserve {
        let reserve_width = painter.text(&format!("/ {}", ammo.reserve), row.at(1.0, 0.68), reserve);
        row.cut_right(reserve_width + 6.0);
    }
    painter.text(&ammo.magazine.to_string(), row.at(1.0, 0.5), LARGE_NUMBER.color(color).align(Align::Right));
    painter.label(&input.strings.title(&weapon.name), row.cut_left(112.0), TextStyle::new(18.0).bold());

    let mut above = Rect::new(panel.min - Vec2::Y * SLOT_ROW_RISE, Vec2::new(PANEL_SIZE.x, 28.0));
    for slot in (0..rules.slots()).filter(|_| has_reserve) {
        let (key, in_hand) = (above.cut_left(32.0).cut_left(28.0), slot == diver_state.weapon);
        let spent = diver_state.ammo[usize::from(slot)] == Default::default();
        painter.rounded(key, 8.0, if in_hand { FOAM } else { DUSK.fade(0.58) });
        let text_color = if in_hand { ABYSS } else { MIST };
        // A key with a long name has no room here, so the slot's number is shown instead.
        let name = input.strings.key_name(&format!("weapon{}", slot + 1)).filter(|name| name.chars().count() < 3);
        painter.text(
            &name.unwrap_or_else(|| (slot + 1).to_string()),
            key.center(),
            TextStyle::new(14.0).bold().color(text_color).align(Align::Center),
        );
        if spent {
            painter.line(key.at(0.2, 0.8), key.at(0.8, 0.2), 2.0, DANGER);
        }
    }
    paint_lures(input, diver_state, above, painter);
}

/// Paints the lures that are left, or a hunter's pulses. With none, it counts the seconds to the next.
fn paint_lures(input: &HudInput, diver: &DiverState, mut area: Rect, painter: &mut Painter) {
    let (key, color) = if diver.role == Role::Hunter { ("hud-pulses", LAGOON) } else { ("hud-lures", LURE) };
    let (word, most) = (input.strings.get(key).to_uppercase(), diver.lure_capacity(input.frame.rules));
    let wait = diver.restock_seconds(input.frame.snapshot.tick);
    let gauge_width = if wait.is_some() { 44.0 } else { f32::from(most) * 18.0 };
    let mut area = area.cut_right(painter.measure(&word, SMALL) + 24.0 + gauge_width);
    painter.rounded(area, 8.0, DUSK.fade(0.58));
    area = area.inset(9.0, 0.0);
    painter.label(&word, area, SMALL.color(MIST));
    if let Some(seconds) = wait {
        painter.label(
            &input.strings.format("hud-seconds", &[("value", seconds.into())]),
            area,
            TextStyle::new(14.0).bold().tabular().color(color).align(Align::Right),
        );
        return;
    }
    for lure in (0..most).rev() {
        let middle = area.cut_right(18.0).center();
        painter.arc(middle, 6.0, 0.0, TAU, 1.5, color.fade(if lure < diver.lures { 1.0 } else { 0.45 }));
        if lure < diver.lures {
            painter.disc(middle, 6.0, color);
        }
    }
}
