//! The HUD of salvage.

use super::crate_marks;
use super::mode_hud::ModeHud;
use crate::view::hud::input::HudInput;
use crate::view::hud::score_columns::{ScoreColumn, ACCURACY, DEATHS, KILLS, SCORE};
use crate::view::paint::Painter;

pub struct SalvageHud;

impl ModeHud for SalvageHud {
    fn goal_key(&self) -> &'static str {
        "goal-salvage"
    }

    fn team_goal_key(&self) -> &'static str {
        "goal-team-salvage"
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[SCORE, KILLS, DEATHS, ACCURACY]
    }

    fn paint_markers(&self, input: &HudInput, painter: &mut Painter) {
        crate_marks::paint(input, painter);
    }
}
