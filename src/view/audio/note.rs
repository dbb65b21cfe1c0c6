//! Subtractive synthesis of one note: an oscillator, then filters, then an amplitude envelope.

use std::f32::consts::TAU;

use super::clip::{frames_in, normalise, SAMPLE_RATE};
use super::filter::{FilterOutputs, StateVariableFilter};
use super::recipe::{SoundLayer, Waveform};
use crate::engine::random::Random;

pub const MAX_BUBBLE_SECONDS: f32 = 0.08;
/// Sweeps and envelopes are evaluated once for this many frames (0.7 ms), which is the main saving of time in
/// synthesis.
const BLOCK_FRAMES: usize = 32;
/// Even a held note fades for this long at its end, so that it does not click.
const RELEASE_SECONDS: f32 = 0.01;
/// The most cycles that an oscillator may advance in one frame: just under a half, above which it would alias.
const MAX_PHASE_STEP: f32 = 0.45;
/// The pitch ratios of the three saws in [`Waveform::Strings`], about 9 cents apart.
const STRING_TUNINGS: [f32; 3] = [1.0, 1.0052, 0.9951];
/// The frequency ratios of the modes of a bar that is free at both ends.
const BAR_MODES: [f32; 4] = [1.0, 2.756, 5.404, 8.933];

/// The samples of one note, with a peak of 1. `transpose` is a factor on the pitch alone; `shift`
/// moves the filters too, as if the sound came from a smaller or larger body.
pub fn render(layer: &SoundLayer, transpose: f32, shift: f32, random: &mut Random) -> Vec<f32> {
    let mut samples = vec![0.0; frames_in(layer.seconds)];
    let pitch = transpose * shift;
    match layer.wave {
        Waveform::Sine => oscillate(&mut samples, layer, pitch, |phase, _, _| sine(phase)),
        Waveform::Saw => oscillate(&mut samples, layer, pitch, |phase, phase_step, _| saw(phase, phase_step)),
        Waveform::Square => oscillate(&mut samples, layer, pitch, |phase, phase_step, _| {
            saw(phase, phase_step) - saw(wrap(phase + 0.5), phase_step)
        }),
        Waveform::Strings => {
            for tuning in STRING_TUNINGS {
                let offset = random.unit();
                oscillate(&mut samples, layer, pitch * tuning, |phase, phase_step, _| {
                    saw(wrap(phase + offset), phase_step)
                });
            }
        }
        Waveform::Glass => oscillate(&mut samples, layer, pitch, |phase, _, progress| {
            let brightness = 0.3 * (1.0 - progress).powi(6) + 0.03;
            sine(wrap(1.0 + phase + brightness * sine(wrap(3.0 * phase))))
        }),
        Waveform::Metal => {
            for (rank, mode) in (0..).zip(BAR_MODES) {
                // The higher modes are weaker and decay sooner.
                let level = 0.75_f32.powi(rank);
                oscillate(&mut samples, layer, pitch * mode, |phase, _, progress| {
                    sine(phase) * level * (1.0 - progress).powi(rank)
                });
            }
        }
        Waveform::Noise => samples.fill_with(|| random.signed()),
        Waveform::Bubbles => scatter_bubbles(&mut samples, layer, pitch, random),
    }
    filter(&mut samples, &layer.low_pass, shift, layer.resonance, |bands| bands.low);
    filter(&mut samples, &layer.band_pass, shift, layer.resonance, |bands| bands.band);
    apply_envelope(&mut samples, layer);
    normalise(&mut samples, 1.0);
    samples
}

/// Adds a periodic wave to `samples`. `shape` gets the phase in cycles, the phase step for one frame, and the progress
/// through the note from 0 to 1.
fn oscillate(samples: &mut [f32], layer: &SoundLayer, pitch: f32, shape: impl Fn(f32, f32, f32) -> f32) {
    let (mut phase, mut lfo) = (0.0, Lfo::default());
    for (progress, block) in blocks(samples) {
        let hertz = sweep(&layer.hertz, progress) * pitch * (1.0 + layer.vibrato * lfo.next_block(layer, progress));
        let phase_step = hertz / SAMPLE_RATE;
        if phase_step > MAX_PHASE_STEP {
            continue;
        }
        for (frame, sample) in (0_u16..).zip(block) {
            *sample += shape(wrap(phase + phase_step * f32::from(frame)), phase_step, progress);
        }
        phase = wrap(phase + phase_step * BLOCK_FRAMES as f32);
    }
}

