//! Text from a phone's own keyboard, which edits in a field of the system's and reports the whole text each time.

use super::Id;
use crate::app::platform::{Event, Platform, TextEntry};

/// What passes between the text fields and the system.
#[derive(Default)]
pub struct Keyboard {
    /// Whether the player has tapped a field, and the keyboard should follow the focus from one to the next.
    pub(super) is_wanted: bool,
    /// The field that asks for it in this frame.
    asking: Option<(Id, TextEntry)>,
    /// The field that has it, and the text that the system holds.
    open: Option<(Id, String)>,
    changed: bool,
    submitted: bool,
    /// The field in which the action key was pressed in the last frame.
    finished: Option<Id>,
}

impl Keyboard {
    /// Takes in something that the system did.
    pub fn hear(&mut self, event: &Event) {
        match (event, &mut self.open) {
            (Event::TextChanged(new), Some((_, text))) => (*text, self.changed) = (new.clone(), true),
            (Event::TextSubmitted, Some(_)) => self.submitted = true,
            (Event::KeyboardDismissed, _) => self.is_wanted = false,
            _ => {}
        }
    }

    /// Whether the player is typing on it.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Ends a frame by opening or closing the system's field.
    pub fn apply(&mut self, platform: &mut dyn Platform) {
        match self.asking.take().filter(|_| self.is_wanted && platform.has_text_entry()) {
            // The texts differ if the field refused some of it.
            Some((id, entry)) if self.open.as_ref().is_none_or(|(open, text)| *open != id || *text != entry.text) => {
                platform.open_text(&entry);
                self.open = Some((id, entry.text));
            }
            Some(_) => {}
            None => {
                platform.close_text();
                *self = Self::default();
            }
        }
    }

    /// For the field in focus: its new text if there is one, and whether the action key was pressed.
    pub(super) fn take_news(&mut self, id: Id) -> (Option<String>, bool) {
        // The action key led to no other field.
        self.is_wanted &= self.finished.take() != Some(id);
        let (changed, submitted) = (std::mem::take(&mut self.changed), std::mem::take(&mut self.submitted));
        let Some((_, text)) = self.open.as_ref().filter(|(open, _)| *open == id) else { return (None, false) };
        self.finished = submitted.then_some(id);
        (changed.then(|| text.clone()), submitted)
    }

    pub(super) fn ask(&mut self, id: Id, entry: impl FnOnce() -> TextEntry) {
        self.asking = self.is_wanted.then(|| (id, entry()));
    }
}
