//! A two-pole state-variable filter, which stays stable while its cutoff sweeps.

use std::f32::consts::PI;

use super::clip::SAMPLE_RATE;

/// Added to what circulates in a feedback loop. Without it, a decay to silence ends in subnormal
/// numbers, on which many processors are dozens of times slower.
pub const SUBNORMAL_GUARD: f32 = 1e-15;
/// The Q at which the pass band is flattest.
pub const FLAT: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// A filter's tuning and memory. The default one must be tuned before use.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    /// The gain of each of the two integrators.
    slope: f32,
    feedback: f32,
    scale: f32,
    band_state: f32,
    low_state: f32,
}

/// One sample, split three ways around the cutoff.
pub struct Bands {
    /// What lies below the cutoff.
    pub low: f32,
    /// What lies near it.
    pub band: f32,
    /// What lies above it.
    pub high: f32,
}

impl Filter {
    /// A filter with its cutoff at `hertz` and a Q of `resonance`.
    pub fn new(hertz: f32, resonance: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(hertz, resonance);
        filter
    }

    /// Moves the cutoff, which must be below half the sample rate, without disturbing the sound.
    pub fn tune(&mut self, hertz: f32, resonance: f32) {
        self.slope = (PI * hertz / SAMPLE_RATE).tan();
        self.feedback = 1.0 / resonance + self.slope;
        self.scale = 1.0 / (1.0 + self.slope * self.feedback);
    }

    /// Takes the next sample.
    pub fn split(&mut self, sample: f32) -> Bands {
        let high = (sample + SUBNORMAL_GUARD - self.low_state - self.feedback * self.band_state) * self.scale;
        let band = self.band_state + self.slope * high;
        let low = self.low_state + self.slope * band;
        self.band_state = band + self.slope * high;
        self.low_state = low + self.slope * band;
        Bands { low, band, high }
    }
}
