//! Choosing the keys and mouse buttons of a match.

use glam::Vec2;

use crate::app::input::{Action, Bindings, Key, Switch, SLOTS};
use crate::app::widgets::{Cue, Emphasis, Ui, BODY, GAP, SMALL};
use crate::view::paint::palette::{ALARM, AMBER, FOAM, MIST};
use crate::view::paint::{Align, Rect};

const LINE: f32 = 40.0;
/// Every click is an answer while a slot listens, so a player with only a mouse gets out by waiting this long.
const LISTEN_SECONDS: f32 = 5.0;

/// The list of actions, each with its slots.
#[derive(Default)]
pub struct KeyEditor {
    /// The slot that takes the next key, and the screen's time at which it stops waiting.
    listening: Option<(Action, usize, f32)>,
    /// What the last key did to another action, or why it was refused.
    news: Option<String>,
}

impl KeyEditor {
    /// One line that says what to do, or what has just happened.
    pub fn advise(&self, ui: &mut Ui, area: Rect) {
        let (text, color) = match (&self.news, self.listening) {
            (Some(news), _) => (news.clone(), AMBER),
            (None, Some(_)) => (ui.strings.get("keys-listening"), AMBER),
            (None, None) => (ui.strings.get("keys-advice"), MIST),
        };
        ui.painter.label(&text, area, SMALL.color(color).align(Align::Center));
    }

    /// Takes its rows from the top of `area`, and edits the `keys` of a diver who has so many `weapons`.
    pub fn show(&mut self, ui: &mut Ui, area: &mut Rect, keys: &mut Bindings, weapons: u8) {
        let mut cells = std::iter::repeat_with(|| area.cut_row(LINE, GAP).columns::<2>(2.0 * GAP)).flatten();
        for (action, cell) in Action::all(weapons).zip(&mut cells) {
            self.line(ui, cell, action, keys);
        }
        let reset = cells.next().unwrap_or_default();
        if ui.button("keys-reset", reset, Emphasis::Plain) {
            (*keys, *self) = (Bindings::default(), Self::default());
        }
        self.listen(ui, keys, weapons);
    }

    fn line(&mut self, ui: &mut Ui, mut row: Rect, action: Action, keys: &Bindings) {
        let cells = row.cut_right((row.size().x * 0.56).round()).columns::<SLOTS>(GAP);
        let is_bare = keys.of(action).next().is_none();
        row.cut_left(14.0);
        row.cut_right(4.0);
        ui.painter.label(&action.title(&ui.strings), row, BODY.size(16.0).color(if is_bare { ALARM } else { FOAM }));
        for (slot, (cell, switch)) in cells.into_iter().zip(keys.slots(action)).enumerate() {
            if ui.for_item((action, slot), |ui| ui.card("keys-advice", cell)) {
                *self = Self { listening: Some((action, slot, ui.screen_seconds() + LISTEN_SECONDS)), news: None };
            }
            let (name, color) = match (self.listening, switch) {
                (Some((wanted, place, until)), _) if (wanted, place) == (action, slot) => {
                    let left = (until - ui.screen_seconds()) / LISTEN_SECONDS;
                    let fuse = Rect::around(cell.at(0.5, 0.85), Vec2::new((cell.size().x - 20.0) * left.max(0.0), 2.0));
                    ui.painter.rounded(fuse, 1.0, AMBER);
                    ("?".to_owned(), AMBER)
                }
                (_, Some(switch)) => (switch.title(&ui.strings), FOAM),
                (_, None) if is_bare && slot == 0 => (ui.strings.get("keys-none"), ALARM),
                (_, None) => ("–".to_owned(), MIST.fade(0.5)),
            };
            ui.painter.label(&name, cell.inset(4.0, 0.0), SMALL.bold().color(color).align(Align::Center));
        }
    }

    fn listen(&mut self, ui: &mut Ui, keys: &mut Bindings, weapons: u8) {
        let Some((action, slot, until)) = self.listening else { return };
        let switch = match ui.listen() {
            None => {
                self.listening.take_if(|_| ui.went_back() || ui.screen_seconds() > until);
                return;
            }
            Some(Switch::Key(Key::Backspace | Key::Delete)) => None,
            Some(switch) if switch.name().is_some() => Some(switch),
            Some(_) => {
                ui.cue(Cue::Error);
                *self = Self { listening: None, news: Some(ui.strings.get("keys-refused")) };
                return;
            }
        };
        let robbed = keys.bind(action, slot, switch).filter(|&other| Action::all(weapons).any(|shown| shown == other));
        let news = robbed.map(|other| {
            let message = if keys.of(other).next().is_some() { "keys-moved" } else { "keys-lost" };
            let (action, key) = (other.title(&ui.strings), keys.title(other, &ui.strings));
            ui.strings.with(message, &[("action", action.into()), ("key", key.into())])
        });
        ui.cue(Cue::Press);
        *self = Self { listening: None, news };
    }
}
