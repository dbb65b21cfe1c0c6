//! A pin: a round marker on a place in the level, which points the way when the place is out of view.

use glam::{Vec2, Vec3};

use super::input::HudInput;
use super::style::outlined_line;
use crate::view::paint::palette::{DUSK, FOAM};
use crate::view::paint::{Color, Painter};

/// In dp.
pub const PIN_RADIUS: f32 = 15.0;

/// Paints a marker's backing over `point`, or in its direction if it is out of view. Returns the marker's centre.
pub fn paint_pin(input: &HudInput, point: Vec3, painter: &mut Painter) -> Vec2 {
    paint_colored_pin(input, point, FOAM.fade(0.6), 0.3, painter)
}

/// Like [`paint_pin`], with a rim of `color`. Out of view, it lies `orbit` screen heights from the crosshair.
pub fn paint_colored_pin(input: &HudInput, point: Vec3, color: Color, orbit: f32, painter: &mut Painter) -> Vec2 {
    let screen = painter.screen();
    let middle =
        input.on_screen(point, screen).filter(|&place| screen.grow(-40.0).contains(place)).unwrap_or_else(|| {
            let out = input.bearing(point);
            // On a phone the lower half of the circle is flattened, since the gauges lie there.
            let flattening = Vec2::new(1.0, if input.touch && out.y > 0.0 { 0.55 } else { 1.0 });
            let middle = screen.center() + out * flattening * screen.size().y * orbit;
            let base = middle + out * (PIN_RADIUS + 4.0);
            outlined_line(
                painter,
                &[base + out.perp() * 7.0, base + out * 7.0, base - out.perp() * 7.0],
                2.5,
                FOAM,
                1.0,
            );
            middle
        });
    painter.disc(middle, PIN_RADIUS, DUSK.fade(0.7));
    painter.ring(middle, PIN_RADIUS, 1.5, color);
    middle
}
