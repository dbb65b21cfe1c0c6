//! The best run on each level, in a table whose gaps show what is left to try.

use glam::Vec2;

use super::stats::{accuracy, count_up, share};
use crate::app::store::MatchRecord;
use crate::app::widgets::{Ui, BODY, CAPTION, GAP, ROW_HEIGHT, SMALL};
use crate::game::content::Content;
use crate::view::paint::palette::{AMBER, CORAL, FOAM, MIST};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

/// The share of a row that the level's name takes.
const NAME_SHARE: f32 = 0.2;

/// Shows the table of solo runs, or of those played `together`. `progress` animates the scores and bars, from 0 to 1.
pub fn show(ui: &mut Ui, mut area: Rect, bests: &[MatchRecord], together: &mut bool, content: &Content, progress: f32) {
    let header = area.cut_row(ROW_HEIGHT, GAP);
    ui.small_toggle("records-together", { header }.cut_left(header.size().x * NAME_SHARE - GAP), together, true);
    let bests = Vec::from_iter(bests.iter().filter(|best| best.party.is_some() == *together));
    let columns = MatchRecord::ranked_categories();
    let cells = |mut row: Rect| {
        row.cut_left(row.size().x * NAME_SHARE);
        let width = row.size().x / columns.len() as f32;
        columns.iter().map(move |column| (column, row.cut_left(width)))
    };
    for (&(kind, difficulty), mut cell) in cells(header.inset(0.0, 7.0)) {
        let heading = CAPTION.size(11.0).align(Align::Center);
        ui.painter.label(&ui.strings.title(kind.properties().name).to_uppercase(), cell.cut_top(15.0), heading);
        if let Some(difficulty) = difficulty {
            ui.painter.label(&ui.strings.difficulty(difficulty), cell, BODY.size(15.0).bold().align(Align::Center));
        }
    }

    let height = ((area.size().y - 2.0 * GAP) / 3.0).floor().clamp(56.0, 96.0);
    ui.scroll("records-bests", area, content.level_names().count() as f32 * (height + GAP) - GAP, |ui, mut area| {
        for level in content.level_names() {
            let row = area.cut_row(height, GAP);
            // Rows take the focus, so that the keyboard can scroll them.
            ui.with_id(level, |ui| ui.card("results-score", row));
            let mut name = row.inset(14.0, 4.0);
            ui.painter.paragraph(
                &ui.strings.title(level),
                name.cut_left(row.size().x * NAME_SHARE - 18.0),
                BODY.bold(),
            );
            for (&(kind, difficulty), cell) in cells(row) {
                let column_bests = || bests.iter().filter(|best| best.is_mode(kind) && best.difficulty == difficulty);
                let top = column_bests().map(|best| best.score).max().unwrap_or_default();
                ui.painter.line(cell.at(0.0, 0.2), cell.at(0.0, 0.8), 1.0, MIST.fade(0.15));
                match column_bests().find(|best| best.level == level) {
                    Some(best) => best_cell(ui, cell, best, top, progress),
                    None => ui.label("results-no-shots", cell, BODY.color(MIST.fade(0.5)).align(Align::Center)),
                }
            }
        }
    });
}

/// Paints one best run. Its bar is full if it has the `top` score of its column.
fn best_cell(ui: &mut Ui, cell: Rect, best: &MatchRecord, top: u32, progress: f32) {
    let size = (cell.size().y * 0.3).round();
    let mut lines = Rect::around(cell.center(), Vec2::new(cell.size().x - 10.0, size + 36.0));
    let style = TextStyle::new(size).bold().color(if best.score == top { AMBER } else { FOAM }).align(Align::Center);
    ui.painter.label(&ui.strings.integer(count_up(best.score, progress).into()), lines.cut_top(size + 6.0), style);

    let mut track = Rect::around(lines.cut_top(8.0).center(), Vec2::new(cell.size().x * 0.6, 3.0));
    let fill = Fill::horizontal(track, CORAL, AMBER);
    ui.painter.rounded(track, 1.5, MIST.fade(0.16));
    ui.painter.rounded(track.cut_left((track.size().x * share(best.score, top) * progress).max(3.0)), 1.5, fill);

    let accuracy = accuracy(best.hits, best.shots, &ui.strings);
    let remark = match best.wave {
        0 => accuracy,
        wave => ui.strings.format("records-run", &[("wave", wave.into()), ("accuracy", accuracy.into())]),
    };
    ui.painter.label(&remark, lines, SMALL.size(if ui.is_compact() { 12.0 } else { 14.0 }).align(Align::Center));
}
