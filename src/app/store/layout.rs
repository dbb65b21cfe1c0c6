//! Where the player wants the touch controls.

use std::ops::RangeInclusive;

use nanoserde::{DeRon, SerRon};

use super::file::Saved;
use crate::engine::content::{Limit, Record};

/// One round button, in dp. It is measured from the lower corner under the thumb that aims, so it suits any screen.
#[derive(Clone, Copy, Debug, PartialEq, DeRon, SerRon)]
pub struct Spot {
    /// From that side to its middle.
    pub aside: f32,
    /// From the bottom to its middle.
    pub up: f32,
    /// Its diameter.
    pub size: f32,
}

/// The touch controls.
#[derive(Clone, Copy, Debug, PartialEq, DeRon, SerRon)]
#[allow(missing_docs, reason = "each spot is named for its button")]
pub struct TouchLayout {
    pub fire: Spot,
    pub jump: Spot,
    pub boost: Spot,
    pub lure: Spot,
    pub weapon: Spot,
    /// Of them all.
    pub opacity: f32,
    /// Whether the left thumb aims and the right one moves.
    pub left_handed: bool,
}

impl TouchLayout {
    /// The range of a spot's `size`.
    pub const SIZE: RangeInclusive<f64> = 48.0..=128.0;
    /// The range of `opacity`.
    pub const OPACITY: RangeInclusive<f64> = 0.2..=1.0;
}

impl Default for TouchLayout {
    fn default() -> Self {
        let spot = |aside, up, size| Spot { aside, up, size };
        Self {
            fire: spot(132.0, 128.0, 84.0),
            jump: spot(48.0, 48.0, 60.0),
            boost: spot(44.0, 128.0, 56.0),
            lure: spot(66.0, 200.0, 52.0),
            weapon: spot(140.0, 42.0, 64.0),
            opacity: 0.8,
            left_handed: false,
        }
    }
}

impl Record for TouchLayout {
    const LIMITS: &'static [Limit] =
        &[("aside", 0.0..=10_000.0), ("up", 0.0..=10_000.0), ("size", Self::SIZE), ("opacity", Self::OPACITY)];
}

impl Saved for TouchLayout {
    const FILE: &'static str = "touch.ron";
    const VERSION: u32 = 1;
    const IS_EDITED_BY_HAND: bool = true;
}
