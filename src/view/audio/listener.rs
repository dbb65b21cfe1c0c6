//! Spatial audio: distance attenuation and stereo panning of a sound in the world.

use glam::Vec3;

use super::clip::{pan, Stereo};

/// The share of its range at which a sound has about half its gain.
const HALF_GAIN_SHARE: f32 = 0.25;
/// Panning stops short of 1, because a sound that is absent from one ear seems to be inside the other.
const MAX_PAN: f32 = 0.9;
/// Within this distance a sound is panned towards the middle, so that it does not jump between the ears.
const NEAR_METRES: f32 = 1.5;

/// The position and orientation from which sounds are heard.
#[derive(Clone, Copy, Debug)]
pub struct AudioListener {
    /// In world space, in metres.
    pub position: Vec3,
    /// The direction of the right ear.
    pub right: Vec3,
}

impl AudioListener {
    /// The gain in each ear of a sound at `position` that is audible up to `range` metres.
    pub(super) fn gains_for(&self, position: Vec3, range: f32) -> Stereo {
        let offset = position - self.position;
        let distance = offset.length();
        if distance.is_nan() || distance >= range {
            return [0.0; 2];
        }
        // The gain falls as one over the distance, bent so that it reaches zero at the range.
        let share = distance / range;
        let attenuation = (1.0 - share * share) / (1.0 + share / HALF_GAIN_SHARE);
        let side = offset.dot(self.right.normalize_or_zero()) / distance.max(NEAR_METRES);
        pan(side * MAX_PAN).map(|gain| gain * attenuation)
    }
}
