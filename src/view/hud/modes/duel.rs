//! The HUD of a duel: the round, both scores, and a marker on a rival who is exposed.

use glam::{Vec2, Vec3};

use super::mode_hud::{clock_panel, score_panel, Announcement, ModeHud, PanelText};
use crate::game::messages::Event;
use crate::game::state::MatchPhase;
use crate::game::state::Winner;
use crate::view::hud::input::HudInput;
use crate::view::hud::pin::paint_pin;
use crate::view::hud::score_columns::{ScoreColumn, ACCURACY, DEATHS, ROUNDS};
use crate::view::hud::style::DANGER;
use crate::view::paint::Painter;

pub struct DuelHud;

impl ModeHud for DuelHud {
    fn goal_key(&self) -> &'static str {
        "goal-duel"
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[ROUNDS, DEATHS, ACCURACY]
    }

    fn match_panel(&self, input: &HudInput) -> PanelText {
        let match_state = &input.frame.snapshot.match_state;
        match match_state.mode.round().filter(|_| match_state.phase != MatchPhase::Playing) {
            Some(round) => {
                let headline = input.strings.format("hud-round", &[("round", round.into())]);
                PanelText { headline, ..clock_panel(input) }
            }
            None => clock_panel(input),
        }
    }

    fn player_panel(&self, input: &HudInput, score: String) -> PanelText {
        match input.scoreboard.lines.iter().find(|line| line.player != input.local_player.player) {
            Some(rival) => PanelText {
                headline: format!("{score} – {}", rival.state.score),
                detail: input.message_about("hud-against", rival.player),
                ..score_panel(input, score)
            },
            None => score_panel(input, score),
        }
    }

    fn announce(&self, event: &Event, input: &HudInput) -> Option<Announcement> {
        let &Event::RoundEnded { winner } = event else { return None };
        let title = match winner {
            Some(Winner::Player(winner)) if Some(winner) != input.own_player() => {
                input.message_about("hud-round-lost", winner)
            }
            Some(_) => input.strings.get("hud-round-won"),
            None => input.strings.get("results-draw"),
        };
        Some(Announcement::Banner { title, subtitle: String::new() })
    }

    fn paint_markers(&self, input: &HudInput, painter: &mut Painter) {
        if !input.frame.snapshot.match_state.mode.reveals_rivals() {
            return;
        }
        for (rival, _) in input.other_divers().filter(|(diver, _)| diver.health > 0.0) {
            let centre = paint_pin(input, rival.position + Vec3::Y * 2.9, painter);
            let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| centre + out * 9.0);
            painter.polygon(&corners, DANGER);
        }
    }
}
