//! The colours of menus and the HUD: deep navy and pale foam, with warm accents against the water.

use super::Color;

/// The darkest navy, for shadows, recessed areas, and text on an accent.
pub const ABYSS: Color = Color::hex(0x04_12_22);
/// For scrims: a blue so strong that it deepens turquoise water, where black would grey it.
pub const DUSK: Color = Color::hex(0x02_14_3c);
/// Dark blue, for panels.
pub const NAVY: Color = Color::hex(0x0a_27_42);
/// Mid blue, for highlighted rows and tiles.
pub const OCEAN: Color = Color::hex(0x0a_55_86);
/// Turquoise, for positive states and panel borders.
pub const LAGOON: Color = Color::hex(0x35_cf_d6);
/// Near white, for primary text.
pub const FOAM: Color = Color::hex(0xf1_fb_ff);
/// Grey blue, for captions, hints and hairlines.
pub const MIST: Color = Color::hex(0xa3_c6_d9);
/// The orange accent, for the main action on a screen.
pub const CORAL: Color = Color::hex(0xff_7a_59);
/// The accent's yellow end, for focus and rewards.
pub const AMBER: Color = Color::hex(0xff_c4_5c);
/// Light red, for errors and warnings.
pub const ALARM: Color = Color::hex(0xff_8a_8f);
/// Pink, for lures.
pub const LURE: Color = Color::hex(0xff_9a_e0);
