//! The profiler's systems page: a table of scopes, the most expensive first.

use super::drawing::{self, LINE_HEIGHT, NAME_STYLE, RECENT_FRAMES, VALUE_STYLE};
use crate::app::widgets::Ui;
use crate::engine::profile::{FrameHistory, ScopeCost};
use crate::view::paint::palette::{FOAM, OCEAN};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const HEADINGS: [&str; 5] =
    ["profiler-system", "profiler-thread", "profiler-calls", "profiler-mean", "profiler-longest"];

pub fn show(history: &FrameHistory, mut area: Rect, ui: &mut Ui) {
    let costs = ScopeCost::table(history.recent(RECENT_FRAMES));
    paint_row(
        HEADINGS.map(|key| ui.strings.get(key)),
        [NAME_STYLE; 2],
        area.cut_top(LINE_HEIGHT + 3.0),
        &mut ui.painter,
    );
    ui.scroll_text("profiler-table", area, costs.len() as f32 * LINE_HEIGHT, |ui, mut rows| {
        for ScopeCost { name, thread_name, calls, mean, longest } in &costs {
            let row = rows.cut_top(LINE_HEIGHT);
            drawing::fraction_bar(mean / costs[0].mean, row.inset(0.0, 1.0), OCEAN, &mut ui.painter);
            let cells = [
                name.to_string(),
                thread_name.to_string(),
                format!("{calls:.1}"),
                format!("{mean:.3}"),
                format!("{longest:.3}"),
            ];
            paint_row(cells, [NAME_STYLE.color(FOAM), VALUE_STYLE], row, &mut ui.painter);
        }
    });
}

fn paint_row(
    [name, thread, numbers @ ..]: [String; 5],
    [text_style, number_style]: [TextStyle; 2],
    row: Rect,
    painter: &mut Painter,
) {
    let mut row = row.inset(4.0, 0.0);
    let cells = row.cut_right(row.size().x * 0.46).columns::<3>(0.0);
    numbers.iter().zip(cells).for_each(|(text, cell)| _ = painter.label(text, cell, number_style.align(Align::Right)));
    painter.label(&thread, row.cut_right(row.size().x * 0.28), text_style);
    painter.label(&name, row, text_style);
}
