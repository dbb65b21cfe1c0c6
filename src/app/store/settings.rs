//! The choices on the settings screen. They belong to the device, not to an account.

use std::ops::RangeInclusive;

use nanoserde::{DeRon, SerRon};

use super::file::Saved;
use crate::engine::content::{Limit, Record};

/// Every setting, each within its range.
#[derive(Clone, Debug, PartialEq, DeRon, SerRon)]
pub struct Settings {
    /// Multiplies how far the view turns for a move of the mouse.
    pub sensitivity: f32,
    /// Whether pushing the mouse away looks down.
    pub invert_look: bool,
    /// From the top of the window to the bottom, in degrees.
    pub field_of_view: f32,
    /// How many fish are drawn.
    pub fish: u32,
    /// Whether the game covers the whole display.
    pub fullscreen: bool,
    /// Scales all sound.
    pub master_volume: f32,
    /// Scales all sound but music.
    pub effects_volume: f32,
    /// Scales music.
    pub music_volume: f32,
}

impl Settings {
    /// The range of `sensitivity`.
    pub const SENSITIVITY: RangeInclusive<f64> = 0.1..=4.0;
    /// The range of `field_of_view`.
    pub const FIELD_OF_VIEW: RangeInclusive<f64> = 55.0..=100.0;
    /// The range of `fish`.
    pub const FISH: RangeInclusive<f64> = 2_000.0..=100_000.0;
    /// The range of each volume.
    pub const VOLUME: RangeInclusive<f64> = 0.0..=1.0;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_look: false,
            field_of_view: 70.0,
            fish: 10_000,
            fullscreen: false,
            master_volume: 0.8,
            effects_volume: 1.0,
            music_volume: 0.7,
        }
    }
}

impl Record for Settings {
    const LIMITS: &'static [Limit] = &[
        ("sensitivity", Self::SENSITIVITY),
        ("field_of_view", Self::FIELD_OF_VIEW),
        ("fish", Self::FISH),
        ("master_volume", Self::VOLUME),
        ("effects_volume", Self::VOLUME),
        ("music_volume", Self::VOLUME),
    ];
}

impl Saved for Settings {
    const FILE: &'static str = "settings.ron";
    const VERSION: u32 = 1;
}
