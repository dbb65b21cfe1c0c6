//! [`ModeHud`]: the parts of the HUD that differ between modes.

use crate::game::messages::Event;
use crate::game::state::MatchPhase;
use crate::view::hud::input::HudInput;
use crate::view::hud::score_columns::{format_clock, ScoreColumn};
use crate::view::paint::Painter;

/// The match clock is highlighted for its last this many seconds.
const HURRY_SECONDS: u32 = 20;

/// One mode's part of the HUD. The provided methods suit a contest for the best score against the clock.
pub trait ModeHud {
    /// The string key of the mode's objective.
    fn goal_key(&self) -> &'static str;

    /// The columns of the table of scores. A narrow screen drops the last ones.
    fn score_columns(&self) -> &'static [ScoreColumn];

    /// The top left panel, on how the match stands.
    fn match_panel(&self, input: &HudInput) -> PanelText {
        clock_panel(input)
    }

    /// The top right panel, on how the player is doing. `score` is their score as text.
    fn player_panel(&self, input: &HudInput, score: String) -> PanelText {
        let (lines, own) = (&input.scoreboard.lines, input.local_player.player);
        if lines.iter().all(|line| line.player == own) {
            return score_panel(input, score);
        }
        let own_score = input.frame.snapshot.player_state(own).score;
        let place = 1 + lines.iter().filter(|line| line.state.score > own_score).count();
        let detail = input.strings.format("hud-place", &[("place", place.into()), ("count", lines.len().into())]);
        PanelText { headline: score, detail, is_highlighted: true }
    }

    /// What to say of an event that only this mode sends.
    fn announce(&self, _event: &Event, _input: &HudInput) -> Option<Announcement> {
        None
    }

    /// Paints the mode's markers on the level. Not called once the match is over.
    fn paint_markers(&self, _input: &HudInput, _painter: &mut Painter) {}
}

/// A large headline over a small detail.
pub struct PanelText {
    pub headline: String,
    pub detail: String,
    /// Whether the headline is in the accent colour.
    pub is_highlighted: bool,
}

pub enum Announcement {
    /// Large text across the screen. Either line may be empty.
    Banner { title: String, subtitle: String },
    /// A short note under the crosshair.
    Toast(String),
}

/// The match clock, over the score limit if there is one.
pub fn clock_panel(input: &HudInput) -> PanelText {
    let (snapshot, strings) = (input.frame.snapshot, input.strings);
    let seconds = snapshot.match_state.seconds_left(snapshot.tick);
    let detail = match snapshot.match_state.score_limit {
        Some(limit) => strings.format("hud-first-to", &[("score", limit.into())]),
        None => strings.get("hud-time-left"),
    };
    let (headline, is_highlighted) = match snapshot.match_state.phase {
        MatchPhase::Playing => (format_clock(seconds), seconds <= HURRY_SECONDS),
        MatchPhase::Countdown => (strings.get("hud-get-ready"), false),
        MatchPhase::RoundOver | MatchPhase::Over => (strings.get("hud-over"), false),
    };
    PanelText { headline, detail, is_highlighted }
}

/// The player's score, compared with nobody's.
pub fn score_panel(input: &HudInput, score: String) -> PanelText {
    PanelText { headline: score, detail: input.strings.get("results-score"), is_highlighted: true }
}
