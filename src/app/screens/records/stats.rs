//! What the pages of the records share to show a statistic.

use crate::app::widgets::Ui;
use crate::game::state::PlayerState;
use crate::view::hud::score_columns;
use crate::view::paint::palette::OCEAN;
use crate::view::paint::Rect;
use crate::view::strings::Strings;

/// Paints the background of one statistic or row.
pub fn tile(ui: &mut Ui, area: Rect) {
    ui.painter.rounded(area, 12.0, OCEAN.fade(0.25));
}

/// The share of `shots` that were `hits`, as the scoreboard words it.
pub fn accuracy(hits: u32, shots: u32, strings: &Strings) -> String {
    score_columns::accuracy(&PlayerState { hits, shots, ..PlayerState::default() }, strings)
}

/// `part` as a share of `whole`, from 0 to 1.
pub fn share(part: u32, whole: u32) -> f32 {
    (part as f32 / whole.max(1) as f32).min(1.0)
}

/// What a number shows while it counts up to `value`, at `progress` from 0 to 1.
pub fn count_up(value: u32, progress: f32) -> u32 {
    (f64::from(value) * f64::from(progress)).round() as u32
}
