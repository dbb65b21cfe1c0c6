//! What the profiler's views share: small type, bars, and figures in words.

use glam::Vec2;

use crate::engine::profile::{Frame, FrameTimes};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

/// What a figure is.
pub const NAME: TextStyle = TextStyle::new(12.0).color(MIST);
/// The figure.
pub const VALUE: TextStyle = TextStyle::new(12.0).bold().tabular().align(Align::Right);
/// The height of a line of either, in dp.
pub const LINE: f32 = 17.0;
/// Averages are over this many frames.
pub const RECENT: usize = 120;
/// A frame at 60 a second, in milliseconds.
const BUDGET: f32 = 1e3 / 60.0;

/// A name at the left of `area`, and its value at the right.
pub fn fact(name: &str, value: &str, mut area: Rect, painter: &mut Painter) {
    let width = painter.label(value, area, VALUE);
    area.cut_right(width + 4.0);
    painter.label(name, area, NAME);
}

/// `value` in words, or that there is none.
pub fn or_unavailable<T>(value: Option<T>, strings: &Strings, words: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| strings.get("profiler-unavailable"), words)
}

/// The message `unit` around a value with so many decimals.
pub fn measured(unit: &str, value: f32, decimals: usize, strings: &Strings) -> String {
    strings.with(unit, &[("value", strings.decimal(value, decimals).into())])
}

/// A dark bed for a graph.
pub fn well(area: Rect, painter: &mut Painter) {
    painter.rounded(area, 4.0, ABYSS.fade(0.6));
}

/// A bar that fills `share` of the width of `area`.
pub fn share_bar(share: f32, area: Rect, color: Color, painter: &mut Painter) {
    painter.rect(Rect::new(area.min, area.size() * Vec2::new(share.clamp(0.0, 1.0), 1.0)), color);
}

/// A bar for each of `frames`, in the last of so many `slots`. Janks stand out, and lines mark 60 and 30 fps.
pub fn frame_bars<'a>(
    frames: impl ExactSizeIterator<Item = &'a Frame> + Clone,
    slots: usize,
    times: &FrameTimes,
    area: Rect,
    painter: &mut Painter,
) {
    well(area, painter);
    let (top, width) = ((times.p50 * 2.5).max(BUDGET * 2.2), area.size().x / slots as f32);
    let height_of = |milliseconds: f32| area.at(0.0, 1.0 - (milliseconds / top).min(1.0)).y;
    for (slot, frame) in (slots.saturating_sub(frames.len())..).zip(frames) {
        let (left, milliseconds) = (area.min.x + slot as f32 * width, frame.milliseconds());
        let color = if times.is_jank(milliseconds) { CORAL } else { LAGOON.fade(0.75) };
        painter.rect(
            Rect { min: Vec2::new(left, height_of(milliseconds)), max: Vec2::new(left + width, area.max.y) },
            color,
        );
    }
    for (budget, color) in [(BUDGET, FOAM), (BUDGET * 2.0, AMBER)] {
        painter.rect(Rect::new(area.min.with_y(height_of(budget)), area.size().with_y(1.0)), color.fade(0.55));
    }
}
