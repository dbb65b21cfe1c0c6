//! The flocking parameters of a species, as its content file gives them.

use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};

/// How the fish of one school swim. The defaults suit a school of 0.4 m fish that serves as cover.
#[derive(Clone, Debug, PartialEq, DeRon)]
pub struct FlockRules {
    /// The farthest that a fish looks for neighbours, in metres.
    pub sight: f32,
    /// Sight shrinks until about this many fish are within it, so a denser school costs no more per fish.
    pub neighbours: f32,
    /// The distance that a fish keeps from others of its school, as a share of its sight.
    pub spacing: f32,
    /// The distance that a fish keeps from fish of other schools, as a share of its sight.
    pub stranger_spacing: f32,
    /// The strength of separation from a neighbour that is too near, in m/s.
    pub separation: f32,
    /// The strength of separation from a fish of another school, in m/s.
    pub stranger_separation: f32,
    /// The weight of the neighbours' velocity, where the fish's own desired velocity weighs 1.
    pub alignment: f32,
    /// The strength of the pull towards the neighbours' centre, in m/s.
    pub cohesion: f32,
    /// The range of alignment, as a share of sight. Alarm spreads over the same range.
    #[nserde(default = 1.0)]
    pub alignment_reach: f32,
    /// The range of cohesion, as a share of sight.
    #[nserde(default = 1.0)]
    pub cohesion_reach: f32,
    /// How strongly a fish returns to its station in the formation, in m/s for each metre away.
    pub following: f32,
    /// How far the formation weaves from side to side, as a share of the shape's radius.
    pub weave: f32,
    /// The slowest that a fish swims, in m/s.
    pub min_speed: f32,
    /// A fish's speed when the school circles on the spot, in m/s.
    pub cruise_speed: f32,
    /// A fish's speed when it flees, in m/s. Keep it well above the leader's fastest.
    pub max_speed: f32,
    /// How fast a calm fish can turn, in radians a second. Full alarm makes it four times that.
    pub turn_rate: f32,
    /// The steepest climb or dive, in radians.
    pub max_pitch: f32,
    /// How far a fish rolls into a turn, in radians for each m/s² of sideways acceleration.
    pub banking: f32,
    /// How far one beat of the tail carries a fish, in metres.
    pub stride: f32,
    /// The distance that a fish keeps from solids, in metres.
    pub clearance: f32,
    /// Roughly how fast alarm travels through the school, in m/s.
    pub alarm_speed: f32,
    /// The distance over which alarm that is passed on falls to about a third, in metres.
    pub alarm_reach: f32,
    /// How long full alarm takes to fade, in seconds.
    pub alarm_seconds: f32,
}

impl Default for FlockRules {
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

impl FromRon for FlockRules {
    const LIMITS: &'static [FieldLimit] = &[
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

/// The size and rules of one school of a new flock.
#[derive(Clone, Debug)]
pub struct SchoolSpec {
    /// How many fish the school has.
    pub fish: usize,
    pub rules: FlockRules,
}
