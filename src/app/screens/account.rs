//! Changing an account's password, and deleting it. Both ask for the present password.

use glam::Vec2;

use super::dialog;
use super::petition::{Petition, MESSAGE_HEIGHT};
use crate::app::platform::TextKind;
use crate::app::store::{password_fits, Player, Refusal, Store};
use crate::app::widgets::{Emphasis, TextField, Ui, BODY, GAP, ROW, TITLE};
use crate::view::paint::palette::MIST;
use crate::view::paint::Rect;

const PRESENT: &str = "account-present";
const NEW: &str = "account-new";
const REPEAT: &str = "account-repeat";
const WIDTH: f32 = 480.0;
const HEADING_HEIGHT: f32 = 32.0;

/// What the player has come to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Give the account another password.
    ChangePassword,
    /// Delete it, with all that is kept for it.
    Delete,
}

/// The form for one errand.
pub struct AccountForm {
    errand: Errand,
    name: String,
    present: TextField,
    new: TextField,
    repeat: TextField,
    petition: Petition,
}

impl AccountForm {
    /// Empty, for the account called `name`.
    pub fn new(errand: Errand, name: &str) -> Self {
        let [present, new, repeat] = [(); 3].map(|()| TextField::new(TextKind::Password, password_fits));
        Self { errand, name: name.to_owned(), present, new, repeat, petition: Petition::default() }
    }

    /// Once the errand is done or given up, returns who is playing.
    pub fn show(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Player> {
        let (screen, title, submit, hint, done) = match self.errand {
            Errand::ChangePassword => ("rekey", "account-change", "account-change", "account-hint", "account-changed"),
            Errand::Delete => ("delete", "account-delete-title", "account-delete", "account-final", "account-deleted"),
        };
        let screen = ui.screen(screen);
        if self.petition.is_waiting() {
            ui.ignore_input();
        }
        let height = HEADING_HEIGHT + 3.0 * (GAP + ROW) + MESSAGE_HEIGHT + ROW;
        let mut area = dialog(ui, screen, Vec2::new(WIDTH, height + GAP));
        let name = [("name", self.name.as_str().into())];
        let (title, done) = (ui.strings.with(title, &name), ui.strings.with(done, &name));
        ui.painter.label(&title, area.cut_row(HEADING_HEIGHT, 2.0 * GAP), TITLE.size(24.0));
        let [left, right] = area.cut_bottom(ROW).columns(GAP);
        self.petition.message(ui, area.cut_bottom(MESSAGE_HEIGHT), hint);
        let entered = self.fields(ui, area);

        // Deleting is never the button that stands out.
        let (cancelling, submitting) = match self.errand {
            Errand::ChangePassword => (Emphasis::Plain, Emphasis::Primary),
            Errand::Delete => (Emphasis::Primary, Emphasis::Plain),
        };
        if ui.button("loading-cancel", left, cancelling) || ui.went_back() {
            return Some(Player::Account(self.name.clone()));
        }
        if ui.button(submit, right, submitting) || entered {
            let (name, present) = (&self.name, self.present.text());
            self.petition.send(match self.errand {
                Errand::ChangePassword => store.change_password(name, present, self.new.text(), self.repeat.text()),
                Errand::Delete => store.delete_account(name, present),
            });
        }
        let player = self.petition.answer(ui, store, false)?.map_err(|refusal| self.mend(ui, refusal)).ok()?;
        ui.notify(done);
        Some(player)
    }

    /// Returns whether Enter was pressed in the last field. It does not delete: that takes the button.
    fn fields(&mut self, ui: &mut Ui, mut area: Rect) -> bool {
        if self.errand == Errand::Delete {
            if ui.field(PRESENT, area.cut_bottom(ROW), &mut self.present) {
                ui.focus("account-delete");
            }
            area.cut_bottom(GAP);
            ui.painter.paragraph(&ui.strings.get("account-warning"), area, BODY.color(MIST));
            return false;
        }
        for (key, field, next) in [(PRESENT, &mut self.present, NEW), (NEW, &mut self.new, REPEAT)] {
            if ui.field(key, area.cut_row(ROW, GAP), field) {
                ui.focus(next);
            }
        }
        ui.field(REPEAT, area.cut_top(ROW), &mut self.repeat)
    }

    /// Empties whatever must be typed again, and puts the focus there.
    fn mend(&mut self, ui: &mut Ui, refusal: Refusal) {
        match refusal {
            Refusal::ShortPassword | Refusal::PasswordsDiffer => {
                self.new.clear();
                self.repeat.clear();
                ui.focus(NEW);
            }
            _ => {
                self.present.clear();
                ui.focus(PRESENT);
            }
        }
    }
}
