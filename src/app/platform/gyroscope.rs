//! Integrates a gyroscope's readings into a turn of the view.

use glam::Vec2;

/// A rate below this, in radians a second, is taken for the sensor's own drift: 0.5° a second.
const DEAD_ZONE: f32 = 0.008_727;
/// A longer gap between readings means that the sensor was off.
const MAX_GAP_SECONDS: f32 = 0.1;

/// One reading of the gyroscope.
#[derive(Clone, Copy, Debug)]
pub struct GyroSample {
    /// Radians a second, anticlockwise about the device's own x (right) and y (up), as it is held upright.
    pub rates: Vec2,
    /// When the reading was taken, on any monotonic clock.
    pub nanoseconds: i64,
    /// How many quarter turns anticlockwise from upright the device is held: 1 or 3 for a phone in landscape.
    pub quarter_turns: i32,
}

#[derive(Default)]
pub(super) struct GyroIntegrator {
    last_nanoseconds: Option<i64>,
}

impl GyroIntegrator {
    /// The turn since the last reading, in radians right and down.
    pub fn integrate(&mut self, GyroSample { rates, nanoseconds, quarter_turns }: GyroSample) -> Option<Vec2> {
        let seconds = nanoseconds.saturating_sub(self.last_nanoseconds.replace(nanoseconds)?) as f32 * 1e-9;
        let about_screen_axes = (0..quarter_turns.rem_euclid(4)).fold(rates, |rates, _| rates.perp());
        // The player looks into the screen, so anticlockwise about its up is left, and about its right is up.
        let speed = -Vec2::new(about_screen_axes.y, about_screen_axes.x);
        let is_valid = seconds > 0.0 && seconds <= MAX_GAP_SECONDS && speed.is_finite() && speed.length() > DEAD_ZONE;
        is_valid.then_some(speed * seconds)
    }
}
