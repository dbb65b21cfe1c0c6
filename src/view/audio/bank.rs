//! Every sound of the game, read from `assets/sounds/` and synthesised.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::clip::Clip;
use super::plan::Plan;
use super::synthesis;
use crate::engine::content::{Assets, Fault};
use crate::engine::profile;
use crate::engine::random::scramble;

/// The sounds that loop, one for each field of [`Ambience`](super::Ambience) and in that order.
pub const LOOP_NAMES: [&str; 6] = ["sea", "breathing", "school", "calm_music", "fight_music", "heartbeat"];

pub(super) const FOLDER: &str = "sounds";
/// A loop called this and a level's name plays in that level.
const BED_PREFIX: &str = "bed_";
/// Bounds the memory of all sounds together: a second of a one-shot takes 0.7 MB in quad-snd.
const MAX_SAMPLE_SECONDS: f32 = 400.0;
/// Bounds the time that synthesis takes, to a few seconds.
const MAX_NOTE_SECONDS: f32 = 6_000.0;

/// The samples of every sound.
#[derive(Clone, Debug)]
pub struct SoundBank {
    /// The one-shots, by name.
    pub sounds: BTreeMap<String, Sound>,
    /// Every variant of every one-shot.
    pub clips: Vec<Clip>,
    /// The loops, in the order of [`LOOP_NAMES`] and then of `beds`.
    pub loops: Vec<Clip>,
    /// The levels that have an ambient bed of their own.
    pub beds: Vec<String>,
}

/// A sound that plays once.
#[derive(Clone, Debug)]
pub struct Sound {
    /// Metres at which it has faded to nothing.
    pub range: f32,
    /// Where its variants are in [`SoundBank::clips`].
    pub variants: Range<usize>,
}

impl SoundBank {
    /// Checks every recipe, then renders them on all cores.
    pub fn synthesise(assets: &Assets) -> Result<Self, Fault> {
        profile::scope!("synthesise sounds");
        let plans = read_plans(assets)?;
        let beds = Vec::from_iter(plans.iter().filter_map(|(name, _)| Some(name.strip_prefix(BED_PREFIX)?.to_owned())));
        let loop_count = LOOP_NAMES.len() + beds.len();

        let mut sounds = BTreeMap::new();
        let mut first = 0;
        for (name, plan) in &plans[loop_count..] {
            sounds.insert(
                name.to_string(),
                Sound { range: plan.recipe.range, variants: first..first + plan.recipe.variants },
            );
            first += plan.recipe.variants;
        }

        // One job at a time, or a single thread would be dealt all of the long loops.
        let mut loops: Vec<Clip> = plans
            .par_iter()
            .with_max_len(1)
            .flat_map_iter(|(name, plan)| {
                (0..plan.recipe.variants).map(move |variant| synthesis::render(plan, variant, seed_of(name)))
            })
            .collect();
        let clips = loops.split_off(loop_count);
        Ok(Self { sounds, clips, loops, beds })
    }

    /// Checks every recipe, and renders nothing.
    pub fn check(assets: &Assets) -> Result<(), Fault> {
        read_plans(assets).map(drop)
    }

    /// Whether there is a one-shot with this name.
    pub fn contains(&self, name: &str) -> bool {
        self.sounds.contains_key(name)
    }
}

/// Reads the loops and then the other recipes, and checks what no single file can: their total cost, and that the music fits together.
fn read_plans(assets: &Assets) -> Result<Vec<(&str, Plan)>, Fault> {
    let beds = assets.names(FOLDER).filter(|name| name.starts_with(BED_PREFIX));
    let names = LOOP_NAMES.into_iter().chain(beds).chain(assets.names(FOLDER).filter(|name| !is_loop(name)));
    let mut plans = Vec::new();
    let (mut sample_seconds, mut note_seconds) = (0.0, 0.0);
    let mut music_seconds = None;
    for name in names {
        let node = assets.node(&format!("{FOLDER}/{name}.ron"))?;
        let plan = Plan::read(&node, is_loop(name))?;

        sample_seconds += plan.seconds() * plan.recipe.variants as f32;
        note_seconds += plan.note_seconds() * plan.recipe.variants as f32;
        if sample_seconds > MAX_SAMPLE_SECONDS {
            return Err(node.fault(format!("with this one, the sounds last over {MAX_SAMPLE_SECONDS} seconds in all")));
        }
        if note_seconds > MAX_NOTE_SECONDS {
            return Err(node.fault(format!("with this sound, the notes last over {MAX_NOTE_SECONDS} seconds in all")));
        }
        let is_music = matches!(name, "calm_music" | "fight_music");
        if is_music && *music_seconds.get_or_insert(plan.seconds()) != plan.seconds() {
            return Err(node.at("loop_seconds").fault("both layers of music must be equally long, to stay in time"));
        }
        plans.push((name, plan));
    }
    Ok(plans)
}

fn is_loop(name: &str) -> bool {
    LOOP_NAMES.contains(&name) || name.starts_with(BED_PREFIX)
}

/// Seeding by name keeps a sound the same when others are added.
fn seed_of(name: &str) -> u64 {
    name.bytes().fold(0, |seed, byte| scramble(seed ^ u64::from(byte)))
}
