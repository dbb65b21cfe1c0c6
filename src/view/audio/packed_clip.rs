//! Lossless compression of 16-bit clips, so that the bank is small and only what is playing is held as samples.
//!
//! Each sample is predicted from the two before it, as in FLAC. Muffled sound is smooth, so the errors need few bits.

use super::clip::{to_16_bits, Clip, PeakEnvelope};

/// The frames whose errors share a bit width: one for each bit of a plane.
const BLOCK: usize = u32::BITS as usize;

/// A [`Clip`] at 16 bits, in about a sixth of its memory.
#[derive(Clone, Debug)]
pub struct PackedClip {
    length: usize,
    /// For each block, the planes of the left channel, and then of the right less the left.
    widths: Box<[u8]>,
    /// Plane `n` of a block holds bit `n` of each of its errors.
    planes: Box<[u32]>,
    pub(super) envelope: PeakEnvelope,
}

/// The last two samples of a channel.
#[derive(Clone, Copy, Default)]
struct LinearPredictor([i32; 2]);

impl LinearPredictor {
    fn predict(self) -> i32 {
        2 * self.0[0] - self.0[1]
    }

    fn push(&mut self, sample: i32) {
        self.0 = [sample, self.0[0]];
    }
}

impl PackedClip {
    pub fn new(clip: &Clip) -> Self {
        let (mut widths, mut planes) = (Vec::new(), Vec::new());
        let mut predictors = [LinearPredictor::default(); 2];
        for block in clip.frames.chunks(BLOCK) {
            for (channel, predictor) in predictors.iter_mut().enumerate() {
                let mut errors = [0; BLOCK];
                for (error, frame) in errors.iter_mut().zip(block) {
                    let [left, right] = frame.map(|sample| i32::from(to_16_bits(sample)));
                    let sample = [left, right - left][channel];
                    *error = zigzag(sample - predictor.predict());
                    predictor.push(sample);
                }
                let width = u32::BITS - errors.iter().fold(0, |all, error| all | error).leading_zeros();
                widths.push(width as u8);
                let plane = |bit| errors.iter().rev().fold(0, |plane, error| plane << 1 | error >> bit & 1);
                planes.extend((0..width).map(plane));
            }
        }
        Self { length: clip.frames.len(), widths: widths.into(), planes: planes.into(), envelope: clip.peak_envelope() }
    }

    /// The number of stereo frames.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn unpack(&self) -> Clip {
        let mut frames = Vec::with_capacity(self.length.next_multiple_of(BLOCK));
        let (mut planes, mut predictors) = (self.planes.iter(), [LinearPredictor::default(); 2]);
        for widths in self.widths.chunks(2) {
            let [left, difference] = [0, 1].map(|channel| {
                let mut errors = [0; BLOCK];
                for (bit, plane) in planes.by_ref().take(widths[channel].into()).enumerate() {
                    for (index, error) in errors.iter_mut().enumerate() {
                        *error |= u32::from(plane & 1 << index != 0) << bit;
                    }
                }
                errors.map(|error| {
                    let sample = predictors[channel].predict() + unzigzag(error);
                    predictors[channel].push(sample);
                    sample
                })
            });
            let block = left.into_iter().zip(difference).map(|(left, difference)| [left, left + difference]);
            frames.extend(block.map(|frame| frame.map(|sample| sample as f32 / f32::from(i16::MAX))));
        }
        frames.truncate(self.length);
        Clip { frames }
    }
}

/// Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3.
fn zigzag(value: i32) -> u32 {
    (value << 1 ^ value >> 31) as u32
}

fn unzigzag(value: u32) -> i32 {
    (value >> 1) as i32 ^ -((value & 1) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn every_sixteen_bit_sample_comes_back() {
        let mut random = Random::new(1);
        let samples = |clip: &Clip| Vec::from_iter(clip.frames.iter().map(|frame| frame.map(to_16_bits)));
        for (length, level) in [(0, 1.0), (1, 1.0), (32, 0.0), (999, 0.001), (999, 1.0), (999, 100.0)] {
            let frames = (0..length).map(|_| [0; 2].map(|_| random.between(-level, level).clamp(-1.0, 1.0))).collect();
            let clip = Clip { frames };
            assert_eq!(samples(&PackedClip::new(&clip).unpack()), samples(&clip));
        }
    }
}
