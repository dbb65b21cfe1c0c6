//! Difficulty levels, and the multipliers that each applies.

use nanoserde::{DeRon, SerRon};

use crate::engine::content::{FieldLimit, FromRon};

/// A difficulty level. Each has its [`DifficultyScale`] in `difficulties/`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    /// Every difficulty, from the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The name that the difficulty has in file names, string keys and on the command line.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

/// The contents of `difficulties/NAME.ron`. All but `damage` are for survival alone.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct DifficultyScale {
    /// Multiplies the damage that machines do to divers.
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

impl FromRon for DifficultyScale {
    const LIMITS: &'static [FieldLimit] = &[
        ("damage", 0.0..=10.0),
        ("numbers", 0.1..=10.0),
        ("attack_gaps", 0.0..=10.0),
        ("recovery", 0.0..=1.0),
        ("score", 0.0..=10.0),
    ];
}

impl DifficultyScale {
    /// `points` multiplied by `score`, and rounded.
    pub fn scale_score(&self, points: u32) -> u32 {
        (f64::from(points) * f64::from(self.score)).round() as u32
    }
}
