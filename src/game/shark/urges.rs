//! What a shark wants: hunger, fear and rest, weighed by utility.

use super::Shark;
use crate::engine::ai::{Choice, Consideration, Curve, Pick, Reasoner};
use crate::game::inspect::Dossier;
use crate::game::TICK_SECONDS;

/// Up to this share of its top speed it rests; above it, it tires.
const EASY_PACE: f32 = 0.3;
/// The share of its hunger that a mouthful of fish stills.
const MOUTHFUL: f32 = 0.3;

/// What it has set itself to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    Flee,
    /// Go to a lure, and bite whoever is there.
    Raid,
    /// Chase schools.
    Hunt,
    Rest,
    Cruise,
}

/// Each is from 0 to 1.
#[derive(Clone, Copy, Debug)]
enum Feeling {
    Hunger,
    Fear,
    Fatigue,
    SmellsLure,
    SeesFish,
}

const REASONER: Reasoner<Drive, Feeling, 5> = Reasoner {
    considerations: [
        Consideration { action: Drive::Flee, weight: 2.0, appraisals: &[(Feeling::Fear, Curve::Smooth(0.2, 0.9))] },
        // A lure is a diver's tool, so it must work on a shark that is fed or tired too.
        Consideration {
            action: Drive::Raid,
            weight: 1.3,
            appraisals: &[(Feeling::SmellsLure, Curve::AS_IS), (Feeling::Fear, Curve::Linear(0.9, 0.2))],
        },
        Consideration {
            action: Drive::Hunt,
            weight: 0.6,
            appraisals: &[
                (Feeling::SeesFish, Curve::AS_IS),
                (Feeling::Hunger, Curve::Root(0.3, 1.0)),
                (Feeling::Fatigue, Curve::Linear(1.0, 0.6)),
            ],
        },
        Consideration { action: Drive::Rest, weight: 0.6, appraisals: &[(Feeling::Fatigue, Curve::Root(0.1, 1.0))] },
        Consideration { action: Drive::Cruise, weight: 0.35, appraisals: &[] },
    ],
    pick: Pick::Highest,
    loyalty: 0.4,
    patience_seconds: 4.0,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Urges {
    hunger: f32,
    fear: f32,
    fatigue: f32,
    choice: Choice<5>,
}

impl Urges {
    /// Lives through one tick at this share of its top speed, and gives what it now wants.
    pub fn weigh(&mut self, shark: &Shark, pace: f32, smells_lure: bool, sees_fish: bool) -> Drive {
        let drift = |urge: f32, rate: f32| (urge + rate * TICK_SECONDS).clamp(0.0, 1.0);
        self.hunger = drift(self.hunger, 1.0 / shark.hunger_seconds);
        self.fear = drift(self.fear, -1.0 / shark.fear_seconds);
        self.fatigue = drift(self.fatigue, (pace - EASY_PACE) / (1.0 - EASY_PACE) / shark.stamina_seconds);
        let drive = REASONER.choose(&mut self.choice, TICK_SECONDS, |feeling| match feeling {
            Feeling::Hunger => self.hunger,
            Feeling::Fear => self.fear,
            Feeling::Fatigue => self.fatigue,
            Feeling::SmellsLure => smells_lure.into(),
            Feeling::SeesFish => sees_fish.into(),
        });
        drive.unwrap_or(Drive::Cruise)
    }

    pub fn describe(&self, dossier: &mut Dossier) {
        dossier.add_blackboard(self);
        dossier.blackboard.retain(|(key, _)| key != "choice");
        dossier.add_options(&REASONER, &self.choice);
    }

    pub fn frighten(&mut self, share: f32) {
        self.fear = (self.fear + share).min(1.0);
    }

    pub fn feed(&mut self) {
        self.hunger = (self.hunger - MOUTHFUL).max(0.0);
    }
}
