//! The fade and slide from one screen to the next, and of the parts within one.

use glam::Vec2;

use super::Ui;
use crate::view::paint::{Mark, Painter, Picture};

const ENTER_SECONDS: f32 = 0.28;
const LEAVE_SECONDS: f32 = 0.14;
/// How far below its place a screen starts, in dp.
const SLIDE: f32 = 18.0;
/// From the arrival of one part of a screen to that of the next.
const STAGGER_SECONDS: f32 = 0.06;

impl Ui {
    /// Paints what stands for the choice numbered `place`. When that changes, the new one slides in from its side.
    pub fn slide<T>(&mut self, key: &'static str, place: usize, paint: impl FnOnce(&mut Self) -> T) -> T {
        let remaining = (place as f32 - self.ease_value(key, place as f32)).clamp(-1.0, 1.0);
        self.displaced(Vec2::X * remaining, paint)
    }

    /// Paints a part of a screen that arrives in its `turn`, after those with a lower one.
    pub fn stagger<T>(&mut self, turn: u8, paint: impl FnOnce(&mut Self) -> T) -> T {
        let seconds = self.screen_seconds() - f32::from(turn) * STAGGER_SECONDS;
        self.displaced(Vec2::Y * (1.0 - seconds / ENTER_SECONDS).clamp(0.0, 1.0).powi(3), paint)
    }

    /// `remaining` is the way from its place to where it is: 1 long as it starts, and 0 once it has arrived.
    fn displaced<T>(&mut self, remaining: Vec2, paint: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.painter.opacity, self.painter.offset);
        self.painter.opacity *= 1.0 - remaining.length();
        self.painter.offset += remaining * SLIDE * self.painter.comfort.motion();
        let result = paint(self);
        (self.painter.opacity, self.painter.offset) = outer;
        result
    }
}

/// A screen that has been left is gone, so what fades out is a copy of its last frame.
#[derive(Default)]
pub(super) struct Transition {
    screen: Option<&'static str>,
    seconds: f32,
    /// Where this frame's screen starts in the painting.
    mark: Option<Mark>,
    showing: Picture,
    leaving: Picture,
}

impl Transition {
    pub fn advance(&mut self, seconds: f32) {
        self.seconds += seconds;
    }

    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    pub fn screen(&self) -> Option<&'static str> {
        self.screen
    }

    pub fn has_begun_frame(&self) -> bool {
        self.mark.is_some()
    }

    /// Readies `painter` for the screen called `name`, and says whether that screen is new.
    pub fn show(&mut self, name: &'static str, painter: &mut Painter) -> bool {
        let changed = self.change_to(Some(name));
        let remaining = (1.0 - self.seconds / ENTER_SECONDS).max(0.0).powi(3);
        (painter.opacity, painter.offset) = (1.0 - remaining, Vec2::Y * SLIDE * remaining * painter.comfort.motion());
        self.mark = Some(painter.mark());
        changed
    }

    pub fn finish(&mut self, painter: &mut Painter) {
        match self.mark.take() {
            Some(mark) => painter.copy_since(mark, &mut self.showing),
            None => _ = self.change_to(None),
        }
        (painter.opacity, painter.offset) = (1.0, Vec2::ZERO);
        if self.seconds < LEAVE_SECONDS {
            painter.picture(&self.leaving, (1.0 - self.seconds / LEAVE_SECONDS).powi(2));
        }
    }

    fn change_to(&mut self, screen: Option<&'static str>) -> bool {
        let changed = screen != self.screen;
        if changed {
            (self.screen, self.seconds) = (screen, 0.0);
            self.leaving = std::mem::take(&mut self.showing);
        }
        changed
    }
}
