//! The editor for key and mouse button bindings.

use super::binding_capture::BindingCapture;
use crate::app::input::{Bindings, InputAction, Key, KeyOrButton, SLOTS};
use crate::app::widgets::{Emphasis, Ui, UiSound, BODY, GAP, SMALL};
use crate::view::paint::palette::{ALARM, AMBER, FOAM, MIST};
use crate::view::paint::{Align, Rect};

const LINE_HEIGHT: f32 = 40.0;

/// The list of actions, each with its binding slots.
#[derive(Default)]
pub struct KeyBindingEditor {
    /// Of an action and a slot.
    capture: BindingCapture<(InputAction, usize)>,
}

impl KeyBindingEditor {
    /// Shows one line that says what to do, or what has just happened.
    pub fn show_status(&self, ui: &mut Ui, area: Rect) {
        self.capture.show_status(ui, area, "keys-listening", "keys-advice");
    }

    /// Shows the bindings for a diver with that many `weapons`, and edits `keys` in place. Cuts its rows from the top
    /// of `area`.
    pub fn show(&mut self, ui: &mut Ui, area: &mut Rect, keys: &mut Bindings, weapons: u8) {
        let mut cells = std::iter::repeat_with(|| area.cut_row(LINE_HEIGHT, GAP).columns::<2>(2.0 * GAP)).flatten();
        for (action, cell) in InputAction::all(weapons).zip(&mut cells) {
            self.action_row(ui, cell, action, keys);
        }
        let reset = cells.next().unwrap_or_default();
        if ui.button("keys-reset", reset, Emphasis::Plain) {
            (*keys, *self) = (Bindings::default(), Self::default());
        }
        self.rebind(ui, keys, weapons);
    }

    fn action_row(&mut self, ui: &mut Ui, mut row: Rect, action: InputAction, keys: &Bindings) {
        let cells = row.cut_right((row.size().x * 0.56).round()).columns::<SLOTS>(GAP);
        let is_unbound = keys.of(action).next().is_none();
        row.cut_left(14.0);
        row.cut_right(4.0);
        ui.painter.label(&action.title(&ui.strings), row, BODY.size(16.0).color(if is_unbound { ALARM } else { FOAM }));
        for (slot, (cell, button)) in cells.into_iter().zip(keys.slots(action)).enumerate() {
            if ui.with_id((action, slot), |ui| ui.card("keys-advice", cell)) {
                self.capture.start(ui, (action, slot));
            }
            let (name, color) = match button {
                _ if self.capture.show_timer(ui, (action, slot), cell) => ("?".to_owned(), AMBER),
                Some(button) => (button.title(ui.layout(), &ui.strings), FOAM),
                None if is_unbound && slot == 0 => (ui.strings.get("keys-none"), ALARM),
                None => ("–".to_owned(), MIST.fade(0.5)),
            };
            ui.painter.label(&name, cell.inset(4.0, 0.0), SMALL.bold().color(color).align(Align::Center));
        }
    }

    fn rebind(&mut self, ui: &mut Ui, keys: &mut Bindings, weapons: u8) {
        let Some(((action, slot), pressed)) = self.capture.poll(ui, Ui::capture_key) else { return };
        let button = match pressed {
            KeyOrButton::Key(Key::Backspace | Key::Delete) => None,
            button if button.name().is_some() => Some(button),
            _ => return self.capture.finish(ui, UiSound::Error, Some(ui.strings.get("keys-refused"))),
        };
        let displaced = keys.bind(action, slot, button).filter(|other| other.is_available(weapons));
        let status = displaced.map(|other| {
            let message = if keys.of(other).next().is_some() { "keys-moved" } else { "keys-lost" };
            let (action, key) = (other.title(&ui.strings), keys.title(other, ui.layout(), &ui.strings));
            ui.strings.format(message, &[("action", action.into()), ("key", key.into())])
        });
        self.capture.finish(ui, UiSound::Press, status);
    }
}
