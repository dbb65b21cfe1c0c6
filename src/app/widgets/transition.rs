//! The fade and slide from one screen to the next.

use glam::Vec2;

use crate::view::paint::{PaintMark, PaintRecording, Painter};

pub(super) const ENTER_SECONDS: f32 = 0.28;
const LEAVE_SECONDS: f32 = 0.14;
/// How far below its place a screen starts, in dp.
pub(super) const SLIDE_DISTANCE: f32 = 18.0;

/// The cross-fade between screens. A screen that has been left no longer runs, so a recording of its last frame fades
/// out.
#[derive(Default)]
pub(super) struct ScreenTransition {
    screen: Option<&'static str>,
    seconds: f32,
    /// Where this frame's screen starts in the painting.
    mark: Option<PaintMark>,
    current_recording: PaintRecording,
    outgoing_recording: PaintRecording,
}

impl ScreenTransition {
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

    /// Sets `painter`'s opacity and offset for the screen called `name`, and returns whether that screen is new.
    pub fn show(&mut self, name: &'static str, painter: &mut Painter) -> bool {
        let changed = self.change_to(Some(name));
        let remaining = (1.0 - self.seconds / ENTER_SECONDS).max(0.0).powi(3);
        (painter.opacity, painter.offset) =
            (1.0 - remaining, Vec2::Y * SLIDE_DISTANCE * remaining * painter.accessibility.motion_scale());
        self.mark = Some(painter.mark());
        changed
    }

    pub fn finish(&mut self, painter: &mut Painter) {
        match self.mark.take() {
            Some(mark) => painter.record_since(mark, &mut self.current_recording),
            None => _ = self.change_to(None),
        }
        (painter.opacity, painter.offset) = (1.0, Vec2::ZERO);
        if self.seconds < LEAVE_SECONDS {
            painter.replay(&self.outgoing_recording, (1.0 - self.seconds / LEAVE_SECONDS).powi(2));
        }
    }

    fn change_to(&mut self, screen: Option<&'static str>) -> bool {
        let changed = screen != self.screen;
        if changed {
            (self.screen, self.seconds) = (screen, 0.0);
            self.outgoing_recording = std::mem::take(&mut self.current_recording);
        }
        changed
    }
}
