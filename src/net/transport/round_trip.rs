//! The smoothed round trip and the retransmission timeout, after RFC 6298.

/// In seconds: that of bad Wi-Fi, for use until there is a sample.
const ASSUMED_ROUND_TRIP: f32 = 0.1;
const MAX_TIMEOUT_SECONDS: f32 = 1.0;

#[derive(Default)]
pub struct RoundTripEstimator {
    smoothed: Option<f32>,
    deviation: f32,
}

impl RoundTripEstimator {
    pub fn add_sample(&mut self, seconds: f32) {
        let smoothed = self.smoothed.get_or_insert(seconds);
        self.deviation += ((seconds - *smoothed).abs() - self.deviation) / 4.0;
        *smoothed += (seconds - *smoothed) / 8.0;
    }

    /// 0 until there is a sample.
    pub fn seconds(&self) -> f32 {
        self.smoothed.unwrap_or_default()
    }

    /// The seconds within which nearly every round trip ends. It allows two deviations, not the RFC's four, since a
    /// needless resend costs less here than a late event.
    pub fn timeout(&self) -> f32 {
        (self.smoothed.unwrap_or(ASSUMED_ROUND_TRIP) + 2.0 * self.deviation).min(MAX_TIMEOUT_SECONDS)
    }
}
