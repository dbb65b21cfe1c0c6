//! The colour that marks each player: on their suit, and beside their name.

use glam::Vec3;

use super::paint::Color;
use super::sculpt::linear;
use crate::game::players::{PlayerId, MAX_PLAYERS};

/// The first few differ most, since most matches are small. None is the blue of the water.
const COLORS: [u32; MAX_PLAYERS] = [
    0xffb42c, 0x39e4c6, 0xf263bd, 0xabeb48, 0xa078ff, 0xff5a48, 0xf4f4f0, 0x3cb45a, 0xfff05a, 0xffb0c0, 0xb46e3c,
    0xc83cff, 0xb4ffd2, 0xc82864, 0x96963c, 0x828c9b,
];

fn hex(player: PlayerId) -> u32 {
    COLORS[usize::from(player.0) % COLORS.len()]
}

/// For menus and the HUD.
pub fn color(player: PlayerId) -> Color {
    Color::hex(hex(player))
}

/// For a model. Linear.
pub fn dye(player: PlayerId) -> Vec3 {
    let [_, red, green, blue] = hex(player).to_be_bytes();
    linear([red, green, blue])
}
