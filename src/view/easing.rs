//! How poses, the camera and the HUD follow what changes in steps.

/// `value` after it has chased `goal` for `seconds`, at any frame rate alike.
pub fn ease(value: f32, goal: f32, rate: f32, seconds: f32) -> f32 {
    goal + (value - goal) * (-rate * seconds).exp()
}
