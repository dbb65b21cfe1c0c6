//! The scoreboard in a command's output.

use nanoserde::{SerJson, SerJsonState};

use crate::game::components::Team;
use crate::game::scoreboard::{ScoreLine, Scoreboard};

#[derive(SerJson)]
pub struct PlayerRow {
    name: String,
    team: TeamNumber,
    score: u32,
    kills: u32,
    deaths: u32,
    shots: u32,
    hits: u32,
}

/// A team in JSON: 0, 1 or `null`. nanoserde would leave out a field that is a plain `None`.
pub struct TeamNumber(pub Option<Team>);

impl SerJson for TeamNumber {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        self.0.map(Team::index).ser_json(depth, state);
    }
}

impl From<&ScoreLine> for PlayerRow {
    fn from(ScoreLine { name, state, .. }: &ScoreLine) -> Self {
        Self {
            name: name.clone(),
            team: TeamNumber(state.team),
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
    let line = |PlayerRow { name, team, score, kills, deaths, shots, hits }: &PlayerRow| {
        let team = team.0.map_or(String::new(), |team| format!(" {:>6}", team.index()));
        format!("\n{score:>7} {kills:>6} {deaths:>6} {shots:>6} {hits:>6}{team}  {name}")
    };
    let team = if rows.iter().any(|row| row.team.0.is_some()) { "   team" } else { "" };
    format!("  score  kills deaths  shots   hits{team}  name") + &String::from_iter(rows.iter().map(line))
}
