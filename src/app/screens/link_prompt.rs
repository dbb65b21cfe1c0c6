//! The question that a link from outside the game raises. Nothing happens until the player has answered it.

use super::dialogs::message_dialog;
use crate::app::widgets::{Emphasis, Ui, GAP};

/// Asks whether to join the room at `address`, which `would_leave` a match or another room. Returns the answer.
pub fn show(ui: &mut Ui, address: &str, would_leave: bool) -> Option<bool> {
    let screen = ui.begin_screen("link");
    let text = ui.strings.format(if would_leave { "link-leaves" } else { "link-asks" }, &[("address", address.into())]);
    let [left, right] = message_dialog(ui, screen, "link-title", &text).columns(GAP);
    let (join, stay) = (("link-join", true), ("link-decline", false));
    // The first button has the focus.
    let [first, second] = if would_leave { [stay, join] } else { [join, stay] };
    let answer =
        ui.buttons([(first.0, left, Emphasis::Primary, first.1), (second.0, right, Emphasis::Plain, second.1)]);
    answer.or(ui.back_pressed().then_some(false))
}
