//! A log of one frame's text, and of whether each line had room. Translators and tests read it.

use std::ops::Range;

use super::Rect;

/// One line of text, as it was painted.
#[derive(Clone, Copy, Debug)]
pub struct PaintedLine<'a> {
    /// The full text, even if it was drawn shortened.
    pub text: &'a str,
    /// The area that the letters cover. A line that is scrolled out of view has no height.
    pub area: Rect,
    /// False if the line was shortened, or runs off a side of the screen.
    pub fits: bool,
}

#[derive(Default)]
pub(super) struct TextLog {
    /// The text of all lines end to end, so that a frame reuses the last one's memory.
    text: String,
    lines: Vec<(Range<usize>, Rect, bool)>,
}

impl TextLog {
    pub fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
    }

    pub fn count(&self) -> usize {
        self.lines.len()
    }

    pub fn add(&mut self, PaintedLine { text, area, fits }: PaintedLine) {
        let start = self.text.len();
        self.text.push_str(text);
        self.lines.push((start..self.text.len(), area, fits));
    }

    /// Forgets the lines from `first` on.
    pub fn truncate(&mut self, first: usize) {
        self.lines.truncate(first);
    }

    /// Clips the areas of the lines from `first` on to the top and bottom of `window`.
    pub fn clip(&mut self, first: usize, window: Rect) {
        for (_, area, _) in self.lines.iter_mut().skip(first) {
            [area.min.y, area.max.y] = [area.min.y, area.max.y].map(|y| y.max(window.min.y).min(window.max.y));
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = PaintedLine<'_>> {
        self.lines.iter().map(|(bytes, area, fits)| PaintedLine {
            text: &self.text[bytes.clone()],
            area: *area,
            fits: *fits,
        })
    }
}
