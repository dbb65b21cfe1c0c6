//! The notation in a layer's `notes`.
//!
//! Each bar is a string of steps between spaces. A step is a rest (`.`), a beat at the layer's own
//! pitch (`x`, or `o` for a soft one), a named note (`D3`, `F#4`, `Bb2`), or a chord (`D3+F3+A3`).

use super::recipe::SoundLayer;
use crate::engine::content::{ContentError, RonNode};

/// The most notes in one layer, counting its repeats.
const MAX_NOTES: usize = 1024;
const SOFT_BEAT_GAIN: f32 = 0.45;

/// One note that a layer plays.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// Seconds from the start of the sound.
    pub start: f32,
    /// The factor on the layer's pitch.
    pub transpose: f32,
    /// The factor on the layer's gain.
    pub gain: f32,
}

/// Parses the notes of `layer`. `node` is the layer's source, for error positions.
pub fn read(layer: &SoundLayer, node: &RonNode) -> Result<Vec<Note>, ContentError> {
    let own_pitch = Note { start: layer.start, transpose: 1.0, gain: 1.0 };
    let own_hertz = layer.hertz.first().copied().unwrap_or(1.0);
    let (mut notes, mut steps) = if layer.notes.is_empty() { (vec![own_pitch], 1) } else { (Vec::new(), 0) };

    for (bar, bar_node) in layer.notes.iter().zip(node.field_or_self("notes").items()) {
        for step in bar.split_whitespace() {
            let beat = Note { start: layer.start + steps as f32 * layer.step, ..own_pitch };
            for name in step.split('+').filter(|&name| name != ".") {
                notes.push(match (name, hertz_of(name)) {
                    ("x", _) => beat,
                    ("o", _) => Note { gain: SOFT_BEAT_GAIN, ..beat },
                    (_, Some(hertz)) => Note { transpose: hertz / own_hertz, ..beat },
                    _ => return Err(bar_node.error(format!("`{name}` is not a note like F#3, nor `x`, `o` or `.`"))),
                });
            }
            steps += 1;
        }
    }
    if !(1..=MAX_NOTES).contains(&(notes.len() * layer.times)) {
        return Err(node.field_or_self("notes").error(format!("a layer must play from 1 to {MAX_NOTES} notes")));
    }

    let repeat_seconds = steps as f32 * layer.step;
    let in_repeat = |repeat: usize| {
        notes.iter().map(move |&note| Note { start: note.start + repeat as f32 * repeat_seconds, ..note })
    };
    Ok((0..layer.times).flat_map(in_repeat).collect())
}

/// The pitch of a named note, in equal temperament with A4 at 440 Hz.
fn hertz_of(name: &str) -> Option<f32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let (_, above_c) = b"CDEFGAB".iter().zip([0, 2, 4, 5, 7, 9, 11]).find(|&(&known, _)| known == letter)?;
    let octave = char::from(octave).to_digit(9)? as i32;
    let above_a4 = above_c + accidental - 9 + 12 * (octave - 4);
    Some(440.0 * (above_a4 as f32 / 12.0).exp2())
}
