//! What a scrolling area remembers between frames: its offset, its fling, and the drag that moves it.

use glam::Vec2;

use crate::view::paint::Rect;

/// The time constant with which a fling slows down.
const FLING_SECONDS: f32 = 0.3;

#[derive(Clone, Copy, Default)]
pub(super) struct ScrollState {
    /// How much of the contents is hidden above, in dp.
    pub offset: f32,
    /// The fling's speed, in dp a second.
    speed: f32,
}

impl ScrollState {
    pub fn at(offset: f32) -> Self {
        Self { offset, speed: 0.0 }
    }

    /// Scrolls by a drag of `distance` dp that took `seconds`, and estimates the speed of a fling.
    pub fn drag_by(&mut self, distance: f32, seconds: f32) {
        self.offset += distance;
        self.speed += (distance / seconds.max(0.001) - self.speed) * 0.5;
    }

    pub fn stop_fling(&mut self) {
        self.speed = 0.0;
    }

    /// Lets a fling run on, and slow down, for `seconds`.
    pub fn coast(&mut self, seconds: f32) {
        let kept = (-seconds / FLING_SECONDS).exp();
        self.offset += self.speed * FLING_SECONDS * (1.0 - kept);
        self.speed *= kept;
    }
}

/// A press in a scrolling area, which scrolls it once it has moved far enough.
#[derive(Clone, Copy)]
pub(super) struct ScrollDrag {
    /// Where the press was, until scrolling starts; then where the pointer was in the last frame.
    pub from: Vec2,
    pub scrolling: bool,
    /// The scrolling area in which the press began.
    pub area: Rect,
}
