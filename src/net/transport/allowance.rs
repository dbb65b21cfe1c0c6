//! A token bucket.

/// Lets something happen in a burst, and after that at a steady rate.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    left: f32,
    burst: f32,
    per_second: f32,
}

impl Allowance {
    /// It starts full.
    pub const fn new(burst: f32, per_second: f32) -> Self {
        Self { left: burst, burst, per_second }
    }

    /// Lets time pass.
    pub fn refill(&mut self, seconds: f32) {
        self.left = (self.left + seconds * self.per_second).min(self.burst);
    }

    /// Uses one, if there is one.
    pub fn spend(&mut self) -> bool {
        let is_allowed = self.left >= 1.0;
        self.left -= f32::from(u8::from(is_allowed));
        is_allowed
    }

    /// Gives one back.
    pub fn refund(&mut self) {
        self.left = (self.left + 1.0).min(self.burst);
    }
}
