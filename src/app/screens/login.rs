//! The login screen: signing in, creating an account, or playing as a guest under a nickname.

use glam::Vec2;

use super::auth_request::{AuthRequest, MESSAGE_HEIGHT};
use super::logo;
use crate::app::platform::TextKind;
use crate::app::store::{password_fits, AuthError, PlayerIdentity, Store};
use crate::app::widgets::{Emphasis, TextField, Ui, GAP, ROW_HEIGHT, TITLE};
use crate::game::player_name;
use crate::view::paint::palette::DUSK;
use crate::view::paint::{Fill, Rect};

const GUEST: &str = "login-guest";
const NAME: &str = "login-name";
const PASSWORD: &str = "login-password";
const REPEAT: &str = "login-repeat";
const HEADING_HEIGHT: f32 = 48.0;
const GUEST_BUTTON_HEIGHT: f32 = 60.0;

/// The login form, and its request in progress.
pub struct LoginScreen {
    nickname: TextField,
    has_been_shown: bool,
    creating: bool,
    name: TextField,
    password: TextField,
    repeat: TextField,
    remember: bool,
    request: AuthRequest,
}

impl LoginScreen {
    /// A screen that offers a guest this `nickname`.
    pub fn new(nickname: &str) -> Self {
        let mut field = TextField::new(TextKind::Plain, player_name::fits);
        field.set(nickname);
        field.select_all();
        Self {
            nickname: field,
            has_been_shown: false,
            creating: false,
            name: TextField::new(TextKind::Plain, player_name::fits),
            password: TextField::new(TextKind::Password, password_fits),
            repeat: TextField::new(TextKind::Password, password_fits),
            remember: true,
            request: AuthRequest::default(),
        }
    }

    /// The guest's nickname, as it was typed.
    pub fn nickname(&self) -> &str {
        self.nickname.text()
    }

    /// Shows the screen. Returns the player once one has signed in or chosen to be a guest.
    pub fn show(&mut self, ui: &mut Ui, store: &mut Store) -> Option<PlayerIdentity> {
        let screen = ui.begin_screen("login");
        if self.request.is_waiting() {
            ui.ignore_input();
        }
        // Otherwise the nickname has the focus, since it comes first.
        match std::mem::replace(&mut self.has_been_shown, true) {
            false if store.has_accounts() => ui.focus(NAME),
            false if ui.touch => ui.focus(GUEST),
            _ => {}
        }
        let window = ui.painter.screen();
        ui.scrim(window, Fill::horizontal(window, DUSK.fade(0.72), DUSK.fade(0.08)));

        let mut page =
            Rect::around(screen.center(), (screen.size() - Vec2::new(32.0, 16.0)).min(Vec2::new(1020.0, 600.0)));
        let form = page.cut_right((page.size().x * 0.52).min(390.0));
        let is_guest = self.guest_side(ui, page);
        let height = self.form_height(ui) + 2.0 * ui.panel_padding();
        let form = ui.panel(Rect::around(form.center(), form.size().with_y(height.min(form.size().y))));
        ui.scroll(NAME, form, self.form_height(ui), |ui, area| self.form(ui, store, area));
        if is_guest {
            return Some(PlayerIdentity::Guest);
        }
        self.request.poll(ui, store, self.remember)?.map_err(|error| self.refocus_after(ui, error)).ok()
    }

    /// Shows the title and the nickname. Returns whether the player has chosen to be a guest.
    fn guest_side(&mut self, ui: &mut Ui, area: Rect) -> bool {
        let width = (area.size().x - 24.0).min(470.0);
        let size = Vec2::new(width, width / logo::ASPECT + 28.0 + ROW_HEIGHT + GAP + GUEST_BUTTON_HEIGHT);
        let mut side = Rect::new(area.at(0.0, 0.5) - Vec2::Y * size.y / 2.0, size);
        logo::title(ui, side.cut_row(width / logo::ASPECT, 28.0));
        let mut controls = side.cut_left(width.min(280.0));
        let is_entered = ui.text_field("login-nickname", controls.cut_row(ROW_HEIGHT, GAP), &mut self.nickname);
        ui.button(GUEST, controls, Emphasis::Primary) || is_entered
    }

    /// The form's height, in dp.
    fn form_height(&self, ui: &Ui) -> f32 {
        let fields = if self.creating { 3.0 } else { 2.0 };
        let heading = if ui.is_compact() { 0.0 } else { HEADING_HEIGHT };
        heading + (fields + 3.0) * ROW_HEIGHT + (fields + 1.0) * GAP + MESSAGE_HEIGHT
    }

    fn form(&mut self, ui: &mut Ui, store: &mut Store, mut area: Rect) {
        let (title, submit, switch) = match self.creating {
            true => ("login-create-title", "login-create", "login-to-sign-in"),
            false => ("login-sign-in-title", "login-sign-in", "login-to-create"),
        };
        if !ui.is_compact() {
            ui.label(title, area.cut_top(HEADING_HEIGHT).cut_top(30.0), TITLE);
        }
        let mut row = || area.cut_row(ROW_HEIGHT, GAP);

        if ui.text_field(NAME, row(), &mut self.name) {
            ui.focus(PASSWORD);
        }
        let mut submitted = ui.text_field(PASSWORD, row(), &mut self.password);
        if self.creating {
            if submitted {
                ui.focus(REPEAT);
            }
            submitted = ui.text_field(REPEAT, row(), &mut self.repeat);
        }
        ui.toggle("login-remember", area.cut_top(ROW_HEIGHT), &mut self.remember);
        self.request.show_status(ui, area.cut_row(MESSAGE_HEIGHT - 4.0, 4.0), "login-hint");

        let filled = !self.name.text().is_empty() && !self.password.text().is_empty();
        submitted |=
            ui.button(submit, area.cut_top(ROW_HEIGHT), if filled { Emphasis::Primary } else { Emphasis::Plain });
        if submitted {
            let (name, password) = (self.name.text(), self.password.text());
            self.request.send(match self.creating {
                true => store.create_account(name, password, self.repeat.text()),
                false => store.sign_in(name, password),
            });
        }
        if ui.button(switch, area.cut_bottom(ROW_HEIGHT), Emphasis::Plain) || (self.creating && ui.back_pressed()) {
            (self.creating, self.request) = (!self.creating, AuthRequest::default());
            self.repeat.clear();
            ui.focus(NAME);
        }
    }

    /// Focuses the field in which the error can be corrected.
    fn refocus_after(&mut self, ui: &mut Ui, error: AuthError) {
        match error {
            // A password cannot be seen, so it is easier to type again than to correct.
            AuthError::ShortPassword | AuthError::PasswordsDiffer | AuthError::WrongPassword => {
                self.password.clear();
                self.repeat.clear();
                ui.focus(PASSWORD);
            }
            AuthError::TooSoon(_) => ui.focus(PASSWORD),
            _ => ui.focus(NAME),
        }
    }
}
