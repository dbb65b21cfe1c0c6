//! The HUD of a hunt.

use super::mode_hud::ModeHud;
use crate::view::hud::score_columns::{ScoreColumn, ACCURACY, DEATHS, SCORE};

pub struct HuntHud;

impl ModeHud for HuntHud {
    fn goal_key(&self) -> &'static str {
        "goal-hunt"
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[SCORE, DEATHS, ACCURACY]
    }
}
