//! The latest matches, newest first.

use glam::Vec2;

use super::accuracy;
use crate::app::store::{Outcome, Outing};
use crate::app::widgets::{Ui, BODY, CAPTION, GAP, SMALL};
use crate::view::paint::palette::{AMBER, CORAL, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Rect};
use crate::view::scores::clock;
use crate::view::strings::Strings;

const ROW_HEIGHT: f32 = 56.0;

/// `now` is in seconds since 1970.
pub fn show(ui: &mut Ui, mut area: Rect, recent: &[Outing], now: u64) {
    if recent.is_empty() {
        return ui.painter.paragraph(&ui.strings.get("records-empty"), area, BODY.color(MIST).align(Align::Center));
    }
    let headings = ["results-score", "results-kills", "results-accuracy", "results-time"];
    for (key, cell) in headings.into_iter().zip(figure_cells(&mut area.cut_row(18.0, 4.0))) {
        ui.painter.label(
            &ui.strings.get(key).to_uppercase(),
            cell,
            CAPTION.size(11.0).tracking(0.0).align(Align::Center),
        );
    }
    ui.scroll("records-matches", area, recent.len() as f32 * (ROW_HEIGHT + GAP) - GAP, |ui, mut area| {
        for (index, outing) in recent.iter().enumerate() {
            let place = area.cut_row(ROW_HEIGHT, GAP);
            // Rows take the focus, so that the keyboard can scroll them.
            ui.for_item(index, |ui| ui.card("results-score", place));
            row(ui, place, outing, now);
        }
    });
}

fn figure_cells(row: &mut Rect) -> [Rect; 4] {
    row.cut_right(row.size().x * 0.5).columns(0.0)
}

fn row(ui: &mut Ui, mut area: Rect, outing: &Outing, now: u64) {
    let Ui { strings, painter, .. } = ui;
    let figures = [
        (strings.count(outing.score.into()), BODY.bold().color(AMBER)),
        (strings.count(outing.kills.into()), BODY),
        (accuracy(outing.hits, outing.shots, strings), BODY),
        (clock(outing.seconds), BODY),
    ];
    for ((figure, style), cell) in figures.into_iter().zip(figure_cells(&mut area)) {
        painter.label(&figure, cell, style.align(Align::Center).tabular());
    }

    let (verdict, color) = match outing.outcome {
        _ if outing.wave > 0 => ("records-reached", LAGOON),
        Outcome::Finished => ("records-finished", LAGOON),
        Outcome::Won => ("records-won", AMBER),
        Outcome::Lost => ("records-lost", CORAL),
        Outcome::Drawn => ("records-drawn", FOAM),
        Outcome::Left => ("records-left", MIST),
    };
    painter.rounded(Rect::around(area.cut_left(22.0).center(), Vec2::new(4.0, 34.0)), 2.0, color);
    let mut lines = area.inset(0.0, 7.0);
    let mut first = lines.cut_top(23.0);
    let width = painter.label(&strings.title(&outing.mode), first, BODY.size(16.0).bold());
    first.cut_left(width + 10.0);
    painter.label(&strings.with(verdict, &[("wave", outing.wave.into())]), first, BODY.size(15.0).color(color));

    let difficulty = outing.difficulty.map(|difficulty| strings.difficulty(difficulty));
    let details = [strings.title(&outing.level)]
        .into_iter()
        .chain(difficulty)
        .chain([age(now.saturating_sub(outing.at), strings)]);
    painter.label(&Vec::from_iter(details).join(" · "), lines, SMALL.size(13.0));
}

/// An age needs no time zone, as a date would.
fn age(seconds: u64, strings: &Strings) -> String {
    let (key, count) = match seconds / 60 {
        0 => ("records-just-now", 0),
        minutes @ 1..60 => ("records-minutes-ago", minutes),
        minutes @ 60..1440 => ("records-hours-ago", minutes / 60),
        minutes => ("records-days-ago", minutes / 1440),
    };
    strings.with(key, &[("count", count.into())])
}
