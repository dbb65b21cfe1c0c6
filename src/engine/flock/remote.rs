//! What another processor needs in order to step the fish itself. The schools' shapes are still followed here.

use glam::Vec4;

use super::school::School;
use super::{senses, solids, stations, steering, usable_seconds, Fish, Flock, Rules, Surroundings};

/// The numbers in the rules that no species changes.
pub const FIXED_NUMBERS: [(&str, f32); 17] = [
    ("SOFTENING", senses::SOFTENING),
    ("HEARING", senses::HEARING),
    ("THREAT_MARGIN", steering::THREAT_MARGIN),
    ("THREAT_BERTH", steering::THREAT_BERTH),
    ("RESPONSE_SECONDS", steering::RESPONSE_SECONDS),
    ("ALARMED_AGILITY", steering::ALARMED_AGILITY),
    ("SIGHTS_PER_RISE", steering::SIGHTS_PER_RISE),
    ("SLACK", steering::SLACK),
    ("FORESIGHT_SECONDS", steering::FORESIGHT_SECONDS),
    ("MAX_BANK", steering::MAX_BANK),
    ("MAX_STROKE_HERTZ", steering::MAX_STROKE_HERTZ),
    ("SKIN", solids::SKIN),
    ("MOST_ROOM", solids::MOST_ROOM),
    ("TRUST", solids::TRUST),
    ("WEAVE_HERTZ", stations::WEAVE_HERTZ),
    ("WEAVE_LENGTH", stations::WEAVE_LENGTH),
    ("BEND_RATE", stations::BEND_RATE),
];

/// All the state of one fish, as three vectors: position and alarm; velocity and bank; stroke, variety, lap and room.
pub type PackedFish = [f32; 12];

impl Fish {
    /// The part of that which shows.
    pub fn unpack([x, y, z, alarm, vx, vy, vz, bank, stroke, variety, ..]: PackedFish) -> Self {
        Self { position: [x, y, z].into(), velocity: [vx, vy, vz].into(), bank, alarm, stroke, variety }
    }
}

impl Flock {
    /// The fish of one school.
    pub fn packed(&self, school: usize) -> impl ExactSizeIterator<Item = PackedFish> + '_ {
        self.fish[school].iter().map(|fish| {
            let [x, y, z, vx, vy, vz, alarm, bank, stroke, variety, lap, room] = fish.to_row();
            [x, y, z, alarm, vx, vy, vz, bank, stroke, variety, lap, room]
        })
    }

    /// Moves the schools' tracks on as a step would, and leaves their fish. Gives that step's length, if it has one.
    pub fn follow(&mut self, seconds: f32, surroundings: &Surroundings) -> Option<f32> {
        let seconds = usable_seconds(seconds)?;
        for (index, sorted) in self.schools.iter_mut().enumerate() {
            sorted.school.follow(surroundings.guides.get(index), surroundings, seconds);
        }
        Some(seconds)
    }

    /// For each joint of a school's spine: its position and distance behind the leader, its velocity, and its direction.
    pub fn joints(&self, school: usize) -> [[Vec4; 3]; 4] {
        self.schools[school].school.tracks.joints()
    }

    /// The rest of what a school's fish have in common in this step. The names and their order never change.
    pub fn numbers(&self, school: usize) -> impl Iterator<Item = (&'static str, f32)> {
        let School { rules, tracks, manners, alarm_passed, max_slope, .. } = &self.schools[school].school;
        let Rules {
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
        own.into_iter().chain(manners.numbers()).chain(tracks.numbers())
    }
}
