//! The quick chat phrases, as buttons.

use glam::Vec2;

use crate::app::screens::dialogs::dialog;
use crate::app::widgets::{Emphasis, Ui, GAP, ROW_HEIGHT, TITLE};
use crate::net::room::ChatPhrase;
use crate::view::paint::Rect;
use crate::view::strings::phrase_key;

/// Shows a button for each phrase. Returns the one that was chosen.
pub fn phrases<const COLUMNS: usize>(ui: &mut Ui, area: Rect) -> Option<ChatPhrase> {
    let height = ChatPhrase::ALL.len().div_ceil(COLUMNS) as f32 * (ROW_HEIGHT + GAP) - GAP;
    ui.scroll("lobby-say", area, height, |ui, mut area| {
        let cells = std::iter::repeat_with(|| area.cut_row(ROW_HEIGHT, GAP).columns::<COLUMNS>(GAP)).flatten();
        let button = |(phrase, cell)| (phrase_key(phrase), cell, Emphasis::Plain, phrase);
        ui.buttons(ChatPhrase::ALL.into_iter().zip(cells).map(button))
    })
}

/// The phrases in a dialog. Returns `Some` once it closes, holding any that the player picked.
pub fn show(ui: &mut Ui) -> Option<Option<ChatPhrase>> {
    let screen = ui.begin_screen("say");
    let mut area = dialog(ui, screen, Vec2::new(560.0, 5.0 * ROW_HEIGHT + 4.0 * GAP));
    let mut header = area.cut_row(ROW_HEIGHT, GAP);
    let phrase = phrases::<3>(ui, area);
    let back = ui.button("loading-back", header.cut_right(140.0), Emphasis::Plain) || ui.back_pressed();
    ui.label("lobby-say", header, TITLE);
    (phrase.is_some() || back).then_some(phrase)
}
