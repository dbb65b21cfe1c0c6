//! What every form with a password shares: waiting for the check, and saying why it failed.

use crate::app::store::{Attempt, Player, Refusal, Store, MIN_PASSWORD_CHARACTERS};
use crate::app::widgets::{Cue, Ui, SMALL};
use crate::view::paint::palette::{ALARM, MIST};
use crate::view::paint::Rect;

/// Room for two lines of a message, in dp.
pub const MESSAGE_HEIGHT: f32 = 42.0;

/// A request to the store, from when it is sent until its answer has been read.
#[derive(Default)]
pub struct Petition {
    attempt: Option<Result<Attempt, Refusal>>,
    /// The last one, and the screen's age in seconds when it came.
    refusal: Option<(Refusal, f32)>,
}

impl Petition {
    /// Waits for what the store has `started`.
    pub fn send(&mut self, started: Result<Attempt, Refusal>) {
        *self = Self { attempt: Some(started), refusal: None };
    }

    /// Whether the form should take no input.
    pub fn is_waiting(&self) -> bool {
        self.attempt.is_some()
    }

    /// Gives the answer once.
    pub fn answer(&mut self, ui: &mut Ui, store: &mut Store, remember: bool) -> Option<Result<Player, Refusal>> {
        let answer = match self.attempt.as_ref()? {
            Ok(attempt) => store.finish(attempt, remember)?,
            Err(refusal) => Err(*refusal),
        };
        self.attempt = None;
        if let Err(refusal) = answer {
            log::info!("refused: {refusal:?}");
            self.refusal = Some((refusal, ui.screen_seconds()));
            ui.hide_keyboard();
            ui.cue(Cue::Error);
        }
        Some(answer)
    }

    /// Says that it is busy, or why it was refused, or else the message called `hint`.
    pub fn message(&self, ui: &mut Ui, mut area: Rect, hint: &str) {
        let seconds = match self.refusal {
            Some((Refusal::TooSoon(wait), since)) => (wait as f32 + since - ui.screen_seconds()).ceil(),
            _ => 0.0,
        };
        let (key, color) = match self.refusal {
            _ if self.is_waiting() => {
                ui.spinner(area.cut_left(28.0).at(0.85, 0.5), 9.0);
                ("login-busy", MIST)
            }
            Some((Refusal::TooSoon(_), _)) if seconds <= 0.0 => (hint, MIST),
            Some((refusal, _)) => (key_of(refusal), ALARM),
            None => (hint, MIST),
        };
        let text = ui.strings.with(key, &[("least", MIN_PASSWORD_CHARACTERS.into()), ("seconds", seconds.into())]);
        ui.painter.paragraph(&text, area.inset(14.0, 0.0), SMALL.color(color));
    }
}

fn key_of(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NoName => "refusal-no-name",
        Refusal::NameTaken => "refusal-name-taken",
        Refusal::UnknownName => "refusal-unknown-name",
        Refusal::ShortPassword => "refusal-short-password",
        Refusal::PasswordsDiffer => "refusal-passwords-differ",
        Refusal::WrongPassword => "refusal-wrong-password",
        Refusal::TooSoon(_) => "refusal-too-soon",
        Refusal::DamagedAccount => "refusal-damaged-account",
        Refusal::TooManyAccounts => "refusal-too-many-accounts",
        Refusal::SystemFailure => "refusal-system-failure",
    }
}
