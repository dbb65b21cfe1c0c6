//! A recipe that is safe to synthesise, with its notation parsed and its cost known.

use super::notation::{self, Note};
use super::note::MAX_BUBBLE_SECONDS;
use super::recipe::{SoundLayer, SoundRecipe, Waveform};
use crate::engine::content::{ContentError, RonNode};

const MAX_LAYERS: usize = 24;
/// The time by which the last note of a one-shot must have ended.
const MAX_ONE_SHOT_SECONDS: f32 = 8.0;

/// A recipe that has passed every check on a single file, with the notes of its layers.
pub struct CheckedRecipe {
    pub recipe: SoundRecipe,
    layer_notes: Vec<Vec<Note>>,
}

/// A layer with the notes that it plays.
#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub layer: &'a SoundLayer,
    pub notes: &'a [Note],
}

impl CheckedRecipe {
    /// Reads the recipe of a loop or of a one-shot, and makes the checks that the ranges of single fields cannot.
    pub fn read(node: &RonNode, is_loop: bool) -> Result<Self, ContentError> {
        let recipe: SoundRecipe = node.read()?;
        if recipe.loop_seconds.is_some() != is_loop {
            return Err(node
                .field_or_self("loop_seconds")
                .error("the game's loops, and no other sounds, need `loop_seconds`"));
        }
        if is_loop && recipe.variants > 1 {
            return Err(node.field_or_self("variants").error("a loop cannot have variants"));
        }
        if !(1..=MAX_LAYERS).contains(&recipe.layers.len()) {
            return Err(node.field_or_self("layers").error(format!("a sound needs from 1 to {MAX_LAYERS} layers")));
        }
        let mut layer_notes = Vec::new();
        for (layer, node) in recipe.layers.iter().zip(node.field_or_self("layers").items()) {
            let notes = notation::read(layer, node)?;
            Track { layer, notes: &notes }.check(node, is_loop)?;
            layer_notes.push(notes);
        }
        Ok(Self { recipe, layer_notes })
    }

    pub fn tracks(&self) -> impl Iterator<Item = Track<'_>> {
        self.recipe.layers.iter().zip(&self.layer_notes).map(|(layer, notes)| Track { layer, notes })
    }

    /// The length of one variant in seconds, before a one-shot's quiet tail is trimmed.
    pub fn seconds(&self) -> f32 {
        self.recipe.loop_seconds.unwrap_or_else(|| self.tracks().map(Track::end).fold(0.0, f32::max) + self.recipe.echo)
    }

    /// The summed length of all notes and bubbles in one variant: a measure of the work to synthesise it.
    pub fn note_seconds(&self) -> f32 {
        let at_once = |layer: &SoundLayer| match layer.wave {
            Waveform::Bubbles => 1.0 + layer.density * MAX_BUBBLE_SECONDS,
            _ => 1.0,
        };
        self.tracks().map(|Track { layer, notes }| notes.len() as f32 * layer.seconds * at_once(layer)).sum()
    }
}

impl Track<'_> {
    fn check(self, node: &RonNode, is_loop: bool) -> Result<(), ContentError> {
        let layer = self.layer;
        if layer.hertz.is_empty() {
            Err(node.field_or_self("hertz").error("`hertz` needs at least one value"))
        } else if layer.attack >= layer.seconds {
            Err(node.field_or_self("attack").error("`attack` must be shorter than `seconds`"))
        } else if layer.flutter.is_empty() && layer.tremolo + layer.vibrato > 0.0 {
            Err(node.error("`tremolo` and `vibrato` need a rate in `flutter`"))
        } else if !is_loop && self.end() > MAX_ONE_SHOT_SECONDS {
            Err(node.error(format!("a sound that does not loop must end within {MAX_ONE_SHOT_SECONDS} seconds")))
        } else {
            Ok(())
        }
    }

    fn end(self) -> f32 {
        self.notes.iter().map(|note| note.start + self.layer.seconds).fold(0.0, f32::max)
    }
}
