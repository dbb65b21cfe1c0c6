//! How loud a sound in the world is in each ear.

use glam::Vec3;

use super::clip::{pan, Stereo};

/// The share of its range at which a sound has about half its strength.
const HALF_STRENGTH_SHARE: f32 = 0.25;
/// How far a sound is panned at most. One that is absent from an ear seems to be inside the other.
const WIDEST_PAN: f32 = 0.9;
/// Nearer than this, in metres, a sound moves to the middle, so that it does not jump between the ears.
const NEAR_METRES: f32 = 1.5;

/// Where the ears are.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    /// In metres.
    pub position: Vec3,
    /// The direction of the right ear.
    pub right: Vec3,
}

impl Listener {
    /// The gain in each ear of a sound at `position` that carries for `range` metres.
    pub(super) fn hears(&self, position: Vec3, range: f32) -> Stereo {
        let offset = position - self.position;
        let distance = offset.length();
        if distance.is_nan() || distance >= range {
            return [0.0; 2];
        }
        // Strength falls as one over the distance, bent so that it reaches zero at the range.
        let share = distance / range;
        let strength = (1.0 - share * share) / (1.0 + share / HALF_STRENGTH_SHARE);
        let side = offset.dot(self.right.normalize_or_zero()) / distance.max(NEAR_METRES);
        pan(side * WIDEST_PAN).map(|gain| gain * strength)
    }
}
