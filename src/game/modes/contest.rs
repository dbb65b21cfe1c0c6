//! What the modes with a winner share: the countdown, respawns, and who leads.

use super::Phase;
use crate::game::events::Event;
use crate::game::players::{Player, PlayerId, Players};
use crate::game::{ticks, Game};

/// Runs a countdown, which starts over while too few divers are there. At its end, play begins for `play_ticks`.
pub fn count_down(game: &mut Game, seconds: f32, divers_needed: usize, play_ticks: u32) {
    let standing = &mut game.standing;
    standing.paused = game.players.present() < divers_needed;
    if standing.paused {
        standing.deadline = game.tick + ticks(seconds);
    } else if game.tick >= standing.deadline {
        (standing.phase, standing.deadline) = (Phase::Fighting, game.tick + play_ticks);
        game.events.push(Event::Started);
    }
}

/// Promises each diver who has just died a new body after `seconds`.
pub fn respawn_fallen(game: &mut Game, seconds: f32) {
    for player in game.players.iter_mut().filter(|player| player.is_down(&game.world)) {
        player.tally.returns_at.get_or_insert(game.tick + ticks(seconds));
    }
}

/// The player with the highest score, unless another has the same.
pub fn leader(players: &Players) -> Option<PlayerId> {
    sole_best(players, |player| player.tally.score)
}

/// The one player whom `merit` puts above all the others, if there is one.
pub fn sole_best(players: &Players, merit: impl Fn(&Player) -> u32) -> Option<PlayerId> {
    let best = players.iter().max_by_key(|player| merit(player))?;
    players.iter().all(|other| other.id == best.id || merit(other) < merit(best)).then_some(best.id)
}

/// Whether anyone has the score that wins.
pub fn is_won(game: &Game) -> bool {
    game.standing.score_limit.is_some_and(|limit| game.players.iter().any(|player| player.tally.score >= limit))
}
