//! Crates of salvage: how they take hits, and who scores for breaking them.

use crate::engine::ecs::{Signals, World};
use crate::game::components::{Body, Crate};
use crate::game::messages::{Damage, Destroyed, Event};
use crate::game::state::Players;

/// Makes every hit on a crate cost one point of health, whatever the weapon.
pub fn count_hits(world: &World, signals: &mut Signals) {
    for damage in signals.pending::<Damage>().filter(|damage| world.has::<Crate>(damage.victim)) {
        (damage.health_cost, damage.counts_as_kill) = (Some(1.0), false);
    }
}

/// Scores each crate that broke in this tick for whoever broke it.
pub fn credit_salvage(world: &World, signals: &mut Signals, players: &mut Players, events: &mut Vec<Event>) {
    for &mut Destroyed { damage, bounty } in signals.pending::<Destroyed>() {
        let Some((kind, body)) = world.copied::<Crate>(damage.victim).zip(world.copied::<Body>(damage.victim)) else {
            continue;
        };
        if let Some(player) = players.owner_of(world, damage.attacker) {
            player.state.score = player.state.score.saturating_add(bounty);
            events.push(Event::Salvaged { player: player.id, at: body.position, points: bounty, gold: kind.gold });
        }
    }
}
