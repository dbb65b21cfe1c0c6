//! Rate limiting with a token bucket.

/// A rate limit that allows a burst, and after that a steady rate.
#[derive(Clone, Copy, Debug)]
pub struct TokenBucket {
    tokens: f32,
    burst: f32,
    per_second: f32,
}

impl TokenBucket {
    /// A full bucket.
    pub const fn new(burst: f32, per_second: f32) -> Self {
        Self { tokens: burst, burst, per_second }
    }

    /// Adds the tokens that `seconds` earn.
    pub fn refill(&mut self, seconds: f32) {
        self.tokens = (self.tokens + seconds * self.per_second).min(self.burst);
    }

    /// Takes one token. Returns whether there was one.
    pub fn try_take(&mut self) -> bool {
        let is_allowed = self.tokens >= 1.0;
        self.tokens -= f32::from(u8::from(is_allowed));
        is_allowed
    }

    /// Changes the burst and the rate from the next refill on.
    pub fn set_limit(&mut self, burst: f32, per_second: f32) {
        (self.burst, self.per_second) = (burst, per_second);
    }

    /// Whether the bucket is neither empty nor in debt.
    pub fn has_tokens(&self) -> bool {
        self.tokens > 0.0
    }

    /// Takes `tokens`, going into debt for any that it lacks.
    pub fn spend(&mut self, tokens: f32) {
        self.tokens -= tokens;
    }

    /// Returns one token.
    pub fn refund(&mut self) {
        self.tokens = (self.tokens + 1.0).min(self.burst);
    }
}
