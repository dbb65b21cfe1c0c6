//! Exports a flock's state and constants for the compute shaders that step fish on a GPU. The CPU still updates each
//! school's formation.

use glam::Vec4;

use super::environment::THREAT_MARGIN;
use super::school::SchoolParams;
use super::{boids, clamp_step, formation, obstacles, steering, Fish, Flock, FlockEnvironment, FlockRules};

/// The constants of the rules that are the same for every species, by their names in the shaders.
pub const SHADER_CONSTANTS: [(&str, f32); 17] = [
    ("SOFTENING", boids::SOFTENING),
    ("ALARM_WEIGHT_GAIN", boids::ALARM_WEIGHT_GAIN),
    ("THREAT_MARGIN", THREAT_MARGIN),
    ("THREAT_CLEARANCE", steering::THREAT_CLEARANCE),
    ("RESPONSE_SECONDS", steering::RESPONSE_SECONDS),
    ("ALARMED_AGILITY", steering::ALARMED_AGILITY),
    ("SIGHTS_PER_RISE", steering::SIGHTS_PER_RISE),
    ("SLACK", steering::SLACK),
    ("FORESIGHT_SECONDS", steering::FORESIGHT_SECONDS),
    ("MAX_BANK", steering::MAX_BANK),
    ("MAX_STROKE_HERTZ", steering::MAX_STROKE_HERTZ),
    ("SKIN", obstacles::SKIN),
    ("MAX_FREE_DISTANCE", obstacles::MAX_FREE_DISTANCE),
    ("DISTANCE_SAFETY_FACTOR", obstacles::DISTANCE_SAFETY_FACTOR),
    ("WEAVE_HERTZ", formation::WEAVE_HERTZ),
    ("WEAVE_LENGTH", formation::WEAVE_LENGTH),
    ("BEND_RATE", formation::BEND_RATE),
];

/// One fish as three `vec4`s: position and alarm; velocity and bank; tail phase, variation, lap and free distance.
pub type PackedFish = [f32; 12];

impl Fish {
    /// The part of a packed fish that is drawn.
    pub fn unpack([x, y, z, alarm, vx, vy, vz, bank, tail_phase, variation, ..]: PackedFish) -> Self {
        Self { position: [x, y, z].into(), velocity: [vx, vy, vz].into(), bank, alarm, tail_phase, variation }
    }
}

impl Flock {
    /// The fish of one school, packed for the GPU.
    pub fn packed(&self, school: usize) -> impl ExactSizeIterator<Item = PackedFish> + '_ {
        self.fish[school].iter().map(|fish| {
            let [x, y, z, vx, vy, vz, alarm, bank, tail_phase, variation, lap, free_distance] = fish.to_row();
            [x, y, z, alarm, vx, vy, vz, bank, tail_phase, variation, lap, free_distance]
        })
    }

    /// Advances the schools' formations as a step would, without moving fish. Returns the step's length, or `None` if
    /// it is too short.
    pub fn follow_guides(&mut self, seconds: f32, environment: &FlockEnvironment) -> Option<f32> {
        let seconds = clamp_step(seconds)?;
        for (index, sorted) in self.schools.iter_mut().enumerate() {
            sorted.params.follow(environment.guides.get(index), environment, seconds);
        }
        Some(seconds)
    }

    /// For each joint of a school's spine: its position and distance behind the leader, its velocity, and its direction.
    pub fn joints(&self, school: usize) -> [[Vec4; 3]; 4] {
        self.schools[school].params.formation.joints()
    }

    /// A school's other per-step values, by their names in the shaders. The names and their order never change.
    pub fn uniforms(&self, school: usize) -> impl Iterator<Item = (&'static str, f32)> {
        let SchoolParams { rules, formation, weights, alarm_passed, max_slope, .. } = &self.schools[school].params;
        let FlockRules {
            stranger_spacing,
            stranger_separation,
            alignment,
            following,
            min_speed,
            cruise_speed,
            max_speed,
            ..
        } = *rules;
        let own = [
            ("stranger_spacing", stranger_spacing),
            ("stranger_separation", stranger_separation),
            ("alignment", alignment),
            ("following", following),
            ("min_speed", min_speed),
            ("cruise_speed", cruise_speed),
            ("max_speed", max_speed),
            ("turn_rate", rules.turn_rate),
            ("steepest", libm::sinf(rules.max_pitch)),
            ("max_slope", *max_slope),
            ("banking", rules.banking),
            ("stride", rules.stride),
            ("clearance", rules.clearance),
            ("alarm_speed", rules.alarm_speed),
            ("alarm_seconds", rules.alarm_seconds),
            ("alarm_passed", *alarm_passed),
        ];
        own.into_iter().chain(weights.uniforms()).chain(formation.uniforms())
    }
}
