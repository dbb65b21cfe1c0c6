//! The sounds that tell a player something, kept for a moment so that they can be shown. It needs no device.

use std::collections::BTreeMap;

use glam::Vec3;
use nanoserde::DeRon;

use super::bank::FOLDER;
use super::recipe::Recipe;
use crate::engine::content::{Assets, Fault};

/// How long a sound stays on the screen.
const SHOWN_SECONDS: f32 = 1.4;
/// Beyond this share of its range a sound is too faint to be heard in a match, so showing it would give too much away.
const AUDIBLE_SHARE: f32 = 0.75;
/// A sound this near to one of its kind, in metres, renews that one.
const SAME_PLACE: f32 = 3.0;
const MAX_HEARD: usize = 32;

/// What a sound means, from the least urgent to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, DeRon)]
#[allow(missing_docs, reason = "each is named as the player reads it")]
pub enum Cue {
    Lure,
    Fish,
    Steps,
    Searching,
    Shots,
    Suction,
    Blast,
    Alarm,
    Attack,
}

/// A sound that was heard just now.
#[derive(Clone, Copy, Debug)]
pub struct Heard {
    /// What it means.
    pub cue: Cue,
    /// Where it came from.
    pub position: Vec3,
    /// From 1 when it sounded to 0.
    pub freshness: f32,
}

/// Which sounds have a cue, and those that have lately been heard.
#[derive(Clone, Default)]
pub struct Cues {
    /// With the range of each.
    known: BTreeMap<String, (Cue, f32)>,
    heard: Vec<Heard>,
}

impl Cues {
    /// From the recipes.
    pub fn read(assets: &Assets) -> Result<Self, Fault> {
        let mut known = BTreeMap::new();
        for (name, node) in assets.nodes(FOLDER)? {
            let Recipe { cue, range, .. } = node.read()?;
            known.extend(cue.map(|cue| (name, (cue, range))));
        }
        Ok(Self { known, heard: Vec::with_capacity(MAX_HEARD) })
    }

    /// Notes a sound at `position`, if it has a cue and carries as far as `ears`.
    pub fn hear(&mut self, name: &str, position: Vec3, ears: Vec3) {
        let carries = |&&(_, range): &&(Cue, f32)| position.distance(ears) < range * AUDIBLE_SHARE;
        let Some(&(cue, _)) = self.known.get(name).filter(carries) else { return };
        self.heard.retain(|old| old.cue != cue || old.position.distance(position) > SAME_PLACE);
        if self.heard.len() == MAX_HEARD {
            self.heard.remove(0);
        }
        self.heard.push(Heard { cue, position, freshness: 1.0 });
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.heard.iter_mut().for_each(|heard| heard.freshness -= seconds / SHOWN_SECONDS);
        self.heard.retain(|heard| heard.freshness > 0.0);
    }

    /// Oldest first.
    pub fn heard(&self) -> &[Heard] {
        &self.heard
    }
}
