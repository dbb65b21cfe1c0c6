//! The choices on the settings screen. They belong to the device, not to an account.

use std::ops::RangeInclusive;

use nanoserde::{DeRon, SerRon};

use super::format::SaveFormat;
use crate::app::input::{Bindings, PadBindings};
use crate::app::platform::IS_PHONE;
use crate::engine::content::{FieldLimit, FromRon};
use crate::view::accessibility::Accessibility;
use crate::view::audio::Volumes;
use crate::view::fish::{MAX_MATCH_FISH, MIN_FISH};
use crate::view::renderer::RenderQuality;

/// The graphics preset. [`Quality::detail`] says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon, SerRon)]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    /// The key of the preset's translated name.
    pub fn key(self) -> &'static str {
        match self {
            Self::Low => "settings-low",
            Self::Medium => "settings-medium",
            Self::High => "settings-high",
        }
    }

    /// The rendering detail that the preset stands for.
    pub fn detail(self) -> RenderQuality {
        let (max_height, samples, lod_scale, plant_range, sprite_screens) = match self {
            Self::Low => (540, 0, 0.3, 0.55, 1.5),
            Self::Medium => (810, 2, 0.55, 0.75, 2.0),
            Self::High => (2160, 4, 1.0, 1.0, 8.0),
        };
        RenderQuality { max_height, scale: 1.0, samples, lod_scale, plant_range, sprite_screens }
    }
}

/// The limit on frames a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon, SerRon)]
pub enum FrameCap {
    Thirty,
    Sixty,
    Display,
}

impl FrameCap {
    /// Frames a second, or `None` if the display sets the pace.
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
    /// Multiplies every turn through a scope, besides the slowing by its magnification.
    pub zoom_sensitivity: f32,
    /// How far the view turns for a turn of the device.
    pub gyroscope_sensitivity: f32,
    /// Whether pushing the mouse away looks down.
    pub invert_look: bool,
    /// Whether touch or gamepad aim slows over an enemy, and follows one while the diver moves.
    pub aim_assist: bool,
    /// Whether the weapon fires by itself when touch aim is on an enemy.
    pub auto_fire: bool,
    /// Whether the touch stick creeps in a school unless it is pushed far out.
    pub auto_creep: bool,
    /// Whether turning the device turns the view.
    pub gyroscope: bool,
    /// Whether the device vibrates at a hit.
    pub haptics: bool,
    /// Multiplies how fast a gamepad's stick turns the view.
    pub pad_sensitivity: f32,
    /// The share of a stick's travel that does nothing.
    pub pad_dead_zone: f32,
    /// Whether a gamepad vibrates at a hit.
    pub rumble: bool,
    /// What each of a gamepad's buttons does.
    pub pad_buttons: PadBindings,
    /// The vertical field of view, in degrees.
    pub field_of_view: f32,
    /// How many fish are drawn.
    pub fish: u32,
    pub quality: Quality,
    /// Whether the game chooses `fish`, which then holds what it last found.
    pub auto_fish: bool,
    /// Whether the game chooses `quality`, which then holds what it last found.
    pub auto_quality: bool,
    pub frame_cap: FrameCap,
    /// Whether the picture may fall below these settings for a while, to hold the frame rate.
    pub governor: bool,
    /// Whether the game covers the whole display.
    pub fullscreen: bool,
    /// Scales all sound.
    pub master_volume: f32,
    /// Scales all sound but music and ambience.
    pub effects_volume: f32,
    /// Scales music.
    pub music_volume: f32,
    /// Scales the sea, the level's ambient loop and the diver's breath.
    pub ambience_volume: f32,
    /// A language code, or empty to follow the system.
    pub language: String,
    /// What a guest is called. Empty until one has been chosen.
    pub nickname: String,
    /// What each key and mouse button does.
    pub keys: Bindings,
    /// False for `keys` from version 2, until the window has opened and the keyboard's layout is known.
    pub keys_by_position: bool,
    /// Multiplies the size of menus and the HUD.
    pub interface_size: f32,
    pub reduced_motion: bool,
    pub reduced_flashes: bool,
    pub safe_marks: bool,
    pub sound_cues: bool,
    /// Whether the profiler records frames and shows its overlay.
    pub profiler: bool,
}

