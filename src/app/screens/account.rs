//! The forms that change an account's password and that delete it. Both ask for the current password.

use glam::Vec2;

use super::auth_request::{AuthRequest, MESSAGE_HEIGHT};
use super::dialogs::dialog;
use crate::app::platform::TextKind;
use crate::app::store::{password_fits, AuthError, PlayerIdentity, Store};
use crate::app::widgets::{Emphasis, TextField, Ui, BODY, GAP, ROW_HEIGHT, TITLE};
use crate::view::paint::palette::MIST;
use crate::view::paint::Rect;

const CURRENT: &str = "account-present";
const NEW: &str = "account-new";
const REPEAT: &str = "account-repeat";
const WIDTH: f32 = 480.0;
const HEADING_HEIGHT: f32 = 32.0;

/// What an [`AccountForm`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccountFormKind {
    ChangePassword,
    /// Deletes the account, with all that is saved for it.
    Delete,
}

/// The form that changes a password or deletes an account.
pub struct AccountForm {
    kind: AccountFormKind,
    name: String,
    current: TextField,
    new: TextField,
    repeat: TextField,
    request: AuthRequest,
}

impl AccountForm {
    /// An empty form for the account called `name`.
    pub fn new(kind: AccountFormKind, name: &str) -> Self {
        let [current, new, repeat] = [(); 3].map(|()| TextField::new(TextKind::Password, password_fits));
        Self { kind, name: name.to_owned(), current, new, repeat, request: AuthRequest::default() }
    }

    /// Shows the form. Once the action is done or cancelled, returns who is now playing.
    pub fn show(&mut self, ui: &mut Ui, store: &mut Store) -> Option<PlayerIdentity> {
        let (screen, title, submit, hint, done) = match self.kind {
            AccountFormKind::ChangePassword => {
                ("rekey", "account-change", "account-change", "account-hint", "account-changed")
            }
            AccountFormKind::Delete => {
                ("delete", "account-delete-title", "account-delete", "account-final", "account-deleted")
            }
        };
        let screen = ui.begin_screen(screen);
        if self.request.is_waiting() {
            ui.ignore_input();
        }
        let height = HEADING_HEIGHT + 3.0 * (GAP + ROW_HEIGHT) + MESSAGE_HEIGHT + ROW_HEIGHT;
        let mut area = dialog(ui, screen, Vec2::new(WIDTH, height + GAP));
        let name = [("name", self.name.as_str().into())];
        let (title, done) = (ui.strings.format(title, &name), ui.strings.format(done, &name));
        ui.painter.label(&title, area.cut_row(HEADING_HEIGHT, 2.0 * GAP), TITLE.size(24.0));
        let [left, right] = area.cut_bottom(ROW_HEIGHT).columns(GAP);
        self.request.show_status(ui, area.cut_bottom(MESSAGE_HEIGHT), hint);
        let entered = self.fields(ui, area);

        // Delete is never the primary button.
        let (cancelling, submitting) = match self.kind {
            AccountFormKind::ChangePassword => (Emphasis::Plain, Emphasis::Primary),
            AccountFormKind::Delete => (Emphasis::Primary, Emphasis::Plain),
        };
        if ui.button("loading-cancel", left, cancelling) || ui.back_pressed() {
            return Some(PlayerIdentity::Account(self.name.clone()));
        }
        if ui.button(submit, right, submitting) || entered {
            let (name, current) = (&self.name, self.current.text());
            self.request.send(match self.kind {
                AccountFormKind::ChangePassword => {
                    store.change_password(name, current, self.new.text(), self.repeat.text())
                }
                AccountFormKind::Delete => store.delete_account(name, current),
            });
        }
        let player = self.request.poll(ui, store, false)?.map_err(|error| self.refocus_after(ui, error)).ok()?;
        ui.notify(done);
        Some(player)
    }

    /// Shows the fields. Returns whether Enter was pressed in the last one, except when deleting, which takes the
    /// button.
    fn fields(&mut self, ui: &mut Ui, mut area: Rect) -> bool {
        if self.kind == AccountFormKind::Delete {
            if ui.text_field(CURRENT, area.cut_bottom(ROW_HEIGHT), &mut self.current) {
                ui.focus("account-delete");
            }
            area.cut_bottom(GAP);
            ui.painter.paragraph(&ui.strings.get("account-warning"), area, BODY.color(MIST));
            return false;
        }
        for (key, field, next) in [(CURRENT, &mut self.current, NEW), (NEW, &mut self.new, REPEAT)] {
            if ui.text_field(key, area.cut_row(ROW_HEIGHT, GAP), field) {
                ui.focus(next);
            }
        }
        ui.text_field(REPEAT, area.cut_top(ROW_HEIGHT), &mut self.repeat)
    }

    /// Clears the fields that must be typed again after an error, and focuses the first.
    fn refocus_after(&mut self, ui: &mut Ui, error: AuthError) {
        match error {
            AuthError::ShortPassword | AuthError::PasswordsDiffer => {
                self.new.clear();
                self.repeat.clear();
                ui.focus(NEW);
            }
            _ => {
                self.current.clear();
                ui.focus(CURRENT);
            }
        }
    }
}
