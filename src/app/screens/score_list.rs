//! A match's table of scores in a scrolling area, which opens with the player's own row in view.

use crate::app::widgets::Ui;
use crate::view::hud::score_table::ScoreTable;
use crate::view::paint::Rect;

pub fn show(ui: &mut Ui, area: Rect, table: ScoreTable) {
    ui.start_scrolled("results-score", area, table.own_row_bottom());
    ui.scroll("results-score", area, table.height(), |ui, area| table.paint(area, &ui.strings, &mut ui.painter));
}
