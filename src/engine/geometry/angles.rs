//! Yaw and pitch. Yaw 0 faces −Z and grows to the left, as a rotation about Y does; pitch grows upward.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::horizontal;

/// The unit vector that has this yaw and pitch.
pub fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let (yaw_sin, yaw_cos) = libm::sincosf(yaw);
    let (pitch_sin, pitch_cos) = libm::sincosf(pitch);
    Vec3::new(-yaw_sin * pitch_cos, pitch_sin, -yaw_cos * pitch_cos)
}

/// The yaw of a vector of any length.
pub fn yaw_of(vector: Vec3) -> f32 {
    libm::atan2f(-vector.x, -vector.z)
}

/// The pitch of a vector of any length.
pub fn pitch_of(vector: Vec3) -> f32 {
    libm::atan2f(vector.y, horizontal(vector).length())
}

/// The shortest turn that leads from one angle to another, from −π to π.
pub fn angle_between(from: f32, to: f32) -> f32 {
    // The remainder is a slow library call, and seldom changes anything.
    let turn = to - from + PI;
    (if (0.0..TAU).contains(&turn) { turn } else { turn.rem_euclid(TAU) }) - PI
}

/// The angle `from`, turned the short way towards `to` by at most `limit` radians.
pub fn turn_towards(from: f32, to: f32, limit: f32) -> f32 {
    from + angle_between(from, to).clamp(-limit, limit)
}
