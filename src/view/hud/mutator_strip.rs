//! The strip that names a match's mutators as the player arrives.

use super::input::HudInput;
use super::layout::{centred, is_compact};
use crate::engine::geometry::smoothstep;
use crate::view::art::mutator_look::MUTATOR_COLOR;
use crate::view::paint::palette::DUSK;
use crate::view::paint::{Painter, Rect, TextStyle};

/// How long the strip shows. A frame counts for a tenth of a second at most, since a match's first ones are long.
const SHOWN_SECONDS: f32 = 9.0;

#[derive(Default)]
pub struct MutatorStrip {
    seconds: f32,
}

impl MutatorStrip {
    pub fn update(&mut self, input: &HudInput) {
        self.seconds +=
            input.frame.seconds.min(0.1) * f32::from(input.scoreboard.match_state.mode.tutorial().is_none());
    }

    /// Paints the strip at the top of `room`, and cuts it off. Names are left out if they do not all fit.
    pub fn paint(&self, input: &HudInput, room: &mut Rect, painter: &mut Painter) {
        if self.seconds >= SHOWN_SECONDS || input.frame.content.active_mutators().is_empty() {
            return;
        }
        let badges = input.frame.art.mutator_badges(input.frame.content.active_mutator_names());
        let height: f32 = if is_compact(painter) { 26.0 } else { 38.0 };
        let style = TextStyle::new(height * 0.5).bold().shadow();
        let mut titles = Vec::from_iter(badges.iter().map(|badge| input.strings.title(&badge.name)));
        let mut widths = Vec::from_iter(titles.iter().map(|title| painter.measure(title, style) + height * 1.6));
        if widths.iter().sum::<f32>() > room.size().x {
            titles.fill(String::new());
            widths.fill(height.min(room.size().x / badges.len() as f32));
        }
        let mut strip = centred(room.cut_row(height, 4.0), widths.iter().sum(), painter);
        painter.opacity = smoothstep(SHOWN_SECONDS, SHOWN_SECONDS - 0.6, self.seconds);
        painter.rounded(strip, height / 2.0, DUSK.fade(0.72));
        painter.outline(strip, height / 2.0, 1.0, MUTATOR_COLOR.fade(0.5));
        for ((badge, title), width) in badges.into_iter().zip(titles).zip(widths) {
            let mut chip = strip.cut_left(width);
            let disc = chip.cut_left(height.min(width));
            badge.paint(disc.center(), disc.size().x * 0.46, painter);
            if !title.is_empty() {
                painter.label(&title, chip.inset(height * 0.18, 0.0), style);
            }
        }
        painter.opacity = 1.0;
    }
}
