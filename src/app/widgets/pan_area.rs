//! Areas that the caller paints, and that a drag, the wheel or the arrow keys pan or scroll.

use glam::Vec2;

use super::input_queue::UiCommand;
use super::ui::Ui;
use crate::view::paint::palette::AMBER;
use crate::view::paint::Rect;

/// An arrow key scrolls text by this many dp.
const KEY_SCROLL: f32 = 60.0;

/// What the player does to a pan area in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct PanInput {
    /// The pointer's position, while it is over the area or dragging it.
    pub pointer: Option<Vec2>,
    /// Whether the pointer was pressed in the area and is still down.
    pub is_held: bool,
    /// How far the pointer has been dragged since the last frame, in dp.
    pub dragged: Vec2,
    /// The arrow key that was pressed, as a unit vector.
    pub arrow: Vec2,
    /// Wheel notches, positive away from the player.
    pub wheel: f32,
}

impl Ui {
    /// An area that reports drags, the wheel and the arrow keys: left and right, and with `takes_vertical_keys` up and
    /// down. Tab always leaves it.
    pub fn pan_area(&mut self, key: &'static str, area: Rect, takes_vertical_keys: bool) -> PanInput {
        let response = self.interact(key, area, false);
        let pointer = self.input_queue.pointer().filter(|&pointer| response.grabbed || area.contains(pointer));
        let mut pan = PanInput { pointer, is_held: response.grabbed, ..PanInput::default() };
        pan.wheel = pointer.map_or(0.0, |_| self.input.wheel);
        if let Some(pointer) = pointer.filter(|_| pan.is_held) {
            let last = std::mem::replace(&mut self.grab_offset, pointer);
            pan.dragged = if self.input.press { Vec2::ZERO } else { pointer - last };
        }
        if let Some(UiCommand::Arrow(direction)) = self.input.command.filter(|_| response.focused) {
            if direction.y == 0.0 || takes_vertical_keys {
                self.input.command = None;
                pan.arrow = direction;
            }
        }
        self.painter.outline(area.grow(3.0), 7.0, 2.0, AMBER.fade(response.animation.focus));
        pan
    }

    /// A scrolling area with no controls in it. It takes the focus itself, so that the arrow keys can scroll it.
    pub fn scroll_text(
        &mut self,
        key: &'static str,
        mut area: Rect,
        height: f32,
        contents: impl FnOnce(&mut Self, Rect),
    ) {
        self.make_room_for_notice(&mut area);
        let response = self.interact(key, area, false);
        if let Some(UiCommand::Arrow(Vec2 { x: 0.0, y })) = self.input.command.filter(|_| response.focused) {
            self.input.command = None;
            self.scrolls.entry((key, self.id_scope)).or_default().offset += y * KEY_SCROLL;
        }
        self.painter.outline(area.grow(3.0), 7.0, 2.0, AMBER.fade(response.animation.focus));
        self.scroll_within(key, area, height, contents);
    }
}
