//! Reverberation, from a network of delay lines that feed one another.

use super::clip::{Stereo, SAMPLE_RATE};
use super::filter::SUBNORMAL_GUARD;

/// Lengths in frames, from 17 to 72 ms. They are prime, so that echoes seldom coincide and ring.
const LINE_FRAMES: [usize; 8] = [743, 941, 1193, 1487, 1823, 2239, 2687, 3169];
/// The sign with which the sound enters each line. Mixed signs keep the two ears unlike.
const INPUT_SIGNS: [f32; 8] = [1.0, -1.0, -1.0, 1.0, 1.0, 1.0, -1.0, -1.0];
/// The one-pole low-pass in each line, near 3 kHz: every echo is duller than the last.
const BRIGHTNESS: f32 = 0.35;
/// A power of two above the longest line, so that positions wrap cheaply.
const HISTORY_FRAMES: usize = 4096;

/// The echoes of all that was put in so far.
pub struct Room {
    /// What entered each line, for the latest frames.
    history: Vec<[f32; 8]>,
    now: usize,
    dulled: [f32; 8],
    /// The share that survives one pass through each line.
    survival: [f32; 8],
}

impl Room {
    /// A quiet room whose echoes fall by 60 dB in `echo_seconds`.
    pub fn new(echo_seconds: f32) -> Self {
        Self {
            history: vec![[0.0; 8]; HISTORY_FRAMES],
            now: 0,
            dulled: [0.0; 8],
            survival: LINE_FRAMES.map(|frames| 0.001_f32.powf(frames as f32 / SAMPLE_RATE / echo_seconds)),
        }
    }

    /// Takes the next sample and returns the echoes alone.
    pub fn reflect(&mut self, sample: f32) -> Stereo {
        let mut echoes = [0.0; 8];
        for (line, echo) in echoes.iter_mut().enumerate() {
            let delayed = self.history[(self.now + HISTORY_FRAMES - LINE_FRAMES[line]) % HISTORY_FRAMES][line];
            self.dulled[line] += BRIGHTNESS * (delayed - self.dulled[line]);
            *echo = self.dulled[line] * self.survival[line];
        }
        let [left, right] = [0, 1].map(|ear| echoes[ear] + echoes[ear + 2] + echoes[ear + 4] + echoes[ear + 6]);

        // A Householder reflection spreads each line over all the others and adds no energy.
        let shared = (left + right) * 2.0 / LINE_FRAMES.len() as f32 + SUBNORMAL_GUARD;
        self.history[self.now] = std::array::from_fn(|line| echoes[line] - shared + sample * INPUT_SIGNS[line]);
        self.now = (self.now + 1) % HISTORY_FRAMES;
        [left, right]
    }
}
