//! Renders a recipe to a clip: sums the notes, applies saturation, filters and reverb, and trims or loops the end.

use super::checked_recipe::{CheckedRecipe, Track};
use super::clip::{frames_in, normalise, pan, peak_of, Clip, Stereo, MIX_BUFFER_FRAMES, SAMPLE_RATE};
use super::filter::{StateVariableFilter, BUTTERWORTH_Q};
use super::note;
use super::recipe::{SoundRecipe, Waveform};
use super::reverb::Reverb;
use crate::engine::random::Random;

/// The pitch difference between one variant and the next: 0.7 of a semitone.
const VARIANT_OCTAVES: f32 = 0.06;
/// The high-pass cutoff. Below it is only DC offset and inaudible rumble, which would use up headroom.
const RUMBLE_HERTZ: f32 = 28.0;
/// A one-shot ends when it has fallen to this share of its peak (-44 dB), which saves memory and voices.
const TAIL_LEVEL: f32 = 0.006;
const FADE_OUT_SECONDS: f32 = 0.04;

/// Renders one variant of a recipe. The same arguments give the same samples.
pub fn render(checked: &CheckedRecipe, variant: usize, seed: u64) -> Clip {
    let recipe = &checked.recipe;
    let mut random = Random::new(seed.wrapping_add(variant as u64));
    let shift = ((variant as f32 - (recipe.variants - 1) as f32 / 2.0) * VARIANT_OCTAVES).exp2();
    let (length, frames_per_second) = match recipe.loop_seconds {
        // quad-snd garbles the buffer in which a loop wraps, unless the wrap falls between two
        // buffers. So a loop lasts a whole number of them, and its tempo stretches to fit.
        Some(seconds) => {
            let length = (seconds * SAMPLE_RATE / MIX_BUFFER_FRAMES as f32).round() as usize * MIX_BUFFER_FRAMES;
            (length, length as f32 / seconds)
        }
        None => (frames_in(checked.seconds()), SAMPLE_RATE),
    };

    let mut frames = vec![[0.0; 2]; length];
    for track in checked.tracks() {
        add_track(&mut frames, track, frames_per_second, shift, &mut random.fork());
    }
    saturate(frames.as_flattened_mut(), recipe.drive);
    apply_underwater_effects(&mut frames, recipe);
    if recipe.loop_seconds.is_none() {
        trim_tail(&mut frames);
    }
    normalise(frames.as_flattened_mut(), recipe.peak);
    Clip { frames }
}

fn add_track(frames: &mut [Stereo], track: Track, frames_per_second: f32, shift: f32, random: &mut Random) {
    let layer = track.layer;
    let is_random = matches!(layer.wave, Waveform::Noise | Waveform::Bubbles);
    let mut notes = track.notes.to_vec();
    notes.sort_by(|a, b| a.transpose.total_cmp(&b.transpose));

    // Music repeats few pitches many times, so each is rendered once.
    for same_pitch in notes.chunk_by(|a, b| !is_random && a.transpose == b.transpose) {
        let samples = note::render(layer, same_pitch[0].transpose, shift, random);
        for note in same_pitch {
            let gains = pan(layer.pan).map(|gain| gain * layer.gain * note.gain);
            add_wrapping(frames, (note.start * frames_per_second) as usize, &samples, gains);
        }
    }
}

/// Adds a note at the frame `start`. What runs past the end of a loop wraps to its beginning.
fn add_wrapping(frames: &mut [Stereo], start: usize, mut samples: &[f32], gains: Stereo) {
    let mut start = start % frames.len();
    while !samples.is_empty() {
        let (now, later) = samples.split_at(samples.len().min(frames.len() - start));
        for (frame, sample) in frames[start..].iter_mut().zip(now) {
            *frame = [frame[0] + sample * gains[0], frame[1] + sample * gains[1]];
        }
        (start, samples) = (0, later);
    }
}

fn saturate(samples: &mut [f32], drive: f32) {
    if drive > 0.0 {
        normalise(samples, drive);
        samples.iter_mut().for_each(|sample| *sample /= (1.0 + *sample * *sample).sqrt());
    }
}

/// Applies the filters and the reverb that all sounds share, so that they seem to be in one place.
fn apply_underwater_effects(frames: &mut [Stereo], recipe: &SoundRecipe) {
    let mut low_passes = [StateVariableFilter::new(recipe.muffle, BUTTERWORTH_Q); 2];
    let mut high_passes = [StateVariableFilter::new(RUMBLE_HERTZ, BUTTERWORTH_Q); 2];
    let mut reverb = Reverb::new(recipe.echo);
    let mut process = |frame: Stereo| -> Stereo {
        let left = high_passes[0].process(low_passes[0].process(frame[0]).low).high;
        let right = high_passes[1].process(low_passes[1].process(frame[1]).low).high;
        let echoes = reverb.process(0.5 * (left + right));
        [left + echoes[0] * recipe.room, right + echoes[1] * recipe.room]
    };

    // A loop's beginning must hold the reverb of its end, so the filters and reverb are first run over the end.
    if recipe.loop_seconds.is_some() {
        let lead_in = frames_in(1.5 * recipe.echo + 0.3);
        let first = frames.len() - lead_in % frames.len();
        for &frame in frames.iter().cycle().skip(first).take(lead_in) {
            process(frame);
        }
    }
    frames.iter_mut().for_each(|frame| *frame = process(*frame));
}

fn trim_tail(frames: &mut Vec<Stereo>) {
    let threshold = peak_of(frames.as_flattened()) * TAIL_LEVEL;
    let last_heard = frames.iter().rposition(|frame| peak_of(frame) > threshold).unwrap_or(0);
    let fade = frames_in(FADE_OUT_SECONDS);
    frames.truncate(last_heard + fade);
    frames.shrink_to_fit();
    for (from_end, frame) in frames.iter_mut().rev().take(fade).enumerate() {
        *frame = frame.map(|sample| sample * from_end as f32 / fade as f32);
    }
}
