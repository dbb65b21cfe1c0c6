//! The habits of a species, as its file gives them.

use nanoserde::DeRon;

use crate::engine::content::{Limit, Record};

/// How the fish of one school swim. The defaults suit a school of 0.4 m fish that serves as cover.
#[derive(Clone, Debug, DeRon)]
pub struct Rules {
    /// The farthest that a fish looks for neighbours, in metres.
    pub sight: f32,
    /// Sight shrinks until about this many fish are within it, so a denser school costs no more per fish.
    pub neighbours: f32,
    /// The room that a fish keeps from its own school, as a share of its sight.
    pub spacing: f32,
    /// The room that it keeps from fish of other schools, as a share of its sight.
    pub stranger_spacing: f32,
    /// How hard it leaves a neighbour that is too near, in m/s.
    pub separation: f32,
    /// How hard it leaves a fish of another school, in m/s.
    pub stranger_separation: f32,
    /// How much its neighbours' velocity counts, where its own wish counts 1.
    pub alignment: f32,
    /// How hard it makes for the middle of its neighbours, in m/s.
    pub cohesion: f32,
    /// How far it looks for fish to match, as a share of its sight. Alarm passes as far.
    #[nserde(default = 1.0)]
    pub alignment_reach: f32,
    /// How far it looks for fish to join, as a share of its sight.
    #[nserde(default = 1.0)]
    pub cohesion_reach: f32,
    /// How hard it returns to its station in the school's shape, in m/s for each metre.
    pub following: f32,
    /// How far the streams swing from side to side, as a share of the shape's radius.
    pub weave: f32,
    /// The slowest that it swims, in m/s.
    pub min_speed: f32,
    /// Its speed when the school mills, in m/s.
    pub cruise_speed: f32,
    /// Its speed when it bolts, in m/s. Keep it well above the leader's fastest.
    pub max_speed: f32,
    /// How fast a calm fish can turn, in radians a second. Full alarm makes it four times that.
    pub turn_rate: f32,
    /// The steepest climb or dive, in radians.
    pub max_pitch: f32,
    /// How far it leans into a turn, in radians for each m/s² of sideways acceleration.
    pub banking: f32,
    /// How far one beat of the tail carries it, in metres.
    pub stride: f32,
    /// The room that it keeps from solids, in metres.
    pub clearance: f32,
    /// Roughly how fast alarm travels through the school, in m/s.
    pub alarm_speed: f32,
    /// The distance over which alarm that is passed on falls to about a third, in metres.
    pub alarm_reach: f32,
    /// How long full alarm takes to fade, in seconds.
    pub alarm_seconds: f32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            sight: 2.0,
            neighbours: 18.0,
            spacing: 0.65,
            stranger_spacing: 1.0,
            separation: 0.5,
            stranger_separation: 0.8,
            alignment: 1.5,
            cohesion: 0.4,
            alignment_reach: 1.0,
            cohesion_reach: 1.0,
            following: 1.8,
            weave: 0.14,
            min_speed: 0.6,
            cruise_speed: 2.0,
            max_speed: 9.0,
            turn_rate: 4.0,
            max_pitch: 0.5,
            banking: 0.25,
            stride: 0.6,
            clearance: 0.25,
            alarm_speed: 10.0,
            alarm_reach: 16.0,
            alarm_seconds: 1.5,
        }
    }
}

impl Record for Rules {
    const LIMITS: &'static [Limit] = &[
        ("sight", 0.1..=10.0),
        ("neighbours", 1.0..=40.0),
        ("spacing", 0.05..=1.0),
        ("stranger_spacing", 0.05..=2.0),
        ("separation", 0.0..=10.0),
        ("stranger_separation", 0.0..=10.0),
        ("alignment", 0.0..=10.0),
        ("cohesion", 0.0..=10.0),
        ("alignment_reach", 0.2..=1.0),
        ("cohesion_reach", 0.2..=1.0),
        ("following", 0.0..=5.0),
        ("weave", 0.0..=0.5),
        ("min_speed", 0.05..=10.0),
        ("cruise_speed", 0.05..=20.0),
        ("max_speed", 0.1..=30.0),
        ("turn_rate", 0.1..=20.0),
        ("max_pitch", 0.1..=1.3),
        ("banking", 0.0..=2.0),
        ("stride", 0.05..=10.0),
        ("clearance", 0.05..=2.0),
        ("alarm_speed", 0.0..=100.0),
        ("alarm_reach", 0.1..=100.0),
        ("alarm_seconds", 0.1..=30.0),
    ];
}

/// One school of a new flock.
#[derive(Clone, Debug)]
pub struct SchoolPlan {
    /// How many fish it has.
    pub fish: usize,
    /// How they swim.
    pub rules: Rules,
}
