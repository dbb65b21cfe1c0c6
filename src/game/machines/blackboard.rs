//! All that a machine knows. Perception writes it; the tree reads it.

use glam::Vec3;

use crate::engine::ai::Awareness;
use crate::engine::ecs::Handle;

/// A machine hunts on for this many seconds after it loses sight of its target, and then only searches.
const TRACKING_SECONDS: f32 = 1.0;
/// A machine is still off its guard for this many seconds after it begins to hunt.
const REACTION_SECONDS: f32 = 0.4;

/// What a machine's lamp and voice tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mood {
    /// It patrols.
    #[default]
    Calm,
    /// It has a place to search.
    Suspicious,
    /// It knows where a diver is.
    Hunting,
}

/// The last that a machine saw or felt of a diver.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub diver: Handle,
    /// The ground beneath them.
    pub footing: Vec3,
    pub chest: Vec3,
    pub velocity: Vec3,
    /// Seconds since then.
    pub age: f32,
}

/// One machine's knowledge.
#[derive(Clone, Debug, Default)]
pub struct Blackboard {
    pub(super) awareness: Awareness,
    pub(super) contact: Option<Contact>,
    /// Whether it saw that diver when it last looked.
    pub(super) in_sight: bool,
    pub(super) hunting_seconds: f32,
    /// A place that is worth searching.
    pub(super) clue: Option<Vec3>,
    /// Whether the search has yet to take that place up.
    pub(super) clue_is_new: bool,
    /// Where the running action is headed or aimed.
    pub(super) spot: Vec3,
    /// Whether the present leap can still hurt.
    pub(super) can_bite: bool,
}

impl Blackboard {
    /// What its lamp shows.
    pub fn mood(&self) -> Mood {
        match (self.quarry(), self.clue) {
            (Some(_), _) => Mood::Hunting,
            (None, Some(_)) => Mood::Suspicious,
            (None, None) => Mood::Calm,
        }
    }

    /// Whether a shot from cover would be an ambush.
    pub fn is_off_guard(&self) -> bool {
        self.hunting_seconds < REACTION_SECONDS
    }

    /// Gives it a place to search.
    pub fn tip_off(&mut self, place: Vec3) {
        // A stream of clues from one place, such as a burst of fire, must not keep restarting the search.
        if self.clue.is_none_or(|old| old.distance(place) > 2.0) {
            (self.clue, self.clue_is_new) = (Some(place), true);
        }
    }

    /// A blow tells it where the attacker stands.
    pub(in crate::game) fn struck_by(&mut self, diver: Handle, feet: Vec3) {
        self.awareness.startle();
        if !self.in_sight {
            self.contact =
                Some(Contact { diver, footing: feet, chest: feet + Vec3::Y, velocity: Vec3::ZERO, age: 0.0 });
            self.tip_off(feet);
        }
    }

    /// The diver that it is hunting.
    pub(super) fn quarry(&self) -> Option<Contact> {
        self.contact.filter(|contact| self.awareness.is_sure() && contact.age < TRACKING_SECONDS)
    }
}
