//! What a match has done for the player's challenges, on its results and its recap.

use glam::Vec2;

use super::cards::{count_text, paint_bar, paint_medallion};
use crate::app::assets::AssetLibrary;
use crate::app::challenges::{Advance, ChallengeProgress};
use crate::app::widgets::{Ui, BODY, GAP, SMALL};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM};
use crate::view::paint::{Align, Fill, Rect};
use crate::view::strings::Strings;

pub const CARD_HEIGHT: f32 = 56.0;
const LEAST_CARD_WIDTH: f32 = 250.0;
/// How long a strip shows one set of cards before the next.
const PAGE_SECONDS: f32 = 3.0;
/// How long a bar takes to grow by what was earned.
const GROW_SECONDS: f32 = 0.9;

/// The challenges that a match has moved, of which there is at least one.
#[derive(Clone, Copy)]
pub struct Earned<'a> {
    advances: &'a [Advance<'a>],
    library: &'a AssetLibrary,
}

impl<'a> Earned<'a> {
    pub fn new(advances: &'a [Advance<'a>], library: &'a AssetLibrary) -> Option<Self> {
        (!advances.is_empty()).then_some(Self { advances, library })
    }

    pub fn count(&self) -> usize {
        self.advances.len()
    }

    /// A line that names the first reward, if there is any.
    pub fn unlocked_text(&self, strings: &Strings) -> Option<String> {
        let reward = &self.advances.iter().find(|advance| advance.now.is_done())?.now.challenge.reward;
        Some(strings.format("challenge-unlocked", &[("reward", strings.title(reward).into())]))
    }

    /// One row of as many cards as fit, which shows the rest in turn. Returns whether one was activated.
    pub fn strip(&self, ui: &mut Ui, area: Rect) -> bool {
        let columns = columns_in(area).min(self.count());
        let (pages, turns) = (self.count().div_ceil(columns), ui.screen_seconds() / PAGE_SECONDS);
        let (page, width) = (turns as usize % pages, (area.size().x + GAP) / columns as f32);
        let seconds = if pages > 1 { turns.fract() * PAGE_SECONDS } else { ui.screen_seconds() };
        // The last page is filled up from the one before.
        let first = (page * columns).min(self.count() - columns);
        let mut is_activated = false;
        for (column, advance) in self.advances[first..first + columns].iter().enumerate() {
            let cell = Rect::new(area.min + Vec2::X * width * column as f32, area.size().with_x(width - GAP));
            is_activated |= ui.with_id(column, |ui| ui.card("earned", cell));
            self.paint_card(ui, cell, advance, seconds);
        }
        is_activated
    }

    /// Every card, in a grid that scrolls.
    pub fn page(&self, ui: &mut Ui, area: Rect) {
        let columns = columns_in(area).min(2);
        let step = Vec2::new((area.size().x + GAP) / columns as f32, CARD_HEIGHT + GAP);
        ui.scroll("earned", area, self.count().div_ceil(columns) as f32 * step.y - GAP, |ui, area| {
            for (index, advance) in self.advances.iter().enumerate() {
                let cell = Rect::new(
                    area.min + step * Vec2::new((index % columns) as f32, (index / columns) as f32),
                    step - GAP,
                );
                if ui.is_in_view(cell) {
                    ui.painter.rounded(cell, 12.0, ABYSS.fade(0.35));
                    self.paint_card(ui, cell, advance, ui.screen_seconds());
                }
            }
        });
    }

    /// `seconds` is how long the card has been showing.
    fn paint_card(&self, ui: &mut Ui, area: Rect, &Advance { now, before }: &Advance, seconds: f32) {
        let Some(reward) = self.library.art.wardrobe.named(&now.challenge.reward) else { return };
        if now.is_done() {
            ui.painter.rounded(area.grow(-1.0), 11.0, Fill::horizontal(area, AMBER.fade(0.3), CORAL.fade(0.08)));
            ui.painter.outline(area, 12.0, 1.5, Fill::horizontal(area, AMBER, CORAL));
        }
        let inside = paint_medallion(ui, area, (reward.kind(), Some(reward)), now.is_done(), self.library);
        let mut lines = Rect::around(inside.center(), inside.size().with_y(38.0));
        ui.painter.label(&ui.strings.title(&now.challenge.name), lines.cut_top(20.0), BODY.size(14.0).bold());
        let small = SMALL.size(12.0).bold();
        if now.is_done() {
            let text = ui.strings.format("challenge-unlocked", &[("reward", ui.strings.title(&reward.name).into())]);
            ui.painter.label(&text, lines, small.color(AMBER));
            return;
        }
        let width = ui.painter.label(&count_text(now, &ui.strings), lines, small.color(FOAM).align(Align::Right));
        lines.cut_right(width + 6.0);
        let width = ui.painter.label(&format!("+{}", now.count - before), lines, small.color(AMBER));
        lines.cut_left(width + 6.0);
        let (old, grown) = (ChallengeProgress { count: before, ..now }.fraction(), (seconds / GROW_SECONDS).min(1.0));
        paint_bar(
            ui,
            Rect::around(lines.center(), lines.size().with_y(5.0)),
            [old, old + (now.fraction() - old) * grown],
        );
    }
}

fn columns_in(area: Rect) -> usize {
    (((area.size().x + GAP) / (LEAST_CARD_WIDTH + GAP)) as usize).max(1)
}
