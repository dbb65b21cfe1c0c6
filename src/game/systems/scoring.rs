//! Credits kills to players.

use crate::engine::ecs::{Signals, World};
use crate::game::components::Combatant;
use crate::game::content::modes::KillScore;
use crate::game::content::Content;
use crate::game::messages::{Damage, Destroyed, Event};
use crate::game::state::{MatchState, Player, Players};

/// Counts each kill and death of this tick, and scores it as the mode says.
pub fn credit_kills(
    content: &Content,
    match_state: &MatchState,
    world: &World,
    signals: &mut Signals,
    players: &mut Players,
    events: &mut Vec<Event>,
) {
    for &mut Destroyed { damage, bounty } in signals.pending::<Destroyed>().filter(|hit| hit.damage.counts_as_kill) {
        let Damage { victim, source, weapon, ambush, .. } = damage;
        let points = match match_state.properties().kill_score {
            KillScore::Bounty => {
                content.difficulty_scale(match_state.difficulty).scale_score(if ambush { bounty * 2 } else { bounty })
            }
            KillScore::OnePoint => 1,
            KillScore::Nothing => 0,
        };
        if let Some(player) = players.owner_of(world, victim) {
            player.state.deaths += 1;
        }
        if let Some(Player { state, .. }) = players.owner_of(world, damage.killer()) {
            state.kills += 1;
            state.ambushes += u32::from(ambush);
            state.score = state.score.saturating_add(points);
        }
        events.push(Event::Died { victim: Combatant::of(world, victim), killer: source, weapon, points, ambush });
    }
}
