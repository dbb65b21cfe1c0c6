//! Marks: a player points a foe, a pickup or a place out to their mates. The server keeps them outside the match's
//! state, which they cannot change.

use glam::Vec3;

use crate::game::components::{Combatant, PlayerId};
use crate::game::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkKind {
    #[default]
    Place,
    Foe,
    /// A pickup, a crate or the strongbox.
    Pickup,
}

/// A player has one mark at most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    pub by: PlayerId,
    /// When it was made.
    pub tick: u32,
    pub kind: MarkKind,
    /// What was marked; the default for a place.
    pub subject: Combatant,
    /// The id of the marked entity, for as long as the mark follows it.
    pub body: Option<u32>,
    /// The place, or the entity's feet as its marker last saw them.
    pub at: Vec3,
}

impl Mark {
    pub const LIFETIME_TICKS: u32 = 8 * TICKS_PER_SECOND;
}

/// What a player wants to mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MarkAim {
    /// An entity's id. Unless the server finds that the player knows of it, the place `at` is marked instead.
    pub target: Option<u32>,
    pub at: Vec3,
}
