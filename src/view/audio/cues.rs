//! Visual sound cues: remembers recent sounds that carry information, so that the HUD can show them. Works without a
//! sound device.

use std::collections::BTreeMap;

use glam::Vec3;

use super::recipe::{SoundCue, SoundRecipe, FOLDER};
use crate::engine::content::{Assets, ContentError};

/// How long a sound's cue stays on the screen.
const SHOWN_SECONDS: f32 = 1.4;
/// Beyond this share of its range a sound is too faint to be heard in a match, so showing it would be an unfair
/// advantage.
const AUDIBLE_SHARE: f32 = 0.75;
/// A new sound replaces an earlier one that has the same cue and lies within this distance.
const MERGE_METRES: f32 = 3.0;
const MAX_HEARD: usize = 32;

/// A recent sound that has a cue.
#[derive(Clone, Copy, Debug)]
pub struct HeardSound {
    pub cue: SoundCue,
    /// The sound's source, in world space.
    pub position: Vec3,
    /// Falls from 1, when the sound starts, to 0, when its cue disappears.
    pub freshness: f32,
}

/// Knows which sounds have a cue, and tracks those that were heard recently.
#[derive(Clone, Default)]
pub struct SoundCueTracker {
    /// The cue and the range in metres, by the sound's name.
    cues_by_sound: BTreeMap<String, (SoundCue, f32)>,
    heard: Vec<HeardSound>,
}

impl SoundCueTracker {
    /// Reads each sound's cue and range from its recipe.
    pub fn read(assets: &Assets) -> Result<Self, ContentError> {
        let mut cues_by_sound = BTreeMap::new();
        for (name, node) in assets.nodes(FOLDER)? {
            let SoundRecipe { cue, range, .. } = node.read()?;
            cues_by_sound.extend(cue.map(|cue| (name, (cue, range))));
        }
        Ok(Self { cues_by_sound, heard: Vec::with_capacity(MAX_HEARD) })
    }

    /// Records a sound at `position`, if it has a cue and is audible at `listener`.
    pub fn hear(&mut self, name: &str, position: Vec3, listener: Vec3) {
        let carries = |&&(_, range): &&(SoundCue, f32)| position.distance(listener) < range * AUDIBLE_SHARE;
        let Some(&(cue, _)) = self.cues_by_sound.get(name).filter(carries) else { return };
        self.heard.retain(|old| old.cue != cue || old.position.distance(position) > MERGE_METRES);
        if self.heard.len() == MAX_HEARD {
            self.heard.remove(0);
        }
        self.heard.push(HeardSound { cue, position, freshness: 1.0 });
    }

    /// Ages the recent sounds, and forgets those that have expired.
    pub fn advance(&mut self, seconds: f32) {
        self.heard.iter_mut().for_each(|heard| heard.freshness -= seconds / SHOWN_SECONDS);
        self.heard.retain(|heard| heard.freshness > 0.0);
    }

    /// The recent sounds, oldest first.
    pub fn heard(&self) -> &[HeardSound] {
        &self.heard
    }
}
