//! How hard a match is.

use nanoserde::{DeRon, SerRon};

use super::Game;
use crate::engine::content::{Limit, Record};

/// One of three levels. Each has its [`Odds`] in `difficulties/`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
#[allow(missing_docs, reason = "each is named for what it is")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    /// From the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// That of its file, its strings and its flag.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

/// The contents of `difficulties/NAME.ron`. All but `damage` are for survival alone.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Odds {
    /// Multiplies what machines do to divers.
    pub damage: f32,
    /// Multiplies the number of machines in a wave, and a boss's health.
    pub numbers: f32,
    /// Multiplies the least time between two attacks on one diver.
    pub attack_gaps: f32,
    /// The share of full health that returns when a wave is cleared.
    pub recovery: f32,
    /// Multiplies the score for machines and waves.
    pub score: f32,
}

impl Record for Odds {
    const LIMITS: &'static [Limit] = &[
        ("damage", 0.0..=10.0),
        ("numbers", 0.1..=10.0),
        ("attack_gaps", 0.0..=10.0),
        ("recovery", 0.0..=1.0),
        ("score", 0.0..=10.0),
    ];
}

impl Odds {
    /// What so many points come to.
    pub(super) fn points(&self, usual: u32) -> u32 {
        (f64::from(usual) * f64::from(self.score)).round() as u32
    }
}

impl Game {
    /// The same match at another difficulty. Set it before anyone joins.
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        self.standing.difficulty = difficulty;
        self
    }

    pub(super) fn odds(&self) -> Odds {
        self.content.odds(self.standing.difficulty)
    }
}
