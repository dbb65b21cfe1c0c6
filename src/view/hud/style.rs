//! The text style, colour and shapes that the HUD's elements share, chosen to be readable over any scene.

use glam::Vec2;

use crate::view::paint::palette::{DUSK, FOAM, LAGOON};
use crate::view::paint::{Color, Fill, Painter, Rect, TextStyle};

pub const SMALL: TextStyle = TextStyle::new(12.0).bold().tracking(0.08).shadow();

/// The colour of damage and enemies. It is stronger than the menus' `ALARM`, to stand out from coral.
pub const DANGER: Color = Color::hex(0xff_4a_3c);

/// Health and a magazine count as low at this share or below.
pub const LOW_SHARE: f32 = 0.3;

/// Paints another body's health, which is from 0 to 1.
pub fn paint_health_bar(mut bar: Rect, health: f32, painter: &mut Painter) {
    let radius = bar.size().y / 2.0;
    painter.rounded(bar, radius, FOAM.fade(0.25));
    if health > 0.0 {
        let width = (bar.size().x * health.min(1.0)).max(bar.size().y);
        painter.rounded(bar.cut_left(width), radius, if health <= LOW_SHARE { DANGER } else { FOAM });
    }
}

/// Paints a strip that fades out at both ends.
pub fn paint_band(mut band: Rect, color: Color, painter: &mut Painter) {
    let end = band.size().x * 0.22;
    let (left, right) = (band.cut_left(end), band.cut_right(end));
    painter.rect(left, Fill::horizontal(left, color.fade(0.0), color));
    painter.rect(band, color);
    painter.rect(right, Fill::horizontal(right, color, color.fade(0.0)));
}

/// Paints a dark panel, so that what is painted on it is readable over bright sand.
pub fn paint_backing(painter: &mut Painter, area: Rect) {
    painter.rounded(area, 12.0, Fill::vertical(area, DUSK.fade(0.66), DUSK.fade(0.78)));
    painter.outline(area, 12.0, 1.0, Fill::vertical(area, LAGOON.fade(0.35), LAGOON.fade(0.08)));
}

/// Paints a line with a dark edge, which shows on any background.
pub fn outlined_line(painter: &mut Painter, points: &[Vec2], width: f32, color: Color, opacity: f32) {
    painter.polyline(points, width + 2.5, DUSK.fade(0.8 * opacity));
    painter.polyline(points, width, color.fade(opacity));
}

/// Paints an arc with a dark edge, which shows on any background.
pub fn outlined_arc(
    painter: &mut Painter,
    middle: Vec2,
    radius: f32,
    (start, sweep): (f32, f32),
    width: f32,
    color: Color,
) {
    painter.arc(middle, radius, start, sweep, width + 2.0, DUSK.fade(0.45));
    painter.arc(middle, radius, start, sweep, width, color);
}

/// Paints a colour that fades in from every edge of the screen.
pub fn paint_vignette(color: Color, painter: &mut Painter) {
    if color.to_bytes()[3] == 0 {
        return;
    }
    let (screen, clear) = (painter.screen(), color.fade(0.0));
    let depth = screen.size().y * 0.17;
    let [left, right] = [{ screen }.cut_left(depth), { screen }.cut_right(depth)];
    let [top, bottom] = [{ screen }.cut_top(depth), { screen }.cut_bottom(depth)];
    painter.rect(left, Fill::horizontal(left, color, clear));
    painter.rect(right, Fill::horizontal(right, clear, color));
    painter.rect(top, Fill::vertical(top, color, clear));
    painter.rect(bottom, Fill::vertical(bottom, clear, color));
}