impl Settings {
    /// What a phone starts with, and what the GPU budget in `docs/rendering.md` is for.
    pub const PHONE_QUALITY: Quality = Quality::Medium;
    /// What any device starts with, a phone included.
    pub const DEFAULT_FISH: u32 = 10_000;
    /// The range of each sensitivity.
    pub const SENSITIVITY: RangeInclusive<f64> = 0.1..=4.0;
    pub const PAD_DEAD_ZONE: RangeInclusive<f64> = 0.0..=0.5;
    pub const FIELD_OF_VIEW: RangeInclusive<f64> = 55.0..=100.0;
    pub const FISH: RangeInclusive<f64> = MIN_FISH as f64..=MAX_MATCH_FISH as f64;
    /// The range of each volume.
    pub const VOLUME: RangeInclusive<f64> = 0.0..=1.0;
    pub const INTERFACE_SIZE: RangeInclusive<f64> = 0.75..=1.5;

    /// The volume settings, as the mixer takes them.
    pub fn volumes(&self) -> Volumes {
        let (effects, ambience, music) = (self.effects_volume, self.ambience_volume, self.music_volume);
        Volumes { master: self.master_volume, effects, ambience, music }
    }

    /// The accessibility settings, as the view takes them.
    pub fn accessibility(&self) -> Accessibility {
        let Self { reduced_motion, reduced_flashes, safe_marks, sound_cues, .. } = *self;
        Accessibility { reduced_motion, reduced_flashes, safe_marks, sound_cues }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            zoom_sensitivity: 1.0,
            gyroscope_sensitivity: 1.0,
            invert_look: false,
            aim_assist: true,
            auto_fire: false,
            auto_creep: true,
            gyroscope: false,
            haptics: true,
            pad_sensitivity: 1.0,
            pad_dead_zone: 0.15,
            rumble: true,
            pad_buttons: PadBindings::default(),
            field_of_view: 70.0,
            fish: Self::DEFAULT_FISH,
            auto_fish: true,
            auto_quality: true,
            quality: if IS_PHONE { Self::PHONE_QUALITY } else { Quality::High },
            frame_cap: if IS_PHONE { FrameCap::Sixty } else { FrameCap::Display },
            governor: IS_PHONE,
            fullscreen: false,
            master_volume: 0.8,
            effects_volume: 1.0,
            music_volume: 0.7,
            ambience_volume: 1.0,
            language: String::new(),
            nickname: String::new(),
            keys: Bindings::default(),
            keys_by_position: true,
            interface_size: 1.0,
            reduced_motion: false,
            reduced_flashes: false,
            safe_marks: false,
            sound_cues: false,
            profiler: false,
        }
    }
}

impl FromRon for Settings {
    const LIMITS: &'static [FieldLimit] = &[
        ("sensitivity", Self::SENSITIVITY),
        ("zoom_sensitivity", Self::SENSITIVITY),
        ("gyroscope_sensitivity", Self::SENSITIVITY),
        ("pad_sensitivity", Self::SENSITIVITY),
        ("pad_dead_zone", Self::PAD_DEAD_ZONE),
        ("field_of_view", Self::FIELD_OF_VIEW),
        ("fish", Self::FISH),
        ("master_volume", Self::VOLUME),
        ("effects_volume", Self::VOLUME),
        ("music_volume", Self::VOLUME),
        ("ambience_volume", Self::VOLUME),
        ("interface_size", Self::INTERFACE_SIZE),
    ];
}

impl SaveFormat for Settings {
    const IS_EDITED_BY_HAND: bool = true;
    const FILE: &'static str = "settings.ron";
    const VERSION: u32 = 3;
    const FIRST_RELEASED_VERSION: u32 = 2;

    fn upgrade(&mut self, version: u32) {
        // Version 2 had no automatic choice. A player who changed either setting chose it with the other in view.
        if version == 2 && (self.fish, self.quality) != (Self::DEFAULT_FISH, Self::default().quality) {
            (self.auto_fish, self.auto_quality) = (false, false);
        }
        // On Linux, version 2 named keys by their characters. A player who changed none gets the default positions.
        self.keys_by_position &= version > 2 || self.keys == Bindings::default();
    }
}
