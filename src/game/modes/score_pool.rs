//! [`ScorePool`]: adds what players score to their teams' scores.

use super::context::ModeContext;
use crate::game::components::MAX_PLAYERS;

/// Counts points as they are scored, so that a team keeps those of a player who leaves or is moved.
#[derive(Default)]
pub struct ScorePool {
    /// For each slot, its player's serial and the score that has been counted.
    counted: [(u32, u32); MAX_PLAYERS],
}

impl ScorePool {
    /// Does nothing in a match without teams.
    pub fn update(&mut self, context: &mut ModeContext) {
        let Some(team_scores) = &mut context.match_state.team_scores else { return };
        for player in context.players.iter() {
            let now = (player.serial, player.state.score);
            let (serial, score) = std::mem::replace(&mut self.counted[usize::from(player.id.0)], now);
            // The score that a player returns with is in their team's already.
            if let Some(team) = player.state.team.filter(|_| serial == player.serial) {
                let total = &mut team_scores[team.index()];
                *total = total.saturating_add(player.state.score.saturating_sub(score));
            }
        }
    }
}
