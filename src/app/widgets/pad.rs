//! Areas that the caller paints, and that a finger, the wheel or the arrow keys explore.

use glam::Vec2;

use super::steps::Command;
use super::Ui;
use crate::view::paint::palette::AMBER;
use crate::view::paint::Rect;

/// An arrow key scrolls text by this many dp.
const KEY_SCROLL: f32 = 60.0;

/// What the player does to such an area in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pad {
    /// Where the pointer is, while it is over the area or holds it.
    pub pointer: Option<Vec2>,
    /// Whether it holds it.
    pub is_held: bool,
    /// How far it has moved since the last frame while doing so.
    pub dragged: Vec2,
    /// The arrow key that was pressed, as a unit vector.
    pub steps: Vec2,
    /// Notches away from the player.
    pub wheel: i32,
}

impl Ui {
    /// It takes the left and right arrow keys, and the other two as well if it `is_tall`. Tab always leaves it.
    pub fn pad(&mut self, key: &'static str, area: Rect, is_tall: bool) -> Pad {
        let response = self.interact(key, area, false);
        let pointer = self.steps.pointer().filter(|&pointer| response.grabbed || area.contains(pointer));
        let mut pad = Pad { pointer, is_held: response.grabbed, ..Pad::default() };
        pad.wheel = pointer.map_or(0, |_| self.step.wheel);
        if let Some(pointer) = pointer.filter(|_| pad.is_held) {
            let last = std::mem::replace(&mut self.grip, pointer);
            pad.dragged = if self.step.press { Vec2::ZERO } else { pointer - last };
        }
        if let Some(Command::Towards(way)) = self.step.command.filter(|_| response.focused) {
            self.step.command.take_if(|_| way.y == 0.0 || is_tall).into_iter().for_each(|_| pad.steps = way);
        }
        self.painter.outline(area.grow(3.0), 7.0, 2.0, AMBER.fade(response.look.focus));
        pad
    }

    /// A scrolling area with no controls in it. It takes the focus itself, so that the arrow keys can scroll it.
    pub fn reading(&mut self, key: &'static str, area: Rect, height: f32, contents: impl FnOnce(&mut Self, Rect)) {
        let response = self.interact(key, area, false);
        if let Some(Command::Towards(Vec2 { x: 0.0, y })) = self.step.command.filter(|_| response.focused) {
            self.step.command = None;
            self.scrolls.entry((key, self.item)).or_default().offset += y * KEY_SCROLL;
        }
        self.painter.outline(area.grow(3.0), 7.0, 2.0, AMBER.fade(response.look.focus));
        self.scroll(key, area, height, contents);
    }
}
