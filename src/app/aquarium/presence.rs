//! Whether anyone is there: how long the visitor has been idle, and where they tap the picture.

use glam::Vec2;

use crate::app::input::{Input, InputEvent, MouseButton};

/// The interface fades out after this long without input.
const SHOWN_SECONDS: f32 = 5.0;
/// How long it takes to come, and to go.
const FADE_SECONDS: (f32, f32) = (0.15, 1.2);
/// A press that moves further than this many dp is a drag.
const TAP_SLOP: f32 = 12.0;

pub struct Presence {
    pub idle_seconds: f32,
    /// Of the interface, from 0 to 1.
    pub opacity: f32,
    /// Where a click or a tap ended in this frame.
    pub tap: Option<Vec2>,
    pointer: Vec2,
    press: Option<Vec2>,
}

impl Default for Presence {
    fn default() -> Self {
        Self { idle_seconds: 0.0, opacity: 1.0, tap: None, pointer: Vec2::ZERO, press: None }
    }
}

impl Presence {
    /// Advances by one frame. `is_steered` says that a stick is held over, which sends no events.
    pub fn update(&mut self, input: &Input, is_steered: bool, seconds: f32) {
        let mut is_active = is_steered || input.anything_held();
        self.tap = None;
        for &event in input.events() {
            match event {
                // A phone trembles in the hand, and on a table too.
                InputEvent::Tilted(_) | InputEvent::FingersCancelled | InputEvent::FocusLost => continue,
                InputEvent::PointerMoved(to) if to == self.pointer => continue,
                InputEvent::PointerMoved(to) | InputEvent::FingerMoved(_, to) => self.pointer = to,
                InputEvent::FingerDown(_, at) => (self.pointer, self.press) = (at, Some(at)),
                InputEvent::ButtonDown(MouseButton::Left) => self.press = Some(self.pointer),
                InputEvent::FingerUp(_) | InputEvent::ButtonUp(MouseButton::Left) => {
                    self.tap = self.press.take().filter(|from| from.distance(self.pointer) < TAP_SLOP);
                }
                _ => {}
            }
            is_active = true;
        }
        self.idle_seconds = if is_active { 0.0 } else { self.idle_seconds + seconds };
        let change = if self.idle_seconds < SHOWN_SECONDS { 1.0 / FADE_SECONDS.0 } else { -1.0 / FADE_SECONDS.1 };
        self.opacity = (self.opacity + change * seconds).clamp(0.0, 1.0);
    }

    /// Where the finger or the mouse button that is down was pressed, once it has been dragged from there.
    pub fn dragged_from(&self) -> Option<Vec2> {
        self.press.filter(|from| from.distance(self.pointer) >= TAP_SLOP)
    }

    /// Forgets the press that is under way, which was meant for something else.
    pub fn cancel_press(&mut self) {
        (self.press, self.tap) = (None, None);
    }
}
