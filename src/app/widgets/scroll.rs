//! A vertical scrolling area, moved by a drag, the wheel or the page keys, or to follow the keyboard focus.

use glam::Vec2;

use super::input_queue::UiCommand;
use super::scroll_state::{ScrollDrag, ScrollState};
use super::ui::Ui;
use crate::app::input::NOTCH_DP;
use crate::view::paint::palette::{ABYSS, MIST};
use crate::view::paint::{Fill, Rect};

/// A press that moves less than this many dp is a tap.
pub(super) const TOUCH_SLOP: f32 = 8.0;
/// Room above and below the contents for a focus ring, in dp.
const FOCUS_RING_MARGIN: f32 = 5.0;
/// What is scrolled into view stays this many dp clear of the shade at the edge.
const REVEAL_MARGIN: f32 = 18.0;

impl Ui {
    /// Has the scrolling `area` of this `key` open far enough down to show what ends `depth` dp into its contents. It
    /// does nothing once the area has been shown.
    pub fn start_scrolled(&mut self, key: &'static str, area: Rect, depth: f32) {
        let hidden = depth - area.size().y;
        let offset = if hidden > 0.0 { hidden + REVEAL_MARGIN } else { 0.0 };
        self.scrolls.entry((key, self.id_scope)).or_insert(ScrollState::at(offset));
    }

    /// Shows as much of `contents`, which is `height` dp high, as fits in `area`.
    pub fn scroll<T>(
        &mut self,
        key: &'static str,
        mut area: Rect,
        height: f32,
        contents: impl FnOnce(&mut Self, Rect) -> T,
    ) -> T {
        self.make_room_for_notice(&mut area);
        self.scroll_within(key, area, height, contents)
    }

    pub(super) fn scroll_within<T>(
        &mut self,
        key: &'static str,
        area: Rect,
        height: f32,
        contents: impl FnOnce(&mut Self, Rect) -> T,
    ) -> T {
        let (id, hidden) = ((key, self.id_scope), height - area.size().y);
        if hidden < 0.5 {
            self.scrolls.remove(&id);
            return contents(self, Rect::new(area.min, area.size().with_y(height)));
        }
        let mut scroll = self.scrolls.get(&id).copied().unwrap_or_default();
        self.follow_pointer(area, &mut scroll);
        scroll.offset = scroll.offset.clamp(0.0, hidden);

        let (mark, earlier, registered) =
            (self.painter.mark(), self.focus.newly_focused_area(), self.focus.registered_count());
        self.viewport = Some(area);
        let result = contents(self, Rect::new(area.min - Vec2::Y * scroll.offset, area.size().with_y(height)));
        self.viewport = None;
        self.painter.clip_since(mark, area.inset(0.0, -FOCUS_RING_MARGIN));

        self.shade_edges(area.inset(0.0, -FOCUS_RING_MARGIN), [scroll.offset, hidden - scroll.offset]);
        let (length, bar) = (area.size().y, area.size().y.powi(2) / height);
        let top = area.at(1.0, 0.0) + Vec2::new(4.0, (length - bar) * scroll.offset / hidden);
        self.painter.rounded(Rect::new(top, Vec2::new(3.0, bar)), 1.5, MIST.fade(0.5));
        if let Some(focused) = self.focus.newly_focused_area().filter(|_| earlier.is_none()) {
            scroll.offset += (focused.max.y - area.max.y).max(0.0) - (area.min.y - focused.min.y).max(0.0);
        }
        scroll.offset += self.input.pages as f32 * length * 0.8;
        // If no widget inside can take the focus, the arrow keys scroll the area, and still move the focus outside it.
        if let Some(UiCommand::Arrow(direction)) =
            self.input.command.filter(|_| self.focus.registered_count() == registered)
        {
            scroll.offset += direction.y * NOTCH_DP;
        }
        self.scrolls.insert(id, scroll);
        result
    }

    /// Paints a shadow at the top and at the bottom, in proportion to the dp of contents that are `hidden` there.
    fn shade_edges(&mut self, mut area: Rect, hidden: [f32; 2]) {
        const DEPTH: f32 = 22.0;
        let [above, below] = hidden.map(|dp| ABYSS.fade((dp / DEPTH).clamp(0.0, 1.0) * 0.75));
        let (top, bottom) = (area.cut_top(DEPTH), area.cut_bottom(DEPTH));
        self.painter.rect(top, Fill::vertical(top, above, ABYSS.fade(0.0)));
        self.painter.rect(bottom, Fill::vertical(bottom, ABYSS.fade(0.0), below));
    }

    fn follow_pointer(&mut self, area: Rect, scroll: &mut ScrollState) {
        let (pointer, seconds) = (self.input_queue.pointer(), self.frame_seconds);
        if let Some(from) = pointer.filter(|&pointer| area.contains(pointer)) {
            scroll.offset -= self.input.wheel * NOTCH_DP;
            if self.input.press {
                self.drag = Some(ScrollDrag { from, scrolling: false, area });
            }
        }
        match self.drag.as_mut().filter(|drag| drag.area == area).zip(pointer) {
            Some((drag, pointer)) if drag.scrolling || (pointer.y - drag.from.y).abs() > TOUCH_SLOP => {
                scroll.drag_by(drag.from.y - pointer.y, seconds);
                (drag.from, drag.scrolling, self.grabbed) = (pointer, true, None);
            }
            Some(_) => scroll.stop_fling(),
            None => scroll.coast(seconds),
        }
    }
}
