//! The squad: a list of the player's mates with their health, and an arrow at the screen's edge to each who is out of view.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::input::HudInput;
use super::layout::is_compact;
use super::marks::paint_sign;
use super::obstruction::slide_clear;
use super::style::{outlined_line, paint_health_bar, DANGER, LOW_SHARE};
use crate::game::components::PlayerId;
use crate::game::TICKS_PER_SECOND;
use crate::view::frame::spectating::Subject;
use crate::view::paint::palette::{DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

/// The list's last cell counts the rest of a larger squad.
const MAX_CELLS: usize = 8;
/// The list has two columns of smaller cells from this many mates, unless the screen is this many dp tall.
const CROWD: usize = 4;
const TALL_SCREEN: f32 = 700.0;
const GAP: f32 = 3.0;
const ARROW_RADIUS: f32 = 10.0;
/// An arrow that would cover another is turned aside in steps of this many radians, up to this many each way.
const NUDGE: (f32, u8) = (0.04, 14);

/// The mates in the list, in order of slot, and how many more there are. The fittest are left out first.
fn listed(input: &HudInput) -> (Vec<PlayerId>, usize) {
    let snapshot = input.frame.snapshot;
    let mut mates = Vec::from_iter(snapshot.mates_of(input.local_player.player));
    let rest = if mates.len() > MAX_CELLS { mates.len() + 1 - MAX_CELLS } else { 0 };
    if rest > 0 {
        let health = |player| snapshot.diver(player).map_or(2.0, |diver| diver.health);
        mates.sort_by(|&one, &other| health(one).total_cmp(&health(other)));
        mates.truncate(MAX_CELLS - 1);
        mates.sort();
    }
    (mates, rest)
}

/// Paints the list in the top left corner of `area`. Returns its height, with a gap below.
pub fn paint_list(input: &HudInput, area: Rect, painter: &mut Painter) -> f32 {
    let (mates, rest) = listed(input);
    let cells = mates.len() + usize::from(rest > 0);
    let (columns, size, text_size) = match (is_compact(painter), cells >= CROWD) {
        (true, true) => (2, Vec2::new(84.0, 19.0), 11.0),
        (true, false) => (1, Vec2::new(116.0, 23.0), 12.0),
        (false, true) if painter.screen().size().y < TALL_SCREEN => (2, Vec2::new(104.0, 24.0), 12.0),
        (false, _) => (1, Vec2::new(172.0, 30.0), 14.0),
    };
    let cell = |index: usize| {
        Rect::new(area.min + Vec2::new((index % columns) as f32, (index / columns) as f32) * (size + GAP), size)
    };
    for (index, &mate) in mates.iter().enumerate() {
        paint_cell(mate, cell(index), text_size, input, painter);
    }
    if rest > 0 {
        let last = cell(cells - 1);
        painter.rounded(last, 6.0, DUSK.fade(0.62));
        painter.text(
            &format!("+{rest}"),
            last.center(),
            TextStyle::new(text_size).bold().color(MIST).align(Align::Center),
        );
    }
    cells.div_ceil(columns) as f32 * (size.y + GAP) + GAP * f32::from(cells > 0)
}

fn paint_cell(mate: PlayerId, cell: Rect, text_size: f32, input: &HudInput, painter: &mut Painter) {
    let (snapshot, state) = (input.frame.snapshot, input.frame.snapshot.player_state(mate));
    let health = snapshot.diver(mate).map_or(0.0, |diver| diver.health);
    let needs_revival =
        snapshot.is_in_play(mate) && !snapshot.is_up(mate) && snapshot.match_state.properties().is_cooperative();
    painter.rounded(cell, 6.0, if needs_revival { DUSK.mix(DANGER, 0.55).fade(0.85) } else { DUSK.fade(0.62) });
    let mut row = cell.inset(5.0, cell.size().y * 0.1);
    let mut bar = row.cut_bottom((cell.size().y * 0.15).round());
    paint_health_bar(bar, health, painter);
    if needs_revival && state.revival_percent > 0 {
        painter.rounded(bar.cut_left(bar.size().x * f32::from(state.revival_percent.min(100)) / 100.0), 1.5, LAGOON);
    }

    let (style, unit) = (TextStyle::new(text_size).bold(), text_size * 0.3);
    let badge = row.cut_left(unit * 3.4).at(0.35, 0.5);
    if needs_revival {
        for arm in [Vec2::X, Vec2::Y] {
            painter.line(badge - arm * unit * 1.1, badge + arm * unit * 1.1, unit * 0.75, FOAM);
        }
    } else {
        input.livery(mate).paint_marker(badge, unit, painter);
    }
    if let Some(tick) = state.respawn_tick.filter(|_| !state.is_away) {
        let seconds = tick.saturating_sub(snapshot.tick).div_ceil(TICKS_PER_SECOND).clamp(1, 99);
        painter.text(&seconds.to_string(), row.cut_right(unit * 4.6).at(1.0, 0.5), style.tabular().align(Align::Right));
    } else if let Some(mark) = input.marks.iter().find(|mark| mark.by == mate) {
        paint_sign(mark, row.cut_right(unit * 3.4).center(), unit * 1.2, painter);
    }
    let name = painter.ellipsise(input.player_name(mate), row.size().x, style);
    painter.text(
        &name,
        row.at(0.0, 0.5),
        style.color(if health > 0.0 || needs_revival { FOAM } else { MIST.fade(0.7) }),
    );
}

/// Paints an arrow to each listed mate who is out of view, with their initial inside a ring of their health. The mode
/// pins those who wait for a revival.
pub fn paint_arrows(input: &HudInput, painter: &mut Painter) {
    if matches!(input.local_player.spectating.subject, Some(Subject::Killer(_))) {
        return;
    }
    let (frame, screen, safe) = (input.frame, painter.screen(), painter.safe_area());
    // The ellipse keeps inside the panels at the top and the gauges at the bottom.
    let radii = safe.size() / 2.0 - Vec2::new(26.0, if is_compact(painter) { 80.0 } else { 126.0 });
    let mut taken = Vec::new();
    for mate in listed(input).0 {
        let Some(diver) = frame.snapshot.diver(mate).filter(|it| it.health > 0.0 && !input.is_subject(it)) else {
            continue;
        };
        let head = frame.eye_position(diver);
        if input.on_screen(head, screen).is_some() {
            continue;
        }
        // The way to turn: to the side of a mate who is beside the view, and down for one who is behind.
        let seen = input.camera.rotation.inverse() * (head - input.camera.eye);
        let out = Vec2::new(seen.x, seen.z.max(0.0) - seen.y).normalize_or(Vec2::Y);
        let place = |turn: f32| {
            let way = Vec2::from_angle(turn).rotate(out);
            let edge = safe.center() + way / (way / radii).length();
            edge + slide_clear(edge, ARROW_RADIUS + 4.0, way, input.obstructions)
        };
        let mut places =
            (0..=NUDGE.1).flat_map(|step| [1.0, -1.0].map(|side| side * f32::from(step) * NUDGE.0)).map(place);
        let is_free = |at: &Vec2| taken.iter().all(|other: &Vec2| other.distance(*at) > ARROW_RADIUS * 2.4);
        let Some(middle) = places.find(is_free) else { continue };
        taken.push(middle);
        let (base, color) = (middle + out * (ARROW_RADIUS + 3.5), input.livery(mate).color());
        outlined_line(painter, &[base + out.perp() * 5.5, base + out * 5.5, base - out.perp() * 5.5], 2.5, color, 1.0);
        painter.disc(middle, ARROW_RADIUS + 1.0, DUSK.fade(0.7));
        let ring = if diver.health <= LOW_SHARE { DANGER } else { color };
        painter.arc(middle, ARROW_RADIUS - 0.5, -FRAC_PI_2, TAU * diver.health, 2.0, ring);
        let initial = input.player_name(mate).graphemes(true).next().unwrap_or_default();
        painter.world_text(initial, middle, TextStyle::new(11.0).bold().align(Align::Center));
    }
}
