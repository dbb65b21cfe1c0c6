//! The wait for a key or a button to bind, which the keyboard's editor and the gamepad's share.

use glam::Vec2;

use crate::app::widgets::{Ui, UiSound, SMALL};
use crate::view::paint::palette::{AMBER, MIST};
use crate::view::paint::{Align, Rect};

/// A wait ends after this long. Any press would be captured, so a player with only that device cancels by waiting.
const CAPTURE_SECONDS: f32 = 5.0;

/// `T` names the binding that is being changed.
#[derive(Default)]
pub enum BindingCapture<T> {
    #[default]
    Idle,
    /// Until this screen time.
    Waiting(T, f32),
    /// What the last binding did to another action, or why it was refused.
    Notice(String),
}

impl<T: Copy + PartialEq> BindingCapture<T> {
    pub fn start(&mut self, ui: &Ui, target: T) {
        *self = Self::Waiting(target, ui.screen_seconds() + CAPTURE_SECONDS);
    }

    /// Returns the target and the press once `capture` has one. Back ends the wait without, as does the time-out.
    pub fn poll<B>(&mut self, ui: &mut Ui, capture: impl FnOnce(&mut Ui) -> Option<B>) -> Option<(T, B)> {
        let Self::Waiting(target, until) = *self else { return None };
        let pressed = capture(ui);
        if pressed.is_none() && (ui.back_pressed() || ui.screen_seconds() > until) {
            *self = Self::Idle;
        }
        Some((target, pressed?))
    }

    pub fn finish(&mut self, ui: &mut Ui, sound: UiSound, notice: Option<String>) {
        ui.play_sound(sound);
        *self = notice.map_or(Self::Idle, Self::Notice);
    }

    /// Returns whether `target` is being waited for, and if so shows the time left along the bottom of its `cell`.
    pub fn show_timer(&self, ui: &mut Ui, target: T, cell: Rect) -> bool {
        let Self::Waiting(wanted, until) = *self else { return false };
        if wanted == target {
            let left = ((until - ui.screen_seconds()) / CAPTURE_SECONDS).max(0.0);
            let bar = Rect::around(cell.at(0.5, 0.85), Vec2::new((cell.size().x - 20.0) * left, 2.0));
            ui.painter.rounded(bar, 1.0, AMBER);
        }
        wanted == target
    }

    /// Shows one line: the notice, or the message for waiting, or the one for being idle.
    pub fn show_status(&self, ui: &mut Ui, area: Rect, waiting_key: &str, idle_key: &str) {
        let (text, color) = match self {
            Self::Notice(notice) => (notice.clone(), AMBER),
            Self::Waiting(..) => (ui.strings.get(waiting_key), AMBER),
            Self::Idle => (ui.strings.get(idle_key), MIST),
        };
        ui.painter.label(&text, area, SMALL.color(color).align(Align::Center));
    }
}
