//! The columns that a table of scores can have, and the formatting of their numbers.

use crate::game::state::PlayerState;
use crate::view::strings::Strings;

/// The string key of a column's heading, and the function that formats its cells.
pub(super) type ScoreColumn = (&'static str, fn(&PlayerState, &Strings) -> String);

pub(super) const SCORE: ScoreColumn = ("results-score", |state, strings| strings.integer(state.score.into()));
pub(super) const ROUNDS: ScoreColumn = ("scores-rounds", SCORE.1);
pub(super) const KILLS: ScoreColumn = ("results-kills", |state, strings| strings.integer(state.kills.into()));
pub(super) const CATCHES: ScoreColumn = ("scores-catches", KILLS.1);
pub(super) const DEATHS: ScoreColumn = ("scores-deaths", |state, strings| strings.integer(state.deaths.into()));
pub(super) const REVIVES: ScoreColumn = ("scores-revives", |state, strings| strings.integer(state.revives.into()));
pub(super) const ACCURACY: ScoreColumn = ("results-accuracy", accuracy);

/// The percentage of a player's shots that hit, as translated text.
pub fn accuracy(state: &PlayerState, strings: &Strings) -> String {
    match (u64::from(state.hits) * 100).checked_div(state.shots.into()) {
        Some(percent) => strings.format("unit-percent", &[("value", percent.min(100).into())]),
        None => strings.get("results-no-shots"),
    }
}

/// Formats a duration as `m:ss`.
pub fn format_clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
