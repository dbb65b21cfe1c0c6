//! All that a machine knows, and all that its squad shares. Perception writes them; the tree reads them.

use glam::Vec3;

use crate::engine::ai::{Awareness, Memory, SquadId};
use crate::engine::ecs::Handle;
use crate::game::TICK_SECONDS;

/// A machine hunts on for this many seconds after it loses sight of its target, and then only searches.
const TRACKING_SECONDS: f32 = 1.0;
/// The same, for one that has broken off sight by its own choice. After this a contact is forgotten.
const MANOEUVRE_SECONDS: f32 = 9.0;
/// A machine is still off its guard for this many seconds after it begins to hunt.
const REACTION_SECONDS: f32 = 0.4;
/// What is renewed for as long as it is true counts for this many seconds more.
const LAPSE_SECONDS: f32 = 0.25;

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

/// The last that a machine saw, felt or was told of a diver.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub diver: Handle,
    /// The ground beneath them.
    pub footing: Vec3,
    pub chest: Vec3,
    pub velocity: Vec3,
    /// Where they faced.
    pub yaw: f32,
}

/// One machine's knowledge.
#[derive(Clone, Debug, Default)]
pub struct Blackboard {
    pub(super) squad: SquadId,
    pub(super) awareness: Awareness,
    pub(super) contact: Memory<Contact>,
    /// Whether it saw that diver when it last looked.
    pub(super) in_sight: bool,
    /// Where it set out from on its last manoeuvre.
    pub(super) vantage: Vec3,
    pub(super) hunting_seconds: f32,
    /// A place that is worth searching.
    pub(super) clue: Option<Vec3>,
    /// Whether the search has yet to take that place up.
    pub(super) clue_is_new: bool,
    /// A lure that it hears.
    pub(super) lure: Memory<Vec3>,
    /// Its bearing from its quarry in a ring of several.
    pub(super) post: Option<f32>,
    /// Where the running action is headed or aimed.
    pub(super) spot: Vec3,
    /// The id of the school that it inhales.
    pub(super) school: u32,
    /// Shots since it last sought a new position.
    pub(super) shots_from_here: u8,
    /// Whether it is taking cover, flanking or holding a passage, and so expects not to see its quarry.
    pub(super) is_manoeuvring: bool,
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

    /// A blow tells it where the diver who dealt it stands.
    pub(in crate::game) fn struck_by(&mut self, diver: Handle, feet: Vec3, yaw: f32) {
        self.awareness.startle();
        if !self.in_sight {
            self.contact.learn(Contact { diver, footing: feet, chest: feet + Vec3::Y, velocity: Vec3::ZERO, yaw });
            self.tip_off(feet);
        }
    }

    /// The diver that it is hunting.
    pub(super) fn quarry(&self) -> Option<Contact> {
        let tracked = self.contact.within(TRACKING_SECONDS).filter(|_| self.awareness.is_sure());
        tracked.or(self.contact.recall().filter(|_| self.is_manoeuvring))
    }

    pub(super) fn age_one_tick(&mut self) {
        self.contact.fade(TICK_SECONDS, MANOEUVRE_SECONDS);
        self.lure.fade(TICK_SECONDS, LAPSE_SECONDS);
    }
}

/// What the machines that came in together share, at any distance.
#[derive(Clone, Debug, Default)]
pub struct SquadBoard {
    /// What its scout has called out.
    pub(super) report: Memory<Contact>,
    /// The one member that is going round, while the others hold their quarry's eye.
    pub(super) flanker: Memory<Handle>,
    /// Any member that is no scout.
    pub(super) fighter: Memory<Handle>,
}

impl SquadBoard {
    pub(super) fn age_one_tick(&mut self) {
        self.report.fade(TICK_SECONDS, LAPSE_SECONDS);
        self.flanker.fade(TICK_SECONDS, LAPSE_SECONDS);
        self.fighter.fade(TICK_SECONDS, LAPSE_SECONDS);
    }
}
