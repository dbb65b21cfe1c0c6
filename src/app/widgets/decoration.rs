//! Non-interactive widgets, and the shared text styles: panels, labels and progress bars.

use glam::Vec2;

use super::icons::Icon;
use super::ui::Ui;
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, LAGOON, MIST, NAVY};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

/// The text style of the heading of a screen or panel.
pub const TITLE: TextStyle = TextStyle::new(28.0).bold();
/// The text style of sentences and of the labels of controls.
pub const BODY: TextStyle = TextStyle::new(17.0);
/// The text style of the small heading over a number or a group.
pub const CAPTION: TextStyle = TextStyle::new(13.0).bold().color(MIST).tracking(0.1);
/// The text style of remarks and details.
pub const SMALL: TextStyle = TextStyle::new(14.0).color(MIST);

const PANEL_CORNER: f32 = 22.0;

impl Ui {
    /// Paints the message called `key` on one line, shortened to fit.
    pub fn label(&mut self, key: &str, area: Rect, style: TextStyle) {
        self.painter.label(&self.strings.get(key), area, style);
    }

    /// Paints the message called `key` in capitals, as a small heading.
    pub fn caption(&mut self, key: &str, area: Rect, align: Align) {
        self.painter.label(&self.strings.get(key).to_uppercase(), area, CAPTION.align(align));
    }

    /// Darkens a part of the window. The scrim stays put while the screen slides in.
    pub fn scrim(&mut self, area: Rect, fill: impl Into<Fill>) {
        let offset = std::mem::take(&mut self.painter.offset);
        self.painter.rect(area, fill);
        self.painter.offset = offset;
    }

    /// The room between a panel's edge and its contents, in dp.
    pub fn panel_padding(&self) -> f32 {
        if self.is_compact() {
            14.0
        } else {
            28.0
        }
    }

    /// Paints a dark translucent panel. Returns the room inside it.
    pub fn panel(&mut self, area: Rect) -> Rect {
        self.painter.glow(Rect::around(area.center() + Vec2::Y * 10.0, area.size()), 30.0, ABYSS.fade(0.3));
        self.painter.rounded(
            area,
            PANEL_CORNER,
            Fill::vertical(area, NAVY.fade(0.86), ABYSS.mix(NAVY, 0.4).fade(0.88)),
        );
        self.painter.outline(area, PANEL_CORNER, 1.0, Fill::vertical(area, LAGOON.fade(0.45), LAGOON.fade(0.12)));
        area.grow(-self.panel_padding())
    }

    /// Paints a tick on the top right corner of the card in `area`.
    pub fn corner_tick(&mut self, area: Rect) {
        let middle = area.at(1.0, 0.0) + Vec2::new(-7.0, 7.0);
        self.painter.disc(middle, 8.0, LAGOON);
        Icon::Tick.paint(middle, 10.0, ABYSS, &mut self.painter);
    }

    /// A progress bar that eases to `fraction` full. `id` must be unique on the screen.
    pub fn progress(&mut self, id: &'static str, area: Rect, fraction: f32) {
        let fraction = self.ease_value(id, fraction.clamp(0.0, 1.0));
        let Vec2 { x: width, y: height } = area.size();
        let done = Rect::new(area.min, Vec2::new((width * fraction).max(height), height));
        self.painter.rounded(area, height, MIST.fade(0.22));
        self.painter.rounded(done, height, Fill::horizontal(done, CORAL, AMBER));
    }

    /// A turning arc, for work of unknown duration.
    pub fn spinner(&mut self, center: Vec2, radius: f32) {
        self.painter.ring(center, radius, 2.5, MIST.fade(0.25));
        self.painter.arc(center, radius, self.screen_seconds() * 7.0, 2.0, 2.5, AMBER);
    }
}
