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

const FOLDER: &str = "sounds";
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
    /// The loops, in the order of [`LOOP_NAMES`].
    pub loops: Vec<Clip>,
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

        let mut sounds = BTreeMap::new();
        let mut first = 0;
        for (name, plan) in &plans[LOOP_NAMES.len()..] {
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
        let clips = loops.split_off(LOOP_NAMES.len());
        Ok(Self { sounds, clips, loops })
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
    let names = LOOP_NAMES.into_iter().chain(assets.names(FOLDER).filter(|name| !LOOP_NAMES.contains(name)));
    let mut plans = Vec::new();
    let (mut sample_seconds, mut note_seconds) = (0.0, 0.0);
    let mut music_seconds = None;
    for name in names {
        let node = assets.node(&format!("{FOLDER}/{name}.ron"))?;
        let plan = Plan::read(&node, LOOP_NAMES.contains(&name))?;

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

/// Seeding by name keeps a sound the same when others are added.
fn seed_of(name: &str) -> u64 {
    name.bytes().fold(0, |seed, byte| scramble(seed ^ u64::from(byte)))
}
