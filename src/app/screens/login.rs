//! Signing in, creating an account, or going on as a guest.

use glam::Vec2;

use super::brand;
use super::petition::{Petition, MESSAGE_HEIGHT};
use crate::app::platform::TextKind;
use crate::app::store::{password_fits, Player, Refusal, Store};
use crate::app::widgets::{Emphasis, TextField, Ui, GAP, ROW, TITLE};
use crate::engine::name;
use crate::view::paint::palette::DUSK;
use crate::view::paint::{Fill, Rect};

const NAME: &str = "login-name";
const PASSWORD: &str = "login-password";
const REPEAT: &str = "login-repeat";
const HEADING_HEIGHT: f32 = 48.0;

/// The form, and the attempt in progress.
pub struct Login {
    creating: bool,
    name: TextField,
    password: TextField,
    repeat: TextField,
    remember: bool,
    petition: Petition,
}

impl Default for Login {
    fn default() -> Self {
        Self {
            creating: false,
            name: TextField::new(TextKind::Plain, name::fits),
            password: TextField::new(TextKind::Password, password_fits),
            repeat: TextField::new(TextKind::Password, password_fits),
            remember: true,
            petition: Petition::default(),
        }
    }
}

impl Login {
    /// Returns the player once one has been let in.
    pub fn show(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Player> {
        let screen = ui.screen("login");
        if self.petition.is_waiting() {
            ui.ignore_input();
        }
        let window = ui.painter.screen();
        ui.scrim(window, Fill::across(window, DUSK.fade(0.72), DUSK.fade(0.08)));

        let mut page =
            Rect::around(screen.center(), (screen.size() - Vec2::new(32.0, 16.0)).min(Vec2::new(1020.0, 600.0)));
        let form = page.cut_right((page.size().x * 0.52).min(390.0));
        let height = self.height(ui) + 2.0 * ui.panel_padding();
        let form = ui.panel(Rect::around(form.center(), form.size().with_y(height.min(form.size().y))));
        ui.scroll(NAME, form, self.height(ui), |ui, area| self.form(ui, store, area));

        let width = (page.size().x - 24.0).min(470.0);
        let size = Vec2::new(width, width / brand::ASPECT + 28.0 + 60.0);
        let mut side = Rect::new(page.at(0.0, 0.5) - Vec2::Y * size.y / 2.0, size);
        brand::title(ui, side.cut_top(width / brand::ASPECT));
        if ui.button("login-guest", side.cut_bottom(60.0).cut_left(width.min(280.0)), Emphasis::Primary) {
            return Some(Player::Guest);
        }

        self.petition.answer(ui, store, self.remember)?.map_err(|refusal| self.mend(ui, refusal)).ok()
    }

    /// Of the form, in dp.
    fn height(&self, ui: &Ui) -> f32 {
        let fields = if self.creating { 3.0 } else { 2.0 };
        let heading = if ui.is_compact() { 0.0 } else { HEADING_HEIGHT };
        heading + (fields + 3.0) * ROW + (fields + 1.0) * GAP + MESSAGE_HEIGHT
    }

    fn form(&mut self, ui: &mut Ui, store: &mut Store, mut area: Rect) {
        let (title, submit, switch) = match self.creating {
            true => ("login-create-title", "login-create", "login-to-sign-in"),
            false => ("login-sign-in-title", "login-sign-in", "login-to-create"),
        };
        if !ui.is_compact() {
            ui.label(title, area.cut_top(HEADING_HEIGHT).cut_top(30.0), TITLE);
        }
        let mut row = || area.cut_row(ROW, GAP);

        if ui.field(NAME, row(), &mut self.name) {
            ui.focus(PASSWORD);
        }
        let mut submitted = ui.field(PASSWORD, row(), &mut self.password);
        if self.creating {
            if submitted {
                ui.focus(REPEAT);
            }
            submitted = ui.field(REPEAT, row(), &mut self.repeat);
        }
        ui.toggle("login-remember", area.cut_top(ROW), &mut self.remember);
        self.petition.message(ui, area.cut_row(MESSAGE_HEIGHT - 4.0, 4.0), "login-hint");

        let filled = !self.name.text().is_empty() && !self.password.text().is_empty();
        submitted |= ui.button(submit, area.cut_top(ROW), if filled { Emphasis::Primary } else { Emphasis::Plain });
        if submitted {
            let (name, password) = (self.name.text(), self.password.text());
            self.petition.send(match self.creating {
                true => store.create_account(name, password, self.repeat.text()),
                false => store.sign_in(name, password),
            });
        }
        if ui.button(switch, area.cut_bottom(ROW), Emphasis::Plain) || (self.creating && ui.went_back()) {
            (self.creating, self.petition) = (!self.creating, Petition::default());
            self.repeat.clear();
            ui.focus(NAME);
        }
    }

    /// Puts the focus where the mistake can be put right.
    fn mend(&mut self, ui: &mut Ui, refusal: Refusal) {
        match refusal {
            // A password cannot be seen, so it is easier typed again than mended.
            Refusal::ShortPassword | Refusal::PasswordsDiffer | Refusal::WrongPassword => {
                self.password.clear();
                self.repeat.clear();
                ui.focus(PASSWORD);
            }
            Refusal::TooSoon(_) => ui.focus(PASSWORD),
            _ => ui.focus(NAME),
        }
    }
}
