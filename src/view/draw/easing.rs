//! Exponential smoothing, which poses, the camera and the HUD use to follow values that change in steps.

/// Moves `value` towards `target`, shrinking the gap by e^(−`rate` × `seconds`), so the result does not depend on the
/// frame rate.
pub fn ease(value: f32, target: f32, rate: f32, seconds: f32) -> f32 {
    target + (value - target) * (-rate * seconds).exp()
}
