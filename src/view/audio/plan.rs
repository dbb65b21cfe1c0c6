//! A recipe that is safe to synthesise, with its notes spelled out and its cost known.

use super::note::MAX_BUBBLE_SECONDS;
use super::recipe::{Layer, Recipe, Wave};
use super::score::{self, Note};
use crate::engine::content::{Fault, Node};

const MAX_LAYERS: usize = 24;
/// When the last note of a one-shot must have ended.
const MAX_ONE_SHOT_SECONDS: f32 = 8.0;

/// A checked recipe.
pub struct Plan {
    /// What the file says.
    pub recipe: Recipe,
    /// The notes of each layer.
    scores: Vec<Vec<Note>>,
}

/// A layer with its notes.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// The instrument.
    pub layer: &'a Layer,
    /// What it plays.
    pub score: &'a [Note],
}

impl Plan {
    /// Reads the recipe of a loop or of a one-shot, and checks what the limits on single numbers cannot.
    pub fn read(node: &Node, is_loop: bool) -> Result<Self, Fault> {
        let recipe: Recipe = node.read()?;
        if recipe.loop_seconds.is_some() != is_loop {
            return Err(node.at("loop_seconds").fault("the game's loops, and no other sounds, need `loop_seconds`"));
        }
        if is_loop && recipe.variants > 1 {
            return Err(node.at("variants").fault("a loop cannot have variants"));
        }
        if !(1..=MAX_LAYERS).contains(&recipe.layers.len()) {
            return Err(node.at("layers").fault(format!("a sound needs from 1 to {MAX_LAYERS} layers")));
        }
        let mut scores = Vec::new();
        for (layer, node) in recipe.layers.iter().zip(node.at("layers").items()) {
            let score = score::read(layer, node)?;
            Part { layer, score: &score }.check(node, is_loop)?;
            scores.push(score);
        }
        Ok(Self { recipe, scores })
    }

    /// Each layer with its notes.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.recipe.layers.iter().zip(&self.scores).map(|(layer, score)| Part { layer, score })
    }

    /// Seconds of samples in one rendering, before a one-shot's quiet end is trimmed.
    pub fn seconds(&self) -> f32 {
        self.recipe.loop_seconds.unwrap_or_else(|| self.parts().map(Part::end).fold(0.0, f32::max) + self.recipe.echo)
    }

    /// Seconds of single notes and bubbles in one rendering: a measure of the work to make it.
    pub fn note_seconds(&self) -> f32 {
        let at_once = |layer: &Layer| match layer.wave {
            Wave::Bubbles => 1.0 + layer.density * MAX_BUBBLE_SECONDS,
            _ => 1.0,
        };
        self.parts().map(|Part { layer, score }| score.len() as f32 * layer.seconds * at_once(layer)).sum()
    }
}

impl Part<'_> {
    fn check(self, node: &Node, is_loop: bool) -> Result<(), Fault> {
        let layer = self.layer;
        if layer.hertz.is_empty() {
            Err(node.at("hertz").fault("`hertz` needs at least one value"))
        } else if layer.attack >= layer.seconds {
            Err(node.at("attack").fault("`attack` must be shorter than `seconds`"))
        } else if layer.flutter.is_empty() && layer.tremolo + layer.vibrato > 0.0 {
            Err(node.fault("`tremolo` and `vibrato` need a rate in `flutter`"))
        } else if !is_loop && self.end() > MAX_ONE_SHOT_SECONDS {
            Err(node.fault(format!("a sound that does not loop must end within {MAX_ONE_SHOT_SECONDS} seconds")))
        } else {
            Ok(())
        }
    }

    fn end(self) -> f32 {
        self.score.iter().map(|note| note.start + self.layer.seconds).fold(0.0, f32::max)
    }
}
