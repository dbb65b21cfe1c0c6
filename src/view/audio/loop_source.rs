//! A loop as the bank keeps it: a recipe, which is rendered when the loop is needed.

use std::f32::consts::{FRAC_PI_2, SQRT_2};
use std::sync::Arc;

use super::checked_recipe::CheckedRecipe;
use super::clip::{frames_in, Clip, Stereo};
use super::synthesis;

/// The gain of the sea in a level's ambient bed.
const SEA_UNDER_BED: f32 = 0.55;
/// Where the sea is cut to a bed's length, its end fades into its beginning over this many seconds.
const SEAM_SECONDS: f32 = 2.0;

#[derive(Clone)]
pub struct LoopSource {
    recipe: Arc<CheckedRecipe>,
    seed: u64,
    /// Present in an ambient bed. The two always share a volume, and as one loop they take half the memory.
    sea: Option<Box<LoopSource>>,
}

impl LoopSource {
    pub(super) fn new(recipe: CheckedRecipe, seed: u64, sea: Option<LoopSource>) -> Self {
        Self { recipe: Arc::new(recipe), seed, sea: sea.map(Box::new) }
    }

    /// No sample is larger than this.
    pub fn peak(&self) -> f32 {
        self.recipe.recipe.peak + self.sea.as_ref().map_or(0.0, |sea| sea.peak() * SEA_UNDER_BED * SQRT_2)
    }

    pub fn render(&self) -> Clip {
        let mut clip = synthesis::render(&self.recipe, 0, self.seed);
        if let Some(sea) = self.sea.as_ref().map(|sea| sea.render().frames) {
            // A short bed is repeated, or it would make the sea as short.
            let repeats = (sea.len() as f32 / clip.frames.len() as f32).round() as usize;
            if repeats > 1 {
                clip.frames = clip.frames.repeat(repeats);
            }
            add_sea(&mut clip.frames, &sea);
        }
        clip
    }
}

/// Adds the `sea` loop to a loop of another length, with a constant-power cross-fade where the sum wraps.
fn add_sea(frames: &mut [Stereo], sea: &[Stereo]) {
    let length = frames.len();
    let seam = if length.is_multiple_of(sea.len()) { 0 } else { frames_in(SEAM_SECONDS).min(length) };
    for (index, frame) in frames.iter_mut().enumerate() {
        let (rising, falling) =
            if index < seam { (FRAC_PI_2 * index as f32 / seam as f32).sin_cos() } else { (1.0, 0.0) };
        let (beginning, end) = (sea[index % sea.len()], sea[(length + index) % sea.len()]);
        *frame = [0, 1].map(|ear| frame[ear] + SEA_UNDER_BED * (rising * beginning[ear] + falling * end[ear]));
    }
}
