//! The dialogs that screens are built on: a centred panel, a message, and a confirmation.

use glam::Vec2;

use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW_HEIGHT, TITLE};
use crate::view::paint::palette::{DUSK, MIST};
use crate::view::paint::Rect;

/// The least room round a panel, in dp.
const MARGIN: f32 = 8.0;

/// Dims the scene, and puts a panel in the middle of `screen`. Returns the area inside: `room` dp, or as much as fits.
pub fn dialog(ui: &mut Ui, screen: Rect, room: Vec2) -> Rect {
    top_anchored_dialog(ui, screen, room, room.y)
}

/// Like [`dialog`], for a panel whose height changes up to `tallest`. Its top edge stays put.
pub fn top_anchored_dialog(ui: &mut Ui, screen: Rect, room: Vec2, tallest: f32) -> Rect {
    ui.scrim(ui.painter.screen(), DUSK.fade(0.45));
    let outer = |room: Vec2| (room + 2.0 * ui.panel_padding()).min(screen.size() - 2.0 * MARGIN);
    let (mut most, height) = (Rect::around(screen.center(), outer(room.with_y(tallest))), outer(room).y);
    ui.panel(most.cut_top(height))
}

/// A dialog with a title and some text. Returns the row for its buttons.
pub fn message_dialog(ui: &mut Ui, screen: Rect, title: &str, text: &str) -> Rect {
    const WIDTH: f32 = 480.0;
    let lines = ui.painter.wrap(text, WIDTH, BODY).len().min(10);
    let mut area = dialog(ui, screen, Vec2::new(WIDTH, 30.0 + lines as f32 * BODY.line_height() + 40.0 + ROW_HEIGHT));
    ui.label(title, area.cut_top(30.0), TITLE);
    let answers = area.cut_bottom(ROW_HEIGHT);
    ui.painter.paragraph(text, area.inset(0.0, 10.0), BODY.color(MIST));
    answers
}

/// A confirmation dialog whose default button is `no`. Once the player answers, returns whether they chose `yes`.
pub fn confirm(ui: &mut Ui, screen: Rect, title: &str, text: &str, [no, yes]: [&'static str; 2]) -> Option<bool> {
    let [left, right] = message_dialog(ui, screen, title, text).columns(GAP);
    let answer = ui.buttons([(no, left, Emphasis::Primary, false), (yes, right, Emphasis::Plain, true)]);
    answer.or(ui.back_pressed().then_some(false))
}
