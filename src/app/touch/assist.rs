//! Help with aiming, for a thumb that has no mouse's precision. It knows only of foes that show.

use glam::Vec2;

use crate::view::aim::Sighting;

/// The share of a thumb's turn that is left over a foe.
const FRICTION: f32 = 0.4;
/// Friction reaches this far beyond a foe's edge, and the pull this far, in radians.
const FRICTION_MARGIN: f32 = 0.025;
const PULL_MARGIN: f32 = 0.07;
/// The pull at a full run, in radians a second.
const PULL: f32 = 0.3;
/// A device that turns more slowly than this, in radians a second, is only trembling.
const TREMBLE: f32 = 0.5_f32.to_radians();

/// A thumb's `turn`, slowed over a foe, and drawn towards it in proportion to the diver's `pace`.
pub fn assisted(turn: Vec2, foe: Sighting, pace: f32, seconds: f32) -> Vec2 {
    let slowed = turn * if foe.gap() < FRICTION_MARGIN { FRICTION } else { 1.0 };
    // The pull ends inside the foe's edge, which leaves the choice of a weak point to the player.
    let outside = (foe.turn.length() - foe.radius * 0.6).max(0.0);
    let pull = if foe.gap() < PULL_MARGIN { outside.min(PULL * pace * seconds) } else { 0.0 };
    slowed + foe.turn.normalize_or_zero() * pull
}

/// The gyroscope's turn in a frame, or none if the device only trembled.
pub fn steadied(tilt: Vec2, seconds: f32) -> Vec2 {
    tilt * f32::from(tilt.length() > TREMBLE * seconds)
}
