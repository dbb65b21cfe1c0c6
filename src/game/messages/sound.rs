//! A sound from something that the listener cannot see.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::geometry::{direction, yaw_of};

/// The far edge of the nearest band of distance, in metres. Each further band reaches twice as far.
const NEAREST_BAND: f32 = 6.0;

/// As much as an ear gets: what made a sound, roughly from which side, and roughly how far off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound {
    pub source: SoundSource,
    /// The compass bearing from the listener, below [`Self::BEARINGS`]. Nothing says how high the source is.
    pub bearing: u8,
    /// The band of distance, below [`Self::BANDS`]: up to 6, 12, 24, 48 or 96 m.
    pub band: u8,
}

/// What made a [`Sound`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundSource {
    /// A diver's weapon, by its slot.
    Shot { weapon: u8 },
    /// A hit on a diver.
    Impact,
    /// A diver's death.
    Death,
    /// Fish that bolt.
    Fish,
    /// An area attack.
    Blast,
}

impl Sound {
    pub const BEARINGS: u8 = 16;
    pub const BANDS: u8 = 5;

    /// The sound of a source at `offset` from the listener, if it carries that far.
    pub fn heard(source: SoundSource, offset: Vec3) -> Option<Self> {
        let distance = offset.length();
        let band = (0..Self::BANDS).find(|&band| distance < far_edge(band) && distance < source.range())?;
        Some(Self { source, bearing: bearing_of(offset), band })
    }

    /// Where the sound seems to come from, relative to the listener: the geometric middle of its band.
    pub fn offset(&self) -> Vec3 {
        heading(self.bearing) * far_edge(self.band) / std::f32::consts::SQRT_2
    }

    /// The unit vector of the bearing that is nearest to `offset`.
    pub fn coarse_direction(offset: Vec3) -> Vec3 {
        heading(bearing_of(offset))
    }
}

impl SoundSource {
    /// How far the sound carries, in metres: the longest `range` of its built-in recipes.
    pub fn range(self) -> f32 {
        match self {
            Self::Shot { .. } => 90.0,
            Self::Impact => 36.0,
            Self::Death => 45.0,
            Self::Fish => 50.0,
            Self::Blast => 70.0,
        }
    }
}

fn far_edge(band: u8) -> f32 {
    NEAREST_BAND * f32::from(1_u8 << band.min(Sound::BANDS - 1))
}

fn bearing_of(offset: Vec3) -> u8 {
    ((yaw_of(offset) / TAU * f32::from(Sound::BEARINGS)).round() as i32).rem_euclid(Sound::BEARINGS.into()) as u8
}

fn heading(bearing: u8) -> Vec3 {
    direction(f32::from(bearing) / f32::from(Sound::BEARINGS) * TAU, 0.0)
}
