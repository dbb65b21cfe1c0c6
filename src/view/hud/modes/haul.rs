//! The HUD of a haul.

use super::mode_hud::ModeHud;
use crate::view::hud::score_columns::{ScoreColumn, ACCURACY, DEATHS, SCORE};

pub struct HaulHud;

impl ModeHud for HaulHud {
    fn goal_key(&self) -> &'static str {
        "goal-haul"
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[SCORE, DEATHS, ACCURACY]
    }
}
