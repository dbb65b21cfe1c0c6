//! The sound bank: every recipe in `assets/sounds/`, checked, with the one-shots synthesised and packed.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::checked_recipe::CheckedRecipe;
use super::loop_source::LoopSource;
use super::packed_clip::PackedClip;
use super::recipe::FOLDER;
use super::synthesis;
use crate::engine::content::{Assets, ContentError};
use crate::engine::profile;
use crate::engine::random::mix_bits;

/// The names of the loops, one for each field of [`LoopLevels`](super::LoopLevels) and in that order.
pub const LOOP_NAMES: [&str; 7] =
    ["sea", "breathing", "school", "calm_music", "fight_music", "heartbeat", "aquarium_music"];
/// Indices into [`LOOP_NAMES`].
const SEA: usize = 0;
pub(super) const MUSIC: Range<usize> = 3..5;
pub(super) const AQUARIUM_MUSIC: usize = 6;

/// A loop named with this prefix and a level's name is that level's ambient bed.
pub const BED_PREFIX: &str = "bed_";
/// Bounds the memory of all sounds together: a second of a loop takes 0.35 MB in quad-snd.
const MAX_SAMPLE_SECONDS: f32 = 400.0;
/// Bounds the total length of all notes, which keeps synthesis to a few seconds.
const MAX_NOTE_SECONDS: f32 = 6_000.0;

/// Every sound, in little memory.
#[derive(Clone)]
pub struct SoundBank {
    pub one_shots: BTreeMap<String, OneShot>,
    /// Every variant of every one-shot.
    pub clips: Vec<PackedClip>,
    /// The loops, in the order of [`LOOP_NAMES`] and then of `beds`.
    pub loops: Vec<LoopSource>,
    /// The names of the levels that have an ambient bed of their own.
    pub beds: Vec<String>,
}

/// A sound that plays once.
#[derive(Clone, Debug)]
pub struct OneShot {
    /// The distance at which the sound has faded to nothing, in metres.
    pub range: f32,
    /// The indices of the sound's variants in [`SoundBank::clips`].
    pub variants: Range<usize>,
}

impl SoundBank {
    /// Checks every recipe, then renders the one-shots on all cores.
    pub fn synthesise(assets: &Assets) -> Result<Self, ContentError> {
        profile::scope!("synthesise sounds");
        let mut recipes = read_recipes(assets)?;
        let beds =
            Vec::from_iter(recipes.iter().filter_map(|(name, _)| Some(name.strip_prefix(BED_PREFIX)?.to_owned())));

        let mut loops = Vec::<LoopSource>::new();
        for (name, checked) in recipes.drain(..LOOP_NAMES.len() + beds.len()) {
            let sea = name.starts_with(BED_PREFIX).then(|| loops[SEA].clone());
            loops.push(LoopSource::new(checked, seed_of(name), sea));
        }

        let mut one_shots = BTreeMap::new();
        let mut first = 0;
        for (name, checked) in &recipes {
            one_shots.insert(
                name.to_string(),
                OneShot { range: checked.recipe.range, variants: first..first + checked.recipe.variants },
            );
            first += checked.recipe.variants;
        }

        let clips = recipes.par_iter().flat_map_iter(|(name, checked)| {
            let render = |variant| PackedClip::new(&synthesis::render(checked, variant, seed_of(name)));
            (0..checked.recipe.variants).map(render)
        });
        Ok(Self { one_shots, clips: clips.collect(), loops, beds })
    }

    /// Checks every recipe, and renders nothing.
    pub fn check(assets: &Assets) -> Result<(), ContentError> {
        read_recipes(assets).map(drop)
    }

    /// Whether there is a one-shot with this name. Loops do not count.
    pub fn contains(&self, name: &str) -> bool {
        self.one_shots.contains_key(name)
    }
}

/// Reads the loops and then the other recipes, and checks what no single file can: their total cost, and that the music fits together.
fn read_recipes(assets: &Assets) -> Result<Vec<(&str, CheckedRecipe)>, ContentError> {
    let beds = assets.names(FOLDER).filter(|name| name.starts_with(BED_PREFIX));
    let names = LOOP_NAMES.into_iter().chain(beds).chain(assets.names(FOLDER).filter(|name| !is_loop(name)));
    let mut recipes = Vec::new();
    let (mut sample_seconds, mut note_seconds) = (0.0, 0.0);
    let mut music_seconds = None;
    for name in names {
        let node = assets.node(&format!("{FOLDER}/{name}.ron"))?;
        let checked = CheckedRecipe::read(&node, is_loop(name))?;

        sample_seconds += checked.seconds() * checked.recipe.variants as f32;
        note_seconds += checked.note_seconds() * checked.recipe.variants as f32;
        if sample_seconds > MAX_SAMPLE_SECONDS {
            return Err(node.error(format!("with this one, the sounds last over {MAX_SAMPLE_SECONDS} seconds in all")));
        }
        if note_seconds > MAX_NOTE_SECONDS {
            return Err(node.error(format!("with this sound, the notes last over {MAX_NOTE_SECONDS} seconds in all")));
        }
        let is_music = LOOP_NAMES[MUSIC].contains(&name);
        if is_music && *music_seconds.get_or_insert(checked.seconds()) != checked.seconds() {
            return Err(node
                .field_or_self("loop_seconds")
                .error("both layers of music must be equally long, to stay in time"));
        }
        recipes.push((name, checked));
    }
    Ok(recipes)
}

/// Whether this index of [`SoundBank::loops`] is the sea or a level's bed, of which one is heard at a time.
pub(super) fn is_ambient(index: usize) -> bool {
    index == SEA || index >= LOOP_NAMES.len()
}

fn is_loop(name: &str) -> bool {
    LOOP_NAMES.contains(&name) || name.starts_with(BED_PREFIX)
}

/// A sound's random seed. Seeding by name keeps a sound the same when others are added.
fn seed_of(name: &str) -> u64 {
    name.bytes().fold(0, |seed, byte| mix_bits(seed ^ u64::from(byte)))
}
