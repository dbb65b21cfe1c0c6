//! The offer of a host's mod, and the progress of its download.

use glam::Vec2;

use super::dialogs::{dialog, message_dialog};
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW_HEIGHT, TITLE};
use crate::net::session::ModSize;
use crate::view::paint::palette::{AMBER, MIST};
use crate::view::paint::Align;

/// Asks whether to play by the room's rules. Returns the answer once there is one.
pub fn ask(ui: &mut Ui, ModSize { files, bytes }: ModSize) -> Option<bool> {
    let screen = ui.begin_screen("offer");
    let [title, text, accept] = match files {
        0 => ["mod-none-title", "mod-none", "mod-none-accept"],
        _ => ["mod-offer-title", "mod-offer", "mod-accept"],
    };
    let size = ui.strings.integer(bytes.div_ceil(1024) as u64);
    let text = ui.strings.format(text, &[("files", files.into()), ("size", size.into())]);
    let [yes, no] = message_dialog(ui, screen, title, &text).columns(GAP);
    let answer = ui.buttons([(accept, yes, Emphasis::Primary, true), ("loading-back", no, Emphasis::Plain, false)]);
    answer.or(ui.back_pressed().then_some(false))
}

/// Shows the message with the key `stage`, over a bar. Returns whether the player cancelled.
pub fn show_progress(ui: &mut Ui, stage: &str, fraction: f32) -> bool {
    let screen = ui.begin_screen("download");
    let mut area = dialog(ui, screen, Vec2::new(480.0, 30.0 + 44.0 + 8.0 + 24.0 + ROW_HEIGHT));
    ui.label("mod-getting", area.cut_top(30.0), TITLE);
    let mut status = area.cut_top(44.0);
    let percent = ui.strings.format("unit-percent", &[("value", (fraction * 100.0).floor().into())]);
    ui.painter.label(&percent, status.cut_right(64.0), BODY.bold().color(AMBER).align(Align::Right).tabular());
    ui.label(stage, status, BODY.color(MIST));
    ui.progress("mod-getting", area.cut_top(8.0), fraction);
    ui.button("loading-cancel", area.cut_bottom(ROW_HEIGHT).cut_right(180.0), Emphasis::Plain) || ui.back_pressed()
}
