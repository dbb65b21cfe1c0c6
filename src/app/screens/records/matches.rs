//! The records' page of recent matches, newest first.

use glam::Vec2;

use super::stats::accuracy;
use crate::app::screens::mutators;
use crate::app::store::{MatchOutcome, MatchRecord};
use crate::app::widgets::{Ui, BODY, CAPTION, GAP, SMALL};
use crate::view::hud::score_columns::format_clock;
use crate::view::paint::palette::{AMBER, CORAL, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Rect};
use crate::view::strings::Strings;

const ROW_HEIGHT: f32 = 56.0;

/// Shows the list. `now` is Unix time, in seconds.
pub fn show(ui: &mut Ui, mut area: Rect, recent: &[MatchRecord], now: u64) {
    if recent.is_empty() {
        return ui.painter.paragraph(&ui.strings.get("records-empty"), area, BODY.color(MIST).align(Align::Center));
    }
    let headings = ["results-score", "results-kills", "results-accuracy", "results-time"];
    for (key, cell) in headings.into_iter().zip(stat_cells(&mut area.cut_row(18.0, 4.0))) {
        ui.painter.label(
            &ui.strings.get(key).to_uppercase(),
            cell,
            CAPTION.size(11.0).tracking(0.0).align(Align::Center),
        );
    }
    ui.scroll("records-matches", area, recent.len() as f32 * (ROW_HEIGHT + GAP) - GAP, |ui, mut area| {
        for (index, record) in recent.iter().enumerate() {
            let place = area.cut_row(ROW_HEIGHT, GAP);
            // Rows take the focus, so that the keyboard can scroll them.
            ui.with_id(index, |ui| ui.card("results-score", place));
            row(ui, place, record, now);
        }
    });
}

fn stat_cells(row: &mut Rect) -> [Rect; 4] {
    row.cut_right(row.size().x * 0.5).columns(0.0)
}

fn row(ui: &mut Ui, mut area: Rect, record: &MatchRecord, now: u64) {
    let Ui { strings, painter, .. } = ui;
    let stats = [
        (strings.integer(record.score.into()), BODY.bold().color(AMBER)),
        (strings.integer(record.kills.into()), BODY),
        (accuracy(record.hits, record.shots, strings), BODY),
        (format_clock(record.seconds), BODY),
    ];
    for ((stat, style), cell) in stats.into_iter().zip(stat_cells(&mut area)) {
        painter.label(&stat, cell, style.align(Align::Center).tabular());
    }

    let (outcome_key, color) = match record.outcome {
        _ if record.wave > 0 => ("records-reached", LAGOON),
        MatchOutcome::Finished => ("records-finished", LAGOON),
        MatchOutcome::Won => ("records-won", AMBER),
        MatchOutcome::Lost => ("records-lost", CORAL),
        MatchOutcome::Drawn => ("records-drawn", FOAM),
        MatchOutcome::Left => ("records-left", MIST),
    };
    painter.rounded(Rect::around(area.cut_left(22.0).center(), Vec2::new(4.0, 34.0)), 2.0, color);
    let mut lines = area.inset(0.0, 7.0);
    let mut first = lines.cut_top(23.0);
    let title = if record.day.is_some() { strings.get("daily-title") } else { strings.title(&record.mode) };
    let width = painter.label(&title, first, BODY.size(16.0).bold());
    first.cut_left(width + 10.0);
    painter.label(&strings.format(outcome_key, &[("wave", record.wave.into())]), first, BODY.size(15.0).color(color));

    let difficulty = record.difficulty.map(|difficulty| strings.difficulty(difficulty));
    let twist = record.mutators.map(|count| mutators::count(count.into(), strings));
    let details = [strings.title(&record.level)]
        .into_iter()
        .chain(twist.or(difficulty))
        .chain([time_ago(now.saturating_sub(record.at), strings)]);
    painter.label(&Vec::from_iter(details).join(" · "), lines, SMALL.size(13.0));
}

/// How long ago a match was, in words. Unlike a date, this needs no time zone.
fn time_ago(seconds: u64, strings: &Strings) -> String {
    let (key, count) = match seconds / 60 {
        0 => ("records-just-now", 0),
        minutes @ 1..60 => ("records-minutes-ago", minutes),
        minutes @ 60..1440 => ("records-hours-ago", minutes / 60),
        minutes => ("records-days-ago", minutes / 1440),
    };
    strings.format(key, &[("count", count.into())])
}
