//! Animates the parts of one screen into place: a page that replaces another, and parts that arrive in turn.

use glam::Vec2;

use super::transition::{ENTER_SECONDS, SLIDE_DISTANCE};
use super::ui::Ui;

/// The delay between the arrival of one part of a screen and the next.
const STAGGER_SECONDS: f32 = 0.06;

impl Ui {
    /// Paints the option or page numbered `index`. When `index` changes, the new one slides in from its side.
    pub fn slide<T>(&mut self, key: &'static str, index: usize, paint: impl FnOnce(&mut Self) -> T) -> T {
        let remaining = (index as f32 - self.ease_value(key, index as f32)).clamp(-1.0, 1.0);
        self.displaced(Vec2::X * remaining, paint)
    }

    /// Paints a part of a screen that animates in after the parts with a lower `order`.
    pub fn stagger<T>(&mut self, order: u8, paint: impl FnOnce(&mut Self) -> T) -> T {
        let seconds = self.screen_seconds() - f32::from(order) * STAGGER_SECONDS;
        self.displaced(Vec2::Y * (1.0 - seconds / ENTER_SECONDS).clamp(0.0, 1.0).powi(3), paint)
    }

    /// Paints faded and offset by `remaining`, whose length falls from 1 at the start of an animation to 0 at its end.
    fn displaced<T>(&mut self, remaining: Vec2, paint: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.painter.opacity, self.painter.offset);
        self.painter.opacity *= 1.0 - remaining.length();
        self.painter.offset += remaining * SLIDE_DISTANCE * self.painter.accessibility.motion_scale();
        let result = paint(self);
        (self.painter.opacity, self.painter.offset) = outer;
        result
    }
}
