//! The scoreboard in a command's output.

use nanoserde::SerJson;

use crate::game::scoreboard::{ScoreLine, Scoreboard};

#[derive(SerJson)]
pub struct PlayerRow {
    name: String,
    score: u32,
    kills: u32,
    deaths: u32,
    shots: u32,
    hits: u32,
}

impl From<&ScoreLine> for PlayerRow {
    fn from(ScoreLine { name, state, .. }: &ScoreLine) -> Self {
        Self {
            name: name.clone(),
            score: state.score,
            kills: state.kills,
            deaths: state.deaths,
            shots: state.shots,
            hits: state.hits,
        }
    }
}

pub fn rows(scoreboard: &Scoreboard) -> Vec<PlayerRow> {
    scoreboard.lines.iter().map(PlayerRow::from).collect()
}

/// The rows as a text table. Names come last, where wide or right-to-left letters cannot push the columns about.
pub fn table(rows: &[PlayerRow]) -> String {
    if rows.is_empty() {
        return "No match was played.".to_owned();
    }
    let line = |PlayerRow { name, score, kills, deaths, shots, hits }: &PlayerRow| {
        format!("\n{score:>7} {kills:>6} {deaths:>6} {shots:>6} {hits:>6}  {name}")
    };
    "  score  kills deaths  shots   hits  name".to_owned() + &String::from_iter(rows.iter().map(line))
}
