//! The shark: its tuning, its needs and what it knows.

use glam::Vec3;
use nanoserde::DeRon;

use super::blackboard::Mood;
use super::body::{Body, Frame};
use crate::engine::ai::ReasonerState;
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Handle;

/// The `Shark` component. Distances are in metres.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Shark {
    /// How long hunger takes to rise from none to full.
    pub hunger_seconds: f32,
    /// How long the shark can swim at top speed before it is exhausted.
    pub stamina_seconds: f32,
    /// The damage that raises fear from none to full.
    pub nerve: f32,
    /// How long fear takes to fade from full to none.
    pub fear_seconds: f32,
    /// How far away the shark smells a lure.
    pub smell: f32,
    /// A diver or a machine this near to a lure is prey.
    pub lure_radius: f32,
    /// The distance from the shark's centre to its jaws.
    pub snout: f32,
    /// How long the shark faces one spot with open jaws before lunging there.
    pub windup_seconds: f32,
    /// The distance from which the shark lunges.
    pub lunge_range: f32,
    /// In m/s.
    pub lunge_speed: f32,
    /// Damage of a bite to a diver.
    pub damage: f32,
    /// Damage of a bite to a machine.
    pub machine_damage: f32,
    /// With no lure about, the shark attacks a diver or a machine this near that is outside every school.
    #[nserde(default)]
    pub prowl_range: f32,
    /// How long after a lunge it next does so.
    #[nserde(default = "10.0")]
    pub prowl_seconds: f32,
}

impl FromRon for Shark {
    const LIMITS: &'static [FieldLimit] = &[
        ("hunger_seconds", 1.0..=3_600.0),
        ("stamina_seconds", 1.0..=3_600.0),
        ("nerve", 1.0..=60_000.0),
        ("fear_seconds", 0.1..=600.0),
        ("smell", 0.0..=300.0),
        ("lure_radius", 0.0..=30.0),
        ("snout", 0.0..=10.0),
        ("windup_seconds", 0.0..=10.0),
        ("lunge_range", 1.0..=30.0),
        ("lunge_speed", 1.0..=30.0),
        ("damage", 0.0..=10_000.0),
        ("machine_damage", 0.0..=10_000.0),
        ("prowl_range", 0.0..=300.0),
        ("prowl_seconds", 0.0..=3_600.0),
    ];
}

impl Shark {
    pub fn jaw_position(&self, body: &Body, frame: &Frame) -> Vec3 {
        body.eye(frame) + body.aim() * self.snout
    }
}

/// The diver or machine that the shark has picked out, at a lure or in the open.
#[derive(Clone, Copy, Debug)]
pub struct Prey {
    pub chest: Vec3,
    pub is_diver: bool,
}

/// Everything that one shark knows, and the scratch state of its running action.
#[derive(Clone, Debug, Default)]
pub struct SharkBlackboard {
    pub needs: SharkNeeds,
    /// Where the last hit on the shark came from.
    pub threat_position: Vec3,
    /// The nearest lure that the shark smells, and its position.
    pub lure: Option<(Handle, Vec3)>,
    pub prey: Option<Prey>,
    /// The time until the shark may next attack away from a lure.
    pub prowl_wait_seconds: f32,
    /// The point that the running action heads for; during a lunge, the direction.
    pub action_point: Vec3,
    /// The id of the school that the shark chases, or last chased.
    pub chased_school: u32,
    pub jaws: JawState,
    /// Whether the current attack is on a diver, which makes the shark an enemy for aim assist and bots.
    pub is_attacking_diver: bool,
}

impl SharkBlackboard {
    pub fn mood(&self) -> Mood {
        if self.is_attacking_diver {
            Mood::Hunting
        } else {
            Mood::Calm
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum JawState {
    #[default]
    Shut,
    /// The jaws close on the first body that they meet.
    Open,
    /// The jaws close in this tick, with or without a victim.
    Snapping,
}

/// The goal that utility scoring picks for a shark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    Flee,
    /// Go to a lure or to prey in the open, and bite whoever is there.
    Raid,
    /// Chase schools.
    Hunt,
    Rest,
    Cruise,
}

/// The inputs of a shark's utility AI, each from 0 to 1, and its current choice.
#[derive(Clone, Copy, Debug, Default)]
pub struct SharkNeeds {
    pub hunger: f32,
    pub fear: f32,
    pub fatigue: f32,
    pub choice: ReasonerState<5>,
}
