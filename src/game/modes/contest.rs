//! Rules shared by the modes that have a winner: the countdown, respawn timers and finding the leader.

use super::MatchPhase;
use crate::game::events::Event;
use crate::game::players::{Player, PlayerId, Players};
use crate::game::{ticks, Game};

/// Runs the countdown, which restarts while too few divers are present. When it ends, play begins for `play_ticks`.
pub fn count_down(game: &mut Game, seconds: f32, divers_needed: usize, play_ticks: u32) {
    let state = &mut game.match_state;
    state.paused = game.players.present_count() < divers_needed;
    if state.paused {
        state.deadline = game.tick + ticks(seconds);
    } else if game.tick >= state.deadline {
        (state.phase, state.deadline) = (MatchPhase::Playing, game.tick + play_ticks);
        game.events.push(Event::Started);
    }
}

/// Schedules a respawn in `seconds` for each diver who has just died.
pub fn schedule_respawns(game: &mut Game, seconds: f32) {
    for player in game.players.iter_mut().filter(|player| player.is_down(&game.world)) {
        player.state.respawn_tick.get_or_insert(game.tick + ticks(seconds));
    }
}

/// The player with the highest score, or `None` on a tie.
pub fn leader(players: &Players) -> Option<PlayerId> {
    sole_best(players, |player| player.state.score)
}

/// The player with the highest `measure`, or `None` on a tie.
pub fn sole_best(players: &Players, measure: impl Fn(&Player) -> u32) -> Option<PlayerId> {
    let best = players.iter().max_by_key(|player| measure(player))?;
    players.iter().all(|other| other.id == best.id || measure(other) < measure(best)).then_some(best.id)
}

pub fn is_score_limit_reached(game: &Game) -> bool {
    game.match_state.score_limit.is_some_and(|limit| game.players.iter().any(|player| player.state.score >= limit))
}
