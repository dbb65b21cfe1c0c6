//! A record of one frame's text, and of whether each line had room. Translators and tests read it.

use std::ops::Range;

use super::Rect;

/// One line of text, as it was painted.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The whole of it, even if it was cut.
    pub text: &'a str,
    /// What its letters cover. Scrolled out of view, it has no height.
    pub area: Rect,
    /// False if it was cut short, or runs off a side of the screen.
    pub fits: bool,
}

#[derive(Default)]
pub(super) struct Proof {
    /// All lines end to end, so that a frame reuses the last one's memory.
    text: String,
    lines: Vec<(Range<usize>, Rect, bool)>,
}

impl Proof {
    pub fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
    }

    pub fn count(&self) -> usize {
        self.lines.len()
    }

    pub fn add(&mut self, Line { text, area, fits }: Line) {
        let start = self.text.len();
        self.text.push_str(text);
        self.lines.push((start..self.text.len(), area, fits));
    }

    /// Forgets the lines from `first` on.
    pub fn truncate(&mut self, first: usize) {
        self.lines.truncate(first);
    }

    /// Keeps of the lines from `first` on only what is level with `window`.
    pub fn clip(&mut self, first: usize, window: Rect) {
        for (_, area, _) in self.lines.iter_mut().skip(first) {
            [area.min.y, area.max.y] = [area.min.y, area.max.y].map(|y| y.max(window.min.y).min(window.max.y));
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines.iter().map(|(bytes, area, fits)| Line { text: &self.text[bytes.clone()], area: *area, fits: *fits })
    }
}
