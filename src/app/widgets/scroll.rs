//! An area whose contents move up and down: by a drag, the wheel or the page keys, or to follow the keyboard's focus.

use glam::Vec2;

use super::steps::Command;
use super::Ui;
use crate::view::paint::palette::{ABYSS, MIST};
use crate::view::paint::{Fill, Rect};

/// A press that strays less than this many dp is a tap.
pub(super) const SLOP: f32 = 8.0;
/// How far one notch of the wheel scrolls, in dp.
const NOTCH: f32 = 58.0;
/// A fling loses all but a third of its speed in this time.
const GLIDE_SECONDS: f32 = 0.3;
/// Room above and below the contents for a focus ring, in dp.
const RIM: f32 = 5.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Scroll {
    /// How much of the contents is hidden above, in dp.
    pub offset: f32,
    /// In dp a second.
    speed: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Drag {
    /// Where the press was, until it scrolls; then where the pointer was in the last frame.
    pub from: Vec2,
    pub scrolling: bool,
    area: Rect,
}

impl Ui {
    /// Shows as much of `contents`, which is `height` dp high, as fits in `area`.
    pub fn scroll<T>(
        &mut self,
        key: &'static str,
        area: Rect,
        height: f32,
        contents: impl FnOnce(&mut Self, Rect) -> T,
    ) -> T {
        let (id, hidden) = ((key, self.item), height - area.size().y);
        if hidden < 0.5 {
            self.scrolls.remove(&id);
            return contents(self, Rect::new(area.min, area.size().with_y(height)));
        }
        let mut scroll = self.scrolls.get(&id).copied().unwrap_or_default();
        self.follow_pointer(area, &mut scroll);
        scroll.offset = scroll.offset.clamp(0.0, hidden);

        let (mark, earlier, visited) = (self.painter.mark(), self.focus.newcomer(), self.focus.visited());
        self.viewport = Some(area);
        let result = contents(self, Rect::new(area.min - Vec2::Y * scroll.offset, area.size().with_y(height)));
        self.viewport = None;
        self.painter.clip_since(mark, area.inset(0.0, -RIM));

        self.shade_edges(area.inset(0.0, -RIM), [scroll.offset, hidden - scroll.offset]);
        let (length, bar) = (area.size().y, area.size().y.powi(2) / height);
        let top = area.at(1.0, 0.0) + Vec2::new(4.0, (length - bar) * scroll.offset / hidden);
        self.painter.rounded(Rect::new(top, Vec2::new(3.0, bar)), 1.5, MIST.fade(0.5));
        if let Some(focused) = self.focus.newcomer().filter(|_| earlier.is_none()) {
            scroll.offset += (focused.max.y - area.max.y).max(0.0) - (area.min.y - focused.min.y).max(0.0);
        }
        scroll.offset += self.step.pages as f32 * length * 0.8;
        // With nothing in it to take the focus, the arrows scroll it as they pass by.
        if let Some(Command::Towards(way)) = self.step.command.filter(|_| self.focus.visited() == visited) {
            scroll.offset += way.y * NOTCH;
        }
        self.scrolls.insert(id, scroll);
        result
    }

    /// Makes the contents seem to pass under the top and the bottom, as far as so many dp are `hidden` there.
    fn shade_edges(&mut self, mut area: Rect, hidden: [f32; 2]) {
        const DEPTH: f32 = 22.0;
        let [above, below] = hidden.map(|dp| ABYSS.fade((dp / DEPTH).clamp(0.0, 1.0) * 0.75));
        let (top, bottom) = (area.cut_top(DEPTH), area.cut_bottom(DEPTH));
        self.painter.rect(top, Fill::down(top, above, ABYSS.fade(0.0)));
        self.painter.rect(bottom, Fill::down(bottom, ABYSS.fade(0.0), below));
    }

    fn follow_pointer(&mut self, area: Rect, scroll: &mut Scroll) {
        let (pointer, seconds) = (self.steps.pointer(), self.frame_seconds);
        if let Some(from) = pointer.filter(|&pointer| area.contains(pointer)) {
            scroll.offset -= self.step.wheel as f32 * NOTCH;
            if self.step.press {
                self.drag = Some(Drag { from, scrolling: false, area });
            }
        }
        match self.drag.as_mut().filter(|drag| drag.area == area).zip(pointer) {
            Some((drag, pointer)) if drag.scrolling || (pointer.y - drag.from.y).abs() > SLOP => {
                let moved = drag.from.y - pointer.y;
                scroll.offset += moved;
                scroll.speed += (moved / seconds.max(0.001) - scroll.speed) * 0.5;
                (drag.from, drag.scrolling, self.grabbed) = (pointer, true, None);
            }
            Some(_) => scroll.speed = 0.0,
            None => {
                let kept = (-seconds / GLIDE_SECONDS).exp();
                scroll.offset += scroll.speed * GLIDE_SECONDS * (1.0 - kept);
                scroll.speed *= kept;
            }
        }
    }
}
