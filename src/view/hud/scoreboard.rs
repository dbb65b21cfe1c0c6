//! Every player's tally, best first.

use std::cmp::Reverse;

use glam::Vec2;

use super::{Readings, SMALL};
use crate::view::paint::palette::{AMBER, DUSK, FOAM, MIST, OCEAN};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const ROW: f32 = 30.0;
const COLUMN: f32 = 100.0;
const HEADINGS: [&str; 4] = ["results-score", "results-kills", "results-ambushes", "hud-deaths"];

pub fn paint(readings: &Readings, painter: &mut Painter) {
    let mut tallies = readings.moment.snapshot.tallies.clone();
    tallies.sort_by_key(|(_, tally)| Reverse(tally.score));
    let panel = Rect::around(painter.screen().center(), Vec2::new(660.0, (tallies.len() + 1) as f32 * ROW + 32.0));
    painter.rounded(panel, 16.0, DUSK.fade(0.8));
    let mut area = panel.inset(26.0, 16.0);

    let mut row = area.cut_top(ROW);
    for key in HEADINGS.into_iter().rev() {
        painter.label(
            &readings.strings.get(key).to_uppercase(),
            row.cut_right(COLUMN),
            SMALL.color(MIST).align(Align::Right),
        );
    }
    painter.label(&readings.strings.get("hud-diver").to_uppercase(), row, SMALL.color(MIST));
    for (player, tally) in tallies {
        let (mut row, is_own) = (area.cut_top(ROW), player == readings.own.player);
        let style = TextStyle::new(17.0).tabular();
        let style = if is_own { style.bold().color(AMBER) } else { style.color(FOAM) };
        if is_own {
            painter.rounded(row.inset(-10.0, 0.0), 8.0, OCEAN.fade(0.55));
        }
        for figure in [tally.score, tally.kills, tally.ambushes, tally.deaths].into_iter().rev() {
            painter.label(&readings.strings.count(figure.into()), row.cut_right(COLUMN), style.align(Align::Right));
        }
        painter.label(&(readings.names)(player), row, style);
    }
}
