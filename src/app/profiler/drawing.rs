//! Drawing helpers that the profiler's pages share: text styles, bars, and formatted values.

use glam::Vec2;

use crate::engine::profile::{FrameTimeStats, ProfileFrame};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

pub const NAME_STYLE: TextStyle = TextStyle::new(12.0).color(MIST);
pub const VALUE_STYLE: TextStyle = TextStyle::new(12.0).bold().tabular().align(Align::Right);
/// The height of a line of text, in dp.
pub const LINE_HEIGHT: f32 = 17.0;
/// Averages are over this many frames.
pub const RECENT_FRAMES: usize = 120;
/// The frame time at 60 fps.
const BUDGET_MS: f32 = 1e3 / 60.0;

/// Paints `name` at the left of `area`, and `value` at the right.
pub fn name_and_value(name: &str, value: &str, mut area: Rect, painter: &mut Painter) {
    let width = painter.label(value, area, VALUE_STYLE);
    area.cut_right(width + 4.0);
    painter.label(name, area, NAME_STYLE);
}

/// Formats `value`, or returns the word for "unavailable".
pub fn or_unavailable<T>(value: Option<T>, strings: &Strings, format: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| strings.get("profiler-unavailable"), format)
}

/// Formats `value` to this many `decimals`, inside the message whose key is `unit`.
pub fn with_unit(unit: &str, value: f32, decimals: usize, strings: &Strings) -> String {
    strings.format(unit, &[("value", strings.decimal(value, decimals).into())])
}

pub fn graph_background(area: Rect, painter: &mut Painter) {
    painter.rounded(area, 4.0, ABYSS.fade(0.6));
}

/// Paints a bar across `fraction` of the width of `area`.
pub fn fraction_bar(fraction: f32, area: Rect, color: Color, painter: &mut Painter) {
    painter.rect(Rect::new(area.min, area.size() * Vec2::new(fraction.clamp(0.0, 1.0), 1.0)), color);
}

/// Paints a frame-time graph: a bar for each of `frames`, right-aligned in this many `slots`. Janks are highlighted,
/// and lines mark 60 and 30 fps.
pub fn frame_bars<'a>(
    frames: impl ExactSizeIterator<Item = &'a ProfileFrame> + Clone,
    slots: usize,
    times: &FrameTimeStats,
    area: Rect,
    painter: &mut Painter,
) {
    graph_background(area, painter);
    let (top, width) = ((times.p50 * 2.5).max(BUDGET_MS * 2.2), area.size().x / slots as f32);
    let height_of = |milliseconds: f32| area.at(0.0, 1.0 - (milliseconds / top).min(1.0)).y;
    for (slot, frame) in (slots.saturating_sub(frames.len())..).zip(frames) {
        let (left, milliseconds) = (area.min.x + slot as f32 * width, frame.milliseconds());
        let color = if times.is_jank(milliseconds) { CORAL } else { LAGOON.fade(0.75) };
        painter.rect(
            Rect { min: Vec2::new(left, height_of(milliseconds)), max: Vec2::new(left + width, area.max.y) },
            color,
        );
    }
    for (budget, color) in [(BUDGET_MS, FOAM), (BUDGET_MS * 2.0, AMBER)] {
        painter.rect(Rect::new(area.min.with_y(height_of(budget)), area.size().with_y(1.0)), color.fade(0.55));
    }
}
