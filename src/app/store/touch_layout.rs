//! The player's layout of the touch controls, saved in `touch.ron`.

use std::ops::RangeInclusive;

use nanoserde::{DeRon, SerRon};

use super::format::SaveFormat;
use crate::engine::content::{FieldLimit, FromRon};

/// One round button's place and size, in dp. It is measured from the bottom corner on the aiming side, so it suits any
/// screen.
#[derive(Clone, Copy, Debug, PartialEq, DeRon, SerRon)]
pub struct ButtonPlacement {
    /// From the aiming side of the screen to the button's centre.
    pub aside: f32,
    /// From the bottom of the screen to the button's centre.
    pub up: f32,
    /// The button's diameter.
    pub size: f32,
}

/// A button that the player may add. It keeps its place while it is not shown.
#[derive(Clone, Copy, Debug, PartialEq, DeRon, SerRon)]
pub struct OptionalButton {
    pub shown: bool,
    pub at: ButtonPlacement,
}

/// The place, size and opacity of each touch button.
#[derive(Clone, Copy, Debug, PartialEq, DeRon, SerRon)]
pub struct TouchLayout {
    pub fire: ButtonPlacement,
    pub jump: ButtonPlacement,
    pub boost: ButtonPlacement,
    pub lure: ButtonPlacement,
    pub weapon: ButtonPlacement,
    /// It gives way to any other button, so that it moves none of a layout from before it.
    pub mark: ButtonPlacement,
    /// Measured from the moving side, since it is for the other hand.
    pub second_fire: OptionalButton,
    pub reload: OptionalButton,
    pub creep: OptionalButton,
    pub weapon1: OptionalButton,
    pub weapon2: OptionalButton,
    pub weapon3: OptionalButton,
    pub weapon4: OptionalButton,
    pub weapon5: OptionalButton,
    pub weapon6: OptionalButton,
    /// The opacity of every button, within [`Self::OPACITY`].
    pub opacity: f32,
    /// Whether the left thumb aims and the right one moves.
    pub left_handed: bool,
}

impl TouchLayout {
    /// The range of a button's diameter, in dp.
    pub const SIZE: RangeInclusive<f64> = 48.0..=128.0;
    pub const OPACITY: RangeInclusive<f64> = 0.2..=1.0;
}

impl Default for TouchLayout {
    fn default() -> Self {
        let placement = |aside, up, size| ButtonPlacement { aside, up, size };
        let optional = |aside, up, size| OptionalButton { shown: false, at: placement(aside, up, size) };
        let [weapon1, weapon2, weapon3, weapon4, weapon5, weapon6] =
            [146.0, 89.0, 32.0, 203.0, 260.0, 317.0].map(|aside| optional(aside, 262.0, 48.0));
        Self {
            fire: placement(132.0, 128.0, 84.0),
            jump: placement(48.0, 48.0, 60.0),
            boost: placement(44.0, 128.0, 56.0),
            lure: placement(66.0, 200.0, 52.0),
            weapon: placement(140.0, 42.0, 64.0),
            mark: placement(138.0, 204.0, 48.0),
            second_fire: optional(52.0, 244.0, 68.0),
            reload: optional(198.0, 190.0, 48.0),
            creep: optional(212.0, 128.0, 52.0),
            weapon1,
            weapon2,
            weapon3,
            weapon4,
            weapon5,
            weapon6,
            opacity: 0.8,
            left_handed: false,
        }
    }
}

impl FromRon for TouchLayout {
    const LIMITS: &'static [FieldLimit] =
        &[("aside", 0.0..=10_000.0), ("up", 0.0..=10_000.0), ("size", Self::SIZE), ("opacity", Self::OPACITY)];
}

impl SaveFormat for TouchLayout {
    const FILE: &'static str = "touch.ron";
    const VERSION: u32 = 2;
    const FIRST_RELEASED_VERSION: u32 = 1;
    const IS_EDITED_BY_HAND: bool = true;
}
