//! The scoreboard: the players of a match in order of rank, for the HUD, the results, the records and the reports.

use std::cmp::Reverse;

use crate::game::components::{PlayerId, MAX_PLAYERS};
use crate::game::state::{MatchState, Player, PlayerState};
use crate::game::Game;

/// One player's line on a scoreboard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreLine {
    /// The player's slot in the match. One who has left may share it with one who came later.
    pub player: PlayerId,
    pub name: String,
    pub state: PlayerState,
    /// Whether the player left before the end.
    pub has_left: bool,
}

impl From<&Player> for ScoreLine {
    fn from(player: &Player) -> Self {
        Self { player: player.id, name: player.name.clone(), state: player.state, has_left: false }
    }
}

/// The ranked players of a match, and the match's state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoreboard {
    /// How long the match had run.
    pub ticks: u32,
    pub match_state: MatchState,
    /// The best first, and those who left last.
    pub lines: Vec<ScoreLine>,
}

impl Scoreboard {
    /// The most lines that are kept for players who have left.
    pub const MAX_LEAVERS: usize = MAX_PLAYERS;
    pub const MAX_LINES: usize = MAX_PLAYERS + Self::MAX_LEAVERS;

    /// The scoreboard of `game`, with the lines of the players who have left it.
    pub fn of(game: &Game, leavers: &[ScoreLine]) -> Self {
        let lines = game.players().iter().map(ScoreLine::from).chain(leavers.iter().cloned());
        Self::ranked(game.ticks(), game.match_state(), lines.collect())
    }

    /// Whether the match is over, and the player of `line` won it, alone or with their team.
    pub fn has_won(&self, line: &ScoreLine) -> bool {
        let winner = self.match_state.winner.filter(|_| self.match_state.end_reason.is_some() && !line.has_left);
        winner.is_some_and(|winner| winner.includes(line.player, line.state.team))
    }

    /// Whether the player called `name` has won the match.
    pub fn is_winner(&self, name: &str) -> bool {
        self.lines.iter().any(|line| line.name == name && self.has_won(line))
    }

    /// Ranks `lines` by score, then kills, then fewest deaths.
    pub fn ranked(ticks: u32, match_state: MatchState, mut lines: Vec<ScoreLine>) -> Self {
        lines.sort_by_key(|ScoreLine { state, has_left, .. }| {
            (*has_left, Reverse((state.score, state.kills)), state.deaths)
        });
        Self { ticks, match_state, lines }
    }
}