/// Adds bubbles at random times. Each is a damped sine whose pitch rises; small ones are higher and decay sooner.
fn scatter_bubbles(samples: &mut [f32], layer: &SoundLayer, pitch: f32, random: &mut Random) {
    const RINGING_TURNS: f32 = 30.0;
    let length = samples.len();
    for bubble in 0..(layer.density * layer.seconds).ceil() as usize {
        // The first bubble starts with the note, so that a sparse layer is not late.
        let start = if bubble == 0 { 0 } else { random.index(length) };
        let hertz = sweep(&layer.hertz, start as f32 / length as f32) * pitch * random.signed().exp2();
        let frames = frames_in((RINGING_TURNS / hertz).min(MAX_BUBBLE_SECONDS));
        let (level, rise) = (random.between(0.25, 1.0), random.between(0.3, 0.9));
        let mut phase = 0.0;
        for (frame, sample) in samples[start..].iter_mut().take(frames).enumerate() {
            let progress = frame as f32 / frames as f32;
            *sample += sine(phase) * level * (progress * 20.0).min(1.0) * (1.0 - progress).powi(3);
            phase = wrap(phase + (hertz * (1.0 + rise * progress) / SAMPLE_RATE).min(MAX_PHASE_STEP));
        }
    }
}

fn filter(samples: &mut [f32], cutoffs: &[f32], shift: f32, resonance: f32, keep: impl Fn(FilterOutputs) -> f32) {
    if cutoffs.is_empty() {
        return;
    }
    let mut filter = StateVariableFilter::default();
    for (progress, block) in blocks(samples) {
        filter.tune(sweep(cutoffs, progress) * shift, resonance);
        block.iter_mut().for_each(|sample| *sample = keep(filter.process(*sample)));
    }
}

/// Applies the amplitude envelope: attack, fall and release, with any tremolo.
fn apply_envelope(samples: &mut [f32], layer: &SoundLayer) {
    let (mut level, mut lfo) = (0.0, Lfo::default());
    let mut frames_done = 0;
    for (progress, block) in blocks(samples) {
        frames_done += block.len();
        let time = frames_done as f32 / SAMPLE_RATE;
        let remaining = (layer.seconds - time).max(0.0);
        let rising = (time / layer.attack).min(1.0);
        let falling = (remaining / (layer.seconds - layer.attack)).min(1.0).powf(layer.fall);
        let tremolo = 1.0 - layer.tremolo * (0.5 - 0.5 * lfo.next_block(layer, progress));
        let target =
            rising * rising * (3.0 - 2.0 * rising) * falling * (remaining / RELEASE_SECONDS).min(1.0) * tremolo;

        let slope = (target - level) / block.len() as f32;
        for (frame, sample) in (0_u16..).zip(block) {
            *sample *= level + slope * f32::from(frame);
        }
        level = target;
    }
}

/// The low-frequency oscillator behind tremolo and vibrato.
#[derive(Default)]
struct Lfo {
    phase: f32,
}

impl Lfo {
    /// Advances by one block and returns the oscillator's value, from -1 to 1.
    fn next_block(&mut self, layer: &SoundLayer, progress: f32) -> f32 {
        if layer.flutter.is_empty() {
            return 0.0;
        }
        self.phase = wrap(self.phase + sweep(&layer.flutter, progress) * BLOCK_FRAMES as f32 / SAMPLE_RATE);
        sine(self.phase)
    }
}

/// Each block of a note, with the share of the note that lies before it.
fn blocks(samples: &mut [f32]) -> impl Iterator<Item = (f32, &mut [f32])> {
    let share = BLOCK_FRAMES as f32 / samples.len() as f32;
    samples.chunks_mut(BLOCK_FRAMES).enumerate().map(move |(index, block)| (index as f32 * share, block))
}

/// The frequency at `progress` along `points`, interpolated geometrically, as the ear hears pitch.
fn sweep(points: &[f32], progress: f32) -> f32 {
    let place = progress * (points.len() - 1) as f32;
    let from = points[place as usize];
    points.get(place as usize + 1).map_or(from, |to| from * (to / from).powf(wrap(place)))
}

/// The fractional part of a positive number. Unlike `fract`, it needs no library call on baseline x86-64.
fn wrap(turns: f32) -> f32 {
    turns - turns as i32 as f32
}

/// The sine of a phase from 0 to 1 cycle, to within -75 dB and far faster than `f32::sin`.
fn sine(phase: f32) -> f32 {
    // Fold the cycle into the half around zero, where four terms of the Taylor series are enough.
    let centred = 0.5 - phase;
    let angle = TAU * (0.25 - (centred.abs() - 0.25).abs()).copysign(centred);
    let square = angle * angle;
    angle * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0))))
}

/// A PolyBLEP sawtooth: the jump is rounded over two frames, which removes most of the aliasing.
fn saw(phase: f32, phase_step: f32) -> f32 {
    let after_jump = (1.0 - phase / phase_step).max(0.0);
    let before_jump = (1.0 - (1.0 - phase) / phase_step).max(0.0);
    2.0 * phase - 1.0 + after_jump * after_jump - before_jump * before_jump
}
