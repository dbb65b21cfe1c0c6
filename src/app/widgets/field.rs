//! One line of editable text.

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::controls::{CORNER, PADDING};
use super::steps::{Command, Edit};
use super::{Cue, Ui};
use crate::app::platform::{TextEntry, TextKind};
use crate::view::paint::palette::{ABYSS, AMBER, MIST};
use crate::view::paint::{Rect, TextStyle};

const TEXT: TextStyle = TextStyle::new(18.0);

/// A field's text and caret.
pub struct TextField {
    kind: TextKind,
    fits: fn(&str) -> bool,
    text: String,
    /// In bytes, and always between graphemes.
    caret: usize,
}

impl TextField {
    /// An empty field that refuses any keystroke after which its text would not satisfy `fits`.
    pub fn new(kind: TextKind, fits: fn(&str) -> bool) -> Self {
        Self { kind, fits, text: String::new(), caret: 0 }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Empties the field.
    pub fn clear(&mut self) {
        self.text.clear();
        self.caret = 0;
    }

    /// Replaces the text with as much of `text` as fits. Returns whether that is all of it.
    pub fn set(&mut self, text: &str) -> bool {
        let ends = text.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
        self.caret = ends.take_while(|&end| (self.fits)(&text[..end])).last().unwrap_or(0);
        text[..self.caret].clone_into(&mut self.text);
        self.caret == text.len()
    }

    /// Returns false if the edit was refused.
    fn apply(&mut self, edit: Edit) -> bool {
        let before = self.boundaries().take_while(|&at| at < self.caret).last().unwrap_or(0);
        let after = self.boundaries().find(|&at| at > self.caret).unwrap_or(self.caret);
        let mut buffer = [0; 4];
        let (replaced, with) = match edit {
            Edit::Insert(character) => (self.caret..self.caret, &*character.encode_utf8(&mut buffer)),
            Edit::Backspace => (before..self.caret, ""),
            Edit::Delete => (self.caret..after, ""),
            Edit::DeleteToStart => (0..self.caret, ""),
            Edit::Left => (before..before, ""),
            Edit::Right => (after..after, ""),
            Edit::Home => (0..0, ""),
            Edit::End => (self.text.len()..self.text.len(), ""),
        };
        let edited = [&self.text[..replaced.start], with, &self.text[replaced.end..]].concat();
        if !with.is_empty() && !(self.fits)(&edited) {
            return false;
        }
        self.text = edited;
        // The edit may have joined two graphemes, leaving the caret inside one.
        let caret = self.boundaries().find(|&at| at >= replaced.start + with.len());
        self.caret = caret.unwrap_or(self.text.len());
        true
    }

    fn boundaries(&self) -> impl Iterator<Item = usize> + '_ {
        self.text.grapheme_indices(true).map(|(start, _)| start).chain([self.text.len()])
    }

    /// The text between two boundaries, as it is drawn.
    fn shown(&self, from: usize, to: usize) -> String {
        match self.kind {
            TextKind::Plain | TextKind::Address => self.text[from..to].to_owned(),
            TextKind::Password => "•".repeat(self.text[from..to].graphemes(true).count()),
        }
    }
}

impl Ui {
    /// A text field, whose label rises out of the way of the text. Returns whether Enter was pressed in it.
    pub fn field(&mut self, key: &'static str, area: Rect, field: &mut TextField) -> bool {
        let response = self.interact(key, area, true);
        let edits = if response.focused { std::mem::take(&mut self.step.edits) } else { Vec::new() };
        for &edit in &edits {
            self.focus.reveal();
            if !field.apply(edit) {
                self.cue(Cue::Error);
            }
        }

        self.keyboard.is_wanted |= response.activated && self.step.release;
        let submitted = response.focused && self.use_keyboard(key, field);

        let mut line = area.inset(PADDING, 0.0);
        line.cut_top(16.0);
        // Text that is too long scrolls by whole graphemes, just enough to keep the caret in view.
        let mut width = |from, to| self.painter.measure(&field.shown(from, to), TEXT);
        let shows_caret = |&at: &usize| at >= field.caret || width(at, field.caret) <= line.size().x - 20.0;
        let first = field.boundaries().find(shows_caret).unwrap_or(field.caret);
        let stops: Vec<_> = field.boundaries().filter(|&at| at >= first).map(|at| (at, width(first, at))).collect();
        if let Some(pointer) = self.steps.pointer().filter(|_| response.grabbed && self.step.press) {
            let x = pointer.x - line.min.x;
            let nearest = stops.iter().min_by(|(_, one), (_, other)| (one - x).abs().total_cmp(&(other - x).abs()));
            field.caret = nearest.map_or(field.caret, |&(at, _)| at);
        }

        let (hover, focus) = (response.look.hover, response.look.focus);
        self.painter.rounded(area, CORNER, ABYSS.fade(0.55 + 0.2 * focus));
        self.painter.outline(area, CORNER, 1.0 + focus, MIST.fade(0.28 + 0.3 * hover).mix(AMBER, focus));
        let raised = self.ease_value(key, f32::from(response.focused || !field.text.is_empty()));
        let label = TextStyle::new(17.0 - 4.0 * raised).color(MIST.mix(AMBER, focus));
        let label_area = Rect::around(area.center() - Vec2::Y * 11.0 * raised, line.size());
        self.painter.label(&self.strings.get(key), label_area, label);
        self.painter.label(&field.shown(first, field.text.len()), line, TEXT);

        let blink_on = !edits.is_empty() || self.screen_seconds().fract() < 0.65;
        if let Some(&(_, x)) = stops.iter().find(|&&(at, _)| at == field.caret && response.focused && blink_on) {
            self.painter.rect(Rect::around(line.at(0.0, 0.5) + Vec2::X * (x + 1.0), Vec2::new(2.0, 20.0)), AMBER);
        }
        submitted || (response.focused && self.step.command == Some(Command::Confirm))
    }

    /// Returns whether the system's keyboard says that the text is finished.
    fn use_keyboard(&mut self, key: &'static str, field: &mut TextField) -> bool {
        let (text, submitted) = self.keyboard.take_news((key, self.item));
        if text.is_some_and(|text| !field.set(&text)) {
            self.cue(Cue::Error);
        }
        let entry = || TextEntry { label: self.strings.get(key), text: field.text.clone(), kind: field.kind };
        self.keyboard.ask((key, self.item), entry);
        submitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str, then: &[Edit]) -> String {
        let mut field = TextField::new(TextKind::Plain, crate::engine::name::fits);
        text.chars().map(Edit::Insert).chain(then.iter().copied()).for_each(|edit| _ = field.apply(edit));
        field.text
    }

    #[test]
    fn editing_keys_move_over_whole_graphemes() {
        assert_eq!(typed("a👩‍👩‍👧", &[Edit::Backspace]), "a");
        assert_eq!(typed("e\u{301}z", &[Edit::Home, Edit::Delete]), "z");
        assert_eq!(typed("я🇳🇴", &[Edit::Left, Edit::Insert('-'), Edit::End, Edit::Insert('!')]), "я-🇳🇴!");
        assert_eq!(typed("abc", &[Edit::Left, Edit::DeleteToStart, Edit::Backspace, Edit::Right, Edit::Delete]), "c");
    }

    #[test]
    fn a_full_field_refuses_more() {
        assert_eq!(typed(&"ab".repeat(20), &[]), "ab".repeat(8));
    }
}
