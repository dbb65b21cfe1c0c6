//! The two forms on the way into a room: opening one, and giving the password of one that is locked.

use glam::Vec2;

use super::dialog;
use crate::app::platform::TextKind;
use crate::app::store::password_fits;
use crate::app::widgets::{Emphasis, TextField, Ui, GAP, ROW, SMALL, TITLE};
use crate::engine::name;
use crate::view::paint::palette::{ALARM, MIST};

const WIDTH: f32 = 460.0;
const REMARK: f32 = 52.0;

/// What a new room is called, and its password.
pub struct HostForm {
    name: TextField,
    password: TextField,
}

impl HostForm {
    /// For an open room, named after the player who hosts it.
    pub fn new(player: &str) -> Self {
        let mut name = TextField::new(TextKind::Plain, name::fits);
        name.set(player);
        Self { name, password: TextField::new(TextKind::Password, password_fits) }
    }

    /// The room's name, which may be empty, and its password.
    pub fn answers(&self) -> (String, String) {
        (name::clean(self.name.text()), self.password.text().to_owned())
    }

    /// Returns whether to open the room, once the player has chosen.
    pub fn show(&mut self, ui: &mut Ui) -> Option<bool> {
        let screen = ui.screen("host");
        let mut area = dialog(ui, screen, Vec2::new(WIDTH, 44.0 + 3.0 * ROW + GAP + REMARK + 6.0));
        ui.label("host-title", area.cut_row(30.0, 14.0), TITLE);
        // The buttons come first, so that the focus starts on the one that needs no typing.
        let [open, back] = area.cut_bottom(ROW).columns(GAP);
        let choice =
            ui.choose([("host-open", open, Emphasis::Primary, true), ("loading-back", back, Emphasis::Plain, false)]);
        let named = ui.field("host-name", area.cut_row(ROW, GAP), &mut self.name);
        if named {
            ui.focus("host-password");
        }
        let finished = ui.field("host-password", area.cut_top(ROW), &mut self.password);
        ui.painter.paragraph(&ui.strings.get("host-remark"), area.inset(14.0, 0.0), SMALL);
        choice.or(finished.then_some(true)).or(ui.went_back().then_some(false))
    }
}

/// The password of a locked room.
pub struct PasswordForm {
    password: TextField,
    was_wrong: bool,
}

impl PasswordForm {
    /// Empty. It says so if the last try `was_wrong`.
    pub fn new(was_wrong: bool) -> Self {
        Self { password: TextField::new(TextKind::Password, password_fits), was_wrong }
    }

    /// What has been typed.
    pub fn password(&self) -> &str {
        self.password.text()
    }

    /// Returns whether to try it, once the player has chosen.
    pub fn show(&mut self, ui: &mut Ui) -> Option<bool> {
        let screen = ui.screen("password");
        let mut area = dialog(ui, screen, Vec2::new(WIDTH, 44.0 + 2.0 * ROW + REMARK));
        ui.label("join-locked", area.cut_row(30.0, 14.0), TITLE);
        let finished = ui.field("login-password", area.cut_top(ROW), &mut self.password);
        let [join, back] = area.cut_bottom(ROW).columns(GAP);
        let (remark, color) = if self.was_wrong { ("failure-wrong-password", ALARM) } else { ("failure-locked", MIST) };
        ui.painter.paragraph(&ui.strings.get(remark), area.inset(14.0, 0.0), SMALL.color(color));
        let choice =
            ui.choose([("menu-join", join, Emphasis::Primary, true), ("loading-back", back, Emphasis::Plain, false)]);
        choice.or(finished.then_some(true)).or(ui.went_back().then_some(false))
    }
}
