//! What every form with an account's password shares: waiting for the check, and saying why it failed.

use crate::app::store::{AuthError, PasswordJob, PlayerIdentity, Store, MIN_PASSWORD_CHARACTERS};
use crate::app::widgets::{Ui, UiSound, SMALL};
use crate::view::paint::palette::{ALARM, MIST};
use crate::view::paint::Rect;

/// Room for two lines of a message, in dp.
pub const MESSAGE_HEIGHT: f32 = 42.0;

/// An authentication request to the store, from when it is sent until its result has been read.
#[derive(Default)]
pub struct AuthRequest {
    attempt: Option<Result<PasswordJob, AuthError>>,
    /// The last error, and the screen's age in seconds when it came.
    error: Option<(AuthError, f32)>,
}

impl AuthRequest {
    /// Starts waiting for the request that the store has `started`.
    pub fn send(&mut self, started: Result<PasswordJob, AuthError>) {
        *self = Self { attempt: Some(started), error: None };
    }

    /// Whether a request is in progress, during which the form should take no input.
    pub fn is_waiting(&self) -> bool {
        self.attempt.is_some()
    }

    /// Returns the result when it is ready, and only once.
    pub fn poll(
        &mut self,
        ui: &mut Ui,
        store: &mut Store,
        remember: bool,
    ) -> Option<Result<PlayerIdentity, AuthError>> {
        let answer = match self.attempt.as_ref()? {
            Ok(attempt) => store.poll_password_job(attempt, remember)?,
            Err(error) => Err(*error),
        };
        self.attempt = None;
        if let Err(error) = answer {
            log::info!("refused: {error:?}");
            self.error = Some((error, ui.screen_seconds()));
            ui.hide_keyboard();
            ui.play_sound(UiSound::Error);
        }
        Some(answer)
    }

    /// Shows that the request is in progress, or why it failed, or else the message called `hint`.
    pub fn show_status(&self, ui: &mut Ui, mut area: Rect, hint: &str) {
        let seconds = match self.error {
            Some((AuthError::TooSoon(wait), since)) => (wait as f32 + since - ui.screen_seconds()).ceil(),
            _ => 0.0,
        };
        let (key, color) = match self.error {
            _ if self.is_waiting() => {
                ui.spinner(area.cut_left(28.0).at(0.85, 0.5), 9.0);
                ("login-busy", MIST)
            }
            Some((AuthError::TooSoon(_), _)) if seconds <= 0.0 => (hint, MIST),
            Some((error, _)) => (message_key(error), ALARM),
            None => (hint, MIST),
        };
        let text = ui.strings.format(key, &[("least", MIN_PASSWORD_CHARACTERS.into()), ("seconds", seconds.into())]);
        ui.painter.paragraph(&text, area.inset(14.0, 0.0), SMALL.color(color));
    }
}

fn message_key(error: AuthError) -> &'static str {
    match error {
        AuthError::NoName => "refusal-no-name",
        AuthError::NameTaken => "refusal-name-taken",
        AuthError::UnknownName => "refusal-unknown-name",
        AuthError::ShortPassword => "refusal-short-password",
        AuthError::PasswordsDiffer => "refusal-passwords-differ",
        AuthError::WrongPassword => "refusal-wrong-password",
        AuthError::TooSoon(_) => "refusal-too-soon",
        AuthError::DamagedAccount => "refusal-damaged-account",
        AuthError::TooManyAccounts => "refusal-too-many-accounts",
        AuthError::SystemFailure => "refusal-system-failure",
    }
}
