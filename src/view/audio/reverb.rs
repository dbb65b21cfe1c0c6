//! Reverb, from a feedback delay network of eight lines.

use super::clip::{Stereo, SAMPLE_RATE};
use super::filter::SUBNORMAL_GUARD;

/// The length of each delay line, from 17 to 72 ms. They are prime, so that echoes seldom coincide and ring.
const DELAY_FRAMES: [usize; 8] = [743, 941, 1193, 1487, 1823, 2239, 2687, 3169];
/// The sign with which the input enters each line. Mixed signs decorrelate the two channels.
const INPUT_SIGNS: [f32; 8] = [1.0, -1.0, -1.0, 1.0, 1.0, 1.0, -1.0, -1.0];
/// The coefficient of the one-pole low-pass in each line, near 3 kHz: every echo is duller than the last.
const DAMPING_COEFFICIENT: f32 = 0.35;
/// A power of two above the longest delay, so that indices wrap cheaply.
const HISTORY_FRAMES: usize = 4096;

/// The state of the feedback delay network.
pub struct Reverb {
    /// A ring buffer of each line's recent input.
    history: Vec<[f32; 8]>,
    write_index: usize,
    damped: [f32; 8],
    /// The gain of one pass through each line.
    feedback_gains: [f32; 8],
}

impl Reverb {
    /// A silent reverb whose echoes fall by 60 dB in `echo_seconds`.
    pub fn new(echo_seconds: f32) -> Self {
        Self {
            history: vec![[0.0; 8]; HISTORY_FRAMES],
            write_index: 0,
            damped: [0.0; 8],
            feedback_gains: DELAY_FRAMES.map(|frames| 0.001_f32.powf(frames as f32 / SAMPLE_RATE / echo_seconds)),
        }
    }

    /// Takes the next sample and returns the wet signal alone.
    pub fn process(&mut self, sample: f32) -> Stereo {
        let mut echoes = [0.0; 8];
        for (line, echo) in echoes.iter_mut().enumerate() {
            let delayed = self.history[(self.write_index + HISTORY_FRAMES - DELAY_FRAMES[line]) % HISTORY_FRAMES][line];
            self.damped[line] += DAMPING_COEFFICIENT * (delayed - self.damped[line]);
            *echo = self.damped[line] * self.feedback_gains[line];
        }
        let [left, right] = [0, 1].map(|ear| echoes[ear] + echoes[ear + 2] + echoes[ear + 4] + echoes[ear + 6]);

        // A Householder reflection spreads each line over all the others and adds no energy.
        let shared = (left + right) * 2.0 / DELAY_FRAMES.len() as f32 + SUBNORMAL_GUARD;
        self.history[self.write_index] = std::array::from_fn(|line| echoes[line] - shared + sample * INPUT_SIGNS[line]);
        self.write_index = (self.write_index + 1) % HISTORY_FRAMES;
        [left, right]
    }
}
