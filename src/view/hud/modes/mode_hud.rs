//! [`ModeHud`]: the parts of the HUD that differ between modes.

use crate::game::components::Team;
use crate::game::messages::Event;
use crate::game::state::MatchPhase;
use crate::view::art::pictograms::Sketch;
use crate::view::hud::input::HudInput;
use crate::view::hud::score_columns::{format_clock, ScoreColumn};
use crate::view::paint::Painter;

/// The match clock is highlighted for its last this many seconds.
const HURRY_SECONDS: u32 = 20;

/// One mode's part of the HUD. The provided methods suit a contest for the best score against the clock.
pub trait ModeHud {
    /// The string key of the mode's objective.
    fn goal_key(&self) -> &'static str;

    /// The same when the mode is played in teams.
    fn team_goal_key(&self) -> &'static str {
        self.goal_key()
    }

    /// The string keys of the teams' names.
    fn team_keys(&self) -> [&'static str; 2] {
        ["team-first", "team-second"]
    }

    /// The columns of the table of scores. A narrow screen drops the last ones.
    fn score_columns(&self) -> &'static [ScoreColumn];

    /// The top left panel, on how the match stands.
    fn match_panel(&self, input: &HudInput) -> PanelText {
        clock_panel(input)
    }

    /// The top right panel, on how the player is doing. `score` is their score as text.
    fn player_panel(&self, input: &HudInput, score: String) -> PanelText {
        let own_score = match input.own_player() {
            Some(_) => input.strings.format("hud-own-score", &[("score", score.as_str().into())]),
            None => input.strings.get("results-score"),
        };
        if let Some(panel) = team_panel(input, own_score) {
            return panel;
        }
        let (lines, own) = (&input.scoreboard.lines, input.local_player.player);
        if lines.iter().all(|line| line.player == own) {
            return score_panel(input, score);
        }
        let own_score = input.frame.snapshot.player_state(own).score;
        let place = 1 + lines.iter().filter(|line| line.state.score > own_score).count();
        let detail = input.strings.format("hud-place", &[("place", place.into()), ("count", lines.len().into())]);
        PanelText { detail, ..score_panel(input, score) }
    }

    /// What to say of an event, in place of what any mode would.
    fn announce(&self, _event: &Event, _input: &HudInput) -> Option<Announcement> {
        None
    }

    /// The name of the sound for an event, in place of what any mode would play.
    fn sound(&self, _event: &Event, _input: &HudInput) -> Option<&'static str> {
        None
    }

    /// The turn of the match that holds now. Each is announced once, when no other banner shows.
    fn milestone(&self, _input: &HudInput) -> Option<Milestone> {
        None
    }

    /// The title and subtitle of what the player is waiting for, in place of what any mode would say.
    fn waiting_banner(&self, _input: &HudInput) -> Option<(String, String)> {
        None
    }

    /// The string key of the countdown to a respawn.
    fn respawn_key(&self) -> &'static str {
        "hud-back-in"
    }

    /// The hints on the mode's roles. Every player gets each once in a match, and it ends early with its condition.
    fn hints(&self) -> &'static [Hint] {
        &[]
    }

    /// What the loading screen shows of a mode that needs explaining.
    fn primer(&self) -> Option<ModePrimer> {
        None
    }

    /// Paints the mode's markers on the level. Not called once the match is over.
    fn paint_markers(&self, _input: &HudInput, _painter: &mut Painter) {}
}

/// A hint's message key, and whether it applies in this frame.
pub type Hint = (&'static str, fn(&HudInput) -> bool);

/// A banner for a turn of the match that no event tells of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Milestone {
    pub title_key: &'static str,
    pub subtitle_key: &'static str,
    pub sound: &'static str,
}

/// A mode in two lines and a picture.
#[derive(Clone, Copy)]
pub struct ModePrimer {
    pub line_keys: [&'static str; 2],
    /// Paints the picture, given the seconds for which it has been moving.
    pub paint: fn(Sketch, f32, &mut Painter),
}

/// A large headline over a small detail.
#[derive(Default)]
pub struct PanelText {
    pub headline: String,
    pub detail: String,
    /// Whether the headline is in the accent colour.
    pub is_highlighted: bool,
    /// The teams whose markers stand before and after the headline.
    pub markers: [Option<Team>; 2],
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
    PanelText { headline, detail, is_highlighted, ..PanelText::default() }
}

/// The player's score, compared with nobody's.
pub fn score_panel(input: &HudInput, score: String) -> PanelText {
    PanelText {
        headline: score,
        detail: input.strings.get("results-score"),
        is_highlighted: true,
        ..PanelText::default()
    }
}

/// Both teams' scores, the player's own first. `None` without teams.
pub fn team_panel(input: &HudInput, detail: String) -> Option<PanelText> {
    let (own, scores) = input.own_team().zip(input.frame.snapshot.match_state.team_scores)?;
    let [ours, theirs] = [own, own.other()].map(|team| input.strings.integer(scores[team.index()].into()));
    let markers = [Some(own), Some(own.other())];
    Some(PanelText { headline: format!("{ours} – {theirs}"), detail, is_highlighted: false, markers })
}
