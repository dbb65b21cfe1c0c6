//! The fixed time step.

/// The rate of the simulation's fixed time step.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The whole number of ticks that is nearest to `seconds`.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}
