//! The HUD of salvage.

use super::mode_hud::{Announcement, ModeHud};
use crate::game::messages::Event;
use crate::view::hud::input::HudInput;
use crate::view::hud::score_columns::{ScoreColumn, ACCURACY, DEATHS, KILLS, SCORE};

pub struct SalvageHud;

impl ModeHud for SalvageHud {
    fn goal_key(&self) -> &'static str {
        "goal-salvage"
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[SCORE, KILLS, DEATHS, ACCURACY]
    }

    fn announce(&self, event: &Event, input: &HudInput) -> Option<Announcement> {
        match *event {
            Event::Salvaged { player, points, .. } if player == input.local_player.player => {
                Some(Announcement::Toast(input.strings.format("hud-points", &[("points", points.into())])))
            }
            _ => None,
        }
    }
}
