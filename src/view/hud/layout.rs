//! Where the HUD's elements go on a screen of any size.

use glam::Vec2;

use crate::view::paint::{Painter, Rect};

/// The room that the touch controls' pause button takes in the top left corner, in dp.
pub const PAUSE_BUTTON_WIDTH: f32 = 56.0;

/// Whether the screen is as short as a phone's.
pub fn is_compact(painter: &Painter) -> bool {
    painter.screen().size().y < 500.0
}

/// The safe area less a margin. HUD elements are anchored to its corners.
pub fn hud_area(painter: &Painter) -> Rect {
    painter.safe_area().grow(if is_compact(painter) { -8.0 } else { -24.0 })
}

/// At most `width` of `room`, as near to the middle of the screen as it can be.
pub fn centred(room: Rect, width: f32, painter: &Painter) -> Rect {
    let width = width.min(room.size().x);
    let left = (painter.screen().center().x - width / 2.0).min(room.max.x - width).max(room.min.x);
    Rect::new(room.min.with_x(left), room.size().with_x(width))
}

/// The screen position of a banner or a briefing.
pub fn banner_centre(painter: &Painter) -> Vec2 {
    painter.screen().at(0.5, if is_compact(painter) { 0.355 } else { 0.32 })
}
