//! The two panels at the top: how the match stands, and how the player does.

use super::{backing, Readings, SMALL};
use crate::game::modes::{ModeKind, Phase};
use crate::view::easing::ease;
use crate::view::paint::palette::{AMBER, FOAM, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};
use crate::view::scores::clock;

/// A clock stands out for its last this many seconds.
const HURRY_SECONDS: u32 = 20;

#[derive(Default)]
pub struct Panels {
    /// Counts up to the score.
    score: f32,
}

impl Panels {
    pub fn update(&mut self, readings: &Readings) {
        let moment = readings.moment;
        self.score = ease(self.score, moment.snapshot.tally(readings.own.player).score as f32, 12.0, moment.seconds);
    }

    /// Returns the left and the right of the room between them.
    pub fn paint(&self, readings: &Readings, top: Rect, painter: &mut Painter) -> [f32; 2] {
        let (figure, detail, color) = of_match(readings);
        let left = panel(top, Align::Left, (&figure, color), &detail, painter);
        let (figure, detail) = self.of_player(readings);
        let right = panel(top, Align::Right, (&figure, AMBER), &detail, painter);
        [left.max.x + 8.0, right.min.x - 8.0]
    }

    fn of_player(&self, readings: &Readings) -> (String, String) {
        let (strings, lines, own) = (readings.strings, &readings.board.lines, readings.own.player);
        let score = strings.count(self.score.round() as u64);
        match (readings.board.standing.kind, lines.iter().find(|line| line.player != own)) {
            (ModeKind::Survival, _) | (_, None) => (score, strings.get("results-score")),
            (ModeKind::Duel, Some(rival)) => {
                (format!("{score} – {}", rival.tally.score), readings.about("hud-against", rival.player))
            }
            _ => {
                let own_score = readings.moment.snapshot.tally(own).score;
                let place = 1 + lines.iter().filter(|line| line.tally.score > own_score).count();
                (score, strings.with("hud-place", &[("place", place.into()), ("count", lines.len().into())]))
            }
        }
    }
}

fn of_match(readings: &Readings) -> (String, String, Color) {
    let (snapshot, strings) = (readings.moment.snapshot, readings.strings);
    let (standing, seconds) = (snapshot.standing, snapshot.standing.seconds_left(snapshot.tick));
    let wave = |wave: u16| {
        let key = if wave <= standing.last_wave { "hud-wave-of" } else { "hud-wave" };
        strings.with(key, &[("wave", wave.into()), ("last", standing.last_wave.into())])
    };
    let goal = match standing.score_limit {
        Some(limit) => strings.with("hud-first-to", &[("score", limit.into())]),
        None => strings.get("hud-time-left"),
    };
    match (standing.kind, standing.phase) {
        (ModeKind::Survival, Phase::Resting) => {
            (wave(standing.wave.saturating_add(1)), strings.with("hud-begins", &[("seconds", seconds.into())]), FOAM)
        }
        (ModeKind::Survival, _) => {
            (wave(standing.wave), strings.with("hud-machines-left", &[("count", standing.machines_left.into())]), FOAM)
        }
        (_, Phase::Fighting) => (clock(seconds), goal, if seconds <= HURRY_SECONDS { AMBER } else { FOAM }),
        (ModeKind::Duel, _) => (strings.with("hud-round", &[("round", standing.round.into())]), goal, FOAM),
        (_, Phase::Resting) => (strings.get("hud-get-ready"), goal, FOAM),
        _ => (strings.get("hud-over"), goal, FOAM),
    }
}

/// A large figure over a small remark, at one end of `row`.
fn panel(mut row: Rect, end: Align, (figure, color): (&str, Color), detail: &str, painter: &mut Painter) -> Rect {
    let (detail, small) = (detail.to_uppercase(), SMALL.color(MIST).tabular().align(end));
    let large = TextStyle::new((row.size().y * 0.43).round()).bold().tabular().color(color).align(end);
    let width = (painter.measure(figure, large).max(painter.measure(&detail, small)) + 30.0).clamp(100.0, 220.0);
    let panel = if end == Align::Left { row.cut_left(width) } else { row.cut_right(width) };
    backing(painter, panel);
    let mut area = panel.inset(14.0, panel.size().y * 0.12);
    painter.label(&detail, area.cut_bottom(15.0), small);
    painter.label(figure, area, large);
    panel
}
