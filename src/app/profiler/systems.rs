//! The table of scopes, the dearest first.

use super::graph::{self, LINE, NAME, RECENT, VALUE};
use crate::app::widgets::Ui;
use crate::engine::profile::{Cost, History};
use crate::view::paint::palette::{FOAM, OCEAN};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const HEADINGS: [&str; 5] =
    ["profiler-system", "profiler-thread", "profiler-calls", "profiler-mean", "profiler-longest"];

pub fn show(history: &History, mut area: Rect, ui: &mut Ui) {
    let costs = Cost::table(history.recent(RECENT));
    paint_row(HEADINGS.map(|key| ui.strings.get(key)), [NAME; 2], area.cut_top(LINE + 3.0), &mut ui.painter);
    ui.reading("profiler-table", area, costs.len() as f32 * LINE, |ui, mut rows| {
        for Cost { name, lane, calls, mean, longest } in &costs {
            let row = rows.cut_top(LINE);
            graph::share_bar(mean / costs[0].mean, row.inset(0.0, 1.0), OCEAN, &mut ui.painter);
            let cells = [
                name.to_string(),
                lane.to_string(),
                format!("{calls:.1}"),
                format!("{mean:.3}"),
                format!("{longest:.3}"),
            ];
            paint_row(cells, [NAME.color(FOAM), VALUE], row, &mut ui.painter);
        }
    });
}

fn paint_row(
    [name, lane, figures @ ..]: [String; 5],
    [words, numbers]: [TextStyle; 2],
    row: Rect,
    painter: &mut Painter,
) {
    let mut row = row.inset(4.0, 0.0);
    let cells = row.cut_right(row.size().x * 0.46).columns::<3>(0.0);
    figures.iter().zip(cells).for_each(|(figure, cell)| _ = painter.label(figure, cell, numbers.align(Align::Right)));
    painter.label(&lane, row.cut_right(row.size().x * 0.28), words);
    painter.label(&name, row, words);
}
