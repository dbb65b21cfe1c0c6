//! The choices on the settings screen. They belong to the device, not to an account.

use std::ops::RangeInclusive;

use nanoserde::{DeRon, SerRon};

use super::file::Saved;
use crate::app::input::Bindings;
use crate::app::platform::IS_PHONE;
use crate::engine::content::{Limit, Record};
use crate::view::audio::Volumes;
use crate::view::comfort::Comfort;
use crate::view::fish::FEWEST_FISH;
use crate::view::scene::Detail;

/// How much work goes into the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon, SerRon)]
#[allow(missing_docs, reason = "`Quality::detail` says what each means")]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    /// The key of its name.
    pub fn key(self) -> &'static str {
        match self {
            Self::Low => "settings-low",
            Self::Medium => "settings-medium",
            Self::High => "settings-high",
        }
    }

    /// What it stands for.
    pub fn detail(self) -> Detail {
        match self {
            Self::Low => Detail { rows: 540, scale: 1.0, samples: 0, growth: 0.55 },
            Self::Medium => Detail { rows: 810, scale: 1.0, samples: 2, growth: 0.75 },
            Self::High => Detail { rows: 2160, scale: 1.0, samples: 4, growth: 1.0 },
        }
    }
}

/// The most frames in a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon, SerRon)]
#[allow(missing_docs, reason = "each is named for its rate")]
pub enum FrameCap {
    Thirty,
    Sixty,
    Display,
}

impl FrameCap {
    /// None if the display sets the pace.
    pub fn rate(self) -> Option<u32> {
        match self {
            Self::Thirty => Some(30),
            Self::Sixty => Some(60),
            Self::Display => None,
        }
    }
}

/// Every setting, each within its range.
#[derive(Clone, Debug, PartialEq, DeRon, SerRon)]
pub struct Settings {
    /// Multiplies how far the view turns for a move of the mouse or a thumb.
    pub sensitivity: f32,
    /// Whether pushing the mouse away looks down.
    pub invert_look: bool,
    /// Whether a thumb's aim slows over a foe, and follows one while the diver moves.
    pub aim_assist: bool,
    /// Whether the weapon fires by itself when touch controls bring it onto a foe.
    pub auto_fire: bool,
    /// Whether turning the device turns the view.
    pub gyroscope: bool,
    /// Whether the device vibrates at a hit.
    pub haptics: bool,
    /// From the top of the window to the bottom, in degrees.
    pub field_of_view: f32,
    /// How many fish are drawn.
    pub fish: u32,
    /// See [`Quality`].
    pub quality: Quality,
    /// See [`FrameCap`].
    pub frame_cap: FrameCap,
    /// Whether pixels and fish are given up for a steady frame.
    pub governor: bool,
    /// Whether the game covers the whole display.
    pub fullscreen: bool,
    /// Scales all sound.
    pub master_volume: f32,
    /// Scales all sound but music and the surroundings.
    pub effects_volume: f32,
    /// Scales music.
    pub music_volume: f32,
    /// Scales the sea, the level's bed and the diver's breath.
    pub ambience_volume: f32,
    /// A language's code, or nothing to follow the system.
    pub language: String,
    /// What each key and mouse button does.
    pub keys: Bindings,
    /// Multiplies the size of menus and the HUD.
    pub interface_size: f32,
    /// See [`Comfort`].
    pub reduced_motion: bool,
    /// See [`Comfort`].
    pub reduced_flashes: bool,
    /// See [`Comfort`].
    pub safe_marks: bool,
    /// See [`Comfort`].
    pub sound_cues: bool,
    /// Whether frames are recorded, and the overlay shows.
    pub profiler: bool,
}

impl Settings {
    /// The range of `sensitivity`.
    pub const SENSITIVITY: RangeInclusive<f64> = 0.1..=4.0;
    /// The range of `field_of_view`.
    pub const FIELD_OF_VIEW: RangeInclusive<f64> = 55.0..=100.0;
    /// The range of `fish`.
    pub const FISH: RangeInclusive<f64> = FEWEST_FISH as f64..=100_000.0;
    /// The range of each volume.
    pub const VOLUME: RangeInclusive<f64> = 0.0..=1.0;
    /// The range of `interface_size`.
    pub const INTERFACE_SIZE: RangeInclusive<f64> = 0.75..=1.5;

    /// Those that the mixer takes.
    pub fn volumes(&self) -> Volumes {
        let (effects, ambience, music) = (self.effects_volume, self.ambience_volume, self.music_volume);
        Volumes { master: self.master_volume, effects, ambience, music }
    }

    /// Those that the view takes.
    pub fn comfort(&self) -> Comfort {
        let Self { reduced_motion, reduced_flashes, safe_marks, sound_cues, .. } = *self;
        Comfort { reduced_motion, reduced_flashes, safe_marks, sound_cues }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_look: false,
            aim_assist: true,
            auto_fire: false,
            gyroscope: false,
            haptics: true,
            field_of_view: 70.0,
            fish: 10_000,
            quality: if IS_PHONE { Quality::Medium } else { Quality::High },
            frame_cap: if IS_PHONE { FrameCap::Sixty } else { FrameCap::Display },
            governor: IS_PHONE,
            fullscreen: false,
            master_volume: 0.8,
            effects_volume: 1.0,
            music_volume: 0.7,
            ambience_volume: 1.0,
            language: String::new(),
            keys: Bindings::default(),
            interface_size: 1.0,
            reduced_motion: false,
            reduced_flashes: false,
            safe_marks: false,
            sound_cues: false,
            profiler: false,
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
        ("ambience_volume", Self::VOLUME),
        ("interface_size", Self::INTERFACE_SIZE),
    ];
}

impl Saved for Settings {
    const IS_EDITED_BY_HAND: bool = true;
    const FILE: &'static str = "settings.ron";
    const VERSION: u32 = 2;
}
