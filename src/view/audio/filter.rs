//! A two-pole state-variable filter, which stays stable while its cutoff sweeps.

use std::f32::consts::PI;

use super::clip::SAMPLE_RATE;

/// Added to the signal in a feedback loop. Without it, a decay to silence ends in subnormal numbers, on which many
/// processors are dozens of times slower.
pub const SUBNORMAL_GUARD: f32 = 1e-15;
/// The Q at which the pass band is flattest.
pub const BUTTERWORTH_Q: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// A filter's coefficients and state. The default value must be tuned before use.
#[derive(Clone, Copy, Default)]
pub struct StateVariableFilter {
    integrator_gain: f32,
    feedback: f32,
    scale: f32,
    band_state: f32,
    low_state: f32,
}

/// The low-pass, band-pass and high-pass outputs for one input sample.
pub struct FilterOutputs {
    pub low: f32,
    pub band: f32,
    pub high: f32,
}

impl StateVariableFilter {
    /// A filter with its cutoff at `hertz` and a Q of `resonance`.
    pub fn new(hertz: f32, resonance: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(hertz, resonance);
        filter
    }

    /// Sets the cutoff, which must be below half the sample rate, and the Q. The state is kept, so a sweep does not
    /// click.
    pub fn tune(&mut self, hertz: f32, resonance: f32) {
        self.integrator_gain = (PI * hertz / SAMPLE_RATE).tan();
        self.feedback = 1.0 / resonance + self.integrator_gain;
        self.scale = 1.0 / (1.0 + self.integrator_gain * self.feedback);
    }

    /// Filters the next sample.
    pub fn process(&mut self, sample: f32) -> FilterOutputs {
        let high = (sample + SUBNORMAL_GUARD - self.low_state - self.feedback * self.band_state) * self.scale;
        let band = self.band_state + self.integrator_gain * high;
        let low = self.low_state + self.integrator_gain * band;
        self.band_state = band + self.integrator_gain * high;
        self.low_state = low + self.integrator_gain * band;
        FilterOutputs { low, band, high }
    }
}
