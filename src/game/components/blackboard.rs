//! The blackboards of a machine and of its squad. Perception writes them, and the behaviour tree reads them.

use glam::Vec3;

use crate::engine::ai::{Awareness, Memory, SquadId};
use crate::engine::ecs::Handle;
use crate::game::TICK_SECONDS;

/// A machine keeps hunting for this many seconds after losing sight of its target, and then falls back to searching.
const TRACKING_SECONDS: f32 = 1.0;
/// A machine forgets a diver after this many seconds. Until then it keeps hunting them unseen while it manoeuvres.
const MEMORY_SECONDS: f32 = 9.0;
/// A machine can still be ambushed for this many seconds after it begins to hunt.
const REACTION_SECONDS: f32 = 0.4;
/// A fact that is refreshed while true, such as hearing a lure, outlasts its last refresh by this many seconds.
const GRACE_SECONDS: f32 = 0.25;

/// A machine's alert level, which players read from its lamp and its sounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mood {
    /// The machine patrols.
    #[default]
    Calm,
    /// The machine has a place to search.
    Suspicious,
    /// The machine knows where a diver is.
    Hunting,
}

/// A diver's last known state, from sight, a hit or a scout's report.
#[derive(Clone, Copy, Debug)]
pub struct KnownDiver {
    pub diver: Handle,
    /// The ground beneath the diver.
    pub ground: Vec3,
    pub chest: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
}

/// Everything that one machine knows, and the scratch state of its running action.
#[derive(Clone, Debug, Default)]
pub struct Blackboard {
    pub squad: SquadId,
    pub awareness: Awareness,
    pub known_diver: Memory<KnownDiver>,
    /// Whether the machine saw a diver at its last sight check.
    pub in_sight: bool,
    /// Where the machine stood when its last manoeuvre began. `Peek` walks back there.
    pub manoeuvre_start: Vec3,
    pub hunting_seconds: f32,
    /// A place to search, such as the source of a noise.
    pub clue: Option<Vec3>,
    /// Whether `clue` has changed since the last `TakeClue` action.
    pub clue_is_new: bool,
    /// The position of a lure that the machine hears.
    pub lure: Memory<Vec3>,
    /// The bearing from its target at which a leaper should stand, in radians, when several surround one diver.
    pub attack_slot: Option<f32>,
    /// The point that the running action moves to or aims at.
    pub action_point: Vec3,
    /// The id of the school that the machine last went for, to suck it up, to hide in it or to net it.
    pub school: u32,
    /// The health that the machine had left when it last reached its cloak.
    pub health_when_cloaked: f32,
    /// Shots fired since the last manoeuvre began.
    pub shots_from_here: u8,
    /// Whether the machine is taking cover, flanking or holding a passage, and so expects not to see its target.
    pub is_manoeuvring: bool,
    /// Whether the current leap can still deal damage.
    pub can_bite: bool,
}

impl Blackboard {
    /// The machine's alert level.
    pub fn mood(&self) -> Mood {
        match (self.target(), self.clue) {
            (Some(_), _) => Mood::Hunting,
            (None, Some(_)) => Mood::Suspicious,
            (None, None) => Mood::Calm,
        }
    }

    /// Whether a shot from inside a school at this machine counts as an ambush.
    pub fn is_off_guard(&self) -> bool {
        self.hunting_seconds < REACTION_SECONDS
    }

    /// Gives the machine a place to search.
    pub fn add_clue(&mut self, place: Vec3) {
        // A stream of clues from one place, such as a burst of fire, must not keep restarting the search.
        if self.clue.is_none_or(|old| old.distance(place) > 2.0) {
            (self.clue, self.clue_is_new) = (Some(place), true);
        }
    }

    /// Alerts the machine to the diver who hit it, and to where they stand.
    pub fn note_hit(&mut self, diver: Handle, feet: Vec3, yaw: f32) {
        self.awareness.make_certain();
        if !self.in_sight {
            self.known_diver.learn(KnownDiver {
                diver,
                ground: feet,
                chest: feet + Vec3::Y,
                velocity: Vec3::ZERO,
                yaw,
            });
            self.add_clue(feet);
        }
    }

    /// The diver that the machine is hunting, if any.
    pub fn target(&self) -> Option<KnownDiver> {
        let tracked = self.known_diver.recall_within(TRACKING_SECONDS).filter(|_| self.awareness.is_certain());
        tracked.or(self.known_diver.recall().filter(|_| self.is_manoeuvring))
    }

    pub fn age_one_tick(&mut self) {
        self.known_diver.advance(TICK_SECONDS, MEMORY_SECONDS);
        self.lure.advance(TICK_SECONDS, GRACE_SECONDS);
    }
}

/// The blackboard shared by machines that spawned together. It works at any distance.
#[derive(Clone, Debug, Default)]
pub struct SquadBlackboard {
    /// The diver that the squad's scout last reported.
    pub report: Memory<KnownDiver>,
    /// The one member that is flanking, while the others hold the target's attention.
    pub flanker: Memory<Handle>,
    /// Any living member that is not a scout.
    pub fighter: Memory<Handle>,
}

impl SquadBlackboard {
    pub fn age_one_tick(&mut self) {
        self.report.advance(TICK_SECONDS, GRACE_SECONDS);
        self.flanker.advance(TICK_SECONDS, GRACE_SECONDS);
        self.fighter.advance(TICK_SECONDS, GRACE_SECONDS);
    }
}
