//! Rules shared by the modes that have a winner: the countdown, respawn timers and finding the leader.

use super::context::ModeContext;
use super::resumption::Resumption;
use crate::game::components::{PlayerId, Team};
use crate::game::messages::Event;
use crate::game::state::{MatchPhase, MatchState, Player, Players, Winner};
use crate::game::ticks;

/// Runs the countdown, which restarts while too few divers are present. When it ends, play begins for `play_ticks`.
pub fn count_down(context: &mut ModeContext, seconds: f32, divers_needed: usize, play_ticks: u32) {
    let state = &mut *context.match_state;
    state.paused = context.players.present_count() < divers_needed;
    if state.paused {
        state.deadline = context.tick + ticks(seconds);
    } else if context.tick >= state.deadline {
        (state.phase, state.deadline) = (MatchPhase::Playing, context.tick + play_ticks);
        context.events.push(Event::Started);
    }
}

/// Keeps the clock of a match that is one countdown and then `play_seconds` of play.
pub fn resume_clock(from: &Resumption, state: &mut MatchState, countdown_seconds: f32, play_seconds: u32) {
    (state.phase, state.deadline) = match from.old.phase {
        MatchPhase::Countdown => (MatchPhase::Countdown, from.deadline_within(countdown_seconds)),
        _ => (MatchPhase::Playing, from.deadline_within(play_seconds as f32)),
    };
}

/// Schedules a respawn in `seconds` for each diver who has just died.
pub fn schedule_respawns(context: &mut ModeContext, seconds: f32) {
    for player in context.players.iter_mut().filter(|player| player.is_down(context.world)) {
        player.state.respawn_tick.get_or_insert(context.tick + ticks(seconds));
    }
}

/// The team with the higher score, or else the player with the highest. `None` on a tie.
pub fn leader(context: &ModeContext) -> Option<Winner> {
    match context.match_state.standing_teams() {
        Some([first, second]) => (first != second).then_some(Winner::Team(Team::ALL[usize::from(second > first)])),
        None => sole_best(context.players, |player| player.state.score).map(Winner::Player),
    }
}

/// The player with the highest `measure`, or `None` on a tie.
pub fn sole_best(players: &Players, measure: impl Fn(&Player) -> u32) -> Option<PlayerId> {
    let best = players.iter().max_by_key(|player| measure(player))?;
    players.iter().all(|other| other.id == best.id || measure(other) < measure(best)).then_some(best.id)
}

pub fn is_score_limit_reached(context: &ModeContext) -> bool {
    let best = match context.match_state.standing_teams() {
        Some(scores) => scores.into_iter().max(),
        None => context.players.iter().map(|player| player.state.score).max(),
    };
    best.zip(context.match_state.score_limit).is_some_and(|(best, limit)| best >= limit)
}
