//! The fade and slide from one screen to the next.

use glam::Vec2;

use crate::view::paint::{Mark, Painter, Picture};

const ENTER_SECONDS: f32 = 0.28;
const LEAVE_SECONDS: f32 = 0.14;
/// How far below its place a screen starts, in dp.
const SLIDE: f32 = 18.0;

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
