//! Lag compensation: the server keeps recent positions, and rewinds targets to where the shooter saw them.

use glam::Vec3;

use super::body::Body;
use crate::engine::geometry::angle_between;

/// The furthest that lag compensation rewinds: 400 ms.
pub const MAX_REWIND_TICKS: usize = 24;

/// A body's position and yaw at the end of each recent tick, newest first, for rewinding its hitboxes.
#[derive(Clone, Debug)]
pub struct LagCompensation([(Vec3, f32); MAX_REWIND_TICKS + 1]);

impl LagCompensation {
    /// A history in which `body` has always been where it is now.
    pub fn new(body: &Body) -> Self {
        Self([(body.position, body.yaw); MAX_REWIND_TICKS + 1])
    }

    /// How many ticks to rewind to reach `view_tick` during tick `now`, when the newest entry is from `now - 1`.
    pub fn ticks_back(now: u32, view_tick: f64) -> f32 {
        (f64::from(now) - 1.0 - view_tick) as f32
    }

    /// The position and yaw `ticks` before the newest entry, interpolated, and clamped to the oldest entry.
    pub fn rewind(&self, ticks: f32) -> (Vec3, f32) {
        let ticks = ticks.clamp(0.0, MAX_REWIND_TICKS as f32);
        let whole = ticks as u8;
        let fraction = ticks - f32::from(whole);
        let (newer, older) = (self.0[usize::from(whole)], self.0[usize::from(whole + u8::from(fraction > 0.0))]);
        (newer.0.lerp(older.0, fraction), newer.1 + angle_between(newer.1, older.1) * fraction)
    }

    /// Makes `body` the newest entry, and drops the oldest.
    pub fn record(&mut self, body: &Body) {
        self.0.rotate_right(1);
        self.0[0] = (body.position, body.yaw);
    }
}
