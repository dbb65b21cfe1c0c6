//! The records' page for the dive of the day: the streaks, and the best of each day.

use std::cmp::Reverse;

use glam::Vec2;

use super::stats::{count_up, share};
use crate::app::screens::daily::{date, score_text, stat_tile};
use crate::app::screens::mutators;
use crate::app::store::{DailyRecords, DayBest};
use crate::app::widgets::{Ui, BODY, GAP, ROW_HEIGHT, SMALL};
use crate::game::daily::Day;
use crate::view::paint::palette::{AMBER, CORAL, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Fill, Rect};

/// Shows the page. `progress` animates the scores and bars, from 0 to 1.
pub fn show(ui: &mut Ui, mut area: Rect, records: &DailyRecords, today: Day, progress: f32) {
    let stats = [
        ("daily-today", score_text(records.best_of(today), &ui.strings)),
        ("daily-ever", score_text(records.best_ever, &ui.strings)),
        ("daily-streak", records.streak(today).to_string()),
        ("daily-longest", records.longest_streak().to_string()),
    ];
    let tiles = area.cut_row(if ui.is_compact() { 64.0 } else { 84.0 }, GAP).columns::<4>(GAP);
    stats.into_iter().zip(tiles).for_each(|((key, value), tile)| stat_tile(ui, tile, key, &value));

    let mut days = records.days.clone();
    days.extend(records.best_ever.filter(|best| !records.days.contains(best)));
    days.sort_by_key(|best| Reverse(best.day));
    let Some(top) = days.iter().map(|best| best.score).max() else {
        return ui.painter.paragraph(&ui.strings.get("daily-empty"), area, BODY.color(MIST).align(Align::Center));
    };
    ui.scroll("daily-tab", area, days.len() as f32 * (ROW_HEIGHT + GAP) - GAP, |ui, mut area| {
        for (index, best) in days.into_iter().enumerate() {
            let place = area.cut_row(ROW_HEIGHT, GAP);
            // Rows take the focus, so that the keyboard can scroll them.
            ui.with_id(index, |ui| ui.card("results-score", place));
            row(ui, place.inset(14.0, 4.0), best, top, progress);
        }
    });
}

/// Paints one day. Its bar is full if it has the `top` score.
fn row(ui: &mut Ui, mut area: Rect, DayBest { day, score, wave }: DayBest, top: u32, progress: f32) {
    let (Ui { strings, painter, .. }, day) = (ui, Day { number: day });
    let style = BODY.bold().color(if score == top { AMBER } else { FOAM }).align(Align::Right).tabular();
    painter.label(&strings.integer(count_up(score, progress).into()), area.cut_right(84.0), style);
    let cell = area.cut_right(area.size().x * 0.24);
    let mut track = Rect::around(cell.center(), Vec2::new(cell.size().x - 12.0, 5.0));
    let fill = Fill::horizontal(track, CORAL, AMBER);
    painter.rounded(track, 2.5, MIST.fade(0.16));
    painter.rounded(track.cut_left((track.size().x * share(score, top) * progress).max(5.0)), 2.5, fill);

    let mut first = area.cut_top(23.0);
    first.cut_left(painter.label(&date(day, strings), first, BODY.size(16.0).bold()) + 10.0);
    painter.label(&strings.format("records-reached", &[("wave", wave.into())]), first, BODY.size(15.0).color(LAGOON));
    let dive = format!("{} · {}", strings.title(day.level()), mutators::summary(&day.mutators(), strings));
    painter.label(&dive, area, SMALL.size(13.0));
}
