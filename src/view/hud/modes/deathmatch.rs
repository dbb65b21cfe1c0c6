//! The HUD of a deathmatch.

use super::mode_hud::ModeHud;
use crate::view::hud::score_columns::{ScoreColumn, ACCURACY, DEATHS, SCORE};

pub struct DeathmatchHud;

impl ModeHud for DeathmatchHud {
    fn goal_key(&self) -> &'static str {
        "goal-deathmatch"
    }

    fn team_goal_key(&self) -> &'static str {
        "goal-team-deathmatch"
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[SCORE, DEATHS, ACCURACY]
    }
}
