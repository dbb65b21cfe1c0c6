//! An on-screen keyboard for a gamepad. It edits a copy of the field's text, as a phone's keyboard does.

use glam::{IVec2, Vec2};
use unicode_segmentation::UnicodeSegmentation;

use crate::app::input::{PadButton, PadStyle};
use crate::app::platform::{PlatformEvent, TextEntry};
use crate::view::paint::palette::{ABYSS, AMBER, FOAM, MIST, NAVY, OCEAN};
use crate::view::paint::{Align, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

const SIZE: IVec2 = IVec2::new(12, 4);
/// Each page is [`SIZE`] keys, row by row.
const PAGES: [&str; 3] = [
    "1234567890.:qwertyuiop-_asdfghjkl'@#zxcvbnm,!?[]",
    "áéíóúüñç¿¡ßøàèìòùäöâêôãõ\"$%&()*+/;<=>\\^`{|}~åæłž",
    "1234567890.ёйцукенгшщзхъфывапролджэ-ячсмитьбюіїє",
];
const KEY_SIZE: Vec2 = Vec2::new(46.0, 42.0);
const LINE_HEIGHT: f32 = 44.0;
const HINT_HEIGHT: f32 = 36.0;
const MARGIN: f32 = 8.0;
const ROUNDING: f32 = 12.0;
const TYPED: TextStyle = TextStyle::new(17.0);
const CAPTION: TextStyle = TextStyle::new(13.0);

#[derive(Default)]
pub(super) struct PadKeyboard {
    cursor: IVec2,
    page: usize,
    is_upper_case: bool,
}

impl PadKeyboard {
    /// Acts on one button, in a field that holds `text`. Returns what a phone's keyboard would report.
    pub fn press(&mut self, button: PadButton, text: &str) -> Option<PlatformEvent> {
        let mut step = |x, y| self.cursor = (self.cursor + IVec2::new(x, y)).rem_euclid(SIZE);
        match button {
            PadButton::Up => step(0, -1),
            PadButton::Down => step(0, 1),
            PadButton::Left => step(-1, 0),
            PadButton::Right => step(1, 0),
            PadButton::LeftBumper => self.is_upper_case ^= true,
            PadButton::RightBumper => self.page = (self.page + 1) % PAGES.len(),
            PadButton::South => return Some(PlatformEvent::TextChanged(format!("{text}{}", self.key(self.cursor)))),
            PadButton::North => return Some(PlatformEvent::TextChanged(format!("{text} "))),
            PadButton::West => {
                let (last, _) = text.grapheme_indices(true).next_back()?;
                return Some(PlatformEvent::TextChanged(text[..last].to_owned()));
            }
            PadButton::Start => return Some(PlatformEvent::TextSubmitted),
            PadButton::East => return Some(PlatformEvent::KeyboardDismissed),
            _ => {}
        }
        None
    }

    pub fn paint(&self, entry: &TextEntry, style: PadStyle, strings: &Strings, painter: &mut Painter) {
        let size = KEY_SIZE * SIZE.as_vec2() + Vec2::Y * (LINE_HEIGHT + MARGIN + HINT_HEIGHT);
        let mut area = Rect::around(painter.safe_area().center(), size);
        painter.rect(painter.screen(), ABYSS.fade(0.4));
        painter.rounded(area.grow(1.5 * MARGIN), 1.5 * ROUNDING, NAVY);

        let mut line = area.cut_row(LINE_HEIGHT, MARGIN).inset(2.0, 0.0);
        painter.rounded(line, ROUNDING, ABYSS.fade(0.75));
        line = line.inset(14.0, 3.0);
        painter.label(&entry.label, line.cut_top(16.0), CAPTION.color(AMBER));
        let shown = entry.kind.display(&entry.text);
        // The end of a long text matters most, since that is where it is edited.
        let mut tails = shown.grapheme_indices(true).map(|(start, _)| &shown[start..]);
        let tail = tails.find(|tail| painter.measure(tail, TYPED) < line.size().x - 8.0).unwrap_or_default();
        let width = painter.label(tail, line, TYPED);
        painter.rect(Rect::around(line.at(0.0, 0.5) + Vec2::X * (width + 2.0), Vec2::new(2.0, 18.0)), AMBER);

        for place in (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| IVec2::new(x, y))) {
            let face = Rect::new(area.min + KEY_SIZE * place.as_vec2(), KEY_SIZE).grow(-2.0);
            let (fill, ink) = if place == self.cursor { (AMBER, ABYSS) } else { (OCEAN.fade(0.5), FOAM) };
            painter.rounded(face, 8.0, fill);
            painter.label(&self.key(place).to_string(), face, TextStyle::new(20.0).color(ink).align(Align::Center));
        }
        let buttons = [
            ("delete", PadButton::West),
            ("space", PadButton::North),
            ("case", PadButton::LeftBumper),
            ("page", PadButton::RightBumper),
            ("done", PadButton::Start),
            ("close", PadButton::East),
        ];
        let hint = strings.format("pad-keyboard", &buttons.map(|(name, button)| (name, button.label(style).into())));
        painter.paragraph(&hint, area.cut_bottom(HINT_HEIGHT), CAPTION.color(MIST).align(Align::Center));
    }

    fn key(&self, place: IVec2) -> char {
        let letter = PAGES[self.page].chars().nth((place.y * SIZE.x + place.x) as usize).unwrap_or(' ');
        let mut capitals = letter.to_uppercase();
        if self.is_upper_case && capitals.len() == 1 {
            capitals.next().unwrap_or(letter)
        } else {
            letter
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_are_full_and_have_all_of_ascii_spanish_and_russian() {
        assert!(PAGES.iter().all(|page| page.chars().count() == SIZE.element_product() as usize));
        for wanted in ('!'..='~').chain('а'..='я').chain("ёáéíóúüñ".chars()) {
            assert!(PAGES.concat().contains(wanted.to_ascii_lowercase()), "{wanted}");
        }
    }
}
