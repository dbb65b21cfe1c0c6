//! The shark's utility AI: hunger, fear and fatigue, scored to pick a [`Drive`].

use crate::engine::ai::{Consideration, Reasoner, ResponseCurve, SelectionRule};
use crate::game::components::{Drive, Shark, SharkNeeds};
use crate::game::TICK_SECONDS;

/// The shark recovers below this fraction of its top speed, and tires above it.
const EASY_SPEED_FRACTION: f32 = 0.3;
/// How much one mouthful of fish lowers hunger, which runs from 0 to 1.
const HUNGER_PER_BITE: f32 = 0.3;

/// An input to the utility curves, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub enum UtilityInput {
    Hunger,
    Fear,
    Fatigue,
    /// The shark smells a lure, or has found prey in the open.
    HasScent,
    SeesFish,
}

pub const REASONER: Reasoner<Drive, UtilityInput, 5> = Reasoner {
    considerations: [
        Consideration {
            action: Drive::Flee,
            weight: 2.0,
            appraisals: &[(UtilityInput::Fear, ResponseCurve::Smooth(0.2, 0.9))],
        },
        // A lure is a diver's tool, so it must also work on a shark that is fed or tired.
        Consideration {
            action: Drive::Raid,
            weight: 1.3,
            appraisals: &[
                (UtilityInput::HasScent, ResponseCurve::IDENTITY),
                (UtilityInput::Fear, ResponseCurve::Linear(0.9, 0.2)),
            ],
        },
        Consideration {
            action: Drive::Hunt,
            weight: 0.6,
            appraisals: &[
                (UtilityInput::SeesFish, ResponseCurve::IDENTITY),
                (UtilityInput::Hunger, ResponseCurve::Root(0.3, 1.0)),
                (UtilityInput::Fatigue, ResponseCurve::Linear(1.0, 0.6)),
            ],
        },
        Consideration {
            action: Drive::Rest,
            weight: 0.6,
            appraisals: &[(UtilityInput::Fatigue, ResponseCurve::Root(0.1, 1.0))],
        },
        Consideration { action: Drive::Cruise, weight: 0.35, appraisals: &[] },
    ],
    selection: SelectionRule::Highest,
    hysteresis: 0.4,
    commit_seconds: 4.0,
};

impl SharkNeeds {
    /// Advances the needs by one tick of swimming at `speed_fraction` of top speed, and returns the chosen drive.
    pub fn choose_drive(&mut self, shark: &Shark, speed_fraction: f32, has_scent: bool, sees_fish: bool) -> Drive {
        let drift = |need: f32, rate: f32| (need + rate * TICK_SECONDS).clamp(0.0, 1.0);
        self.hunger = drift(self.hunger, 1.0 / shark.hunger_seconds);
        self.fear = drift(self.fear, -1.0 / shark.fear_seconds);
        self.fatigue = drift(
            self.fatigue,
            (speed_fraction - EASY_SPEED_FRACTION) / (1.0 - EASY_SPEED_FRACTION) / shark.stamina_seconds,
        );
        let drive = REASONER.choose(&mut self.choice, TICK_SECONDS, |input| match input {
            UtilityInput::Hunger => self.hunger,
            UtilityInput::Fear => self.fear,
            UtilityInput::Fatigue => self.fatigue,
            UtilityInput::HasScent => has_scent.into(),
            UtilityInput::SeesFish => sees_fish.into(),
        });
        drive.unwrap_or(Drive::Cruise)
    }

    pub fn frighten(&mut self, amount: f32) {
        self.fear = (self.fear + amount).min(1.0);
    }

    pub fn feed(&mut self) {
        self.hunger = (self.hunger - HUNGER_PER_BITE).max(0.0);
    }
}
