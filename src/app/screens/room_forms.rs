//! The two forms on the way into a room: hosting one, and giving the password of one that is locked.

use glam::Vec2;

use super::dialogs::dialog;
use crate::app::platform::TextKind;
use crate::app::store::password_fits;
use crate::app::widgets::{Emphasis, TextField, Ui, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::game::player_name;
use crate::view::paint::palette::{ALARM, MIST};

const WIDTH: f32 = 460.0;
/// The name and the password share a row, so that the form fits a phone and both stay above its keyboard.
const HOST_FORM_WIDTH: f32 = 600.0;
const REMARK_HEIGHT: f32 = 52.0;

/// The form for a new room's name and password, and for who may join it.
pub struct HostForm {
    name: TextField,
    password: TextField,
    /// Whether people from beyond the local networks are admitted.
    pub is_public: bool,
}

impl HostForm {
    /// A form with no password, and with the hosting player's name as the room's.
    pub fn new(player: &str) -> Self {
        let mut name = TextField::new(TextKind::Plain, player_name::fits);
        name.set(player);
        Self { name, password: TextField::new(TextKind::Password, password_fits), is_public: false }
    }

    /// The room's name, which may be empty, and its password.
    pub fn name_and_password(&self) -> (String, String) {
        (player_name::clean(self.name.text()), self.password.text().to_owned())
    }

    /// Shows the form. Once the player has chosen, returns whether to open the room.
    pub fn show(&mut self, ui: &mut Ui) -> Option<bool> {
        let screen = ui.begin_screen("host");
        let mut area =
            dialog(ui, screen, Vec2::new(HOST_FORM_WIDTH, 44.0 + 3.0 * ROW_HEIGHT + GAP + REMARK_HEIGHT + 6.0));
        ui.label("host-title", area.cut_row(30.0, 14.0), TITLE);
        // The buttons come first, so that the focus starts on the one that needs no typing.
        let [open, back] = area.cut_bottom(ROW_HEIGHT).columns(GAP);
        let choice =
            ui.buttons([("host-open", open, Emphasis::Primary, true), ("loading-back", back, Emphasis::Plain, false)]);
        let [name, password] = area.cut_row(ROW_HEIGHT, GAP).columns(GAP);
        let named = ui.text_field("host-name", name, &mut self.name);
        if named {
            ui.focus("host-password");
        }
        let finished = ui.text_field("host-password", password, &mut self.password);
        ui.toggle("host-public", area.cut_top(ROW_HEIGHT), &mut self.is_public);
        let remark = if self.is_public { "host-remark-public" } else { "host-remark" };
        ui.painter.paragraph(&ui.strings.get(remark), area.inset(14.0, 0.0), SMALL);
        choice.or(finished.then_some(true)).or(ui.back_pressed().then_some(false))
    }
}

/// The form that asks for a locked room's password.
pub struct RoomPasswordForm {
    password: TextField,
    was_wrong: bool,
}

impl RoomPasswordForm {
    /// An empty form, which shows an error if the last attempt `was_wrong`.
    pub fn new(was_wrong: bool) -> Self {
        Self { password: TextField::new(TextKind::Password, password_fits), was_wrong }
    }

    pub fn password(&self) -> &str {
        self.password.text()
    }

    /// Shows the form. Once the player has chosen, returns whether to try the password.
    pub fn show(&mut self, ui: &mut Ui) -> Option<bool> {
        let screen = ui.begin_screen("password");
        let mut area = dialog(ui, screen, Vec2::new(WIDTH, 44.0 + 2.0 * ROW_HEIGHT + REMARK_HEIGHT));
        ui.label("join-locked", area.cut_row(30.0, 14.0), TITLE);
        let finished = ui.text_field("login-password", area.cut_top(ROW_HEIGHT), &mut self.password);
        let [join, back] = area.cut_bottom(ROW_HEIGHT).columns(GAP);
        let (remark, color) = if self.was_wrong { ("failure-wrong-password", ALARM) } else { ("failure-locked", MIST) };
        ui.painter.paragraph(&ui.strings.get(remark), area.inset(14.0, 0.0), SMALL.color(color));
        let choice =
            ui.buttons([("menu-join", join, Emphasis::Primary, true), ("loading-back", back, Emphasis::Plain, false)]);
        choice.or(finished.then_some(true)).or(ui.back_pressed().then_some(false))
    }
}
